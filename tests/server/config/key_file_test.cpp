#include "server/config/key_file.hpp"

#include <fcntl.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <atomic>
#include <future>
#include <latch>

#include "tests/support/temp_folder.hpp"

namespace {

std::atomic<bool> has_hard_links = true;
std::atomic<int> refused_links = 0;

}  // namespace

/// Stands in for the C library's, to refuse as exFAT does.
extern "C" int link(const char* from, const char* to) noexcept {
  if (has_hard_links) return linkat(AT_FDCWD, from, AT_FDCWD, to, 0);
  ++refused_links;
  errno = EPERM;
  return -1;
}

namespace kirkwood::tests {
namespace {

std::string public_key_in(const std::filesystem::path& file) {
  const sim::Result<protocol::KeyPair> key = server::load_or_make_key(file);
  EXPECT_TRUE(key) << key.error().message;
  return key ? protocol::key_text(key->public_key) : "";
}

TEST(KeyFile, IsMadeOnceForItsOwnerAloneAndThenKept) {
  const TempFolder folder;
  const auto made = server::load_or_make_key(folder / "key");
  const auto loaded = server::load_or_make_key(folder / "key");
  ASSERT_TRUE(made && loaded);
  EXPECT_EQ(made->public_key, loaded->public_key);
  using std::filesystem::perms;
  EXPECT_EQ(status(folder / "key").permissions(), perms::owner_read | perms::owner_write);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST(KeyFile, OneThatIsDamagedOrCannotBeMadeIsAnErrorThatNamesIt) {
  const TempFolder folder;
  write_file(folder / "key", "not a key\n");
  for (const std::filesystem::path& path : {folder / "key", folder / "key/below a file"}) {
    const auto key = server::load_or_make_key(path);
    ASSERT_FALSE(key);
    EXPECT_NE(key.error().message.find(path.string()), std::string::npos);
  }
  EXPECT_EQ(read_file(folder / "key"), "not a key\n");
}

TEST(SharedKeyFile, ServersThatStartAtOnceGetOneKeyWithOrWithoutHardLinks) {
  constexpr int kServers = 4;
  for (int round = 0; round < 20; ++round) {
    has_hard_links = round % 2 == 1;
    const TempFolder folder;
    std::latch start(kServers);
    std::array<std::future<std::string>, kServers> keys;
    for (auto& key : keys) {
      key = std::async(std::launch::async, [&] {
        start.arrive_and_wait();
        return public_key_in(folder / "key");
      });
    }
    for (auto& key : keys) key.wait();
    for (auto& key : keys) EXPECT_EQ(key.get(), public_key_in(folder / "key"));
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
  }
  EXPECT_GE(refused_links, 10);
}

TEST(SharedKeyFile, GivesTheSameKeyHoweverItWasPasted) {
  const TempFolder folder;
  write_file(folder / "key", std::string(64, 'a'));
  const std::string clean = public_key_in(folder / "key");
  write_file(folder / "key", "\xEF\xBB\xBF\r\n \"" + std::string(64, 'A') + "\"\u00A0\r\n\r\n");
  EXPECT_EQ(public_key_in(folder / "key"), clean);
}

}  // namespace
}  // namespace kirkwood::tests
