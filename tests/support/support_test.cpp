#include <gtest/gtest.h>

#include <csignal>
#include <cstdlib>
#include <deque>
#include <set>
#include <thread>

#include "tests/support/allocation_counter.hpp"
#include "tests/support/eventually.hpp"
#include "tests/support/process.hpp"
#include "tests/support/reserved_port.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::tests {
namespace {

using namespace std::chrono_literals;

// Storing a block here keeps the compiler from leaving out its allocation.
void* volatile kept = nullptr;

void keep_and_free(void* block) {
  kept = block;
  std::free(kept);
}

TEST(AllocationCounter, CountsEveryWayToAllocate) {
  const AllocationCounter counter;
  EXPECT_EQ(counter.count(), 0U);
  keep_and_free(std::calloc(4, 4));
  kept = std::malloc(16);
  keep_and_free(std::realloc(kept, 4096));
  keep_and_free(std::aligned_alloc(64, 64));
  void* aligned = nullptr;
  EXPECT_EQ(posix_memalign(&aligned, 64, 64), 0);
  keep_and_free(aligned);
  kept = ::operator new(16);
  ::operator delete(kept);
  EXPECT_EQ(counter.count(), 6U);
}

TEST(AllocationCounter, TellsThisThreadFromOthers) {
  const AllocationCounter all(AllocationCounter::Threads::All);
  const AllocationCounter mine(AllocationCounter::Threads::This);
  std::thread([] {
    for (int i = 0; i < 1000; ++i) keep_and_free(std::malloc(16));
  }).join();
  EXPECT_GE(all.count(), mine.count() + 1000);
}

TEST(Process, GivesExitCodeAndBothOutputs) {
  const ProgramResult result =
      run_program({"sh", "-c", "echo $WORD; echo two >&2; exit 3"}, {"WORD=one"});
  EXPECT_EQ(result.exit_code, 3);
  EXPECT_EQ(result.out, "one\n");
  EXPECT_EQ(result.err, "two\n");
  EXPECT_EQ(run_program({"/no/such/program"}).exit_code, 127);
}

TEST(Process, WaitsForALineAndTakesSignals) {
  Process process({"sh", "-c", "echo now ready >&2; exec sleep 30"});
  EXPECT_EQ(process.wait_for_line("ready"), "now ready");
  EXPECT_EQ(process.wait_for_line("never", 10ms), std::nullopt);
  process.signal(SIGTERM);
  EXPECT_EQ(process.wait().exit_code, 128 + SIGTERM);
}

TEST(Process, IsKilledWhenItOutlastsItsTime) {
  EXPECT_EQ(run_program({"sleep", "30"}, {}, 10ms).exit_code, 128 + SIGKILL);
}

TEST(Eventually, LooksUntilItHoldsOrTheTimeIsUp) {
  int looks = 0;
  EXPECT_TRUE(eventually([&] { return ++looks == 3; }));
  EXPECT_EQ(looks, 3);
  EXPECT_FALSE(eventually([] { return false; }, {.limit = 5ms}));
}

TEST(ReservedPort, IsGivenToOneHolderAtATime) {
  // Of so many that were only drawn by chance, some would be the same.
  const std::deque<ReservedPort> ports(400);
  std::set<std::uint16_t> numbers;
  for (const ReservedPort& port : ports) numbers.insert(port.number());
  EXPECT_EQ(numbers.size(), ports.size());
}

TEST(TempFolder, IsRemovedWithItsContents) {
  std::filesystem::path path;
  {
    const TempFolder folder;
    path = folder.path();
    write_file(folder / "file", "text");
    EXPECT_EQ(read_file(folder / "file"), "text");
  }
  EXPECT_FALSE(std::filesystem::exists(path));
}

}  // namespace
}  // namespace kirkwood::tests
