#include "replays/analysis/names.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>

#include "replays/playback.hpp"
#include "sim/typed/text.hpp"

namespace kirkwood::replays {
namespace {

bool is_seated_at_start(const Reader& reader, const std::string& name) {
  sim::World world(reader.header().rules);
  if (load_keyframe(reader, world)) return false;
  for (const sim::Slot seat : world.ships.live()) {
    if (is_same_name(world.ships.player_name[seat].view(), name)) return true;
  }
  return false;
}

bool has_player(const Part& part, bool joins_are_known, const std::string& name) {
  sim::Result<Reader, Fault> reader = Reader::open(part.path);
  if (!reader || !reader->next()) return false;
  if (!joins_are_known && is_seated_at_start(*reader, name)) return true;
  const auto is_joining = [&](const sim::Command& command) {
    const bool names =
        command.kind == sim::CommandKind::Join || command.kind == sim::CommandKind::Rename;
    return names && is_same_name(command.name.view(), name);
  };
  for (auto item = reader->next(); item && *item != Reader::Item::End; item = reader->next()) {
    if (*item == Reader::Item::Ticks && std::ranges::any_of(reader->ticks().commands, is_joining))
      return true;
  }
  return false;
}

}  // namespace

std::string folded_name(std::string_view name) {
  const std::string plain = sim::to_plain_text(sim::trimmed(name));
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> result(
      utf8proc_NFKC_Casefold(reinterpret_cast<const utf8proc_uint8_t*>(plain.c_str())), &std::free);
  if (result == nullptr) throw std::bad_alloc();
  return reinterpret_cast<const char*>(result.get());
}

bool is_same_name(std::string_view a, std::string_view b) {
  return a == b || folded_name(a) == folded_name(b);
}

bool has_player(const Chain& chain, const std::string& name) {
  return std::ranges::any_of(chain.parts, [&](const Part& part) {
    return has_player(
        part, part.outline.first_tick == 0 || (part.number() > 1 && chain.gaps.empty()), name);
  });
}

}  // namespace kirkwood::replays
