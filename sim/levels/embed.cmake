# Writes each of FILES to OUTPUT as a C++ initialiser: {"name", "text"},
set(code "")
foreach(path ${FILES})
  get_filename_component(name ${path} NAME)
  file(READ ${path} text)
  string(APPEND code "{\"${name}\", R\"toml(${text})toml\"},\n")
endforeach()
file(WRITE ${OUTPUT} "${code}")
