#pragma once

#include "client/web/browser_platform.hpp"

namespace kirkwood::client {

/// What a page runs: the game in a `Tab`, or on the front page a `RoomMaker`.
class Program {
 public:
  virtual ~Program() = default;

  BrowserPlatform& platform() { return platform_; }
  /// Does what is due. Call it after changing the platform, too.
  virtual void run_due() = 0;

 protected:
  /// Has `run_due` called at that time, or sooner if a driver needs it.
  void wake_at(protocol::Time due) const;

 private:
  BrowserPlatform platform_;
};

/// Tells the page of a failure, by a cause that its scripts can act on.
void tell_page_of_failure(const std::string& title, const protocol::Ending& ending);

}  // namespace kirkwood::client
