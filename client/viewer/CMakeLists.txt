kirkwood_library(kirkwood_viewer
  clip_writer.cpp replay_cursor.cpp replay_player.cpp replay_scanner.cpp replay_viewer.cpp take_over.cpp)
target_link_libraries(kirkwood_viewer PUBLIC kirkwood_updates kirkwood_replays)
