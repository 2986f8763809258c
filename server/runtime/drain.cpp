#include "server/runtime/drain.hpp"

#include "sim/typed/counted.hpp"

namespace kirkwood::server {
namespace {

/// So that the players get their notice, and whoever asked for the drain their answer.
constexpr protocol::Time kShortestDrain = std::chrono::seconds(1);

bool holds_up_drain(const HostedMatch& hosted) {
  return hosted.state() == HostedMatch::State::Running && hosted.match()->has_players() &&
         hosted.match()->gauges().in_round;
}

std::string notice_of_drain(bool restarts, std::optional<protocol::Time> within) {
  std::string text = std::string("The server ") + (restarts ? "restarts" : "stops") +
                     " when the rounds under way have ended";
  if (within) {
    const auto seconds = std::chrono::ceil<std::chrono::seconds>(*within).count();
    text += ", in " +
            (seconds < 120 ? sim::counted(seconds, "second")
                           : sim::counted((seconds + 59) / 60, "minute")) +
            " at most";
  }
  return text + (restarts ? ". Stay, and you will be brought back." : ".");
}

void tell_all(const MatchTable& matches, std::string_view text) {
  for (const auto& [key, hosted] : matches.all()) {
    if (hosted->state() == HostedMatch::State::Running)
      hosted->match()->mailbox().notices.push({0, protocol::ChatText(text)});
  }
}

}  // namespace

void Drain::begin(protocol::Time now, std::optional<protocol::Time> within) {
  tell_all(matches_, notice_of_drain(settings_.restarts, within));
  if (!std::exchange(is_on_, true)) earliest_ = now + kShortestDrain;
  deadline_ = within ? now + *within : protocol::kNever;
  advance(now);
}

bool Drain::cancel() {
  if (!std::exchange(is_on_, false)) return false;
  tell_all(matches_, "The server keeps running after all.");
  advance(now_);
  return true;
}

bool Drain::advance(protocol::Time now) noexcept {
  now_ = now;
  bool waits = false;
  for (const auto& [key, hosted] : matches_.all()) {
    if (hosted->state() != HostedMatch::State::Running) continue;
    std::atomic<bool>& draining = hosted->match()->mailbox().draining;
    if (draining != is_on_) {
      hosted->match()->mailbox().restarts = settings_.restarts;
      draining = is_on_;
    }
    waits = waits || (is_on_ && holds_up_drain(*hosted));
  }
  return is_on_ && now >= earliest_ && (!waits || now >= deadline_);
}

DrainStatus Drain::status() const {
  DrainStatus status;
  if (!is_on_) return status;
  for (const auto& [key, hosted] : matches_.all()) {
    if (holds_up_drain(*hosted)) status.waits_for.push_back(hosted->room().name());
  }
  if (deadline_ != protocol::kNever)
    status.time_left = std::max(deadline_ - now_, protocol::Time(0));
  return status;
}

}  // namespace kirkwood::server
