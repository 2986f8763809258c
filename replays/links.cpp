#include "replays/links.hpp"

#include <array>
#include <numeric>
#include <unordered_map>

#include "replays/file/framing.hpp"

namespace kirkwood::replays {
namespace {

/// Union-find over the files, joined through the hashes that they name.
class Groups {
 public:
  explicit Groups(std::size_t files) : parents_(files) {
    std::iota(parents_.begin(), parents_.end(), std::size_t{0});
  }

  void join_by(std::uint64_t key, std::size_t file) {
    const std::size_t first = first_with_key_.try_emplace(key, file).first->second;
    parents_[root_of(file)] = root_of(first);
  }

  std::size_t root_of(std::size_t file) {
    while (parents_[file] != file) file = parents_[file] = parents_[parents_[file]];
    return file;
  }

 private:
  std::vector<std::size_t> parents_;
  std::unordered_map<std::uint64_t, std::size_t> first_with_key_;
};

}  // namespace

std::uint64_t link_key(const Outline& outline, std::uint64_t hash, std::uint32_t part) {
  const std::array<std::uint64_t, 4> words = {std::hash<std::string>()(outline.label.room),
                                              outline.label.seed, hash, part};
  return checksum({reinterpret_cast<const std::uint8_t*>(words.data()), sizeof words});
}

std::vector<std::vector<std::size_t>> group_by_links(std::span<const Outline* const> outlines) {
  Groups groups(outlines.size());
  for (std::size_t i = 0; i < outlines.size(); ++i) {
    const Outline& outline = *outlines[i];
    if (outline.end) groups.join_by(link_key(outline, outline.end->hash), i);
    if (const std::optional<PreviousPart>& previous = outline.label.previous) {
      groups.join_by(link_key(outline, previous->hash), i);
      if (previous->origin != 0) groups.join_by(link_key(outline, previous->origin), i);
    }
  }
  std::vector<std::vector<std::size_t>> matches(outlines.size());
  for (std::size_t i = 0; i < outlines.size(); ++i) matches[groups.root_of(i)].push_back(i);
  std::erase_if(matches, [](const auto& match) { return match.empty(); });
  return matches;
}

}  // namespace kirkwood::replays
