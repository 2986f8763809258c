kirkwood_tests(replays_tests *.cpp ../corpus/corpus_test.cpp)
target_link_libraries(replays_tests PRIVATE kirkwood_analysis PkgConfig::zstd)
kirkwood_runs(replays_tests kirkwood-replay)
