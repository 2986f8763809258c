kirkwood_library(kirkwood_app
  app.cpp loop.cpp match_plan.cpp pacing.cpp profile.cpp replay_list.cpp
  presenter.cpp
  menu/items.cpp menu/menu.cpp menu/menu_drawing.cpp menu/text_entry.cpp
  pages/lobby_page.cpp pages/match_form.cpp pages/match_pages.cpp pages/replays_page.cpp pages/settings_pages.cpp
  pages/start_pages.cpp
  screens/backdrop.cpp screens/campaign_log.cpp screens/match_screen.cpp screens/overlays.cpp
  screens/timeline.cpp screens/viewer_screen.cpp)
target_link_libraries(kirkwood_app
  PUBLIC kirkwood_draw kirkwood_game kirkwood_hud kirkwood_input kirkwood_scene kirkwood_settings
         kirkwood_sound kirkwood_host_port kirkwood_viewer PkgConfig::sdl
  PRIVATE kirkwood_levels)
# These run once per key press at most, and optimising them takes long.
set_source_files_properties(command_line.cpp pages/lobby_page.cpp pages/match_form.cpp pages/match_pages.cpp
  pages/replays_page.cpp pages/settings_pages.cpp pages/start_pages.cpp
  PROPERTIES COMPILE_OPTIONS $<IF:$<BOOL:${EMSCRIPTEN}>,-Os,-O0>)

if(EMSCRIPTEN)
  return()
endif()
target_sources(kirkwood_app PRIVATE command_line.cpp screenshot.cpp)
target_link_libraries(kirkwood_app PRIVATE kirkwood_join_flags)
kirkwood_program(kirkwood-client main.cpp)
target_link_libraries(kirkwood-client PRIVATE kirkwood_app kirkwood_desktop)
