#pragma once

// The bar at the foot of the replay viewer. Nothing here allocates.

#include "client/app/presenter.hpp"
#include "client/app/screens/replay_claims.hpp"
#include "client/input/action.hpp"
#include "client/viewer/replay_scanner.hpp"
#include "client/viewer/replay_viewer.hpp"

namespace kirkwood::client {

struct TimelinePlaces {
  explicit TimelinePlaces(Rect window);
  Rect bar;
  Rect button;  ///< Play and pause.
  Rect track;   ///< Where a click or a finger seeks.
  Rect claims;  ///< A line for what the replay proves.
  Rect help;
};

/// The tick under a pixel column, held to the replay's ends.
sim::Tick tick_at(const TimelinePlaces& places, const ReplayViewer& viewer, float x);

struct TimelineNotes {
  std::span<const ReplayMark> marks;
  std::span<const replays::Highlight> highlights;
  std::optional<sim::Tick> clip_from;  ///< One end of a clip that is being marked.
  ReplayVerdict verdict = ReplayVerdict::VerifiedSoFar;
  Words provenance;
  bool has_caveat = false;
};

void draw_timeline(Presenter& presenter, Rect window, const ReplayViewer& viewer,
                   const TimelineNotes& notes, DeviceKind device);

}  // namespace kirkwood::client
