add_subdirectory(version)

kirkwood_library(kirkwood_replays
  file/byte_source.cpp
  file/chunk_source.cpp
  file/contents.cpp
  file/fault.cpp
  file/file_lock.cpp
  file/framing.cpp
  file/input_planes.cpp
  file/lookalikes.cpp
  file/output_file.cpp
  file/payloads.cpp
  file/state_size.cpp
  file/writer.cpp
  links.cpp
  offline_recording.cpp
  outline.cpp
  playback.cpp
  reader.cpp
  recorder.cpp
  recording/file_names.cpp
  recording/file_series.cpp
  recording/tick_queue.cpp
  slice.cpp
  summary.cpp
  verification.cpp
  verifier.cpp)
kirkwood_schemas(kirkwood_replays file/replay.fbs)
target_link_libraries(kirkwood_replays
  PUBLIC kirkwood_sim kirkwood_os kirkwood_version
  PRIVATE kirkwood_rules_codec kirkwood_typed PkgConfig::xxhash PkgConfig::zstd)

if(EMSCRIPTEN OR NOT KIRKWOOD_PROGRAMS)
  return()
endif()

kirkwood_library(kirkwood_inspection
  inspection/batch.cpp
  inspection/comparison.cpp
  inspection/diagnosis.cpp
  inspection/fields.cpp
  inspection/junit.cpp
  inspection/reference.cpp
  inspection/wording.cpp)
target_link_libraries(kirkwood_inspection PUBLIC kirkwood_replays PRIVATE Threads::Threads)

kirkwood_library(kirkwood_analysis
  analysis/chains.cpp
  analysis/named_fields.cpp
  analysis/names.cpp
  analysis/rerun.cpp
  analysis/rewriting.cpp
  analysis/rounds.cpp
  analysis/words.cpp)
target_link_libraries(kirkwood_analysis
  PUBLIC kirkwood_inspection PRIVATE kirkwood_typed PkgConfig::utf8proc)

kirkwood_library(kirkwood_scenario
  scenario/checks.cpp
  scenario/expectation_keys.cpp
  scenario/scenario.cpp
  scenario/scenario_match.cpp
  scenario/section.cpp
  scenario/trial.cpp)
target_link_libraries(kirkwood_scenario
  PUBLIC kirkwood_analysis PRIVATE kirkwood_autopilot kirkwood_levels kirkwood_toml kirkwood_typed)

kirkwood_program(kirkwood-replay
  cli/inspect.cpp cli/json.cpp cli/junit_file.cpp cli/main.cpp cli/matches.cpp cli/opening.cpp
  cli/outcomes.cpp cli/paths.cpp cli/record.cpp cli/report.cpp cli/search.cpp cli/series.cpp
  cli/state_dump.cpp cli/table.cpp cli/test.cpp cli/verify.cpp)
target_link_libraries(kirkwood-replay
  PRIVATE kirkwood_scenario kirkwood_autopilot kirkwood_flags kirkwood_jobs kirkwood_levels
          nlohmann_json::nlohmann_json)
# Parsing and printing take no time to run, and optimising them takes long.
set_source_files_properties(
  cli/json.cpp cli/main.cpp cli/matches.cpp cli/outcomes.cpp cli/report.cpp cli/state_dump.cpp
  cli/test.cpp scenario/expectation_keys.cpp scenario/scenario.cpp scenario/section.cpp
  PROPERTIES COMPILE_OPTIONS -O0)
