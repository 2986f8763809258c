#include "server/runtime/match_order.hpp"

#include "server/log.hpp"
#include "server/match/memory.hpp"

namespace kirkwood::server {
namespace {

/// Under a container's limit no allocation fails: the kernel kills the process. So ask first.
std::optional<sim::Error> check_memory(const MatchOrder& order, const Facilities& facilities) {
  const std::uint64_t needed =
      opening_bytes(order.plan.rules, order.plan.recording.has_value()) + order.memory_to_leave;
  const std::uint64_t free = facilities.free_memory();
  if (needed <= free) return std::nullopt;
  ++facilities.counters.memory_shortages;
  return sim::Error{shortage_text(needed, free)};
}

std::optional<sim::Error> make(MatchOrder& order, const Facilities& facilities) {
  if (std::optional<sim::Error> error = check_memory(order, facilities)) return error;
  MatchPlan plan = order.plan;
  if (order.saved) {
    sim::Result<Resumption> loaded = order.saved->load();
    if (!loaded) return loaded.error();
    plan.state = std::move(loaded->state);
    if (plan.recording) {
      plan.recording->resumes = loaded->previous;
      plan.recording->resumed_file = loaded->previous_file;
      plan.recording->is_altered = loaded->is_altered;
    }
  }
  order.match = std::make_unique<Match>(std::move(plan), facilities.transport);
  if (order.saved) order.saved->resumed();
  return std::nullopt;
}

}  // namespace

std::uint64_t opening_bytes(const sim::Rules& rules, bool recorded) {
  const sim::Capacities most = sim::capacities_of(rules);
  return match_bytes(most, recorded) + client_bytes(most);
}

void MatchOrder::fulfil(const Facilities& facilities) noexcept {
  const auto fail = [&](std::string_view cause) {
    if (!saved) {
      return log(LogLevel::Error,
                 [&] { return about_room(plan.name) + "not opened: " + std::string(cause); });
    }
    ++facilities.counters.failed_resumptions;
    saved->failed(cause);
  };
  try {
    if (const auto error = cancelled ? std::nullopt : make(*this, facilities)) fail(error->message);
  } catch (const std::bad_alloc&) {
    ++facilities.counters.memory_shortages;
    fail("memory ran out");
  } catch (const std::exception& error) {  // such as a thread that cannot be started
    fail(error.what());
  }
  done = true;
}

}  // namespace kirkwood::server
