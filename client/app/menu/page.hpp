#pragma once

// A menu's page is plain data: a title, rows, and a callback for each row. A function builds it
// from the game's state, and `Menu` calls that again after each input, so no widget has to be kept
// in step. client/app/pages/ has those functions.

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "client/draw/canvas.hpp"
#include "client/draw/qr_code.hpp"
#include "sim/rules/modes.hpp"

namespace kirkwood::client {

/// A line of text to be typed.
struct TextField {
  std::string text;
  std::size_t max_bytes = 0;
  bool secret = false;
  std::function<void(const std::string&)> accept;
};

/// A built-in level, as a mode plays it.
struct LevelShown {
  int number = 0;
  sim::Mode mode = sim::Mode::Campaign;
  bool operator==(const LevelShown&) const = default;
};

/// One row of a page. It can be selected if it does anything, or explains an icon.
struct Item {
  std::string label;
  std::string value;
  std::string hint;  ///< Shown at the foot while it is selected.
  std::function<void()> activate;
  std::function<void(int step)> adjust;  ///< By -1 or 1.
  std::optional<TextField> field;
  std::optional<float> gauge;  ///< From 0 to 1.
  std::optional<Colour> mark;  ///< A player's colour.
  std::string detail;          ///< A second, smaller line. It makes all of the page's rows taller.
  std::function<void(Canvas&, Point middle, float unit)> icon;  ///< It has 36 by 36 units.
  /// Pictured while the row is selected. So a finger's first tap only selects it.
  std::optional<LevelShown> level;

  bool selectable() const { return activate || adjust || field || icon; }
};

struct Page {
  std::string title;
  std::string note;
  std::vector<Item> items;
  std::size_t first_choice = 0;  ///< Selected when the page opens.
  std::function<void()> back;    ///< Replaces going to the page below.
  std::function<void()> start;   ///< For a pad's Start button.
  bool logo = false;             ///< The title is the game's, and there is no way back.
  bool takes_seats = false;
  std::string back_label = "back";  ///< What going back does.
  bool is_prompt = false;           ///< It is only a line to type, over the game.
  /// Pictured beside the page, unless the selected row has one of its own.
  std::optional<LevelShown> level;
  std::shared_ptr<const QrCode> qr_code;  ///< Shown in that place instead.
  bool shows_room = false;                ///< That place is left to the room's people and chat.
  /// Such as the `Finder`, which works only while a page that needs it is on top.
  std::shared_ptr<void> keep_alive;
};

/// Describes a page as things stand. It is called again after each input, so a page keeps no state.
using PageSource = std::function<Page()>;

}  // namespace kirkwood::client
