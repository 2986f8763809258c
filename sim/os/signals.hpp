#pragma once

#include <functional>
#include <optional>
#include <span>

namespace kirkwood::os {

/// From now on, a fatal signal or a failed assertion on any thread has `rescue` run on a thread of
/// its own, for up to three seconds, before the process dies of that signal. Call it once.
///
/// `culprit` is called first, on the thread that crashed, and so must be safe in a signal handler.
/// It says what that thread was working on, or null, and `rescue` is given its answer.
void guard_against_crashes(const void* (*culprit)(), std::function<void(const void*)> rescue);

/// The signals that ask a process to stop: SIGTERM, SIGINT and SIGQUIT, or on Windows SIGINT.
std::span<const int> stop_signals();

/// The signal that asks a service to read its settings again: SIGHUP. Windows has none.
std::optional<int> reload_signal();

/// Makes a write beyond the limit on a file's size fail, instead of ending the process.
void ignore_file_size_signal();

/// Ignores every signal that would end the process, other than those that ask it to stop and those
/// of a crash. So a closed log or a file at its size limit is a failed write, and a closed terminal
/// or a log rotation's SIGHUP or SIGUSR1 is nothing.
void ignore_stray_signals();

/// Ends the process with exit code 1 if it is still there after that many seconds.
void exit_within(unsigned seconds);

}  // namespace kirkwood::os
