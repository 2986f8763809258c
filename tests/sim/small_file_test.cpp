#include "sim/os/small_file.hpp"

#include <gtest/gtest.h>

#include "tests/support/temp_folder.hpp"

namespace kirkwood::tests {
namespace {

TEST(SmallFile, IsReadWholeOrUpToOneBytePastTheLimit) {
  const TempFolder folder;
  for (const std::size_t size : {0, 1, 65'535, 65'536, 65'537, 131'072, 200'000}) {
    std::string bytes;
    while (bytes.size() < size) bytes += static_cast<char>(bytes.size() % 251);
    write_file(folder / "file", bytes);
    for (const std::size_t limit : {0, 65'535, 65'536, 200'000}) {
      const auto read = os::read_small_file(folder / "file", limit);
      ASSERT_TRUE(read);
      EXPECT_TRUE(*read == bytes.substr(0, limit + 1)) << size << " bytes, limit " << limit;
    }
  }
}

TEST(SmallFile, TakesMemoryForItsContentsAndNotForTheLimit) {
  const TempFolder folder;
  write_file(folder / "file", std::string(1000, 'x'));
  const auto read = os::read_small_file(folder / "file", std::size_t{1} << 50);
  ASSERT_TRUE(read);
  EXPECT_EQ(read->size(), 1000U);
  EXPECT_LT(read->capacity(), 2000U);
}

}  // namespace
}  // namespace kirkwood::tests
