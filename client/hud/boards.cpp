// The table of standings and the kill feed, and the cards and the spare pane that show them.

#include "client/hud/painter.hpp"

namespace kirkwood::client::hud {
namespace {

constexpr float kFeedSeconds = 6;
constexpr float kFeedLine = 15;
constexpr float kColumnGap = 10;
constexpr float kPingWidth = 38;

/// The standings fitted into a space; lengths are in units.
struct Table {
  std::size_t rows = 0;  ///< In each column.
  std::size_t columns = 1;
  std::size_t left_out = 0;
  float row_height = 21;
  float column_width = 0;
  float text_size = kBody;

  float width() const { return columns * (column_width + kColumnGap) - kColumnGap; }
  float height() const { return (rows + (left_out > 0 ? 2 : 1)) * row_height; }
};

/// Roomy for a few players; then tighter, then in columns, and at last only the best.
Table fit_table(std::size_t players, float width, float height) {
  Table table;
  if ((players + 1) * table.row_height > height) {
    table.row_height = 13;
    table.text_size = kSmall;
  }
  const auto most_rows = static_cast<std::size_t>(std::max(height / table.row_height - 1, 2.0F));
  const auto most_columns = static_cast<std::size_t>(std::max(width / 210, 1.0F));
  table.columns = std::clamp<std::size_t>((players + most_rows - 1) / most_rows, 1, most_columns);
  table.rows = (players + table.columns - 1) / table.columns;
  if (table.rows > most_rows) {
    table.rows = most_rows - 1;
    table.left_out = players - table.rows * table.columns;
  }
  table.column_width = std::min((width + kColumnGap) / table.columns - kColumnGap, 420.0F);
  return table;
}

void draw_table(Painter painter, const Table& table, Point corner) {
  painter.over_scene = false;
  Canvas& canvas = painter.canvas;
  const float unit = painter.unit;
  const bool pings = painter.frame.knows_room();
  const float whole = table.column_width;
  const float width = whole - (pings ? kPingWidth : 0);
  const sim::ModeRules& mode = rules_of(painter.frame.view.mode);
  const bool wide = width >= 300;
  const float tally_x = width - (wide ? 118 : 52);
  const auto cell = [&](std::size_t column, std::size_t row, float x) {
    return corner +
           Point(column * (whole + kColumnGap) + x, (row + 0.5F) * table.row_height) * unit;
  };
  const auto right = [&](Point at, std::string_view text, Colour colour, float size) {
    canvas.text(at, text, painter.style(size, colour, Align::Right));
  };
  for (std::size_t column = 0; column < table.columns; ++column) {
    canvas.text(cell(column, 0, 32), "Pilot", painter.style(kSmall, kDim));
    if (mode.rivals || mode.limited_lives)
      right(cell(column, 0, tally_x), mode.rivals ? "Kills" : "Lives", kDim, kSmall);
    if (wide) right(cell(column, 0, width - 76), "Lost", kDim, kSmall);
    right(cell(column, 0, width - 5), "Score", kDim, kSmall);
    if (pings) right(cell(column, 0, whole - 5), "Ping", kDim, kSmall);
  }
  const Standings shown = painter.standings.shortened(table.rows * table.columns, painter.watched);
  for (std::size_t i = 0; i < shown.rows().size(); ++i) {
    const auto [seat, place] = shown.rows()[i];
    const protocol::Player& player = painter.frame.roster[seat];
    const auto at = [&](float x) { return cell(i / table.rows, i % table.rows + 1, x); };
    const bool ours = std::count(painter.watched.begin(), painter.watched.end(), seat) > 0;
    const float height = (table.row_height - 1) * unit;
    canvas.rect({at(0).x, at(0).y - height / 2, whole * unit, height},
                ours ? painter.colour_of_seat(seat).faded(0.2F) : kInk.faded(0.045F));
    right(at(25), Words() << place, kDim, table.text_size);
    const float room = tally_x - 56;
    const Colour colour = painter.colour_of_seat(seat).faded(player.away ? 0.5F : 1);
    const float used = canvas.text(at(32), Words() << sign_of(player.team) << player.name.view(),
                                   painter.style(table.text_size, colour, Align::Left, room));
    if ((player.away || player.bot || player.ready) && used / unit + 36 < room) {
      canvas.text(at(38) + Point(used, 0),
                  player.away  ? "away"
                  : player.bot ? "bot"
                               : "ready",
                  painter.style(kSmall, kDim.faded(0.7F)));
    }
    if (mode.rivals || mode.limited_lives) {
      right(at(tally_x), Words() << (mode.rivals ? player.score.kills : player.score.lives), kDim,
            table.text_size);
    }
    if (wide) right(at(width - 76), Words() << player.score.deaths, kDim, table.text_size);
    right(at(width - 5), Words() << player.score.points, kInk, table.text_size);
    if (const unsigned ping_ms = painter.frame.people.ping_ms(seat); ping_ms > 0)
      right(at(whole - 5), Words() << ping_ms, kDim, table.text_size);
  }
  if (table.left_out == 0) return;
  canvas.text(cell(0, table.rows + 1, table.width() / 2),
              Words() << "and " << table.left_out << " more",
              painter.style(kSmall, kDim, Align::Centre));
}

}  // namespace

Point card(const Painter& painter, float width, float height, Colour edge, float opacity) {
  const Point corner = painter.at(kMiddle, -width / 2, -height / 2);
  const Rect box{std::round(corner.x), std::round(corner.y), std::round(width * painter.unit),
                 std::round(height * painter.unit)};
  painter.canvas.rect(box, kPanel.faded(opacity), 8 * painter.unit);
  painter.canvas.outline(box, painter.unit, edge.faded(0.5F), 8 * painter.unit);
  return painter.at(kMiddle, 0, -height / 2);
}

std::pair<Point, Point> table_card(const Painter& painter, float above, float below, Colour edge) {
  const float unit = painter.unit;
  const Table table = fit_table(painter.standings.rows().size(), painter.area.width / unit - 44,
                                painter.area.height / unit - above - below - 16);
  const Point top = card(painter, table.width() + 28, above + table.height() + below, edge, 0.95F);
  draw_table(painter, table, top + Point(-table.width() / 2, above) * unit);
  return {top, top + Point(0, above + table.height()) * unit};
}

unsigned number_in_campaign(const Frame& frame) {
  if (!rules_of(frame.view.mode).levels_in_order) return 0;
  if (frame.level.number > 0) return frame.level.number;
  return frame.view.setup.levels > 1 ? frame.view.setup.level_index + 1U : 0;
}

Words level_title(const Frame& frame) {
  Words title;
  if (const unsigned number = number_in_campaign(frame); number > 0)
    title << "Level " << number << " · ";
  return title << frame.level.name;
}

void draw_kill_feed(const Painter& painter, Point corner, float width_units) {
  for (const KillFeedLine& line : painter.recent.kill_feed()) {
    const float opacity = std::min(kFeedSeconds - painter.age_s(line.when), 1.0F);
    if (opacity <= 0) return;
    Point pen = corner + Point(0, kFeedLine / 2 * painter.unit);
    const auto prepend = [&](std::string_view text, Colour colour, float width) {
      pen.x -= painter.canvas.text(
          pen, text, painter.style(kSmall, colour.faded(opacity), Align::Right, width));
    };
    const float half = (width_units - 52) / 2;
    if (line.kind != sim::EventKind::ShipKilled) {
      prepend(line.kind == sim::EventKind::PlayerJoined ? " joined" : " left", kDim, 0);
      prepend(line.name.view(), painter.colour_of_seat(line.seat), width_units - 50);
    } else if (line.name.view().empty()) {
      prepend(" was lost", kDim, 0);
      prepend(line.victim_name.view(), painter.colour_of_seat(line.victim), width_units - 60);
    } else {
      prepend(line.victim_name.view(), painter.colour_of_seat(line.victim), half);
      prepend(line.cause == sim::Cause::Asteroid ? " crushed " : " shot ", kDim, 0);
      prepend(line.name.view(), painter.colour_of_seat(line.seat), half);
    }
    corner.y += kFeedLine * painter.unit;
  }
}

void draw_spare(const Painter& painter, sim::Position eye) {
  const float unit = painter.unit;
  const Rect area = painter.area;
  painter.canvas.gradient(area, {0.035F, 0.055F, 0.1F}, kPanel);
  TextStyle title = painter.style(kBody, kInk, Align::Left, area.width / unit - 2 * kMargin);
  title.bold = true;
  painter.canvas.text(painter.at(kTopLeft, kMargin, 19), level_title(painter.frame), title);

  const Point corner = painter.at(kTopLeft, kMargin, 36);
  const float side = std::round(std::min(area.height - (36 + kMargin) * unit, 0.48F * area.width));
  draw_map(painter, {std::round(corner.x), std::round(corner.y), side, side}, eye);
  const float width = (area.width - side) / unit - 3 * kMargin;
  const float feed = RecentEvents::kKillFeedLines * kFeedLine;
  const Table table = fit_table(painter.standings.rows().size(), width,
                                area.height / unit - 36 - feed - 2 * kMargin);
  draw_table(painter, table, painter.at(kTopRight, -kMargin - (width + table.width()) / 2, 32));
  draw_kill_feed(painter, painter.at(kBottomRight, -kMargin, -kMargin - feed), width);
}

void draw_scoreboard(const Painter& painter) {
  const Point top = table_card(painter, 42, 10, kAccent).first;
  painter.canvas.text(
      top + Point(0, 23 * painter.unit), level_title(painter.frame),
      painter.style(kLarge, kInk, Align::Centre, painter.card_width(380) - 2 * kMargin));
}

}  // namespace kirkwood::client::hud
