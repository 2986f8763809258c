#include "tests/support/process.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>

#include "tests/support/eventually.hpp"

namespace kirkwood::tests {
namespace {

constexpr std::chrono::milliseconds kPollInterval{3};

int checked(int result, const char* call) {
  if (result < 0) throw std::system_error(errno, std::generic_category(), call);
  return result;
}

int make_output_file() {
  const int file = checked(memfd_create("output", MFD_CLOEXEC), "memfd_create");
  checked(fcntl(file, F_SETFL, O_APPEND), "fcntl");
  return file;
}

std::string contents_of(int file) {
  std::string text;
  std::array<char, 16384> block;
  while (true) {
    const ssize_t size = pread(file, block.data(), block.size(), static_cast<off_t>(text.size()));
    if (size <= 0) return text;
    text.append(block.data(), size);
  }
}

void inherit_environment(std::vector<std::string>& environment) {
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    const std::string_view name = text.substr(0, text.find('=') + 1);
    const bool overridden = std::ranges::any_of(
        environment, [&](const std::string& given) { return given.starts_with(name); });
    if (!overridden && !name.starts_with("KIRKWOOD_")) environment.emplace_back(text);
  }
}

std::vector<char*> null_terminated(std::vector<std::string>& strings) {
  std::vector<char*> pointers(strings.size() + 1);
  std::ranges::transform(strings, pointers.begin(), [](std::string& text) { return text.data(); });
  return pointers;
}

std::optional<std::string> line_with(std::string_view output, std::string_view text) {
  for (auto end = output.find('\n'); end != std::string_view::npos; end = output.find('\n')) {
    const std::string_view line = output.substr(0, end);
    if (line.find(text) != std::string_view::npos) return std::string(line);
    output.remove_prefix(end + 1);
  }
  return std::nullopt;
}

int exit_code_of(int status) {
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

}  // namespace

Process::Process(std::vector<std::string> args, std::vector<std::string> environment)
    : out_file_(make_output_file()), err_file_(make_output_file()) {
  inherit_environment(environment);
  const std::vector<char*> argv = null_terminated(args);
  const std::vector<char*> envp = null_terminated(environment);
  pid_ = checked(fork(), "fork");
  if (pid_ != 0) return;

  // A test that crashes must not leave a server behind.
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  // A shell starts its background jobs with SIGINT ignored, and that would be inherited.
  std::signal(SIGINT, SIG_DFL);
  dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
  dup2(out_file_, STDOUT_FILENO);
  dup2(err_file_, STDERR_FILENO);
  execvpe(argv[0], argv.data(), envp.data());
  _exit(127);
}

Process::~Process() {
  kill_and_reap();
  close(out_file_);
  close(err_file_);
}

bool Process::running() {
  int status = 0;
  if (!exit_code_ && waitpid(pid_, &status, WNOHANG) == pid_) exit_code_ = exit_code_of(status);
  return !exit_code_;
}

void Process::signal(int number) {
  if (running()) kill(pid_, number);
}

std::optional<std::string> Process::wait_for_line(std::string_view text, Timeout timeout) {
  std::optional<std::string> line;
  const auto found_or_ended = [&] {
    // Asked before reading, so that a program's last words are not missed.
    const bool ended = !running();
    line = line_with(out(), text);
    if (!line) line = line_with(err(), text);
    return line || ended;
  };
  eventually(found_or_ended, {timeout, kPollInterval});
  return line;
}

ProgramResult Process::wait(Timeout timeout) {
  eventually([&] { return !running(); }, {timeout, std::chrono::milliseconds(1)});
  kill_and_reap();
  return {exit_code_.value_or(-1), out(), err()};
}

std::string Process::out() const {
  return contents_of(out_file_);
}

std::string Process::err() const {
  return contents_of(err_file_);
}

void Process::kill_and_reap() {
  if (!running()) return;
  kill(pid_, SIGKILL);
  int status = 0;
  while (waitpid(pid_, &status, 0) < 0 && errno == EINTR) {
  }
  exit_code_ = exit_code_of(status);
}

ProgramResult run_program(std::vector<std::string> args, std::vector<std::string> environment,
                          Process::Timeout timeout) {
  return Process(std::move(args), std::move(environment)).wait(timeout);
}

}  // namespace kirkwood::tests
