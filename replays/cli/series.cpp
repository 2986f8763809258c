// The subcommands that give rows for a span of ticks: `events`, and `dump` for a series.

#include <algorithm>

#include "replays/analysis/named_fields.hpp"
#include "replays/analysis/rerun.hpp"
#include "replays/cli/commands.hpp"
#include "replays/cli/opening.hpp"
#include "replays/cli/report.hpp"

namespace kirkwood::replays {
namespace {

/// The error, already printed, is an exit code.
sim::Result<RerunOptions, int> span_of(Reader& reader, const std::string& path,
                                       std::optional<sim::Tick> from, std::optional<sim::Tick> to) {
  const sim::Tick first = reader.seen().last_tick;
  const RerunOptions span{std::max(from.value_or(0), first), to.value_or(RerunOptions().to)};
  if (from.value_or(0) > span.to) return print_error(kExitUsage, "--from is after --to");
  // It may reach beyond the file, but must not miss it.
  const sim::Tick nearest = std::min(span.from, span.to);
  if (nearest == first) return span;
  const sim::Result<Index, int> index = index_holding(reader, path, nearest, nearest);
  return index ? sim::Result<RerunOptions, int>(span) : index.error();
}

Cell cell_of(const Value& value) {
  return std::visit([](const auto& held) { return Cell(held); }, value);
}

std::vector<Cell> cells_of(const sim::Event& event, const Rerun& rerun) {
  const sim::World& world = rerun.world();
  std::vector<Cell> cells = {static_cast<std::int64_t>(world.tick()),
                             std::string(word_for(event.kind))};
  const auto add_if = [&](bool applies, const auto& value) {
    cells.emplace_back();
    if (applies) cells.back() = value;
  };
  for (const sim::SeatId seat : {event.seat, event.victim}) {
    const bool is_seat = seat != sim::kNoSeat;
    add_if(is_seat, std::int64_t{seat});
    add_if(is_seat, is_seat ? rerun.name_at(seat) : std::string());
  }
  const std::string detail = detail_text(event);
  add_if(!detail.empty(), detail);
  const sim::EventType& type = type_of(event.kind);
  add_if(!type.size.empty(), double{event.size});
  const sim::Vec3 place = metres_of(world, event.position);
  for (int axis = 0; axis < 3; ++axis) add_if(type.has_position, double{place[axis]});
  for (const sim::SeatId seat : {event.seat, event.victim}) {
    const PlayerSummary* player = rerun.player_at(seat);
    add_if(player != nullptr && player->id,
           player != nullptr && player->id ? player->id->text() : "");
    add_if(player != nullptr, player != nullptr ? std::string(word_for(player->pilot)) : "");
  }
  return cells;
}

int events(const EventsRequest& request) {
  sim::Result<Reader, int> reader = open_replay(request.path);
  if (!reader) return reader.error();
  const auto span = span_of(*reader, request.path, request.from, request.to);
  if (!span) return span.error();
  Rerun rerun(*reader, *span);
  Table table(
      request.format, "events",
      {"tick", "kind", "seat", "name", "victim", "victim_name", "detail", "size", "position_m.x",
       "position_m.y", "position_m.z", "player_id", "pilot", "victim_player_id", "victim_pilot"});
  for (bool is_written = true; is_written && rerun.next();) {
    for (const sim::Event& event : rerun.events()) {
      if (request.kinds.empty() ||
          std::ranges::count(request.kinds, static_cast<std::size_t>(event.kind)) > 0)
        is_written = table.add(cells_of(event, rerun));
    }
  }
  table.finish(rerun.fault());
  return print_any_fault(request.path, rerun.fault());
}

/// Of each seat that is taken, in the step that led to the rerun's state.
std::vector<NamedField> input_fields(const Rerun& rerun) {
  const auto input_at = [&rerun](sim::Slot seat) { return rerun.input().value().inputs[seat]; };
  std::vector<NamedField> fields = {
      {.name = "name", .read = [&rerun](sim::Slot seat) { return rerun.name_at(seat); }}};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    fields.push_back({.name = lane_name("thrust", axis, 3), .read = [=](sim::Slot seat) {
                        return std::int64_t{input_at(seat).thrust[axis]};
                      }});
  }
  for (std::size_t axis = 0; axis < 3; ++axis) {
    fields.push_back({.name = lane_name("turn", axis, 3), .read = [=](sim::Slot seat) {
                        return std::int64_t{input_at(seat).turn[axis]};
                      }});
  }
  for (const auto& button : kButtons) {
    fields.push_back({.name = std::string(button.first), .read = [=](sim::Slot seat) {
                        return std::int64_t{input_at(seat).holds(button.second)};
                      }});
  }
  return fields;
}

int series(const DumpRequest& request) {
  sim::Result<Reader, int> reader = open_replay(request.path);
  if (!reader) return reader.error();
  auto span = span_of(*reader, request.path, request.tick ? request.tick : request.from,
                      request.tick ? request.tick : request.to);
  if (!span) return span.error();
  span->checked = !request.diverged;
  Rerun rerun(*reader, *span);
  const sim::World& world = rerun.world();
  std::vector<std::string_view> names = pool_names(world);
  names.emplace_back("inputs");
  const sim::Result<std::size_t> place = place_among(names, request.pool.value_or("ships"));
  if (!place) return print_error(kExitUsage, "--pool " + place.error().message);
  const bool of_inputs = *place + 1 == names.size();
  const sim::Pool& pool = of_inputs ? world.ships : pool_named(world, names[*place]);
  std::vector<NamedField> fields = of_inputs ? input_fields(rerun) : named_fields(world, pool);
  std::erase_if(fields, [](const NamedField& field) { return field.name == "tick"; });

  std::vector<std::string> columns = {"tick", of_inputs ? "seat" : "slot"};
  std::ranges::transform(fields, std::back_inserter(columns), &NamedField::name);
  Table table(request.csv ? Format::Csv : Format::JsonObject, names[*place], std::move(columns));
  for (bool is_written = true; is_written && rerun.next();) {
    if ((world.tick() - span->from) % request.every.value_or(1) != 0 ||
        (of_inputs && !rerun.input()))
      continue;
    for (const sim::Slot slot : pool.live()) {
      std::vector<Cell> cells = {static_cast<std::int64_t>(world.tick()), std::int64_t{slot}};
      for (const NamedField& field : fields) cells.push_back(cell_of(field.read(slot)));
      is_written = table.add(cells);
    }
  }
  table.finish(rerun.fault());
  return print_any_fault(request.path, rerun.fault());
}

}  // namespace

int run_events(const EventsRequest& request) {
  return run_within_memory(request.path, [&] { return events(request); });
}

int run_series(const DumpRequest& request) {
  return run_within_memory(request.path, [&] { return series(request); });
}

}  // namespace kirkwood::replays
