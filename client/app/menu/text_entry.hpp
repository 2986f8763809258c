#pragma once

#include "client/app/menu/page.hpp"
#include "client/input/action.hpp"

namespace kirkwood::client {

/// Edits one line, by typing or on a grid of keys for pads and mice. The text stays plain UTF-8
/// within the field's limit.
class TextEntry {
 public:
  enum class Outcome : std::uint8_t { Editing, Accepted, Cancelled };

  TextEntry(std::string label, TextField field);

  /// Adds as many whole characters as are plain and fit.
  void type(std::string_view utf8);
  /// The same for the clipboard's text, without its line ending, and trimmed unless it is secret.
  void paste(std::string_view utf8);
  /// The same, in place of all that was there.
  void replace(std::string_view utf8);
  /// Takes off the last character, with its accents.
  void erase();
  Outcome act(const Action& action);
  /// Selects the key at `at`, and presses it for a click.
  Outcome point(Point at, bool click, Rect window);

  const TextField& field() const { return field_; }
  /// What was typed, trimmed unless it is secret.
  std::string result() const;
  const std::string& label() const { return label_; }
  void draw(Canvas& canvas, Rect window, DeviceKind device) const;
  /// Without the grid, at the window's foot.
  void draw_line(Canvas& canvas, Rect window) const;

 private:
  Outcome press();
  void draw_text(Canvas& canvas, Rect line, float size) const;
  std::string_view key_label(int row, int column) const;

  std::string label_;
  TextField field_;
  int row_ = 1;
  int column_ = 0;
  bool shifted_ = false;
};

}  // namespace kirkwood::client
