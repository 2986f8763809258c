kirkwood_library(kirkwood_storage
  candidates.cpp catalog.cpp matches.cpp pruner.cpp replay_files.cpp resume.cpp)
target_link_libraries(kirkwood_storage PUBLIC kirkwood_host)
