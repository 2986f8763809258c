#pragma once

#include "replays/results/ledger.hpp"
#include "server/runtime/round_news.hpp"

namespace kirkwood::server {

/// What a round's players are told. It is made before the round is entered, and completed after.
class NewsOfRound {
 public:
  NewsOfRound(replays::Ledger& ledger, const replays::RoundResult& result);
  /// `room` is the name that the room really has.
  RoundNews after(replays::Ledger& ledger, const replays::RoundResult& result,
                  std::string room) const;

 private:
  std::string line_for(const protocol::PlayerId& player, replays::Ledger& ledger,
                       const replays::RoundResult& result) const;

  std::map<protocol::PlayerId, replays::Skill> skills_;  ///< Before the round.
};

}  // namespace kirkwood::server
