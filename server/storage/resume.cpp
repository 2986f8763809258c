#include "server/storage/resume.hpp"

#include <algorithm>
#include <set>

#include "protocol/wire/report.hpp"
#include "replays/playback.hpp"
#include "server/storage/replay_files.hpp"
#include "sim/state/encoding.hpp"

namespace kirkwood::server {
namespace {

namespace fs = std::filesystem;

sim::Result<Resumption> last_state(replays::Reader& reader, const replays::Index& index) {
  if (index.keyframes.empty()) return sim::Error{"it ends before its first keyframe"};
  const replays::Header& header = reader.header();
  sim::Simulation simulation(header.rules);
  if (const auto fault = replays::seek(reader, index, index.last_tick, simulation)) {
    return sim::Error{fault->message};
  }
  const sim::World& world = simulation.world();
  // A room that nobody can ask for is of no use.
  const bool named = !protocol::check_join({.room = header.room});
  Resumption match{.room = named ? header.room : protocol::JoinRequest().room,
                   .rules = header.rules,
                   .state = std::vector<std::uint8_t>(sim::max_state_bytes(world)),
                   .link = replays::Link{header.part(), world.tick(), sim::hash_state(world)}};
  match.state.resize(sim::save_state(world, match.state));
  return match;
}

std::string failure(const fs::path& path, const std::string& cause) {
  return "cannot resume " + path.string() + ": " + cause;
}

sim::Result<Resumable> resume_file(const fs::path& path) {
  auto reader = replays::Reader::open(path);
  if (!reader) return sim::Error{failure(path, reader.error().message)};
  sim::Result<Resumption> match = last_state(*reader, reader->index());
  if (!match) return sim::Error{failure(path, match.error().message)};
  return Resumable{{std::move(*match)}, {path}};
}

Resumable resume_folder(const fs::path& folder, std::size_t max_rooms) {
  Resumable found;
  std::set<std::string> decided;
  const std::vector<ReplayFile> files = replay_files_in(folder);
  for (auto file = files.rbegin(); file != files.rend(); ++file) {
    auto reader = replays::Reader::open(file->path);
    if (!reader) found.warnings.push_back(failure(file->path, reader.error().message));
    if (!reader && reader.error().status == replays::VerifyStatus::Unsupported) {
      // It may be the successor of any older file, whose match would then go back in time.
      found.warnings.emplace_back("older files are not resumed either");
      break;
    }
    if (!reader || decided.contains(reader->header().room)) continue;
    const replays::Index index = reader->index();
    if (index.ending == replays::Ending::Offline) continue;
    if (index.keyframes.empty()) continue;  // Cut off at its start: the file before it decides.
    decided.insert(reader->header().room);
    if (index.ending == replays::Ending::Finished) continue;
    sim::Result<Resumption> match = found.matches.size() < max_rooms
                                        ? last_state(*reader, index)
                                        : sim::Error{"there are more matches than rooms"};
    if (!match) {
      found.warnings.push_back(failure(file->path, match.error().message));
    } else if (std::ranges::count(found.matches, match->room, &Resumption::room) == 0) {
      found.matches.push_back(std::move(*match));
      found.files.push_back(file->path);
    }
  }
  return found;
}

}  // namespace

sim::Result<Resumable> find_resumable(const fs::path& path, std::size_t max_rooms) {
  std::error_code unknown;
  if (fs::is_directory(path, unknown)) return resume_folder(path, max_rooms);
  return resume_file(path);
}

}  // namespace kirkwood::server
