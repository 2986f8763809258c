kirkwood_library(kirkwood_signed_match signed_match.cpp)
target_link_libraries(kirkwood_signed_match PUBLIC kirkwood_levels kirkwood_results)

kirkwood_tests(replays_tests *.cpp ../corpus/corpus_test.cpp)
kirkwood_unit(replays_tests results/*.cpp)
target_link_libraries(replays_tests PRIVATE kirkwood_signed_match PkgConfig::zstd)
kirkwood_runs(replays_tests kirkwood-replay)
