#include "client/settings/progress.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "client/settings/storage.hpp"
#include "client/settings/toml_file.hpp"
#include "protocol/net/limits.hpp"
#include "sim/base/text.hpp"
#include "sim/rules/keys.hpp"

namespace kirkwood::client {
namespace {

constexpr std::size_t kMaxSeats = protocol::kMaxSeatsPerClient;

std::optional<std::uint32_t> whole_number(const TomlEntry::Value& value, double least,
                                          double most) {
  const std::optional<double> number = TomlEntry::number_in(value);
  if (!number || !(*number >= least && *number <= most) || *number != std::floor(*number))
    return std::nullopt;
  return static_cast<std::uint32_t>(*number);
}

Complaint read_level(const TomlEntry& entry, std::uint32_t& level) {
  const auto number =
      entry.is_list ? std::nullopt : whole_number(entry.values[0], 1, Progress::kMaxLevel);
  if (!number) return "must be a whole number from 1 to " + std::to_string(Progress::kMaxLevel);
  level = *number;
  return {};
}

template <class T>
Complaint read_column(const TomlEntry& entry, std::vector<SeatProgress>& seats,
                      T SeatProgress::*member) {
  constexpr T kMost = std::numeric_limits<T>::max();
  const std::size_t count = std::min(entry.values.size(), kMaxSeats);
  bool valid = count == entry.values.size();
  seats.resize(std::max(seats.size(), count));
  for (std::size_t seat = 0; seat < count; ++seat) {
    const auto number = whole_number(entry.values[seat], 0, kMost);
    seats[seat].*member = static_cast<T>(number.value_or(0));
    valid = valid && number;
  }
  if (valid) return {};
  return "must be a list of at most 4 whole numbers from 0 to " + std::to_string(kMost);
}

/// `name` is the key within the level's section.
std::optional<Complaint> read_record(const TomlEntry& entry, std::string_view name,
                                     LevelRecord& record) {
  if (name == ".best_time_s") {
    const double seconds = entry.number().value_or(0);
    if (!(seconds >= 0.01 && seconds <= 1e6)) return "must be a number from 0.01 to 1000000";
    record.time_ticks = static_cast<std::uint32_t>(std::lround(seconds * sim::kTicksPerSecond));
  } else if (name == ".best_score") {
    const auto score = entry.is_list ? std::nullopt : whole_number(entry.values[0], 0, UINT32_MAX);
    if (!score) return "must be a whole number from 0 to " + std::to_string(UINT32_MAX);
    record.score = *score;
  } else if (name == ".medal") {
    const std::optional<sim::Medal> medal = entry.word<sim::Medal>();
    if (!medal) return "must be " + sim::list_of_words(sim::kWords<sim::Medal>);
    record.medal = *medal;
  } else {
    return std::nullopt;
  }
  return Complaint();
}

Complaint read_entry(const TomlEntry& entry, Progress& progress) {
  if (entry.key == "unlocked") return read_level(entry, progress.unlocked);
  if (entry.key == "last_level") return read_level(entry, progress.last_level);
  constexpr std::string_view kPrefix = "level.";
  if (entry.key.starts_with(kPrefix)) {
    std::uint32_t level = 0;
    const char* end = entry.key.data() + entry.key.size();
    const std::string_view rest(std::from_chars(entry.key.data() + kPrefix.size(), end, level).ptr,
                                end);
    if (level >= 1 && level <= Progress::kMaxLevel) {
      if (rest == ".scores")
        return read_column(entry, progress.starts[level], &SeatProgress::score);
      if (rest == ".lives") return read_column(entry, progress.starts[level], &SeatProgress::lives);
      LevelRecord record;
      if (const std::optional<Complaint> complaint = read_record(entry, rest, record)) {
        if (record != LevelRecord{}) progress.records[level].improve(record);
        return *complaint;
      }
    }
  }
  return "is not a key of this file";
}

std::string start_text(const Progress& progress, std::uint32_t level) {
  if (!progress.starts.contains(level)) return {};
  std::string scores;
  std::string lives;
  for (const SeatProgress& seat : progress.starts.at(level)) {
    scores += (scores.empty() ? "" : ", ") + std::to_string(seat.score);
    lives += (lives.empty() ? "" : ", ") + std::to_string(seat.lives);
  }
  return "scores = [" + scores + "]\nlives = [" + lives + "]\n";
}

std::string record_text(const Progress& progress, std::uint32_t level) {
  if (!progress.records.contains(level)) return {};
  const LevelRecord& record = progress.records.at(level);
  // Hundredths tell ticks apart.
  const double seconds = std::round(100.0 * record.time_ticks / sim::kTicksPerSecond) / 100;
  return (record.time_ticks > 0 ? "best_time_s = " + sim::number_text(seconds) + '\n' : "") +
         "best_score = " + std::to_string(record.score) +
         "\nmedal = " + sim::in_quotes(word_for(record.medal)) + '\n';
}

std::string progress_text(const Progress& progress) {
  std::string text =
      "# Kirkwood's campaign: what each seat had when a level was last started, and its records.\n";
  text += "format = " + std::to_string(kUserFileFormat) +
          "\nunlocked = " + std::to_string(progress.unlocked) +
          "\nlast_level = " + std::to_string(progress.last_level) + '\n';
  for (std::uint32_t level = 1; level <= Progress::kMaxLevel; ++level) {
    const std::string keys = start_text(progress, level) + record_text(progress, level);
    if (!keys.empty()) text += "\n[level." + std::to_string(level) + "]\n" + keys;
  }
  return text;
}

/// `stored`, with what changed from `before` to `after`, and with whatever it lacks.
Progress with_changes(Progress stored, const Progress& before, const Progress& after) {
  stored.unlocked = std::max(stored.unlocked, after.unlocked);
  if (after.last_level != before.last_level || stored.starts.empty()) {
    stored.last_level = after.last_level;
  }
  for (const auto& [level, seats] : after.starts) {
    std::vector<SeatProgress>& saved = stored.starts[level];
    for (std::size_t seat = 0; seat < seats.size(); ++seat) {
      if (seat == saved.size()) saved.push_back(seats[seat]);
      if (seats[seat] != before.start_of(level, seat)) saved[seat] = seats[seat];
    }
  }
  for (const auto& [level, record] : after.records) stored.records[level].improve(record);
  return stored;
}

}  // namespace

void LevelRecord::improve(const LevelRecord& other) {
  if (time_ticks == 0 || (other.time_ticks > 0 && other.time_ticks < time_ticks))
    time_ticks = other.time_ticks;
  score = std::max(score, other.score);
  medal = std::max(medal, other.medal);
}

void Progress::begin_level(std::uint32_t level, std::vector<SeatProgress> seats) {
  if (level < 1 || level > kMaxLevel) return;
  seats.resize(std::min(seats.size(), kMaxSeats));
  unlocked = std::max(unlocked, level);
  last_level = level;
  // Playing alone leaves the other seats' progress as it is.
  std::vector<SeatProgress>& saved = starts[level];
  saved.resize(std::max(saved.size(), seats.size()));
  std::ranges::copy(seats, saved.begin());
}

SeatProgress Progress::start_of(std::uint32_t level, std::size_t seat) const {
  const auto found = starts.find(level);
  return found != starts.end() && seat < found->second.size() ? found->second[seat]
                                                              : SeatProgress{};
}

Loaded<Progress> load_progress(const std::filesystem::path& file) {
  Progress progress{.unlocked = 0};
  const TomlOutcome outcome =
      read_toml_file(file, [&](const TomlEntry& entry) { return read_entry(entry, progress); });
  if (progress.unlocked == 0) {
    // If the file's own number is lost, the last level that was started stands in for it.
    const bool has_start = !outcome.problem.empty() && !progress.starts.empty();
    progress.unlocked = has_start ? progress.starts.rbegin()->first : 1;
  }
  progress.last_level = std::min(progress.last_level, progress.unlocked);
  return {progress, outcome.problem};
}

SaveError save_progress(const std::filesystem::path& file, const Progress& progress,
                        const std::optional<Progress>& before) {
  return update_user_file(file, [&]() -> SaveError {
    const Loaded<Progress> old = load_progress(file);
    const Progress merged = with_changes(old.value, before.value_or(old.value), progress);
    if (merged == old.value) return std::nullopt;
    return write_toml_file(file, progress_text(merged), old.problem.empty());
  });
}

}  // namespace kirkwood::client
