kirkwood_tests(client_tests *_test.cpp game/*_test.cpp viewer/*_test.cpp)
target_link_libraries(client_tests PRIVATE kirkwood_game kirkwood_puppets kirkwood_user_files)
kirkwood_runs(client_tests kirkwood-bots kirkwood-replay kirkwood-server)

kirkwood_tests(env_tests env/*_test.cpp)
target_link_libraries(env_tests PRIVATE kirkwood_env kirkwood_cluster)

if(NOT KIRKWOOD_CLIENT)
  return()
endif()
kirkwood_tests(device_tests input/*_test.cpp settings/*_test.cpp sound/*_test.cpp)
target_link_libraries(device_tests PRIVATE kirkwood_devices)

kirkwood_tests(window_tests app/*.cpp hud/*_test.cpp scene/*_test.cpp)
kirkwood_unit(window_tests export/*_test.cpp)
target_link_libraries(window_tests PRIVATE kirkwood_app PkgConfig::png)
kirkwood_runs(window_tests kirkwood-bots kirkwood-client kirkwood-server)
