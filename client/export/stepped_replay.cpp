#include "client/export/stepped_replay.hpp"

#include "client/app/screens/overlays.hpp"
#include "replays/analysis/names.hpp"
#include "sim/typed/values.hpp"

namespace kirkwood::client {

/// Its clock stands still, so one poll does all that has been asked for.
class SteppedReplay::CalledDriver final : public Driver {
 public:
  protocol::Time now() const override { return {}; }
  void start(Pollable& target) override { target_ = &target; }
  void wake() override {}
  void stop() override {}
  void poll() { target_->poll(now()); }

 private:
  Pollable* target_ = nullptr;
};

sim::Result<std::unique_ptr<SteppedReplay>> SteppedReplay::open(const std::filesystem::path& path,
                                                                std::string follow) {
  std::unique_ptr<SteppedReplay> replay(new SteppedReplay);
  auto driver = std::make_unique<CalledDriver>();
  replay->driver_ = driver.get();
  sim::Result<std::unique_ptr<ReplayViewer>> viewer = ReplayViewer::open(path, std::move(driver));
  if (!viewer) return viewer.error();
  replay->viewer_ = std::move(*viewer);
  replay->viewer_->set_paused(true);
  replay->asked_ = std::move(follow);
  return replay;
}

std::optional<sim::SeatId> SteppedReplay::seat_asked_for() const {
  if (asked_.empty()) return viewer_->first_seat();
  if (const auto number = sim::typed_whole(asked_, 0, sim::kMaxSeats - 1)) return *number;
  const protocol::Roster& roster = frame().roster;
  const auto has_name = [&](std::size_t seat) {
    return seat < roster.size() && roster[seat].present &&
           replays::is_same_name(roster[seat].name.view(), asked_);
  };
  if (has_name(followed_)) return followed_;
  for (std::size_t seat = 0; seat < roster.size(); ++seat) {
    if (has_name(seat)) return seat;
  }
  return std::nullopt;
}

std::optional<sim::Error> SteppedReplay::go_to(sim::Tick tick) {
  viewer_->seek(tick);
  driver_->poll();
  const Frame* shown = viewer_->feed().refresh();
  if (shown == nullptr || shown->view.tick != tick || !viewer_->verified()) {
    std::string cause = "this replay ends before tick " + std::to_string(tick);
    while (std::optional<std::string> notice = viewer_->take_notice()) cause = std::move(*notice);
    return sim::Error{cause};
  }
  followed_ = seat_to_follow(shown->roster, seat_asked_for().value_or(sim::kNoSeat), followed_);
  viewer_->follow(followed_);
  return std::nullopt;
}

std::optional<sim::Error> SteppedReplay::jump_to(sim::Tick tick) {
  // The first frame tells whom to follow, and the second has what is in that ship's view.
  const std::optional<sim::Error> error = go_to(tick);
  return error ? error : go_to(tick);
}

}  // namespace kirkwood::client
