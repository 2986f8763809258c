#include "replays/highlights.hpp"

#include "replays/analysis/rerun.hpp"
#include "replays/cli/commands.hpp"
#include "replays/cli/opening.hpp"
#include "replays/cli/report.hpp"

namespace kirkwood::replays {
namespace {

std::vector<Cell> cells_of(const Highlight& highlight) {
  const bool has_seat = highlight.seat != sim::kNoSeat;
  return {std::string(word_for(highlight.kind)),
          has_seat ? Cell(std::int64_t{highlight.seat}) : Cell(),
          has_seat ? Cell(std::string(highlight.name.view())) : Cell(),
          static_cast<std::int64_t>(highlight.from),
          static_cast<std::int64_t>(highlight.to),
          std::int64_t{highlight.merit},
          describe(highlight)};
}

int highlights(const HighlightsRequest& request) {
  sim::Result<Reader, int> reader = open_replay(request.path);
  if (!reader) return reader.error();
  Rerun rerun(*reader, {});
  HighlightFinder finder;
  while (rerun.next()) finder.note(rerun.world(), rerun.events());
  Table table(request.format, "highlights",
              {"kind", "seat", "name", "from", "to", "merit", "description"});
  for (const Highlight& highlight : finder.finish()) table.add(cells_of(highlight));
  table.finish(rerun.fault());
  return print_any_fault(request.path, rerun.fault());
}

}  // namespace

int run_highlights(const HighlightsRequest& request) {
  return run_within_memory(request.path, [&] { return highlights(request); });
}

}  // namespace kirkwood::replays
