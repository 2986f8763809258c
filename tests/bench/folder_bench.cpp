// What searching, pruning and listing a record folder cost, against just reading the start of each
// file.

#include <ctime>
#include <fstream>

#include "server/storage/pruner.hpp"
#include "server/storage/resume.hpp"
#include "tests/bench/results.hpp"
#include "tests/server/storage/recorded_match.hpp"
#include "tests/support/process.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::tests {
namespace {

namespace fs = std::filesystem;
using replays::Ending;

constexpr int kRooms = 16;
/// One file in this many is a separate match that a stop interrupted. The rest are finished.
constexpr int kFilesPerInterrupted = 10;

template <class Work>
double cpu_seconds_of(Work work) {
  const std::clock_t start = std::clock();
  work();
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

/// Adds files a second apart and the first the newest. Returns their size.
std::uint64_t fill(const fs::path& folder, int files) {
  const TempFolder scratch;
  const std::string finished =
      read_file(RecordedMatch(scratch.path(), 1).add_part({}, Ending::Finished));
  std::uint64_t bytes = 0;
  for (int i = 0; i < files; ++i) {
    const fs::path file = folder / name_from(std::chrono::seconds(i));
    if (i % kFilesPerInterrupted == 0) {
      const std::string room = "room" + std::to_string(i / kFilesPerInterrupted % kRooms);
      RecordedMatch match(scratch.path(), i, room);
      fs::rename(match.add_part({}, Ending::Interrupted), file);
    } else {
      write_file(file, finished);
    }
    bytes += fs::file_size(file);
  }
  return bytes;
}

void read_each_start(const fs::path& folder) {
  std::array<char, 4096> start{};
  for (const fs::directory_entry& file : fs::directory_iterator(folder)) {
    std::ifstream(file.path(), std::ios::binary).read(start.data(), start.size());
  }
}

double seconds_to_list(const fs::path& folder) {
  const auto start = std::chrono::steady_clock::now();
  if (run_program({KIRKWOOD_REPLAY_PROGRAM, "list", folder, "--json"}).exit_code != 0)
    throw std::runtime_error("kirkwood-replay list failed");
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

struct Row {
  double reading_s = 0;
  double listing_s = 0;
  double search_s = 0;
  double first_pass_s = 0;
  double later_pass_s = 0;
};

Row measure_folder(Results& results, const fs::path& folder, int files, std::uint64_t bytes) {
  read_each_start(folder);  // so that all that follows finds the same caches
  Row row{.reading_s = cpu_seconds_of([&] { read_each_start(folder); })};
  row.listing_s = seconds_to_list(folder);
  std::size_t found = 0;
  row.search_s =
      cpu_seconds_of([&] { found = server::find_interrupted(folder, kRooms).matches.size(); });
  if (found != kRooms) throw std::runtime_error("the search did not find each room's match");
  // The first pass looks at every file and deletes one. Then the folder is within its cap.
  server::Pruner pruner(folder, bytes - 1);
  row.first_pass_s = cpu_seconds_of([&] { pruner.prune(); });
  row.later_pass_s = cpu_seconds_of([&] { pruner.prune(); });
  write_file(folder / "added.kwr", std::string(4 * bytes / files, 'x'));
  const double deleting_pass_s = cpu_seconds_of([&] { pruner.prune(); });
  if (std::distance(fs::directory_iterator(folder), {}) >= files) {
    throw std::runtime_error("the pruning made no room for the new file");
  }
  results.add_row({cell(files), row.reading_s, row.search_s, row.first_pass_s, row.later_pass_s,
                   deleting_pass_s, row.listing_s});
  return row;
}

Row fill_and_measure(Results& results, int files) {
  const TempFolder folder;
  return measure_folder(results, folder.path(), files, fill(folder.path(), files));
}

void measure(Results& results) {
  results.begin_table("Record folders, CPU s",
                      {"Files", "Reading each file's start", "Search", "First pruning", "Unchanged",
                       "After a new file", "Listing, s"});
  const Row small = fill_and_measure(results, 10'000);
  const Row large = fill_and_measure(results, 100'000);
  results.require_at_most("Search over reading", large.search_s / large.reading_s, 10);
  results.require_at_most("First pruning over reading", large.first_pass_s / large.reading_s, 10);
  results.require_at_most("Search of 100,000 over 10,000", large.search_s / small.search_s, 15);
  results.require_at_most("First pruning of 100,000 over 10,000",
                          large.first_pass_s / small.first_pass_s, 15);
  results.require_at_most("Listing of 100,000 over 10,000", large.listing_s / small.listing_s, 15);
  results.require_at_most("Unchanged pruning over the first",
                          large.later_pass_s / large.first_pass_s, 0.15);
}

}  // namespace
}  // namespace kirkwood::tests

int main(int argc, char** argv) {
  return kirkwood::tests::Results::run("folder", argc, argv, kirkwood::tests::measure);
}
