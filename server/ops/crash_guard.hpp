#pragma once

#include <functional>

namespace kirkwood::server {

class Room;

/// From now on, a fatal signal or a failed assertion on any thread has `rescue` run on a thread of
/// its own, for up to three seconds, before the process dies of that signal. It is given the room
/// whose tick crashed, or null. Call it once.
void guard_against_crashes(std::function<void(const Room*)> rescue);

/// Ignores every signal that would end the process, other than those that ask it to stop and those
/// of a crash. So a closed log or a file at its size limit is a failed write, and a closed terminal
/// or a log rotation's SIGHUP or SIGUSR1 is nothing.
void ignore_stray_signals();

/// Ends the process with exit code 1 if it is still there after that many seconds.
void exit_within(unsigned seconds);

}  // namespace kirkwood::server
