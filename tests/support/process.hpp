#pragma once

#include <sys/types.h>

#include <chrono>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace kirkwood::tests {

struct ProgramResult {
  int exit_code = 0;  ///< 128 + the signal's number if one ended it; 127 if it could not start.
  std::string out;
  std::string err;
};

/// A program running in the background, with no input and its output kept in memory, so it never
/// blocks on a reader. It is killed on destruction, or when the thread that started it ends.
class Process {
 public:
  using Timeout = std::chrono::milliseconds;

  /// `args[0]` is a path, or a name on the PATH. `environment` holds extra "NAME=value" entries;
  /// the rest is inherited, except for KIRKWOOD_* settings.
  explicit Process(std::vector<std::string> args, std::vector<std::string> environment = {});
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  pid_t pid() const { return pid_; }
  bool running();
  /// Does nothing once the program has ended.
  void signal(int number);

  /// The first whole line so far, of stdout or else stderr, that contains `text`. Empty if the
  /// time runs out or the program ends without one.
  std::optional<std::string> wait_for_line(std::string_view text,
                                           Timeout timeout = std::chrono::seconds(60));
  /// Waits for the end. A program that outlasts `timeout` is killed, and gives exit code 137.
  ProgramResult wait(Timeout timeout = std::chrono::seconds(60));

  /// All that it has written so far.
  std::string out() const;
  std::string err() const;

 private:
  void kill_and_reap();

  int out_file_;
  int err_file_;
  pid_t pid_ = -1;
  std::optional<int> exit_code_;
};

/// Runs a program to its end; see `Process`.
ProgramResult run_program(std::vector<std::string> args, std::vector<std::string> environment = {},
                          Process::Timeout timeout = std::chrono::seconds(60));

}  // namespace kirkwood::tests
