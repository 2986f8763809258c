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

/// A room that nobody can ask for is of no use.
std::string room_of(const replays::Header& header) {
  return protocol::check_join({.room = header.room}) ? protocol::JoinRequest().room : header.room;
}

sim::Result<Resumption> last_state(replays::Reader& reader, const replays::Index& index) {
  if (index.keyframes.empty()) return sim::Error{"it ends before its first keyframe"};
  const replays::Header& header = reader.header();
  sim::Simulation simulation(header.rules);
  if (const auto fault = replays::seek(reader, index, index.last_tick, simulation)) {
    return sim::Error{fault->message};
  }
  const sim::World& world = simulation.world();
  Resumption match{.room = room_of(header),
                   .rules = header.rules,
                   .state = std::vector<std::uint8_t>(sim::max_state_bytes(world)),
                   .link = replays::Link{header.part(), world.tick(), sim::hash_state(world)}};
  match.state.resize(sim::save_state(world, match.state));
  return match;
}

std::string failure(const fs::path& path, const std::string& cause) {
  return "cannot resume " + path.string() + ": " + cause;
}

}  // namespace

InterruptedMatches find_interrupted(const fs::path& folder, std::size_t max_rooms,
                                    const std::stop_token& stop) {
  InterruptedMatches found;
  std::set<std::string> decided;
  const std::vector<ReplayFile> files = replay_files_in(folder);
  for (auto file = files.rbegin(); file != files.rend() && !stop.stop_requested(); ++file) {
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
    const std::string room = room_of(reader->header());
    if (found.matches.size() == max_rooms) {
      found.warnings.push_back(failure(file->path, "there are more matches than rooms"));
    } else if (std::ranges::count(found.matches, room, &InterruptedMatch::room) == 0) {
      found.matches.push_back({file->path, room, reader->header().rules, !index.ending});
    }
  }
  return found;
}

sim::Result<InterruptedMatch> open_interrupted(const fs::path& file) {
  auto reader = replays::Reader::open(file);
  if (!reader) return sim::Error{failure(file, reader.error().message)};
  return InterruptedMatch{file, room_of(reader->header()), reader->header().rules,
                          !reader->index().ending};
}

sim::Result<Resumption> load_match(const InterruptedMatch& match) {
  auto reader = replays::Reader::open(match.file);
  if (!reader) return sim::Error{failure(match.file, reader.error().message)};
  sim::Result<Resumption> loaded = last_state(*reader, reader->index());
  if (!loaded) return sim::Error{failure(match.file, loaded.error().message)};
  return loaded;
}

}  // namespace kirkwood::server
