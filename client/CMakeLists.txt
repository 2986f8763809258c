kirkwood_library(kirkwood_host_port net/destination.cpp net/host_port.cpp)
target_link_libraries(kirkwood_host_port PUBLIC kirkwood_protocol PRIVATE kirkwood_typed)

if(EMSCRIPTEN)
  foreach(folder updates game viewer draw scene hud settings input sound app web)
    add_subdirectory(${folder})
  endforeach()
  return()
endif()

kirkwood_library(kirkwood_client_net
  net/address_choice.cpp net/network_simulator.cpp net/server_addresses.cpp
  net/sockets.cpp)
target_link_libraries(kirkwood_client_net
  PUBLIC kirkwood_host_port kirkwood_sockets kirkwood_os PRIVATE kirkwood_web_sockets asio_headers)

kirkwood_library(kirkwood_join_flags net/join_flags.cpp net/list_command.cpp)
target_link_libraries(kirkwood_join_flags
  PUBLIC kirkwood_client_net kirkwood_flags PRIVATE kirkwood_listing_json kirkwood_password_file)

kirkwood_library(kirkwood_fleet bots/bot.cpp bots/fleet.cpp)
target_link_libraries(kirkwood_fleet PUBLIC kirkwood_client_net kirkwood_autopilot)

kirkwood_program(kirkwood-bots bots/command_line.cpp bots/main.cpp bots/report.cpp)
target_link_libraries(kirkwood-bots
  PRIVATE kirkwood_fleet kirkwood_join_flags kirkwood_version nlohmann_json::nlohmann_json)
# Parsing flags and printing take no time to run, and optimising them takes long.
set_source_files_properties(bots/command_line.cpp bots/report.cpp PROPERTIES COMPILE_OPTIONS -O0)

foreach(folder updates game viewer desktop)
  add_subdirectory(${folder})
endforeach()

# Everything from here on needs graphics packages.
if(KIRKWOOD_CLIENT AND NOT WIN32)
  pkg_check_modules(sdl REQUIRED IMPORTED_TARGET GLOBAL sdl2)
  pkg_check_modules(freetype REQUIRED IMPORTED_TARGET GLOBAL freetype2)
  pkg_check_modules(harfbuzz REQUIRED IMPORTED_TARGET GLOBAL harfbuzz)
  pkg_check_modules(fribidi REQUIRED IMPORTED_TARGET GLOBAL fribidi)
  pkg_check_modules(png REQUIRED IMPORTED_TARGET GLOBAL libpng)
endif()
if(KIRKWOOD_CLIENT)
  foreach(folder draw scene hud settings input sound app)
    add_subdirectory(${folder})
  endforeach()
  if(NOT WIN32)
    add_subdirectory(web)
  endif()
endif()
