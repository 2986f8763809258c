#pragma once

// A scenario's [[seats]].

#include "replays/scenario/scenario.hpp"
#include "replays/scenario/section.hpp"

namespace kirkwood::replays {

std::vector<Section> seat_sections(const Section& root);

/// The seat after those that `scenario` has so far. Paths start from `folder`.
ScenarioSeat read_seat(const Section& section, const std::filesystem::path& folder,
                       const Scenario& scenario);

}  // namespace kirkwood::replays
