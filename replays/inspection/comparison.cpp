#include "replays/inspection/comparison.hpp"

#include <algorithm>

#include "replays/inspection/reference.hpp"
#include "replays/playback.hpp"
#include "sim/rules/keys.hpp"
#include "sim/state/encoding.hpp"

namespace kirkwood::replays {
namespace {

template <class T>
Value whole(T number) {
  return static_cast<std::int64_t>(number);
}

template <class Owner>
void compare_keys(const std::string& entity, const Owner& first, const Owner& second,
                  Differences& found) {
  for (const sim::LevelKey<Owner>& key : sim::keys_of<Owner>()) {
    for (std::size_t lane = 0; lane < key.size(); ++lane) {
      found.compare(entity, lane_name(key.path, lane, key.size()), key.get(first)[lane],
                    key.get(second)[lane]);
    }
  }
}

template <class Entry>
void compare_lists(const std::string& entity, const std::string& name,
                   const std::vector<Entry>& first, const std::vector<Entry>& second,
                   Differences& found) {
  found.compare(entity, name, whole(first.size()), whole(second.size()));
  const std::string list = entity + '.' + name;
  for (std::size_t i = 0; i < std::min(first.size(), second.size()); ++i) {
    compare_keys(indexed(list, i), first[i], second[i], found);
  }
}

void compare_levels(const std::string& entity, const sim::Level& first, const sim::Level& second,
                    Differences& found) {
  found.compare(entity, "name", first.name, second.name);
  found.compare(entity, "briefing", first.briefing, second.briefing);
  found.compare(entity, "number", whole(first.number), whole(second.number));
  found.compare(entity, "debriefing", first.debriefing, second.debriefing);
  compare_keys(entity, first.tuning, second.tuning, found);
  compare_lists(entity, "groups", first.groups, second.groups, found);
  compare_lists(entity, "waves", first.waves, second.waves, found);
  compare_lists(entity, "phases", first.phases, second.phases, found);
}

Differences compare_rules(const sim::Rules& first, const sim::Rules& second) {
  Differences found;
  found.compare("rules", "version", whole(first.version), whole(second.version));
  found.compare("rules", "mode", std::string(sim::mode_name(first.mode)),
                std::string(sim::mode_name(second.mode)));
  found.compare("rules", "seed", std::to_string(first.seed), std::to_string(second.seed));
  found.compare("rules", "seats", whole(first.seats), whole(second.seats));
  compare_keys("rules", first.options, second.options, found);
  found.compare("rules", "levels", whole(first.levels.size()), whole(second.levels.size()));
  for (std::size_t i = 0; i < std::min(first.levels.size(), second.levels.size()); ++i) {
    compare_levels(indexed("levels", i), first.levels[i], second.levels[i], found);
  }
  return found;
}

void compare_commands(const std::string& entity, const sim::Command& first,
                      const sim::Command& second, Differences& found) {
  found.compare(entity, "kind", whole(first.kind), whole(second.kind));
  found.compare(entity, "seat", whole(first.seat), whole(second.seat));
  found.compare(entity, "bot", whole(first.bot), whole(second.bot));
  found.compare(entity, "lives", whole(first.lives), whole(second.lives));
  found.compare(entity, "value", whole(first.value), whole(second.value));
  found.compare(entity, "score", whole(first.score), whole(second.score));
  found.compare(entity, "name", sim::to_plain_text(first.name.view()),
                sim::to_plain_text(second.name.view()));
  found.compare(entity, "token_hash", hex_text(first.token), hex_text(second.token));
}

Differences compare_inputs(const sim::TickInput& first, const sim::TickInput& second) {
  Differences found;
  found.compare("commands", "count", whole(first.commands.size()), whole(second.commands.size()));
  for (std::size_t i = 0; i < std::min(first.commands.size(), second.commands.size()); ++i) {
    compare_commands(indexed("commands", i), first.commands[i], second.commands[i], found);
  }
  for (std::size_t seat = 0; seat < std::max(first.inputs.size(), second.inputs.size()); ++seat) {
    const sim::Input a = seat < first.inputs.size() ? first.inputs[seat] : sim::Input{};
    const sim::Input b = seat < second.inputs.size() ? second.inputs[seat] : sim::Input{};
    if (a == b) continue;
    const std::string entity = indexed("inputs", seat);
    for (std::size_t axis = 0; axis < 3; ++axis) {
      found.compare(entity, lane_name("thrust", axis, 3), whole(a.thrust[axis]),
                    whole(b.thrust[axis]));
      found.compare(entity, lane_name("turn", axis, 3), whole(a.turn[axis]), whole(b.turn[axis]));
    }
    found.compare(entity, "buttons", whole(a.buttons), whole(b.buttons));
  }
  return found;
}

/// Visits each state that a file vouches for: each step with a hash, and each keyframe.
class Walk {
 public:
  Walk(Reader& reader, ComparedFile& file) : reader_(reader), file_(file) {
    file.first_tick = file.last_tick = reader.seen().last_tick;
    advance();
  }

  bool over() const { return item_ == Reader::Item::End; }
  bool at_step() const { return item_ == Reader::Item::Ticks; }
  sim::Tick tick() const { return file_.last_tick; }
  /// A tick's step comes before its keyframe.
  std::pair<sim::Tick, bool> place() const { return {tick(), !at_step()}; }
  sim::TickInput input() const { return reader_.ticks().input(step_); }
  std::uint64_t hash() const {
    return at_step() ? reader_.ticks().hashes[step_] : checksum(reader_.keyframe().state);
  }

  void advance() {
    ++step_;
    if (!at_step() || step_ == reader_.ticks().hashes.size()) {
      do {
        read_chunk();
      } while (at_step() && reader_.ticks().hashes.empty());
    }
    if (at_step()) file_.last_tick = reader_.ticks().first_tick + step_;
  }

 private:
  void read_chunk() {
    const auto item = reader_.next();
    if (!item) file_.fault = item.error();
    item_ = item ? *item : Reader::Item::End;
    step_ = 0;
  }

  Reader& reader_;
  ComparedFile& file_;
  Reader::Item item_ = Reader::Item::Keyframe;
  std::size_t step_ = 0;
};

void find_mismatch(Walk first, Walk second, Comparison& comparison) {
  while (!first.over() && !second.over() && !comparison.mismatch) {
    if (first.tick() == second.tick()) {
      comparison.overlap = true;
      Mismatch mismatch{.tick = first.tick(),
                        .hashes_differ = first.hash() != second.hash(),
                        .hashes = {first.hash(), second.hash()}};
      if (first.at_step() && second.at_step()) {
        mismatch.inputs = compare_inputs(first.input(), second.input());
      }
      if (mismatch.hashes_differ || mismatch.inputs.count > 0) comparison.mismatch = mismatch;
    }
    const auto order = first.place() <=> second.place();
    if (std::is_lteq(order)) first.advance();
    if (std::is_gteq(order)) second.advance();
  }
  while (!first.over()) first.advance();
  while (!second.over()) second.advance();
}

std::optional<sim::Tick> next_common_keyframe(const Index& first, const Index& second,
                                              sim::Tick from) {
  for (const KeyframePlace& place : first.keyframes) {
    const auto same_tick = [&](const KeyframePlace& other) { return other.tick == place.tick; };
    if (place.tick >= from &&
        std::any_of(second.keyframes.begin(), second.keyframes.end(), same_tick)) {
      return place.tick;
    }
  }
  return std::nullopt;
}

void find_fields(std::array<Reader*, 2> readers, const Reference& reference, Mismatch& mismatch) {
  const std::array<Index, 2> indexes = {readers[0]->seen(), readers[1]->seen()};
  std::array<sim::Simulation, 2> sides = {sim::Simulation(readers[0]->header().rules),
                                          sim::Simulation(readers[1]->header().rules)};
  const auto reaches = [&](std::size_t side, sim::Tick tick) {
    if (!seek(*readers[side], indexes[side], tick, sides[side])) return true;
    if (reference.program.empty() || tick != mismatch.tick) return false;
    const auto error =
        load_reference_state(reference.program, reference.paths[side], tick, sides[side].world());
    if (!error && sim::hash_state(sides[side].world()) == mismatch.hashes[side]) return true;
    mismatch.reference_problem =
        error ? error->message : "the reference does not give the recorded state either";
    return false;
  };
  for (const std::optional<sim::Tick> tick :
       {std::optional(mismatch.tick),
        next_common_keyframe(indexes[0], indexes[1], mismatch.tick)}) {
    if (!tick || !reaches(0, *tick) || !reaches(1, *tick)) continue;
    mismatch.state_tick = tick;
    // Just before the mismatch, both hold the same state.
    sim::Simulation earlier(readers[0]->header().rules);
    const bool has_earlier =
        tick == mismatch.tick && *tick > 0 && !seek(*readers[0], indexes[0], *tick - 1, earlier);
    mismatch.state = compare_states(sides[0].world(), sides[1].world(),
                                    has_earlier ? &earlier.world() : nullptr);
    return;
  }
}

}  // namespace

Comparison compare_replays(Reader& first, Reader& second, const Reference& reference) {
  Comparison comparison{.rules = compare_rules(first.header().rules, second.header().rules)};
  find_mismatch({first, comparison.files[0]}, {second, comparison.files[1]}, comparison);
  if (comparison.mismatch && comparison.mismatch->hashes_differ) {
    try {
      find_fields({&first, &second}, reference, *comparison.mismatch);
    } catch (const std::bad_alloc&) {
      // The tick of the mismatch is known all the same.
      if (!comparison.files[0].fault) comparison.files[0].fault = out_of_memory();
    }
  }
  return comparison;
}

}  // namespace kirkwood::replays
