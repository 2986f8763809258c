# For sim/ and the replay library.
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(glm REQUIRED)
find_package(tomlplusplus REQUIRED)
pkg_check_modules(hwy REQUIRED IMPORTED_TARGET libhwy)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)

find_program(FLATC_PROGRAM flatc REQUIRED)
find_path(FLATBUFFERS_INCLUDE_DIR flatbuffers/flatbuffers.h REQUIRED)
add_library(flatbuffers_headers INTERFACE)
target_include_directories(flatbuffers_headers SYSTEM INTERFACE ${FLATBUFFERS_INCLUDE_DIR})

if(NOT KIRKWOOD_PROGRAMS)
  return()
endif()

# For the protocol and the programs. client/CMakeLists.txt looks for the window's own.
find_package(spdlog REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(prometheus REQUIRED IMPORTED_TARGET prometheus-cpp-core)

find_path(ASIO_INCLUDE_DIR asio.hpp REQUIRED)
add_library(asio_headers INTERFACE)
target_include_directories(asio_headers SYSTEM INTERFACE ${ASIO_INCLUDE_DIR})
target_compile_definitions(asio_headers INTERFACE ASIO_STANDALONE ASIO_NO_DEPRECATED)
target_link_libraries(asio_headers INTERFACE Threads::Threads)

# Beast is all headers. It brings Boost's edition of Asio, which only its few users see.
find_path(BOOST_INCLUDE_DIR boost/beast.hpp REQUIRED)
add_library(beast_headers INTERFACE)
target_include_directories(beast_headers SYSTEM INTERFACE ${BOOST_INCLUDE_DIR})
target_compile_definitions(beast_headers INTERFACE BOOST_ASIO_DISABLE_CO_AWAIT)
target_link_libraries(beast_headers INTERFACE Threads::Threads)
find_package(ZLIB REQUIRED)

# Debian 12 describes cpp-httplib to pkg-config alone, and most others to CMake alone.
pkg_check_modules(httplib QUIET IMPORTED_TARGET GLOBAL cpp-httplib)
if(httplib_FOUND)
  add_library(httplib::httplib ALIAS PkgConfig::httplib)
else()
  find_package(httplib REQUIRED)
endif()
