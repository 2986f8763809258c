#pragma once

#include <functional>

namespace kirkwood::server {

/// From now on, a fatal signal or a failed assertion on any thread has `rescue` run on a thread of
/// its own, for up to three seconds, before the process dies of that signal. Call it once.
void guard_against_crashes(std::function<void()> rescue);

/// Ends the process with exit code 1 if it is still there after that many seconds.
void exit_within(unsigned seconds);

}  // namespace kirkwood::server
