#pragma once

#include "client/app/menu/page.hpp"
#include "client/app/menu/text_entry.hpp"
#include "client/input/touch_controls.hpp"

union SDL_Event;

namespace kirkwood::client {

/// A stack of pages, of which the top one is shown and takes keys, pads, the mouse and fingers.
/// An item's callback may change the stack. Input allocates; drawing does not.
class Menu {
 public:
  void push(PageSource source);
  /// Asks for one line of text, and then closes.
  void prompt(const std::string& label, TextField field);
  /// Asks for one over the top page, as if a row of that page had.
  void ask(const std::string& label, TextField field);
  void pop();
  void clear();
  /// Describes the top page again, after a change from outside. The selection stays with its row.
  /// If that row has gone, none is selected, so that a press meant for it changes no other.
  void refresh();

  bool open() const { return !stack_.empty(); }
  /// Whether it hides the left of the screen, as all but a prompt do.
  bool covers() const { return open() && !page_.is_prompt; }
  /// These three need an open menu.
  const Page& page() const { return page_; }
  std::size_t selected() const { return stack_.back().selected; }
  InputContext context() const;
  /// The field being typed in, or null.
  const TextEntry* entry() const { return entry_ ? &*entry_ : nullptr; }

  void act(const Action& action);
  /// Takes the mouse and typed text. `pointer` is where the mouse is, in pixels.
  void handle(const SDL_Event& event, Point pointer, Rect window);
  void touch(const Finger& finger, Rect window);
  /// Into the text that is being typed, if any.
  void paste(std::string_view text);
  /// Ends that with text that was typed elsewhere, or without any cancels it.
  void finish_entry(const std::optional<std::string>& text);
  /// `device` chooses the hints. The mouse finds items where they were last drawn.
  void draw(Canvas& canvas, Rect window, DeviceKind device);
  /// The field being typed in, over the page.
  void draw_entry(Canvas& canvas, Rect window, DeviceKind device) const;

  /// What the page leaves free: to its right, or below it in an upright window.
  Rect aside(Rect window) const;
  /// The level to picture there.
  std::optional<LevelShown> level_shown() const;
  /// Where a row was last drawn, if it was.
  std::optional<Rect> place_of(std::size_t row) const;
  Rect place_of_back() const { return places_.back; }

 private:
  struct Level {
    PageSource source;
    std::size_t selected = 0;
    std::size_t first_shown = 0;
    bool lost = false;      ///< The selected row has gone.
    bool scrolled = false;  ///< By a finger, so the selected row need not be in view.
  };
  /// Where the last `draw` put things.
  struct Places {
    Rect first_row;
    std::size_t rows = 0;
    float value_x = 0;  ///< The middle of the values, between their two arrows.
    Rect back;
  };

  /// The finger that is working the page.
  struct Press {
    std::int64_t finger = 0;
    Point from{};
    std::size_t first_shown = 0;
    std::string label;  ///< Of the row that it landed on.
    bool dragged = false;
  };

  void show_top();
  void select(std::size_t row);
  std::optional<std::size_t> row_at(Point at) const;
  void tap(const Press& press, Point at, Rect window);
  Rect panel(Rect window) const;
  void draw_foot(Canvas& canvas, Rect text, float u, DeviceKind device);
  void move(int step, bool wrap);
  void choose(int step);
  void go_back();
  void point(Point at, bool click);
  void edit(const SDL_Event& event, Point pointer, Rect window);
  void conclude(TextEntry::Outcome outcome);
  void draw_rows(Canvas& canvas, Rect area, float u);

  std::vector<Level> stack_;
  Page page_;
  std::optional<TextEntry> entry_;
  Places places_;
  std::optional<Press> press_;
  int pointer_moves_ = 0;    ///< Since the menu opened.
  bool in_command_ = false;  ///< Ctrl is held while typing.
};

}  // namespace kirkwood::client
