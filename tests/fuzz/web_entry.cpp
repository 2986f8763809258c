// libFuzzer's entry point for the web port's routes.

#include <cstdint>

#include "tests/fuzz/web_target.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  kirkwood::tests::play_to_web({reinterpret_cast<const char*>(data), size});
  return 0;
}
