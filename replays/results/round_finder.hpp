#pragma once

// Finds the rounds in a match's files, also those that run on from one part into the next.

#include "replays/provenance/signature.hpp"
#include "replays/results/round_result.hpp"

namespace kirkwood::replays {

class RoundFinder {
 public:
  enum class Pace : std::uint8_t {
    Simulate,  ///< Every tick, and compare it with its hash.
    /// Take a signed file's word: go from keyframe to keyframe, and simulate only where a seat
    /// changes hands, or a round begins or ends between two. The rounds are the same.
    Skim,
  };

  /// `on_round` also gets those that the files hold only a piece of.
  RoundFinder(Pace pace, std::function<void(RoundResult)> on_round);
  ~RoundFinder();

  /// Reads a file to its end, from its first keyframe or another. A round that is under way goes on
  /// in it if it starts with the state that the last ended with. Returns any fault, `Incomplete`
  /// too.
  std::optional<Fault> read(const std::filesystem::path& path,
                            std::optional<KeyframePlace> from = {});
  /// Hands over a round that is still under way.
  void finish();

  /// The last keyframe, in the file just read, from which no later round's start would be missed.
  const std::optional<KeyframePlace>& place_between_rounds() const { return between_rounds_; }

 private:
  struct Stretch;
  struct Match;

  bool begin_part(Reader reader, const Keyframe& first, const KeyframePlace& place);
  static Stretch scan(Reader& scout, SignatureCheck& signature);
  bool play(const Stretch& stretch, const Reader& scout);
  bool step_to(sim::Tick tick, const Stretch& stretch);
  void note_state(const Stretch& stretch);
  void hand_over(const Round& round);

  const Pace pace_;
  const std::function<void(RoundResult)> on_round_;
  std::unique_ptr<Match> match_;
  std::string path_;
  std::optional<Moment> named_start_;  ///< When the match's tick 0 was, by the file's name.
  std::optional<KeyframePlace> between_rounds_;
};

/// The rounds of one file, any unfinished one included. Returns as `RoundFinder::read` does.
std::optional<Fault> simulate_rounds(const std::filesystem::path& path,
                                     std::function<void(RoundResult)> on_round);

}  // namespace kirkwood::replays
