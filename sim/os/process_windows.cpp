#include <windows.h>

#include <fcntl.h>
#include <io.h>
#include <lmcons.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <optional>

#include "sim/os/child_limits.hpp"
#include "sim/os/process.hpp"

namespace kirkwood::os {
namespace {

using Handle = std::unique_ptr<void, decltype(&CloseHandle)>;
using Output = std::vector<std::uint8_t>;

constexpr DWORD kPipeBytes = 1 << 20;
constexpr DWORD kLookIntervalMs = 2;

sim::Error cannot_run() {
  return {"cannot be run: " + std::system_category().message(static_cast<int>(GetLastError()))};
}

bool is_console(std::FILE* stream) {
  DWORD mode = 0;
  return GetConsoleMode(LongToHandle(_get_osfhandle(_fileno(stream))), &mode) != FALSE;
}

/// A program gets one string, which its C library splits again. There, backslashes are special only
/// before a quote.
std::string command_line(const std::vector<std::string>& args) {
  std::string line;
  for (const std::string& arg : args) {
    line += '"';
    std::size_t backslashes = 0;
    for (const char each : arg) {
      if (each == '"') line.append(backslashes + 1, '\\');
      backslashes = each == '\\' ? backslashes + 1 : 0;
      line += each;
    }
    line.append(backslashes, '\\').append("\" ");
  }
  return line;
}

Handle inheritable_copy(HANDLE handle) {
  HANDLE copy = nullptr;
  if (handle != nullptr) {
    DuplicateHandle(GetCurrentProcess(), handle, GetCurrentProcess(), &copy, 0, TRUE,
                    DUPLICATE_SAME_ACCESS);
  }
  return {copy, CloseHandle};
}

/// The child inherits these three alone, since other threads start programs too. Any may be null.
sim::Result<Handle> spawn(const std::vector<std::string>& args, HANDLE input, HANDLE output,
                          HANDLE errors) {
  const std::array streams{inheritable_copy(input), inheritable_copy(output),
                           inheritable_copy(errors)};
  std::vector<HANDLE> inherited;
  for (const Handle& stream : streams) {
    if (stream) inherited.push_back(stream.get());
  }

  SIZE_T size = 0;
  InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
  std::vector<std::byte> memory(size);
  STARTUPINFOEXA startup{
      .StartupInfo = {.cb = sizeof startup,
                      .dwFlags = STARTF_USESTDHANDLES,
                      .hStdInput = streams[0].get(),
                      .hStdOutput = streams[1].get(),
                      .hStdError = streams[2].get()},
      .lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(memory.data())};
  InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &size);
  UpdateProcThreadAttribute(startup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                            static_cast<void*>(inherited.data()), inherited.size() * sizeof(HANDLE),
                            nullptr, nullptr);
  const std::unique_ptr<_PROC_THREAD_ATTRIBUTE_LIST, decltype(&DeleteProcThreadAttributeList)> list(
      startup.lpAttributeList, DeleteProcThreadAttributeList);

  std::string line = command_line(args);
  PROCESS_INFORMATION child{};
  // A game that was started by a double click has no console, and its child must not open one.
  const DWORD flags =
      EXTENDED_STARTUPINFO_PRESENT | (GetConsoleWindow() == nullptr ? CREATE_NO_WINDOW : 0);
  if (CreateProcessA(nullptr, line.data(), nullptr, nullptr, TRUE, flags, nullptr, nullptr,
                     &startup.StartupInfo, &child) == FALSE) {
    return cannot_run();
  }
  CloseHandle(child.hThread);
  return Handle(child.hProcess, CloseHandle);
}

/// A pipe cannot be waited for with a time limit, so this looks at it often.
sim::Result<Output> read_to_end(HANDLE pipe, std::size_t max_bytes, const Deadline& deadline) {
  Output output;
  for (DWORD waiting = 0; PeekNamedPipe(pipe, nullptr, 0, nullptr, &waiting, nullptr) != FALSE;) {
    if (deadline.has_passed()) return deadline.missed();
    const std::size_t size = output.size();
    if (size + waiting > max_bytes) return too_much_output(max_bytes);
    if (waiting == 0) {
      Sleep(kLookIntervalMs);
      continue;
    }
    output.resize(size + waiting);
    if (ReadFile(pipe, &output[size], waiting, &waiting, nullptr) == FALSE) return cannot_run();
    output.resize(size + waiting);
  }
  return output;
}

/// Ends the child if it is still there at the deadline.
std::optional<sim::Error> reap(HANDLE child, const Deadline& deadline) {
  while (WaitForSingleObject(child, kLookIntervalMs) == WAIT_TIMEOUT) {
    if (!deadline.has_passed()) continue;
    TerminateProcess(child, 1);
    return deadline.missed();
  }
  DWORD code = 0;
  GetExitCodeProcess(child, &code);
  if (code == 0) return std::nullopt;
  return sim::Error{"exited with " + std::to_string(code)};
}

class FedChild final : public FedProgram {
 public:
  FedChild(Handle child, Handle input) : child_(std::move(child)), input_(std::move(input)) {}
  ~FedChild() override {
    // Its files can be deleted only once it has gone.
    if (input_ && TerminateProcess(child_.get(), 1) != FALSE)
      WaitForSingleObject(child_.get(), INFINITE);
  }

  bool feed(std::span<const std::uint8_t> bytes) override {
    DWORD written = 0;
    return WriteFile(input_.get(), bytes.data(), static_cast<DWORD>(bytes.size()), &written,
                     nullptr) != FALSE;
  }

  std::optional<sim::Error> finish(std::chrono::minutes time_limit) override {
    input_.reset();
    return reap(child_.get(), Deadline{time_limit});
  }

 private:
  Handle child_;
  Handle input_;
};

}  // namespace

sim::Result<std::unique_ptr<FedProgram>> FedProgram::start(const std::vector<std::string>& args,
                                                           const std::filesystem::path& log) {
  HANDLE reading = nullptr;
  HANDLE writing = nullptr;
  if (CreatePipe(&reading, &writing, nullptr, kPipeBytes) == FALSE) return cannot_run();
  const Handle its_end(reading, CloseHandle);
  Handle our_end(writing, CloseHandle);
  HANDLE file = CreateFileW(log.c_str(), GENERIC_WRITE, FILE_SHARE_READ, nullptr, CREATE_ALWAYS,
                            FILE_ATTRIBUTE_NORMAL, nullptr);
  if (file == INVALID_HANDLE_VALUE) return cannot_run();
  const Handle output(file, CloseHandle);
  sim::Result<Handle> child = spawn(args, reading, file, file);
  if (!child) return child.error();
  return std::unique_ptr<FedProgram>(
      std::make_unique<FedChild>(std::move(*child), std::move(our_end)));
}

const char* const* environment() {
  return _environ;
}

std::string user_text() {
  std::array<char, std::size_t{3} * UNLEN + 1> name{};
  DWORD size = name.size();
  GetUserNameA(name.data(), &size);
  return std::string("the user ") + name.data();
}

std::int64_t process_id() {
  return GetCurrentProcessId();
}

bool stderr_is_terminal() {
  DWORD mode = 0;
  HANDLE console = GetStdHandle(STD_ERROR_HANDLE);
  return GetConsoleMode(console, &mode) != FALSE &&
         SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != FALSE;
}

bool close_own_console() {
  DWORD only_user = 0;
  if (GetConsoleProcessList(&only_user, 1) != 1) return false;
  // The streams must not keep the console's handles, whose numbers go to the next files to be
  // opened. So they let go of those first, and get new ones once the console can close no more.
  const std::array streams = {stdin, stdout, stderr};
  std::array<bool, streams.size()> on_console{};
  for (std::size_t i = 0; i < streams.size(); ++i) {
    on_console[i] = is_console(streams[i]);
    if (on_console[i]) _close(_fileno(streams[i]));
  }
  FreeConsole();
  for (std::size_t i = 0; i < streams.size(); ++i) {
    if (on_console[i]) _open("NUL", _O_RDWR);  // It takes the lowest free descriptor.
  }
  return on_console.back();
}

std::uint64_t allow_open_files(std::uint64_t count) {
  return count;  // A process may have millions of handles.
}

sim::Result<Output> output_of(const std::vector<std::string>& args, std::size_t max_bytes,
                              std::chrono::minutes time_limit) {
  const Deadline deadline{time_limit};
  HANDLE reading = nullptr;
  HANDLE writing = nullptr;
  if (CreatePipe(&reading, &writing, nullptr, kPipeBytes) == FALSE) return cannot_run();
  const Handle pipe(reading, CloseHandle);
  const sim::Result<Handle> child = spawn(args, nullptr, writing, GetStdHandle(STD_ERROR_HANDLE));
  CloseHandle(writing);
  if (!child) return child.error();
  sim::Result<Output> output = read_to_end(reading, max_bytes, deadline);
  const std::optional<sim::Error> ending = reap(child->get(), output ? deadline : Deadline{});
  if (output && ending) return *ending;
  return output;
}

}  // namespace kirkwood::os
