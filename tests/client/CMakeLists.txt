kirkwood_tests(client_tests
  SOURCES match_test.cpp net_test.cpp usage_test.cpp
  LIBRARIES kirkwood_client_net kirkwood_password_file kirkwood_allocation_counter
            kirkwood_test_support nlohmann_json::nlohmann_json)
target_compile_definitions(client_tests PRIVATE
  KIRKWOOD_BOTS_PROGRAM="$<TARGET_FILE:kirkwood-bots>"
  KIRKWOOD_REPLAY_PROGRAM="$<TARGET_FILE:kirkwood-replay>"
  KIRKWOOD_SERVER_PROGRAM="$<TARGET_FILE:kirkwood-server>")
kirkwood_runs(client_tests kirkwood-bots kirkwood-replay kirkwood-server)
add_subdirectory(game)
add_subdirectory(viewer)
if(KIRKWOOD_CLIENT)
  foreach(folder scene input settings sound hud app)
    add_subdirectory(${folder})
  endforeach()
endif()
