#include "client/draw/gl.hpp"

#include <SDL.h>

namespace kirkwood::client {

const char* load_gl_functions() {
  const char* missing = nullptr;
  const auto load = [&]<class Pointer>(Pointer& pointer, const char* name) {
    pointer = reinterpret_cast<Pointer>(SDL_GL_GetProcAddress(name));
    if (pointer == nullptr) missing = name;
  };
#define KIRKWOOD_GL_LOAD(name, Type) load(name, #name);
  KIRKWOOD_GL_FUNCTIONS(KIRKWOOD_GL_LOAD)
#undef KIRKWOOD_GL_LOAD
  return missing;
}

}  // namespace kirkwood::client
