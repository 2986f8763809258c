#include "client/app/screens/chat_view.hpp"

#include <algorithm>

#include "client/app/menu/theme.hpp"
#include "client/hud/words.hpp"
#include "client/scene/pane.hpp"

namespace kirkwood::client {
namespace {

using protocol::ChatKind;

constexpr float kShownSeconds = 12;

Words speaker_of(const protocol::ChatLine& line) {
  if (line.kind == ChatKind::Notice) return Words() << "Server";
  const bool to_team = line.kind == ChatKind::Team;
  if (line.seat != sim::kNoSeat) return Words() << line.name.view() << (to_team ? " (team)" : "");
  // A server of release 1.1 gives spectators no names.
  return Words() << (line.name.view().empty() ? "Spectator" : line.name.view())
                 << (to_team ? " (to spectators)" : " (watching)");
}

sim::Vec3 speaker_colour(const protocol::ChatLine& line) {
  return line.team == sim::Team::None ? seat_colour(line.seat) : team_colour(line.team);
}

}  // namespace

void ChatView::follow_new_names(const protocol::Roster& roster) {
  for (std::size_t seat = 0; seat < roster.size(); ++seat) {
    const sim::Name name = roster[seat].present ? roster[seat].name : sim::Name();
    const sim::Name old = std::exchange(names_[seat], name);
    if (old != name && old != sim::Name() && name != sim::Name() && is_muted(old) &&
        !is_muted(name))
      muted_.push_back(name);
  }
}

bool ChatView::take(const Frame& frame, bool shows_players) {
  follow_new_names(frame.roster);
  shows_players_ = shows_players;
  if (!sim::shows_results(frame.view.match.phase)) result_ = {};
  bool any = false;
  for (seen_ = std::max(seen_, frame.chat.begin()); seen_ < frame.chat.end(); ++seen_) {
    came_at_[seen_ % came_at_.size()] = Clock::now();
    if (frame.chat[seen_].is_result) result_ = Words() << frame.chat[seen_].text.view() << " ";
    any = any || shows(frame.chat[seen_]);
  }
  return any;
}

bool ChatView::is_muted(const sim::Name& name) const {
  return std::ranges::count(muted_, name) > 0;
}

void ChatView::toggle_mute(const sim::Name& name) {
  if (std::erase(muted_, name) == 0) muted_.push_back(name);
}

bool ChatView::shows(const protocol::ChatLine& line) const {
  if (line.kind == ChatKind::Notice) return !line.is_result;
  return shows_players_ && !is_muted(line.name) && (line.seat != sim::kNoSeat || !is_muted({}));
}

// A notice is a block of the accent's colour, which no player can get by naming themselves
// "Server".
void ChatView::draw(Canvas& canvas, Rect area, float size, const Frame& frame, bool stay) const {
  const float padding = size / 2;
  float bottom = area.y + area.height;
  for (std::uint64_t number = frame.chat.end(); number-- > frame.chat.begin();) {
    const protocol::ChatLine& line = frame.chat[number];
    const std::chrono::duration<float> age = Clock::now() - came_at_[number % came_at_.size()];
    const float opacity = stay ? 1 : std::min(kShownSeconds - age.count(), 1.0F);
    if (opacity <= 0) return;
    if (!shows(line)) continue;
    const bool notice = line.kind == ChatKind::Notice;
    const Colour ink = (notice ? theme::kOnAccent : theme::kText).faded(opacity);
    const TextStyle name{.size = size,
                         .colour = notice ? ink : colour_of(speaker_colour(line), opacity),
                         .bold = true,
                         .max_width = area.width * 0.45F};
    const float indent = canvas.measure(speaker_of(line), name) + padding;
    const TextStyle words{
        .size = size, .colour = ink, .max_width = area.width - indent - 2 * padding};
    const float height = canvas.paragraph_height(line.text.view(), words) + padding / 2;
    bottom -= height + 1;
    if (bottom < area.y) return;
    const float width = indent + canvas.measure(line.text.view(), words) + 2 * padding;
    canvas.rect({area.x, bottom, width, height},
                (notice ? theme::kAccent : theme::kPanel).faded(0.9F * opacity), padding / 2);
    const Point at{area.x + padding, bottom + 0.8F * size};
    canvas.text(at, speaker_of(line), name);
    canvas.paragraph(at + Point(indent, 0), line.text.view(), words);
  }
}

}  // namespace kirkwood::client
