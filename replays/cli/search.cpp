#include "replays/cli/search.hpp"

#include <algorithm>

#include "replays/cli/commands.hpp"
#include "replays/cli/paths.hpp"
#include "replays/cli/report.hpp"
#include "replays/file/lookalikes.hpp"
#include "sim/typed/text.hpp"

namespace kirkwood::replays {
namespace {

namespace fs = std::filesystem;

bool is_within(const fs::path& path, const fs::path& folder) {
  return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first ==
         folder.end();
}

}  // namespace

Search::Search(std::span<const std::string> paths, Kind kind) : kind_(kind) {
  for (const std::string& path : paths) add(path);
}

int Search::print_troubles() const {
  for (const MissedPath& each : skipped) print_error(0, each.message);
  for (const MissedPath& each : missed) print_error(0, each.message);
  return missed.empty() ? 0 : kExitUsage;
}

bool Search::is_wanted(const fs::path& path) const {
  return kind_ == Kind::Replays ? has_replay_extension(path.filename().string())
                                : sim::lowered(path.extension().string()) == ".toml";
}

void Search::add(const fs::path& path) {
  std::error_code error;
  if (!fs::is_directory(path, error)) {
    // A shell's wildcard may bring these along.
    if (is_apple_double(path)) return add_entry(path, path);
    return add_file(path);
  }
  const std::size_t files_before = files.size();
  const std::size_t missed_before = missed.size();
  const fs::path real_root = fs::canonical(path, error);
  reached_ = {real_root};
  add_folder(path, real_root);
  for (; !links_.empty(); links_.pop_front()) follow_link(links_.front(), real_root);
  std::sort(files.begin() + static_cast<std::ptrdiff_t>(files_before), files.end());
  if (files.size() == files_before && missed.size() == missed_before) {
    missed.push_back({path, (kind_ == Kind::Replays ? "no replay (*.kwr) found in "
                                                    : "no scenario (*.toml) found in ") +
                                path.string()});
  }
}

void Search::add_file(const fs::path& path) {
  if (const std::optional<sim::Error> error = check_readable(path)) {
    missed.push_back({path, error->message});
  } else {
    files.push_back(path);
  }
}

void Search::add_folder(const fs::path& folder, const fs::path& real_folder) {
  std::error_code error;
  std::vector<fs::directory_entry> entries;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    entries.push_back(*entry);
  }
  if (error) missed.push_back({folder, "cannot list " + folder.string() + ": " + error.message()});
  std::sort(entries.begin(), entries.end());
  for (const fs::directory_entry& entry : entries) {
    if (entry.is_symlink(error)) {
      links_.push_back(entry.path());
    } else {
      add_entry(entry.path(), real_folder / entry.path().filename());
    }
  }
}

void Search::add_entry(const fs::path& path, const fs::path& real_path) {
  std::error_code error;
  const bool is_folder = fs::is_directory(path, error);
  if (!is_folder && !is_wanted(path)) {
    if (error) return skip(path, error.message());
    if (const std::optional<std::string> cause = describe_stand_in(path)) skip(path, *cause);
  } else if (is_folder ? path.filename() == "__MACOSX" : is_apple_double(path)) {
    skip(path, "it holds only macOS metadata, and can be deleted");
  } else if (is_folder && path.filename() == ".git") {
    // git-annex keeps its files there under their own extensions, and links to them from outside.
    if (fs::exists(path / "annex", error)) skip(path, "it is Git's own store");
  } else if (!reached_.insert(real_path).second) {
    skip(path, "it leads to " + real_path.string() + ", which was reached already");
  } else if (is_folder) {
    add_folder(path, real_path);
  } else {
    add_file(path);
  }
}

void Search::follow_link(const fs::path& link, const fs::path& real_root) {
  std::error_code error;
  const fs::path target = fs::canonical(link, error);
  if (error && is_wanted(link)) {
    add_file(link);
  } else if (error) {
    skip(link, describe_irregular(link).value_or(error.message()));
  } else if (is_within(real_root, target)) {
    skip(link, "it is a link that loops back to " + target.string());
  } else {
    add_entry(link, target);
  }
}

void Search::skip(const fs::path& path, const std::string& cause) {
  skipped.push_back({path, "skipped " + path.string() + ": " + cause});
}

}  // namespace kirkwood::replays
