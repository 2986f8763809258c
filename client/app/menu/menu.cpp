#include "client/app/menu/menu.hpp"

#include <SDL.h>

#include "client/app/menu/theme.hpp"

namespace kirkwood::client {
namespace {

/// Freeing a captured pointer moves it, which must not select whatever it lands on.
constexpr int kMovesOfAReleasedPointer = 3;

/// Calls a copy, since a callback may replace the page that holds it.
template <class Callback, class... Arguments>
void call(const Callback& callback, Arguments... arguments) {
  if (callback) Callback{callback}(arguments...);
}

bool is_left_click(const SDL_Event& event) {
  return event.type == SDL_MOUSEBUTTONDOWN && event.button.button == SDL_BUTTON_LEFT;
}

}  // namespace

void Menu::push(PageSource source) {
  if (!open()) pointer_moves_ = 0;
  const std::size_t first_choice = source().first_choice;
  stack_.push_back({std::move(source), first_choice});
  entry_.reset();
  places_ = {};
  refresh();
}

void Menu::prompt(const std::string& label, TextField field) {
  push([label] { return Page{.title = label, .is_prompt = true}; });
  entry_.emplace(label, std::move(field));
  in_command_ = false;
}

void Menu::pop() {
  if (open()) stack_.pop_back();
  entry_.reset();
  places_ = {};
  refresh();
}

void Menu::clear() {
  stack_.clear();
  pop();
}

void Menu::refresh() {
  page_ = open() ? stack_.back().source() : Page{};
  if (page_.items.empty()) return;
  stack_.back().selected = std::min(selected(), page_.items.size() - 1);
  if (!page_.items[selected()].selectable()) move(1, true);
}

InputContext Menu::context() const {
  if (entry_) return InputContext::Text;
  return page_.takes_seats ? InputContext::Seats : InputContext::Menu;
}

void Menu::move(int step, bool wrap) {
  const auto count = static_cast<int>(page_.items.size());
  for (int distance = 1; distance < count; ++distance) {
    const int place = static_cast<int>(selected()) + distance * step;
    if (!wrap && (place < 0 || place >= count)) return;
    if (!page_.items[(place + count) % count].selectable()) continue;
    stack_.back().selected = (place + count) % count;
    return;
  }
}

void Menu::choose(int step) {
  if (page_.items.empty()) return;
  const Item& item = page_.items[selected()];
  if (item.field) {
    entry_.emplace(item.label, *item.field);
    in_command_ = false;
  } else if (item.activate) {
    call(item.activate);
  } else {
    call(item.adjust, step);
  }
}

void Menu::go_back() {
  if (page_.back) return call(page_.back);
  if (!page_.logo) pop();
}

void Menu::conclude(TextEntry::Outcome outcome) {
  if (!entry_ || outcome == TextEntry::Outcome::Editing) return;
  const TextField field = entry_->field();
  const std::string text = entry_->result();
  entry_.reset();
  if (page_.is_prompt) pop();
  if (outcome == TextEntry::Outcome::Accepted) field.accept(text);
  refresh();
}

void Menu::act(const Action& action) {
  if (entry_) return conclude(entry_->act(action));
  switch (action.kind) {
    case ActionKind::Up:
      move(-1, true);
      break;
    case ActionKind::Down:
      move(1, true);
      break;
    case ActionKind::Left:
    case ActionKind::Right:
      if (page_.items.empty()) break;
      call(page_.items[selected()].adjust, action.kind == ActionKind::Left ? -1 : 1);
      break;
    case ActionKind::Confirm:
      choose(1);
      break;
    case ActionKind::Back:
      go_back();
      break;
    case ActionKind::Start:
      call(page_.start);
      break;
    default:
      break;
  }
  refresh();
}

void Menu::point(Point at, bool click) {
  if (click && theme::contains(places_.back, at)) {
    go_back();
    return refresh();
  }
  Rect row = places_.first_row;
  const std::size_t first = stack_.back().first_shown;
  const std::size_t end = std::min(first + places_.rows, page_.items.size());
  for (std::size_t index = first; index < end; ++index, row.y += row.height) {
    if (!theme::contains(row, at) || !page_.items[index].selectable()) continue;
    stack_.back().selected = index;
    if (!click) return;
    choose(at.x < places_.value_x ? -1 : 1);
    return refresh();
  }
}

void Menu::paste(std::string_view text) {
  if (entry_) entry_->paste(text);
}

void Menu::edit(const SDL_Event& event, Point pointer, Rect window) {
  if (!entry_) return;
  // X11 types Ctrl+V as a letter on some layouts. Ctrl with Alt is AltGr, which does type.
  if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) {
    const unsigned held = event.key.keysym.mod;
    in_command_ = (held & (KMOD_CTRL | KMOD_GUI)) != 0 && (held & KMOD_ALT) == 0;
  }
  if (event.type == SDL_TEXTINPUT && !in_command_) entry_->type(event.text.text);
  if (event.type == SDL_KEYDOWN) {
    const SDL_Keysym key = event.key.keysym;
    if (key.sym == SDLK_BACKSPACE) entry_->erase();
    // A layout without Latin letters has no V, so there it is the key in V's usual place.
    const bool is_v =
        key.sym == SDLK_v || (key.scancode == SDL_SCANCODE_V && (key.sym > 0x7F || key.sym == 0));
    if ((is_v && in_command_) || (key.sym == SDLK_INSERT && (key.mod & KMOD_SHIFT) != 0)) {
      char* pasted = SDL_GetClipboardText();
      if (pasted != nullptr) entry_->paste(pasted);
      SDL_free(pasted);
    }
  }
  if (!page_.is_prompt && (event.type == SDL_MOUSEMOTION || is_left_click(event))) {
    conclude(entry_->point(pointer, is_left_click(event), window));
  }
}

void Menu::handle(const SDL_Event& event, Point pointer, Rect window) {
  if (entry_) return edit(event, pointer, window);
  if (event.type == SDL_MOUSEMOTION && pointer_moves_ < kMovesOfAReleasedPointer) {
    ++pointer_moves_;
    return;
  }
  if (event.type == SDL_MOUSEMOTION || is_left_click(event)) point(pointer, is_left_click(event));
  if (event.type == SDL_MOUSEWHEEL && event.wheel.y != 0) move(event.wheel.y > 0 ? -1 : 1, false);
}

}  // namespace kirkwood::client
