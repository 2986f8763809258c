// libFuzzer's entry point for replays, apart from the others so that it links no server.

#include "tests/fuzz/replay_target.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  kirkwood::tests::play_to_replay({data, size});
  return 0;
}
