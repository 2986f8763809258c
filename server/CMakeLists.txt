# The logic: no socket, thread or clock.
kirkwood_library(kirkwood_host match/*.cpp runtime/worker.cpp runtime/scheduler.cpp)
kirkwood_unit(kirkwood_host gateway/*.cpp room/*.cpp runtime/*.cpp names.cpp status.cpp)
target_link_libraries(kirkwood_host
  PUBLIC kirkwood_protocol kirkwood_replays kirkwood_levels PRIVATE PkgConfig::utf8proc)

# A browser runs only the logic, for local games, and gives it a log of its own.
if(EMSCRIPTEN)
  return()
endif()
kirkwood_unit(kirkwood_host log.cpp OPTIONS ${RUNS_SELDOM})
target_link_libraries(kirkwood_host PRIVATE spdlog::spdlog)

# Apart from the server, because clients read the same files.
kirkwood_library(kirkwood_password_file config/password_file.cpp OPTIONS ${RUNS_ONCE})
target_link_libraries(kirkwood_password_file PUBLIC kirkwood_os)

# Apart from the server, so that local play needs no SQLite.
kirkwood_library(kirkwood_database storage/database*.cpp storage/*_json.cpp storage/*_table.cpp
                 storage/pending_changes.cpp storage/sqlite.cpp storage/stored_names.cpp OPTIONS ${RUNS_SELDOM})
target_link_libraries(kirkwood_database PUBLIC kirkwood_host kirkwood_results
  PRIVATE nlohmann_json::nlohmann_json PkgConfig::sodium PkgConfig::sqlite)

# All that gives the logic its sockets, threads, files and settings.
kirkwood_library(kirkwood_server runtime/threads/*.cpp storage/*.cpp)
kirkwood_unit(kirkwood_server results/*.cpp OPTIONS ${RUNS_SELDOM})
kirkwood_unit(kirkwood_server http/*.cpp OPTIONS ${RUNS_SELDOM})
kirkwood_unit(kirkwood_server web/*.cpp admin/*.cpp ops/admin_client.cpp OPTIONS ${RUNS_SELDOM})
kirkwood_unit(kirkwood_server config/*.cpp OPTIONS ${RUNS_ONCE})
kirkwood_unit(kirkwood_server ops/*.cpp OPTIONS ${RUNS_ONCE})
file(GLOB pages CONFIGURE_DEPENDS web/pages/*.*)
kirkwood_embed(kirkwood_server pages.inc ${pages})
file(GLOB admin_page CONFIGURE_DEPENDS admin/page/*.*)
kirkwood_embed(kirkwood_server admin_page.inc ${admin_page})
target_compile_definitions(kirkwood_server PRIVATE ZLIB_CONST)
target_link_libraries(kirkwood_server
  PUBLIC kirkwood_database kirkwood_host kirkwood_password_file kirkwood_sockets
  PRIVATE boost_headers CLI11::CLI11 nlohmann_json::nlohmann_json PkgConfig::prometheus
          PkgConfig::sodium PkgConfig::utf8proc ZLIB::ZLIB)

kirkwood_program(kirkwood-server main.cpp OPTIONS ${RUNS_ONCE})
target_link_libraries(kirkwood-server PRIVATE kirkwood_server)
