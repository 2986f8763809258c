// libFuzzer's entry point. The build defines KIRKWOOD_FUZZ_TARGET as the function to play to.

#include "tests/fuzz/script.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  kirkwood::tests::KIRKWOOD_FUZZ_TARGET({data, size});
  return 0;
}
