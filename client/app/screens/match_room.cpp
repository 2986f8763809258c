// The part of a match's screen that is about its room: the lobby, chat, the vote and spectating.

#include <algorithm>

#include "client/app/menu/theme.hpp"
#include "client/app/screens/match_screen.hpp"
#include "client/app/screens/overlays.hpp"
#include "client/app/screens/room_overlays.hpp"
#include "client/hud/placement.hpp"
#include "client/hud/words.hpp"
#include "client/net/destination.hpp"

namespace kirkwood::client {
namespace {

/// An open page follows what others do this often.
constexpr std::chrono::milliseconds kMenuRefreshInterval{200};

float spectators_bar_height(Rect window) {
  return 30 * theme::unit(window) + help_height(window, kSpectatorHelp);
}

}  // namespace

void MatchScreen::remember_server() {
  if (app_.browser() != nullptr || app_.launch().frames > 0) return;
  std::vector<std::string>& recent = app_.profile().settings.recent_servers;
  std::erase(recent, text_of(*plan_.server));
  recent.insert(recent.begin(), text_of(*plan_.server));
  recent.resize(std::min(recent.size(), kMaxKeptServers));
  app_.save_profile();
}

void MatchScreen::remember_privacy(const protocol::RoomFacts& facts) {
  protocol::SessionOptions& session = plan_.options.play.session;
  protocol::JoinRequest& join = session.join;
  const bool is_news = (facts.unlisted && !join.was_unlisted) || (facts.locked && !join.was_locked);
  join.keep_private(facts.unlisted, facts.locked);
  if (is_news && app_.browser() != nullptr) app_.browser()->show_room(session);
}

void MatchScreen::follow_room(const Frame& frame) {
  if (plan_.server) remember_privacy(frame.facts);
  Menu& menu = app_.menu();
  if (std::exchange(remakes_, frame.remakes) != frame.remakes) {
    choices() = {.teams = choices().teams};
    campaign_.reset();  // It is no longer the player's own.
    lobby_offered_ = false;
  }
  const bool waits = phase_ == sim::Phase::WarmUp && hands_on();
  if (waits != lobby_offered_ && menu.entry() == nullptr) {
    // When the match starts, nobody is left behind a menu.
    menu.clear();
    if (waits) menu.push(room_page(running()));
    lobby_offered_ = waits;
    const std::string link = waits ? link_to_room(running()) : "";
    if (!link.empty() && !is_only_for_this_computer(link)) lobby_code_.emplace(link);
  }
  if (chat_.take(frame, app_.profile().settings.show_chat))
    app_.presenter().sound.play(MenuSound::Move);
  if (plan_.server && std::exchange(replay_link_, frame.replay_link) != frame.replay_link) {
    const std::string site =
        app_.browser() != nullptr ? site_of(app_.browser()->menu_url()) : plan_.site;
    app_.note_replay_url(replay_url(replay_link_.view(), *plan_.server, site));
  }
  if (menu.covers() && !game_->stopped() && Clock::now() >= menu_refresh_due_) {
    menu_refresh_due_ = Clock::now() + kMenuRefreshInterval;
    menu.refresh();
  }
}

void MatchScreen::open_chat(const Frame& frame, const Action& action) {
  if (!is_social(frame)) return;
  const std::size_t speaker = action.seat < frame.seats.size() ? action.seat : 0;
  const bool to_team = action.kind == ActionKind::TeamChat;
  if (action.device == DeviceKind::Keyboard) return type_chat(running(), speaker, to_team);
  app_.menu().push(chat_page(running(), speaker, to_team));
}

float MatchScreen::room_inset(const Frame& frame, Rect window) const {
  const float notice = appearance().notice_height;
  if (spectating()) return notice + spectators_bar_height(window);
  return notice + (is_social(frame) && is_voting(frame) ? ballot_height(window) : 0);
}

void MatchScreen::draw_spectators_bar(const Frame& frame, Rect window) {
  Canvas& canvas = *app_.presenter().canvas;
  const float u = theme::unit(window);
  const float top = theme::bottom_of(window) - spectators_bar_height(window);
  canvas.rect({0, top, window.width, spectators_bar_height(window)}, theme::kPanel);
  Words doing;
  if (free_eye_) {
    doing << "Flying freely";
  } else if (watched_ == sim::kNoSeat) {
    doing << "Nobody is flying yet";
  } else {
    doing << "Watching " << frame.roster[watched_].name.view();
  }
  canvas.text({window.width / 2, top + 15 * u}, doing,
              {18 * u, theme::kAccent, Align::Centre, true});
  std::array<ViewerHelp, kSpectatorHelp.size()> helps;
  const auto end = std::ranges::copy_if(kSpectatorHelp, helps.begin(), [&](const ViewerHelp& help) {
    return !help.needs_room || frame.knows_room();
  });
  draw_help(app_.presenter(), {0, top + 28 * u, window.width, help_height(window, kSpectatorHelp)},
            {helps.begin(), end.out}, app_.devices().last_device());
}

void MatchScreen::draw_beside_menu(const Frame& frame, Rect window) {
  const Menu& menu = app_.menu();
  if (menu.level_shown() || menu.page().qr_code) return;
  Canvas& canvas = *app_.presenter().canvas;
  const float u = theme::unit(window);
  const Rect free = menu.aside(window);
  if (free.height < 80 * u) return;
  Rect people{free.x, free.y, free.width, free.height * (is_upright(window) ? 0.62F : 0.5F)};
  const Rect chat{free.x, free.y + people.height, free.width, free.height - people.height};
  // Where it is too small to scan, the page "Invite friends" still has it.
  const float side = std::min({people.height, free.width - 230 * u, 220 * u});
  if (lobby_code_ && lobby_offered_ && side >= 100 * appearance().pixels_per_point) {
    people.width -= side + 8 * u;
    lobby_code_->draw(canvas, {free.x + free.width - side, free.y, side, side});
  }
  draw_people(canvas, people, u, frame);
  chat_.draw(canvas, chat, 16 * u, frame, true);
}

void MatchScreen::draw_room(const Frame& frame, Rect window) {
  Canvas& canvas = *app_.presenter().canvas;
  const float u = theme::unit(window);
  if (app_.menu().covers()) return draw_beside_menu(frame, window);
  const float bottom = window.height - room_inset(frame, window);
  if (spectating()) {
    draw_spectators_bar(frame, window);
  } else if (is_social(frame) && is_voting(frame)) {
    const Bindings& bindings = app_.profile().settings.of(app_.devices().seat(0).device).bindings;
    draw_ballot(app_.presenter(), window, frame, choices().next_level,
                binding_label(bindings[Control::Ready]).view());
  }
  if (!is_upright(window)) {
    canvas.text({window.width / 2, bottom - 12 * u}, Words() << "Room: " << frame.room,
                {.size = 15 * u, .colour = theme::kText, .align = Align::Centre, .shadow = true});
  }
  // Between the score and the gauges, or above the results.
  const float hud = hud_unit(window);
  Rect area{6 * hud, 70 * hud, std::min(window.width * 0.42F, 520 * u), bottom - (70 + 128) * hud};
  if (is_upright(window)) area = {area.x, bottom / 2, 0.78F * window.width, bottom / 2 - 128 * hud};
  if (sim::shows_results(phase_))
    area = {area.x, 0, area.width, std::max(bottom / 2 - 115 * hud, 28 * u)};
  chat_.draw(canvas, area, 16 * u, frame, app_.menu().open());
}

}  // namespace kirkwood::client
