#include "client/web/program.hpp"

#include <algorithm>

#include "client/app/sentence.hpp"
#include "client/web/page_calls.hpp"
#include "sim/os/clock.hpp"

namespace kirkwood::client {

void Program::wake_at(protocol::Time due) const {
  due = std::min(due, platform_.next_due());
  const double delay_ms = protocol::to_seconds(due - os::steady_now()) * 1000;
  page_set_timer(due == protocol::kNever ? -1 : std::max(delay_ms, 0.0));
}

void tell_page_of_failure(const std::string& title, const protocol::Ending& ending) {
  const char* cause = ending.cause == protocol::EndCause::ServerPassword ? "server-password"
                      : ending.cause == protocol::EndCause::RoomPassword ? "room-password"
                      : ending.cause == protocol::EndCause::RoomFull     ? "room-full"
                                                                         : "other";
  page_offer_retry(title.c_str(), as_sentence(ending.explanation).c_str(), cause);
}

}  // namespace kirkwood::client
