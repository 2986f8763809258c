kirkwood_library(kirkwood_storage
  candidates.cpp catalog.cpp matches.cpp pruner.cpp resume.cpp)
target_link_libraries(kirkwood_storage PUBLIC kirkwood_host)
