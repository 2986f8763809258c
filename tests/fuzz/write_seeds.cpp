// Writes the fuzzers' first inputs into FOLDER/server, client, replay and web.

#include <cstdio>

#include "tests/fuzz/replay_target.hpp"
#include "tests/fuzz/script.hpp"
#include "tests/fuzz/web_target.hpp"
#include "tests/support/temp_folder.hpp"

namespace {

template <class Seed>
void write_all(const std::filesystem::path& folder, const std::vector<Seed>& seeds) {
  std::filesystem::create_directories(folder);
  for (std::size_t i = 0; i < seeds.size(); ++i) {
    kirkwood::tests::write_file(folder / ("seed-" + std::to_string(i)),
                                std::string(seeds[i].begin(), seeds[i].end()));
  }
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) {
    std::fputs("Usage: kirkwood-fuzz-seeds FOLDER\n", stderr);
    return 2;
  }
  const std::filesystem::path folder = argv[1];
  const kirkwood::tests::Seeds seeds = kirkwood::tests::record_seeds();
  write_all(folder / "server", seeds.for_server);
  write_all(folder / "client", seeds.for_client);
  write_all(folder / "replay", kirkwood::tests::record_replay_seeds());
  write_all(folder / "web", kirkwood::tests::web_seeds());
}
