kirkwood_library(kirkwood_client_net net/destination.cpp net/host_port.cpp
  net/identity_code.cpp OPTIONS ${RUNS_SELDOM})
target_link_libraries(kirkwood_client_net PUBLIC kirkwood_protocol kirkwood_os)

# The player's files, and the secrets in them. The bots need them too, and have no graphics.
kirkwood_library(kirkwood_user_files settings/identity.cpp settings/storage.cpp settings/token.cpp
  OPTIONS ${RUNS_ONCE})
target_link_libraries(kirkwood_user_files
  PUBLIC kirkwood_protocol kirkwood_os PRIVATE PkgConfig::sodium)

# Replays, and the frames that they and play hand on. It links no server code.
kirkwood_library(kirkwood_viewer updates/*.cpp viewer/*.cpp)
target_link_libraries(kirkwood_viewer PUBLIC kirkwood_provenance)

# Local, hosted and remote play. Only desktop/ has sockets and threads.
if(NOT EMSCRIPTEN)
  set(desktop desktop/*.cpp)
endif()
kirkwood_library(kirkwood_game game/*.cpp ${desktop})
target_link_libraries(kirkwood_game PUBLIC kirkwood_client_net kirkwood_host kirkwood_viewer)

if(NOT EMSCRIPTEN)
  kirkwood_unit(kirkwood_client_net net/join_flags.cpp net/list_command.cpp OPTIONS ${RUNS_ONCE})
  kirkwood_unit(kirkwood_client_net net/*.cpp bots/bot.cpp bots/fleet.cpp)
  target_link_libraries(kirkwood_client_net
    PUBLIC kirkwood_flags kirkwood_sockets PRIVATE kirkwood_password_file boost_headers)

  kirkwood_program(kirkwood-bots bots/*.cpp OPTIONS ${RUNS_ONCE})
  target_link_libraries(kirkwood-bots
    PRIVATE kirkwood_client_net kirkwood_replays kirkwood_user_files nlohmann_json::nlohmann_json)
endif()

if(NOT EMSCRIPTEN AND NOT WIN32)
  add_subdirectory(env)
endif()

# Everything from here on needs graphics packages.
if(NOT KIRKWOOD_CLIENT)
  return()
endif()
if(NOT EMSCRIPTEN AND NOT WIN32)
  pkg_check_modules(sdl REQUIRED IMPORTED_TARGET GLOBAL sdl2)
  pkg_check_modules(freetype REQUIRED IMPORTED_TARGET GLOBAL freetype2)
  pkg_check_modules(harfbuzz REQUIRED IMPORTED_TARGET GLOBAL harfbuzz)
  pkg_check_modules(fribidi REQUIRED IMPORTED_TARGET GLOBAL fribidi)
  pkg_check_modules(qrcodegen REQUIRED IMPORTED_TARGET GLOBAL qrcodegen)
  pkg_check_modules(png REQUIRED IMPORTED_TARGET GLOBAL libpng)
endif()

kirkwood_library(kirkwood_graphics scene/*.cpp)
kirkwood_unit(kirkwood_graphics hud/*.cpp)
kirkwood_unit(kirkwood_graphics draw/*.cpp EXCEPT draw/gl.cpp draw/window_capture.cpp)
target_link_libraries(kirkwood_graphics
  PUBLIC kirkwood_protocol kirkwood_os PkgConfig::sdl
  PRIVATE PkgConfig::freetype PkgConfig::harfbuzz PkgConfig::fribidi PkgConfig::qrcodegen)

# The player's settings, and the devices that they choose: keys, pads and sound.
kirkwood_library(kirkwood_devices input/*.cpp sound/*.cpp)
kirkwood_unit(kirkwood_devices settings/*.cpp OPTIONS ${RUNS_SELDOM})
target_link_libraries(kirkwood_devices
  PUBLIC kirkwood_protocol kirkwood_levels kirkwood_user_files PkgConfig::sdl)

kirkwood_library(kirkwood_app app/pages/*.cpp OPTIONS ${RUNS_ONCE})
kirkwood_unit(kirkwood_app app/*.cpp app/menu/*.cpp app/screens/*.cpp
  EXCEPT app/command_line.cpp app/main.cpp app/screenshot.cpp OPTIONS ${RUNS_SELDOM})
target_link_libraries(kirkwood_app PUBLIC kirkwood_devices kirkwood_game kirkwood_graphics)

if(NOT EMSCRIPTEN)
  kirkwood_unit(kirkwood_graphics draw/gl.cpp draw/window_capture.cpp)
  target_link_libraries(kirkwood_graphics PRIVATE PkgConfig::png)
  kirkwood_unit(kirkwood_app app/command_line.cpp app/screenshot.cpp OPTIONS ${RUNS_ONCE})
  kirkwood_unit(kirkwood_app export/*.cpp)
  target_link_libraries(kirkwood_app PRIVATE kirkwood_analysis)
  kirkwood_program(kirkwood-client app/main.cpp OPTIONS ${RUNS_ONCE})
  target_link_libraries(kirkwood-client PRIVATE kirkwood_app)
endif()
if(NOT WIN32)
  add_subdirectory(web)
endif()
