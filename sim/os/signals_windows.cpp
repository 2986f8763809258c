#include <windows.h>

#include <array>
#include <atomic>
#include <csignal>
#include <thread>

#include "sim/os/signals.hpp"
#include "sim/os/threads.hpp"

namespace kirkwood::os {
namespace {

constexpr DWORD kRescueMs = 3000;

// The thread that crashed cannot be trusted, so it only wakes the rescuer and waits for it.
HANDLE crashed = nullptr;
HANDLE rescued = nullptr;
const void* (*find_culprit)() = nullptr;
std::atomic<const void*> first_culprit{nullptr};

void await_rescue() {
  const void* none = nullptr;
  first_culprit.compare_exchange_strong(none, find_culprit());
  SetEvent(crashed);
  WaitForSingleObject(rescued, kRescueMs);
}

LONG WINAPI on_exception(EXCEPTION_POINTERS* /*exception*/) {
  await_rescue();
  return EXCEPTION_EXECUTE_HANDLER;  // which ends the process with the exception's code
}

}  // namespace

void guard_against_crashes(const void* (*culprit)(), std::function<void(const void*)> rescue) {
  find_culprit = culprit;
  crashed = CreateEventW(nullptr, TRUE, FALSE, nullptr);
  rescued = CreateEventW(nullptr, TRUE, FALSE, nullptr);
  std::thread rescuer([rescue = std::move(rescue)] {
    WaitForSingleObject(crashed, INFINITE);
    rescue(first_culprit);
    SetEvent(rescued);
  });
  name_thread(rescuer, "kirkwood-rescue");
  rescuer.detach();
  SetUnhandledExceptionFilter(on_exception);
  std::signal(SIGABRT, [](int /*number*/) { await_rescue(); });
}

std::span<const int> stop_signals() {
  static constexpr std::array kSignals = {SIGINT};  // startup_windows.cpp turns the others into it.
  return kSignals;
}

std::optional<int> reload_signal() {
  return std::nullopt;
}

// Windows has none of these signals.
void ignore_file_size_signal() {}
void ignore_stray_signals() {}

void exit_within(unsigned seconds) {
  std::thread([seconds] {
    Sleep(seconds * 1000);
    TerminateProcess(GetCurrentProcess(), 1);
  }).detach();
}

}  // namespace kirkwood::os
