kirkwood_library(kirkwood_autopilot autopilot.cpp controls.cpp bot_controllers.cpp dodging.cpp lead.cpp
                 surroundings.cpp targeting.cpp)
target_link_libraries(kirkwood_autopilot PUBLIC kirkwood_view)
