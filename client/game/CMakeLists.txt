# Local, hosted and remote play. It needs no window, socket or thread.
kirkwood_library(kirkwood_game
  controls.cpp embedded_server.cpp finder.cpp game.cpp local_play.cpp participant.cpp remote_play.cpp)
target_link_libraries(kirkwood_game PUBLIC kirkwood_updates kirkwood_host kirkwood_host_port)
