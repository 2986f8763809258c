#pragma once

// The game draws with what OpenGL 3.3 and WebGL 2 have in common.

#ifdef __EMSCRIPTEN__
#include <GLES3/gl3.h>
#else
#include <epoxy/gl.h>
#endif
