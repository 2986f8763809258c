#include "server/results/round_replays.hpp"

#include <charconv>

#include "replays/file/output_file.hpp"
#include "server/log.hpp"

namespace kirkwood::server {
namespace {

namespace fs = std::filesystem;
using replays::RoundResult;

constexpr std::string_view kRoundPrefix = "round-";
constexpr std::string_view kRoundSuffix = ".kwr";
constexpr std::chrono::seconds kAssemblyPatience{3};
constexpr const char* kReplayType = "application/octet-stream";

bool is_there(const fs::path& file) {
  std::error_code unknown;
  return fs::is_regular_file(file, unknown);
}

}  // namespace

std::string round_replay_name(std::uint64_t id) {
  return std::string(kRoundPrefix) + replays::hash_text(id) + std::string(kRoundSuffix);
}

std::optional<std::uint64_t> parse_round_id(std::string_view text) {
  std::uint64_t id = 0;
  const char* const end = std::to_address(text.end());
  const bool is_whole = std::from_chars(std::to_address(text.begin()), end, id, 16).ptr == end;
  return is_whole && text.size() == 2 * sizeof id ? std::optional(id) : std::nullopt;
}

std::optional<std::uint64_t> round_in_replay_name(std::string_view name) {
  if (!name.starts_with(kRoundPrefix) || !name.ends_with(kRoundSuffix)) return std::nullopt;
  name.remove_suffix(kRoundSuffix.size());
  return parse_round_id(name.substr(kRoundPrefix.size()));
}

fs::path RoundReplays::kept_path(std::uint64_t id) const {
  return folder_ / kRecordsFolder / round_replay_name(id);
}

replays::Excerpt RoundReplays::excerpt_of(const RoundResult& result) const {
  replays::Excerpt excerpt{
      .start = result.span.start, .from = result.round.first_tick, .to = result.round.last_tick};
  for (const std::string& name : result.span.files) excerpt.files.push_back(folder_ / name);
  return excerpt;
}

bool RoundReplays::has(const RoundResult& result) const {
  return !folder_.empty() && (std::ranges::all_of(excerpt_of(result).files, is_there) ||
                              is_there(kept_path(result.id)));
}

HttpReply RoundReplays::reply_with(const replays::Excerpt& excerpt) {
  HttpReply busy{.status = 503,
                 .body = "the server is busy with other replays; try again in a moment\n",
                 .headers = {{"Retry-After", "5"}}};
  const std::unique_lock lock(assembling_, std::chrono::system_clock::now() + kAssemblyPatience);
  if (!lock) return busy;
  std::erase_if(downloads_, [](const auto& each) { return each.second.expired(); });
  std::weak_ptr<const std::string>& download = downloads_[{excerpt.files, excerpt.to}];
  std::shared_ptr<const std::string> body = download.lock();
  if (body == nullptr) {
    std::size_t held_bytes = 0;
    for (const auto& [key, other] : downloads_) {
      if (const auto held = other.lock()) held_bytes += held->size();
    }
    if (held_bytes >= kMaxBytesInDownloads) return busy;
    sim::Result<std::string> replay = replays::assemble(excerpt, key_);
    if (!replay) return {500, "that replay cannot be made: " + replay.error().message + '\n'};
    download = body = std::make_shared<const std::string>(std::move(*replay));
  }
  return {.content_type = kReplayType, .shared_body = std::move(body)};
}

HttpReply RoundReplays::reply_with(const RoundResult& result) {
  if (!has(result)) return {404, "that round's replay has been deleted\n"};
  if (const fs::path kept = kept_path(result.id); is_there(kept))
    return {.content_type = kReplayType, .file = kept};
  return reply_with(excerpt_of(result));
}

HttpReply RoundReplays::reply_with(std::vector<fs::path> parts) {
  return reply_with(replays::Excerpt{std::move(parts)});
}

std::optional<sim::Error> RoundReplays::write_kept(const RoundResult& result) const {
  const sim::Result<std::string> replay = replays::assemble(excerpt_of(result), key_);
  if (!replay) return replay.error();
  if (replay->size() > kMaxRecordBytes) return sim::Error{"it is too long"};
  std::error_code error;
  fs::create_directory(folder_ / kRecordsFolder, error);
  replays::OutputFile file;
  if (!error) error = file.create(kept_path(result.id));
  if (!error) error = file.append(protocol::bytes_of(*replay));
  if (!error) error = file.publish();
  if (!error) error = file.finish();
  return error ? std::optional(sim::Error{error.message()}) : std::nullopt;
}

void RoundReplays::delete_oldest_but(const std::set<std::uint64_t>& wanted) const {
  std::vector<std::pair<fs::file_time_type, fs::path>> spare;
  std::size_t files = 0;
  std::error_code error;
  for (fs::directory_iterator entry(folder_ / kRecordsFolder, error);
       !error && entry != fs::directory_iterator(); entry.increment(error)) {
    const std::optional<std::uint64_t> id = round_in_replay_name(entry->path().filename().string());
    files += id ? 1 : 0;
    if (std::error_code unknown; id && !wanted.contains(*id))
      spare.emplace_back(entry->last_write_time(unknown), entry->path());
  }
  std::ranges::sort(spare);
  for (const auto& [written, path] : spare) {
    if (files-- <= kMaxRecordFiles) break;
    fs::remove(path, error);
  }
}

std::vector<std::string> RoundReplays::keep(std::span<const RoundResult> records) {
  std::set<std::uint64_t> wanted;
  std::vector<std::string> made;
  for (const RoundResult& result : records) {
    wanted.insert(result.id);
    if (is_there(kept_path(result.id)) || !has(result)) continue;
    if (const std::optional<sim::Error> error = write_kept(result)) {
      log(LogLevel::Error, "cannot keep the record " + kept_path(result.id).string() + ": " +
                               error->message + "; the next result tries again");
    } else {
      made.push_back(std::string(kRecordsFolder) + '/' + round_replay_name(result.id));
    }
  }
  if (!made.empty()) delete_oldest_but(wanted);
  return made;
}

}  // namespace kirkwood::server
