#pragma once

#include "client/app/menu/page.hpp"
#include "client/app/menu/text_entry.hpp"

union SDL_Event;

namespace kirkwood::client {

/// A stack of pages, of which the top one is shown and takes keys, pads and the mouse. An item's
/// callback may change the stack. Input allocates; drawing does not.
class Menu {
 public:
  void push(PageSource source);
  /// Asks for one line of text, and then closes.
  void prompt(const std::string& label, TextField field);
  void pop();
  void clear();
  /// Describes the top page again, after a change from outside.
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
  /// Into the text that is being typed, if any.
  void paste(std::string_view text);
  /// `device` chooses the hints. The mouse finds items where they were last drawn.
  void draw(Canvas& canvas, Rect window, DeviceKind device);

 private:
  struct Level {
    PageSource source;
    std::size_t selected = 0;
    std::size_t first_shown = 0;
  };
  /// Where the last `draw` put things.
  struct Places {
    Rect first_row;
    std::size_t rows = 0;
    float value_x = 0;  ///< The middle of the values, between their two arrows.
    Rect back;
  };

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
  int pointer_moves_ = 0;    ///< Since the menu opened.
  bool in_command_ = false;  ///< Ctrl is held while typing.
};

}  // namespace kirkwood::client
