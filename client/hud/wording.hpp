// What the HUD and the menus both say about a match.
#pragma once

#include <string_view>

#include "client/frame.hpp"
#include "client/hud/words.hpp"

namespace kirkwood::client {

/// As "2:05".
Words clock_text(std::uint64_t seconds);
/// The same for ticks, rounded up to whole seconds.
Words duration_text(sim::Tick ticks);

std::string_view name_of(sim::Team team);
std::string_view name_of(sim::Medal medal);
std::string_view name_of(sim::Difficulty difficulty);
std::string_view name_of(sim::BossModel model);

/// What there is to do, in a few words.
Words task_of(const protocol::View& view);

/// Why the campaign's level was lost, and how far it had come.
Words cause_of_defeat(const Frame& frame);

/// Who won the round.
Words winner_text(const Frame& frame);

/// The share of shots that hit, as "42%"; a dash if none was fired.
Words accuracy_text(const protocol::Tally& tally);

/// The team's shape and a space, to go before a name. Empty for no team.
std::string_view sign_of(sim::Team team);

}  // namespace kirkwood::client
