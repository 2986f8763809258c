#include "client/app/menu/menu.hpp"

#include <SDL.h>

#include <cmath>
#include <glm/geometric.hpp>
#include <utility>

#include "client/app/menu/theme.hpp"

namespace kirkwood::client {
namespace {

/// Freeing a captured pointer moves it, which must not select whatever it lands on.
constexpr int kMovesOfAReleasedPointer = 3;

/// A finger that moves further than this many points scrolls, and chooses nothing.
constexpr float kTapSlop = 12;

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
  show_top();
}

void Menu::prompt(const std::string& label, TextField field) {
  push([label] { return Page{.title = label, .is_prompt = true}; });
  ask(label, std::move(field));
}

void Menu::ask(const std::string& label, TextField field) {
  entry_.emplace(label, std::move(field));
  in_command_ = false;
}

void Menu::pop() {
  if (open()) stack_.pop_back();
  show_top();
}

void Menu::show_top() {
  entry_.reset();
  places_ = {};
  press_.reset();
  page_.items.clear();  // They are another page's.
  refresh();
}

void Menu::clear() {
  stack_.clear();
  pop();
}

void Menu::refresh() {
  const Page before = std::exchange(page_, open() ? stack_.back().source() : Page{});
  const std::vector<Item>& items = page_.items;
  if (items.empty()) return;
  if (Level& level = stack_.back(); level.selected < before.items.size() && !level.lost) {
    const std::string& label = before.items[level.selected].label;
    const bool stays = level.selected < items.size() && items[level.selected].label == label;
    const auto moved = std::ranges::find(items, label, &Item::label);
    // Among as many rows as before, it has only been renamed.
    if (!stays && items.size() != before.items.size()) {
      level.lost = moved == items.end();
      if (!level.lost) level.selected = moved - items.begin();
    }
  }
  stack_.back().selected = std::min(selected(), page_.items.size() - 1);
  if (!page_.items[selected()].selectable()) move(1, true);
}

InputContext Menu::context() const {
  if (entry_) return InputContext::Text;
  return page_.takes_seats ? InputContext::Seats : InputContext::Menu;
}

void Menu::select(std::size_t row) {
  Level& level = stack_.back();
  level.selected = row;
  level.lost = level.scrolled = false;
}

std::optional<LevelShown> Menu::level_shown() const {
  if (!open() || entry_) return std::nullopt;
  return !page_.items.empty() && page_.items[selected()].level ? page_.items[selected()].level
                                                               : page_.level;
}

void Menu::move(int step, bool wrap) {
  const auto count = static_cast<int>(page_.items.size());
  for (int distance = 1; distance < count; ++distance) {
    const int place = static_cast<int>(selected()) + distance * step;
    if (!wrap && (place < 0 || place >= count)) return;
    if (!page_.items[(place + count) % count].selectable()) continue;
    return select((place + count) % count);
  }
}

void Menu::choose(int step) {
  if (page_.items.empty() || stack_.back().lost) return;
  const Item& item = page_.items[selected()];
  if (item.field) {
    ask(item.label, *item.field);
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
    case ActionKind::Down:
      if (!std::exchange(stack_.back().lost, false))
        move(action.kind == ActionKind::Up ? -1 : 1, true);
      break;
    case ActionKind::Left:
    case ActionKind::Right:
      if (page_.items.empty() || stack_.back().lost) break;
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

std::optional<Rect> Menu::place_of(std::size_t row) const {
  const std::size_t first = stack_.back().first_shown;
  if (row < first || row >= first + places_.rows) return std::nullopt;
  Rect place = places_.first_row;
  place.y += place.height * static_cast<float>(row - first);
  return place;
}

std::optional<std::size_t> Menu::row_at(Point at) const {
  for (std::size_t row = 0; row < page_.items.size(); ++row) {
    if (contains(place_of(row).value_or(Rect{}), at) && page_.items[row].selectable()) return row;
  }
  return std::nullopt;
}

void Menu::point(Point at, bool click) {
  if (click && contains(places_.back, at)) {
    go_back();
    return refresh();
  }
  const std::optional<std::size_t> row = row_at(at);
  if (row) select(*row);
  if (!row || !click) return;
  choose(at.x < places_.value_x ? -1 : 1);
  refresh();
}

void Menu::tap(const Press& press, Point at, Rect window) {
  if (entry_) return conclude(entry_->point(at, true, window));
  const std::optional<std::size_t> row = row_at(at);
  if (row && page_.items[*row].label != press.label) return;  // It came under the finger since.
  point(at, !row || *row == selected() || !page_.items[*row].level);
}

void Menu::touch(const Finger& finger, Rect window) {
  Level& level = stack_.back();
  if (finger.phase == Finger::Phase::Down) {
    const std::optional<std::size_t> row = row_at(finger.at);
    press_ = {finger.id, finger.at, level.first_shown, row ? page_.items[*row].label : ""};
  }
  if (!press_ || press_->finger != finger.id) return;
  if (glm::distance(finger.at, press_->from) > kTapSlop * appearance().pixels_per_point)
    press_->dragged = true;
  if (press_->dragged && places_.rows > 0) {
    const float rows = std::round((press_->from.y - finger.at.y) / places_.first_row.height);
    level.first_shown =
        static_cast<std::size_t>(std::max(static_cast<float>(press_->first_shown) + rows, 0.0F));
    level.scrolled = true;
  }
  if (finger.phase != Finger::Phase::Up) return;
  const Press press = *std::exchange(press_, std::nullopt);
  if (!press.dragged) tap(press, finger.at, window);
}

void Menu::finish_entry(const std::optional<std::string>& text) {
  if (entry_ && text) entry_->replace(*text);
  conclude(text ? TextEntry::Outcome::Accepted : TextEntry::Outcome::Cancelled);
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
