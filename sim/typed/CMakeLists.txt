kirkwood_library(kirkwood_typed paths.cpp spelling.cpp text.cpp urls.cpp values.cpp)
target_link_libraries(kirkwood_typed PUBLIC kirkwood_base PRIVATE PkgConfig::utf8proc)
