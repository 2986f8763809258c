# Apart from the server, because clients read the same files.
kirkwood_library(kirkwood_password_file ${CMAKE_CURRENT_LIST_DIR}/password_file.cpp)
target_link_libraries(kirkwood_password_file PUBLIC kirkwood_sim)
