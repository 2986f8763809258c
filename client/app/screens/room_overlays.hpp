#pragma once

// What is drawn of a room's people. None of it allocates.

#include "client/app/presenter.hpp"
#include "client/frame.hpp"

namespace kirkwood::client {

/// Who is in the room, with teams, readiness and pings, from the top of `area` down.
void draw_people(Canvas& canvas, Rect area, float u, const Frame& frame);

/// Whether the players can vote for the next arena now.
bool is_voting(const Frame& frame);
/// The vote that follows `vote` when a player goes round the arenas on offer.
std::uint8_t next_vote(const Frame& frame, std::uint8_t vote);
/// In pixels.
float ballot_height(Rect window);
/// The arenas on offer with their votes, as buttons along the window's foot. `key` changes one's
/// vote.
void draw_ballot(Presenter& presenter, Rect window, const Frame& frame, std::uint8_t vote,
                 std::string_view key);

}  // namespace kirkwood::client
