kirkwood_library(kirkwood_typed paths.cpp text.cpp values.cpp)
# The corpus checker's project declares this library but never builds it, and has no utf8proc.
target_link_libraries(kirkwood_typed
  PUBLIC kirkwood_sim PRIVATE $<TARGET_NAME_IF_EXISTS:PkgConfig::utf8proc>)
