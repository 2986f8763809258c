kirkwood_library(kirkwood_input buttons.cpp devices.cpp fixed_keys.cpp presses.cpp seating.cpp)
target_link_libraries(kirkwood_input PUBLIC kirkwood_settings PRIVATE PkgConfig::sdl)
