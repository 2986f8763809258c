# Installs the manual into CMAKE_INSTALL_DOCDIR, with the files that it links to.

# install_script(NAME [COMPONENT name] VARIABLES variable...) runs cmake/install/NAME.cmake at each
# installation, with these variables as they are now.
function(install_script name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" VARIABLES)
  set(code "")
  foreach(variable ${arg_VARIABLES})
    string(APPEND code "set(${variable} [==[${${variable}}]==])\n")
  endforeach()
  install(CODE "${code}include([==[${PROJECT_SOURCE_DIR}/cmake/install/${name}.cmake]==])"
          ${arg_UNPARSED_ARGUMENTS})
endfunction()

install(FILES README.md CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT docs)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT docs)
install_script(linked_files COMPONENT docs VARIABLES PROJECT_SOURCE_DIR CMAKE_INSTALL_DOCDIR)
