#include "replays/cli/opening.hpp"

#include "replays/cli/commands.hpp"
#include "replays/cli/paths.hpp"
#include "replays/cli/report.hpp"

namespace kirkwood::replays {

int print_fault(const std::string& path, const Fault& fault) {
  return print_error(static_cast<int>(fault.status), path + ": " + fault.message);
}

int print_any_fault(const std::string& path, const std::optional<Fault>& fault) {
  if (!fault) return 0;
  const int code = print_fault(path, *fault);
  return fault->status == VerifyStatus::Incomplete ? 0 : code;
}

int print_failure(const std::string& path, const RecordingFailure& failure) {
  return failure.reading ? print_fault(path, *failure.reading)
                         : print_error(kExitUsage, failure.writing);
}

sim::Result<Reader, int> open_replay(const std::string& path) {
  if (const std::optional<sim::Error> error = check_readable(path)) {
    return print_error(kExitUsage, error->message);
  }
  sim::Result<Reader, Fault> reader = Reader::open(path);
  if (!reader) return print_fault(path, reader.error());
  return std::move(*reader);
}

sim::Result<Index, int> index_holding(Reader& reader, const std::string& path, sim::Tick from,
                                      sim::Tick to) {
  Index index = reader.index();
  const bool empty = index.keyframes.empty();
  if (!empty && from >= index.keyframes.front().tick && to <= index.last_tick) return index;
  // The ticks may have been there, beyond some damage.
  auto item = reader.next();
  while (item && *item != Reader::Item::End) item = reader.next();
  if (empty || (!item && item.error().status != VerifyStatus::Incomplete)) {
    return print_fault(path, item.error());
  }
  return print_error(kExitUsage, path + " holds only ticks " +
                                     std::to_string(index.keyframes.front().tick) + " to " +
                                     std::to_string(index.last_tick));
}

}  // namespace kirkwood::replays
