#include "server/results/revision_file.hpp"

#include "replays/results/ledger.hpp"
#include "server/results/round_replays.hpp"
#include "sim/base/text.hpp"
#include "sim/os/shared_files.hpp"
#include "sim/os/small_file.hpp"
#include "sim/typed/text.hpp"
#include "sim/typed/values.hpp"

namespace kirkwood::server {
namespace {

/// Enough for 180,000 forgotten players.
constexpr std::size_t kMaxRevisionBytes = std::size_t{16} << 20;

}  // namespace

bool Revisions::apply_to(replays::RoundResult& result) const {
  result.is_struck = result.is_struck || struck.contains(result.id);
  for (const replays::RoundPlayer& seat : result.round.players) {
    if (!seat.id || forgotten.empty()) continue;
    const protocol::PlayerId player = *seat.id;
    const auto found = forgotten.find(protocol::sha256(player.bytes));
    if (found != forgotten.end() && result.started < found->second &&
        !replays::remove_player(result, player))
      return false;
  }
  return true;
}

RevisionFile::RevisionFile(std::optional<std::filesystem::path> database)
    : path_(std::move(database)) {
  if (path_) *path_ += ".revisions";
}

std::string RevisionFile::text() const {
  if (!path_ || !os::name_is_taken(*path_)) return "";
  sim::Result<std::string, std::error_code> bytes = os::read_small_file(*path_, kMaxRevisionBytes);
  if (bytes && bytes->size() <= kMaxRevisionBytes) return std::move(*bytes);
  throw std::system_error(bytes ? std::make_error_code(std::errc::file_too_large) : bytes.error(),
                          "cannot read " + path_->string());
}

Revisions RevisionFile::read() const {
  Revisions revisions;
  const std::string lines = text();
  for (std::string_view rest = lines; !rest.empty();) {
    std::string_view line = sim::trimmed(sim::take_until(rest, '\n'));
    const std::string_view kind = sim::take_until(line, ' ');
    const std::string_view subject = sim::take_until(line, ' ');
    if (kind == "struck") {
      if (const auto round = parse_round_id(subject)) revisions.struck.insert(*round);
    } else if (kind == "forgotten") {
      const std::optional<protocol::Key> digest = protocol::parse_key(subject);
      const std::optional<std::uint64_t> time_ms = sim::typed_whole(line, 0, INT64_MAX);
      if (digest && time_ms)
        revisions.forgotten[*digest] = replays::Moment(std::chrono::milliseconds(*time_ms));
    }
  }
  return revisions;
}

void RevisionFile::add_struck(std::uint64_t round) const {
  add("struck " + replays::hash_text(round));
}

void RevisionFile::add_forgotten(const protocol::PlayerId& player, replays::Moment now) const {
  add("forgotten " + protocol::key_text(protocol::sha256(player.bytes)) + ' ' +
      std::to_string(now.time_since_epoch().count()));
}

void RevisionFile::add(const std::string& line) const {
  if (!path_) return;
  std::string lines = text();
  if (!lines.empty() && !lines.ends_with('\n')) lines += '\n';
  lines += line + '\n';
  os::remove_drafts_of(*path_);
  const std::filesystem::path draft = os::draft_name(*path_);
  std::error_code error = lines.size() > kMaxRevisionBytes
                              ? std::make_error_code(std::errc::file_too_large)
                              : os::write_new_file(draft, lines);
  if (!error) std::filesystem::rename(draft, *path_, error);
  if (error) throw std::system_error(error, "cannot write " + path_->string());
}

}  // namespace kirkwood::server
