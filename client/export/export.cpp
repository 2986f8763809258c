#include "client/export/export.hpp"

#include "sim/typed/values.hpp"

namespace kirkwood::client {
namespace {

/// Played but not shown, so that explosions, the HUD and the camera are already under way.
constexpr sim::Tick kRunUpTicks = sim::Tick{5} * sim::kTicksPerSecond;
constexpr std::uint64_t kPaletteFrames = 24;
constexpr int kFirstPassPercent = 10;

// In the hidden folder.
constexpr const char* kCompanion = "companion";
constexpr const char* kDraft = "draft";

}  // namespace

sim::Result<std::unique_ptr<Export>, ExportError> Export::start(const ExportRequest& request) {
  if (os::name_is_taken(request.output))
    return ExportError{request.output.string() + " exists already, and is left as it is", true};
  sim::Result<std::unique_ptr<SteppedReplay>> replay =
      SteppedReplay::open(request.replay, request.follow);
  if (!replay) return ExportError{replay.error().message};
  const auto plan = ExportPlan::of(request, (*replay)->first_tick(), (*replay)->last_tick());
  if (!plan) return plan.error();
  std::unique_ptr<Export> job(new Export(request, *plan, std::move(*replay)));

  if (const std::error_code error = job->folder_.make_beside(request.output))
    return ExportError{job->cannot_write(error).message};
  sim::Result<std::unique_ptr<FilmCamera>> camera = FilmCamera::create(request, *plan);
  if (!camera) return ExportError{camera.error().message};
  job->camera_ = std::move(*camera);
  return job;
}

Export::Export(ExportRequest request, const ExportPlan& plan, std::unique_ptr<SteppedReplay> replay)
    : request_(std::move(request)),
      plan_(plan),
      replay_(std::move(replay)),
      pass_(plan.format == ExportFormat::Png   ? Pass::Frames
            : plan.format == ExportFormat::Gif ? Pass::Palette
                                               : Pass::Sound) {}

int Export::percent() const {
  if (is_done_) return 100;
  const auto [start, share] = pass_ == Pass::Frames
                                  ? std::pair(kFirstPassPercent, 100 - kFirstPassPercent)
                                  : std::pair(0, kFirstPassPercent);
  const sim::Tick played = pass_has_begun_ ? std::max(replay_->tick(), plan_.from) - plan_.from : 0;
  return start + static_cast<int>(share * played / (plan_.to - plan_.from + 1));
}

sim::Error Export::cannot_write(std::error_code error) const {
  return {"cannot write " + request_.output.string() + ": " + error.message()};
}

ExportError Export::nobody_to_follow() const {
  std::string seats;
  const protocol::Roster& roster = replay_->frame().roster;
  for (std::size_t seat = 0; seat < roster.size(); ++seat) {
    if (!roster[seat].present) continue;
    seats += (seats.empty() ? "; the seats are " : ", ") + std::to_string(seat) + ' ' +
             sim::in_quotes(roster[seat].name.view());
  }
  return {"nobody in that stretch has the seat or the name " + sim::shown(request_.follow) + seats,
          true};
}

std::optional<ExportError> Export::advance() {
  std::optional<sim::Error> error = pass_has_begun_ ? replay_->step() : begin_pass();
  if (!error) error = take_tick();
  if (!error && replay_->tick() + 1 >= std::max(plan_.to, plan_.from + 1)) {
    if (!has_followed_) return nobody_to_follow();
    error = end_pass();
  }
  return error ? std::optional(ExportError{error->message}) : std::nullopt;
}

std::optional<sim::Error> Export::begin_pass() {
  const sim::Tick run_up = std::min(kRunUpTicks, plan_.from - replay_->first_tick());
  if (std::optional<sim::Error> error = replay_->jump_to(plan_.from - run_up)) return error;
  pass_has_begun_ = true;
  next_frame_ = 0;
  if (pass_ == Pass::Sound) {
    std::error_code error;
    soundtrack_ = std::make_unique<Soundtrack>(
        os::File::create(folder_ / kCompanion, os::File::Readers::Owner, error));
    return error ? std::optional(cannot_write(error)) : std::nullopt;
  }
  if (plan_.format == ExportFormat::Png) return std::nullopt;
  sim::Result<Encoder> encoder =
      pass_ == Pass::Palette ? Encoder::for_palette(plan_, folder_ / kCompanion)
                             : Encoder::for_film(plan_, folder_ / kCompanion, folder_ / kDraft);
  if (!encoder) return encoder.error();
  encoder_ = std::move(*encoder);
  return std::nullopt;
}

std::optional<sim::Error> Export::take_tick() {
  const bool is_shown = replay_->tick() >= plan_.from;
  has_followed_ = has_followed_ || (is_shown && replay_->follows_as_asked());
  if (pass_ == Pass::Sound) {
    const std::error_code error = soundtrack_->hear(*replay_, is_shown);
    return error ? std::optional(cannot_write(error)) : std::nullopt;
  }
  camera_->watch(*replay_);
  const std::uint64_t stride = pass_ == Pass::Palette ? plan_.frames() / kPaletteFrames + 1 : 1;
  for (; encoder_ && plan_.tick_of(next_frame_) == replay_->tick(); next_frame_ += stride) {
    if (auto error = encoder_->add(camera_->take_frame(*replay_, plan_.fraction_of(next_frame_))))
      return error;
  }
  return std::nullopt;
}

std::optional<sim::Error> Export::end_pass() {
  pass_has_begun_ = false;
  soundtrack_.reset();
  std::optional<sim::Error> error;
  if (encoder_) error = encoder_->finish();
  if (plan_.format == ExportFormat::Png)
    error = write_png(camera_->take_picture(*replay_), folder_ / kDraft);
  if (error || std::exchange(pass_, Pass::Frames) != Pass::Frames) return error;
  if (const std::error_code taken = os::rename_without_replacing(folder_ / kDraft, request_.output))
    return cannot_write(taken);
  is_done_ = true;
  return std::nullopt;
}

}  // namespace kirkwood::client
