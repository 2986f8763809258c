kirkwood_library(kirkwood_draw atlas.cpp batch.cpp canvas.cpp canvas_text.cpp fonts.cpp shader.cpp
                 shaper.cpp small_picture.cpp window.cpp)
target_link_libraries(kirkwood_draw PUBLIC kirkwood_sim kirkwood_os PkgConfig::sdl
                      PRIVATE PkgConfig::freetype PkgConfig::harfbuzz PkgConfig::fribidi)
if(NOT EMSCRIPTEN)
  target_sources(kirkwood_draw PRIVATE gl.cpp window_capture.cpp)
  target_link_libraries(kirkwood_draw PRIVATE PkgConfig::png)
endif()
