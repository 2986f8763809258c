#pragma once

// Making a video of the viewer's clip, while the game runs.

#include "client/app/app.hpp"
#include "client/viewer/replay_viewer.hpp"

namespace kirkwood::client {

/// Destroying it before its end leaves no file.
class ClipVideo {
 public:
  virtual ~ClipVideo() = default;

  /// On every turn of the loop. Once it has ended, well or not, returns what to tell the player.
  virtual std::optional<std::string> update() = 0;
  virtual int percent() const = 0;
};

/// On the desktop only: the export, a little at a time.
std::unique_ptr<ClipVideo> export_clip(const ExportRequest& request);

/// In a browser only: plays the stretch in `viewer`, and has the browser record what is drawn. The
/// request's `output` is only a name, to which the browser gives an ending.
std::unique_ptr<ClipVideo> record_clip(const ExportRequest& request, ReplayViewer& viewer,
                                       App& app);

}  // namespace kirkwood::client
