#pragma once

// Sorts replays into matches, and finds what is missing from each, or there twice.

#include <vector>

#include "replays/outline.hpp"

namespace kirkwood::replays {

struct Part {
  std::filesystem::path path;
  Outline outline;
  sim::Tick last_tick = 0;
  sim::Mode mode = sim::Mode::Field;
  std::string level_name;  ///< The match's first.

  std::uint32_t number() const { return outline.label.part(); }
};

/// Reads only the header and the index, or for an incomplete file its chunks of ticks.
sim::Result<Part, Fault> read_part(const std::filesystem::path& path);

/// A gap or a fork.
struct Flaw {
  sim::Tick tick = 0;  ///< The last that the match has before a gap; the one at which it forks.
  std::vector<std::filesystem::path> paths;  ///< Around a gap; a fork's branches.
  std::string message;
  bool is_at_an_end = false;  ///< For a gap: the parts that are there still fit together.
};

/// One match's files.
struct Chain {
  std::vector<Part> parts;  ///< In order of number. Only a fork's branches share one.
  std::vector<std::filesystem::path> copies;  ///< Of parts, whole or made while those were written.
  std::vector<Flaw> gaps;
  std::vector<Flaw> forks;

  bool is_whole() const { return gaps.empty() && forks.empty(); }
};

/// One line for each gap and fork.
std::vector<std::string> describe_flaws(const Chain& chain);

/// In order of their first parts' paths.
std::vector<Chain> find_chains(std::vector<Part> parts);

}  // namespace kirkwood::replays
