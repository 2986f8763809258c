#include "replays/inspection/reference.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <thread>

#include "sim/state/encoding.hpp"

namespace kirkwood::replays {
namespace {

using Clock = std::chrono::steady_clock;
using Output = std::vector<std::uint8_t>;

constexpr std::size_t kMaxVersionBytes = 4096;

sim::Error cannot_run(int number) {
  return {"cannot be run: " + std::generic_category().message(number)};
}

sim::Error too_slow() {
  return {"took over " + std::to_string(kReferenceTimeLimit.count()) + " minutes"};
}

sim::Result<pid_t> spawn(std::vector<std::string> args, int output) {
  std::vector<char*> argv;
  argv.reserve(args.size() + 1);
  for (std::string& arg : args) argv.push_back(arg.data());
  argv.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  pid_t child = -1;
  const int error = ::posix_spawnp(&child, argv[0], &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) return cannot_run(error);
  return child;
}

sim::Result<Output> read_to_end(int descriptor, std::size_t max_bytes, Clock::time_point deadline) {
  Output output(max_bytes + 1);
  for (std::size_t size = 0; size <= max_bytes;) {
    if (Clock::now() > deadline) return too_slow();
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
  return sim::Error{"wrote more than " + std::to_string(max_bytes) + " bytes"};
}

/// Kills the child if it is still there at the deadline.
std::optional<sim::Error> reap(pid_t child, Clock::time_point deadline) {
  int status = 0;
  while (::waitpid(child, &status, WNOHANG) == 0) {
    if (Clock::now() >= deadline) {
      ::kill(child, SIGKILL);
      ::waitpid(child, &status, 0);
      return too_slow();
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  if (WIFSIGNALED(status)) return sim::Error{"died of signal " + std::to_string(WTERMSIG(status))};
  if (WEXITSTATUS(status) == 0) return std::nullopt;
  return sim::Error{"exited with " + std::to_string(WEXITSTATUS(status))};
}

sim::Result<Output> output_of(std::vector<std::string> args, std::size_t max_bytes) {
  const Clock::time_point deadline = Clock::now() + kReferenceTimeLimit;
  std::array<int, 2> ends{};
  // Other threads start programs too, and those must not hold this pipe open.
  if (::pipe2(ends.data(), O_CLOEXEC) != 0) return cannot_run(errno);
  const sim::Result<pid_t> child = spawn(std::move(args), ends[1]);
  ::close(ends[1]);
  sim::Result<Output> output = child ? read_to_end(ends[0], max_bytes, deadline) : child.error();
  ::close(ends[0]);
  if (!child) return output;
  const std::optional<sim::Error> ending = reap(*child, output ? deadline : Clock::now());
  if (output && ending) return *ending;
  return output;
}

sim::Error blame(const std::string& program, const std::string& what) {
  return {"the reference " + sim::to_plain_text(program) + " " + what};
}

}  // namespace

std::optional<sim::Error> check_reference(const std::string& program) {
  const sim::Result<Output> version = output_of({program, "--version"}, kMaxVersionBytes);
  if (!version) return blame(program, version.error().message);
  return std::nullopt;
}

std::optional<sim::Error> load_reference_state(const std::string& program,
                                               const std::filesystem::path& replay, sim::Tick tick,
                                               sim::World& world) {
  // After "./", no name is taken for a flag. An absolute path replaces it.
  const std::filesystem::path path = "." / replay;
  const sim::Result<Output> state =
      output_of({program, "dump", path.string(), "--tick", std::to_string(tick), "--raw"},
                sim::max_state_bytes(world));
  if (!state) return blame(program, state.error().message);
  if (const std::optional<sim::Error> error = sim::load_state(world, *state)) {
    return blame(program, "gave a state that this build cannot load: " + error->message);
  }
  return std::nullopt;
}

}  // namespace kirkwood::replays
