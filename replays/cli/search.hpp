#pragma once

// Finding the replays or scenarios below the paths that a user gives. Folders arrive from Git,
// archivers and other systems with links, leftovers and stand-ins in them. Whatever could be taken
// for a replay ends up in one of the three lists, so nothing is passed over in silence.

#include <deque>
#include <filesystem>
#include <set>
#include <vector>

#include "replays/inspection/junit.hpp"

namespace kirkwood::replays {

class Search {
 public:
  enum class Kind : std::uint8_t { Replays, Scenarios };

  /// For each path the file itself, or the `.kwr` or `.toml` files at any depth in a folder, in
  /// order of path. Links are followed, and a file that several of them reach is listed once.
  explicit Search(std::span<const std::string> paths, Kind kind = Kind::Replays);

  /// Names what was skipped or missed on stderr, and returns the exit code for that.
  int print_troubles() const;

  std::vector<std::filesystem::path> files;
  std::vector<MissedPath> missed;   ///< Should have given files, and cannot be read.
  std::vector<MissedPath> skipped;  ///< Worth a word, but no failure.

 private:
  bool is_wanted(const std::filesystem::path& path) const;
  void add(const std::filesystem::path& path);
  void add_file(const std::filesystem::path& path);
  void add_folder(const std::filesystem::path& folder, const std::filesystem::path& real_folder);
  void add_entry(const std::filesystem::path& path, const std::filesystem::path& real_path);
  void follow_link(const std::filesystem::path& link, const std::filesystem::path& real_root);
  void skip(const std::filesystem::path& path, const std::string& cause);

  Kind kind_;
  std::set<std::filesystem::path> reached_;  ///< Real paths, which have no links in them.
  std::deque<std::filesystem::path> links_;  ///< Followed last, so that a file keeps its own name.
};

}  // namespace kirkwood::replays
