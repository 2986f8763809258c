kirkwood_library(kirkwood_hud
  boards.cpp countdown.cpp gauges.cpp hud.cpp markers.cpp notices.cpp objective.cpp placement.cpp
  radar.cpp recent.cpp results.cpp standings.cpp survey.cpp wording.cpp)
target_link_libraries(kirkwood_hud PUBLIC kirkwood_draw kirkwood_scene kirkwood_autopilot)
