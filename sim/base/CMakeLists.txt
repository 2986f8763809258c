kirkwood_library(kirkwood_base assert.cpp huge_pages.cpp text.cpp utf8.cpp)
target_link_libraries(kirkwood_base PRIVATE PkgConfig::utf8proc)
