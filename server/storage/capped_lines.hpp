#pragma once

#include <string>
#include <vector>

namespace kirkwood::server {

/// Lines for the log about single files. It keeps the first few and counts the rest, so that a
/// folder of any size cannot flood the log.
class CappedLines {
 public:
  static constexpr std::size_t kMaxLines = 10;

  void add(std::string line) {
    if (++count_ <= kMaxLines) lines_.push_back(std::move(line));
  }

  /// The lines, and if there were too many, "and 5 more " followed by `what`.
  std::vector<std::string> lines(const std::string& what) const {
    std::vector<std::string> all = lines_;
    if (count_ > kMaxLines)
      all.push_back("and " + std::to_string(count_ - kMaxLines) + " more " + what);
    return all;
  }

 private:
  std::vector<std::string> lines_;
  std::size_t count_ = 0;
};

}  // namespace kirkwood::server
