#pragma once

namespace kirkwood::client {

/// Whether this is the WebAssembly build, which draws with WebGL 2 and has one thread.
#ifdef __EMSCRIPTEN__
constexpr bool kBrowserBuild = true;
#else
constexpr bool kBrowserBuild = false;
#endif

}  // namespace kirkwood::client
