#pragma once

// The parts of the front page that change: pages/front.html has a place for each.

#include "server/status.hpp"
#include "server/web/html.hpp"
#include "server/web/published_replays.hpp"
#include "server/web/settings.hpp"

namespace kirkwood::server {

/// `main` comes first, and is there even while nobody is in it.
Html room_cards(const std::vector<RoomStatus>& rooms, const SiteSettings& settings);
Html mode_options();
/// Without a page, it says that the list is not ready.
Html replay_section(const std::optional<ReplayPage>& listed);

/// For a new room, such as "vesta-4821".
std::string suggested_room_name();

}  // namespace kirkwood::server
