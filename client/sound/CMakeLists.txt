kirkwood_library(kirkwood_sound effects.cpp hearing.cpp mixer.cpp sound.cpp)
target_link_libraries(kirkwood_sound PUBLIC kirkwood_view PRIVATE PkgConfig::sdl)
