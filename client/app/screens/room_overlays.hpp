#pragma once

// What is drawn of a room's people. None of it allocates.

#include "client/draw/canvas.hpp"
#include "client/frame.hpp"

namespace kirkwood::client {

/// Who is in the room, with teams, readiness and pings, from the top of `area` down.
void draw_people(Canvas& canvas, Rect area, float u, const Frame& frame);

/// Whether the players can vote for the next arena now.
bool is_voting(const Frame& frame);
/// The vote that follows `vote` when a player goes round the arenas on offer.
std::uint8_t next_vote(const Frame& frame, std::uint8_t vote);
constexpr float kBallotHeight = 74;  ///< In the theme's units.
/// The arenas on offer with their votes, along the foot of `area`. `key` changes one's vote.
void draw_ballot(Canvas& canvas, Rect area, const Frame& frame, std::uint8_t vote,
                 std::string_view key);

}  // namespace kirkwood::client
