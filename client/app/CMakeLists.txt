set(pages join_pages match_form match_pages replays_page room_pages seats_page settings_pages start_pages)
list(TRANSFORM pages REPLACE ".+" "pages/\\0.cpp")
kirkwood_library(kirkwood_app
  app.cpp loop.cpp match_plan.cpp pacing.cpp presenter.cpp profile.cpp replay_list.cpp
  menu/items.cpp menu/menu.cpp menu/menu_drawing.cpp menu/text_entry.cpp
  ${pages}
  screens/backdrop.cpp screens/campaign_log.cpp screens/chat_view.cpp screens/free_camera.cpp
  screens/match_room.cpp screens/match_screen.cpp screens/overlays.cpp screens/room_overlays.cpp
  screens/timeline.cpp screens/viewer_screen.cpp)
target_link_libraries(kirkwood_app
  PUBLIC kirkwood_draw kirkwood_game kirkwood_hud kirkwood_input kirkwood_scene kirkwood_settings
         kirkwood_sound kirkwood_host_port kirkwood_viewer PkgConfig::sdl
  PRIVATE kirkwood_levels)
# These run once per key press at most, and optimising them takes long.
set_source_files_properties(command_line.cpp ${pages}
  PROPERTIES COMPILE_OPTIONS $<IF:$<BOOL:${EMSCRIPTEN}>,-Os,-O0>)

if(EMSCRIPTEN)
  return()
endif()
target_sources(kirkwood_app PRIVATE command_line.cpp screenshot.cpp)
target_link_libraries(kirkwood_app PRIVATE kirkwood_join_flags)
kirkwood_program(kirkwood-client main.cpp)
target_link_libraries(kirkwood-client PRIVATE kirkwood_app kirkwood_desktop kirkwood_join_flags)
