# The updating thread, for play and for replays. It needs no window.
kirkwood_library(kirkwood_game
  controls.cpp embedded_server.cpp feed.cpp game.cpp local_play.cpp own_addresses.cpp
  participant.cpp remote_play.cpp replay_cursor.cpp replay_player.cpp replay_viewer.cpp
  take_over.cpp)
target_link_libraries(kirkwood_game PUBLIC kirkwood_client_net kirkwood_service)
