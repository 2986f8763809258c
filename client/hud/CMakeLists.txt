kirkwood_library(kirkwood_hud boards.cpp gauges.cpp hud.cpp markers.cpp placement.cpp radar.cpp
                 objective.cpp recent.cpp results.cpp standings.cpp survey.cpp wording.cpp)
target_link_libraries(kirkwood_hud PUBLIC kirkwood_draw kirkwood_scene kirkwood_autopilot)
