# In place of dependencies.cmake, for Windows. Everything is linked statically.
enable_language(C RC)
if(KIRKWOOD_PROGRAMS)
  # First, since it chooses its own flags. The game draws with OpenGL, so it needs no renderer.
  set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
  foreach(option SDL_SHARED SDL_TEST SDL_RENDER SDL_VULKAN SDL_OPENGLES SDL_CCACHE SDL_WERROR)
    set(${option} OFF)
  endforeach()
  set(SDL_LIBC ON) # for the signal with which Ctrl+C ends the game
  add_subdirectory(${KIRKWOOD_NEWER_SOURCES}/libsdl2 sdl EXCLUDE_FROM_ALL SYSTEM)
  target_compile_options(SDL2-static PRIVATE -w)
  target_compile_definitions(SDL2-static INTERFACE SDL_MAIN_HANDLED)
  add_library(PkgConfig::sdl ALIAS SDL2-static)
endif()

add_compile_definitions(_WIN32_WINNT=0x0A00 NOMINMAX WIN32_LEAN_AND_MEAN)
# GCC does not align Windows' stack for AVX, and our larger files exceed the usual limit on sections.
add_compile_options($<$<COMPILE_LANGUAGE:C,CXX>:-Wa,-muse-unaligned-vector-move,-mbig-obj>)
# The same sources give the same bytes, and threads get as much stack as on Linux.
add_link_options(-static -Wl,--no-insert-timestamp -Wl,--stack,8388608)
string(APPEND CMAKE_CXX_STANDARD_LIBRARIES " -liphlpapi -lmswsock -lwinmm -lws2_32")
include(${CMAKE_CURRENT_LIST_DIR}/source_libraries.cmake)

# Our paths are UTF-8, and so is what `std::filesystem::path::string` gives. But GCC 12 makes a path
# from a string as if that were Latin-1. This copy of its header reads UTF-8, as later versions do.
find_file(PATH_HEADER bits/fs_path.h PATHS ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES}
          NO_CMAKE_FIND_ROOT_PATH NO_DEFAULT_PATH REQUIRED)
file(READ ${PATH_HEADER} text)
string(REPLACE "_UCvt : std::codecvt<wchar_t, char, std::mbstate_t>"
               "_UCvt : std::codecvt_utf8_utf16<wchar_t>" text "${text}")
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/patched/bits/fs_path.h CONTENT "@text@" @ONLY)
add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-isystem${PROJECT_BINARY_DIR}/patched>)

if(NOT KIRKWOOD_PROGRAMS)
  return()
endif()

borrow_headers(boost CLI fmt nlohmann spdlog)
foreach(name boost_headers CLI11::CLI11 nlohmann_json::nlohmann_json spdlog::spdlog)
  add_library(${name} INTERFACE IMPORTED)
endforeach()
# With completion ports, a socket could not pass from one of Asio's loops to another.
target_compile_definitions(boost_headers INTERFACE BOOST_ASIO_DISABLE_CO_AWAIT BOOST_ASIO_DISABLE_IOCP)
target_compile_definitions(spdlog::spdlog INTERFACE SPDLOG_FMT_EXTERNAL FMT_HEADER_ONLY)

set(ZLIB_USE_STATIC_LIBS ON)
find_package(ZLIB REQUIRED)
# FreeType's own copy of zlib would clash with it.
target_compile_definitions(built_freetype PRIVATE FT_CONFIG_OPTION_SYSTEM_ZLIB)
target_link_libraries(built_freetype PRIVATE ZLIB::ZLIB)

set(sources ${KIRKWOOD_WINDOWS_SOURCES})
file(CONFIGURE OUTPUT ${made}/prometheus/detail/core_export.h CONTENT "#define PROMETHEUS_CPP_CORE_EXPORT\n")
source_library(prometheus ${sources}/prometheus-cpp/core FILES src/*serializer.cc INCLUDES include)
target_include_directories(built_prometheus SYSTEM PUBLIC ${made})

source_library(sqlite ${sources}/sqlite3 FILES sqlite3.c INCLUDES . DEFINITIONS SQLITE_OMIT_LOAD_EXTENSION)
target_compile_options(built_sqlite PRIVATE -O1) # it waits for the disk, and -O3 takes minutes

configure_file(${sources}/libpng1.6/scripts/pnglibconf.h.prebuilt ${made}/pnglibconf.h COPYONLY)
source_library(png ${sources}/libpng1.6 FILES png.c png[egmrsw]*.c pngtrans.c INCLUDES .)
target_include_directories(built_png SYSTEM PUBLIC ${made})
target_link_libraries(built_png PRIVATE ZLIB::ZLIB)
