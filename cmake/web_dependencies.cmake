# In place of dependencies.cmake, for WebAssembly.
add_compile_options(-msimd128 -fwasm-exceptions $<$<COMPILE_LANGUAGE:C>:-sSUPPORT_LONGJMP=wasm>)
add_link_options(-fwasm-exceptions -sSUPPORT_LONGJMP=wasm -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB)
include(${CMAKE_CURRENT_LIST_DIR}/source_libraries.cmake)

# From 0.8.2 on, xxHash includes this header to reach WebAssembly's SIMD, but Debian's Emscripten has
# no working one. Ours chooses the plain code.
file(CONFIGURE OUTPUT ${headers}/arm_neon.h CONTENT "#define XXH_VECTOR 0\n")

source_library(sdl ${KIRKWOOD_NEWER_SOURCES}/libsdl2/src
  FILES *.c */emscripten/*.c atomic/*.c audio/*.c audio/disk/*.c audio/dummy/*.c cpuinfo/*.c events/*.c
        file/*.c joystick/*.c loadso/dlopen/*.c sensor/*.c sensor/dummy/*.c stdlib/*.c thread/*.c
        thread/generic/*.c timer/*.c timer/unix/*.c video/*.c render/*.c
  INCLUDES ../include
  DEFINITIONS SDL_LEAN_AND_MEAN=1 SDL_RENDER_DISABLED=1)
