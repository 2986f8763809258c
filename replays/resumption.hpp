#pragma once

#include "replays/file/contents.hpp"

namespace kirkwood::replays {

/// A match to carry on from one of its states.
struct Resumption {
  std::string room;
  sim::Rules rules;                      ///< Valid.
  std::vector<std::uint8_t> state;       ///< One that `load_state` accepts.
  std::optional<PreviousPart> previous;  ///< The recording that the new one follows.
  Privacy privacy;
  std::uint64_t room_id = 0;
  std::string previous_file;  ///< The name of that recording.
  bool is_altered = false;    ///< As in a header.
};

}  // namespace kirkwood::replays
