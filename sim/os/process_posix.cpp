#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>
#include <optional>
#include <system_error>
#include <thread>
#include <utility>

#include "sim/os/child_limits.hpp"
#include "sim/os/process.hpp"

namespace kirkwood::os {
namespace {

using Output = std::vector<std::uint8_t>;

sim::Error cannot_run(int number) {
  return {"cannot be run: " + std::generic_category().message(number)};
}

/// Without an `input`, it reads nothing.
sim::Result<pid_t> spawn(std::vector<std::string> args, std::optional<int> input, int output,
                         int errors) {
  std::vector<char*> argv;
  argv.reserve(args.size() + 1);
  for (std::string& arg : args) argv.push_back(arg.data());
  argv.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, errors, STDERR_FILENO);
  if (input) {
    posix_spawn_file_actions_adddup2(&actions, *input, STDIN_FILENO);
  } else {
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  }
  pid_t child = -1;
  const int error = ::posix_spawnp(&child, argv[0], &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) return cannot_run(error);
  return child;
}

sim::Result<Output> read_to_end(int descriptor, std::size_t max_bytes, const Deadline& deadline) {
  Output output(max_bytes + 1);
  for (std::size_t size = 0; size <= max_bytes;) {
    if (deadline.has_passed()) return deadline.missed();
    pollfd watched{.fd = descriptor, .events = POLLIN};
    if (::poll(&watched, 1, 1000) <= 0) continue;
    const ssize_t count = ::read(descriptor, &output[size], output.size() - size);
    if (count < 0 && errno != EINTR) return cannot_run(errno);
    if (count > 0) size += static_cast<std::size_t>(count);
    if (count == 0) {
      output.resize(size);
      return output;
    }
  }
  return too_much_output(max_bytes);
}

/// Kills the child if it is still there at the deadline.
std::optional<sim::Error> reap(pid_t child, const Deadline& deadline) {
  int status = 0;
  while (::waitpid(child, &status, WNOHANG) == 0) {
    if (deadline.has_passed()) {
      ::kill(child, SIGKILL);
      ::waitpid(child, &status, 0);
      return deadline.missed();
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  if (WIFSIGNALED(status)) return sim::Error{"died of signal " + std::to_string(WTERMSIG(status))};
  if (WEXITSTATUS(status) == 0) return std::nullopt;
  return sim::Error{"exited with " + std::to_string(WEXITSTATUS(status))};
}

class FedChild final : public FedProgram {
 public:
  FedChild(pid_t child, int input) : child_(child), input_(input) {}
  FedChild(const FedChild&) = delete;
  FedChild& operator=(const FedChild&) = delete;
  ~FedChild() override {
    if (input_ < 0) return;
    reap(child_, Deadline{});
    ::close(input_);
  }

  bool feed(std::span<const std::uint8_t> bytes) override {
    while (!bytes.empty()) {
      const ssize_t count = ::send(input_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
      if (count < 0 && errno != EINTR) return false;
      if (count > 0) bytes = bytes.subspan(static_cast<std::size_t>(count));
    }
    return true;
  }

  std::optional<sim::Error> finish(std::chrono::minutes time_limit) override {
    ::close(std::exchange(input_, -1));
    return reap(child_, Deadline{time_limit});
  }

 private:
  pid_t child_;
  int input_;
};

}  // namespace

sim::Result<std::unique_ptr<FedProgram>> FedProgram::start(const std::vector<std::string>& args,
                                                           const std::filesystem::path& log) {
  // Unlike a pipe, a socket can be written without the risk of a SIGPIPE.
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    return cannot_run(errno);
  const int output = ::open(log.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
  const sim::Result<pid_t> child =
      output < 0 ? cannot_run(errno) : spawn(args, ends[0], output, output);
  if (output >= 0) ::close(output);
  ::close(ends[0]);
  if (child) return std::unique_ptr<FedProgram>(std::make_unique<FedChild>(*child, ends[1]));
  ::close(ends[1]);
  return child.error();
}

const char* const* environment() {
  return environ;
}

std::string user_text() {
  return "UID " + std::to_string(::geteuid());
}

std::int64_t process_id() {
  return ::getpid();
}

bool stderr_is_terminal() {
  return ::isatty(STDERR_FILENO) == 1;
}

bool close_own_console() {
  return false;
}

std::uint64_t allow_open_files(std::uint64_t count) {
  rlimit limit{};
  ::getrlimit(RLIMIT_NOFILE, &limit);
  const rlim_t before = limit.rlim_cur;
  limit.rlim_cur = std::clamp<rlim_t>(count, before, limit.rlim_max);
  return ::setrlimit(RLIMIT_NOFILE, &limit) == 0 ? limit.rlim_cur : before;
}

sim::Result<Output> output_of(const std::vector<std::string>& args, std::size_t max_bytes,
                              std::chrono::minutes time_limit) {
  const Deadline deadline{time_limit};
  std::array<int, 2> ends{};
  // Other threads start programs too, and those must not hold this pipe open.
  if (::pipe2(ends.data(), O_CLOEXEC) != 0) return cannot_run(errno);
  const sim::Result<pid_t> child = spawn(args, std::nullopt, ends[1], STDERR_FILENO);
  ::close(ends[1]);
  sim::Result<Output> output = child ? read_to_end(ends[0], max_bytes, deadline) : child.error();
  ::close(ends[0]);
  if (!child) return output;
  const std::optional<sim::Error> ending = reap(*child, output ? deadline : Deadline{});
  if (output && ending) return *ending;
  return output;
}

}  // namespace kirkwood::os
