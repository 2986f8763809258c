// Linked into every Windows program, with program.manifest. Before `main`, it makes the process
// behave as the rest of the code expects of any system.

#include <fcntl.h>
#include <io.h>
#include <winsock2.h>

// It needs Windows' types first.
#include <timeapi.h>

#include <csignal>
#include <cstdio>

namespace {

/// Ctrl+Break and closing the console stop a program as Ctrl+C does.
BOOL WINAPI on_console_event(DWORD event) {
  if (event != CTRL_BREAK_EVENT && event != CTRL_CLOSE_EVENT) return FALSE;
  std::raise(SIGINT);
  // When the console closes, the process lives until this returns, or for five seconds.
  if (event == CTRL_CLOSE_EVENT) Sleep(INFINITE);
  return TRUE;
}

/// Otherwise a sleep may end 16 ms late, which is a whole tick.
void make_timers_precise() {
  timeBeginPeriod(1);
  // Windows 11 would go back on that while the window is covered.
  PROCESS_POWER_THROTTLING_STATE never{
      .Version = PROCESS_POWER_THROTTLING_CURRENT_VERSION,
      .ControlMask = PROCESS_POWER_THROTTLING_IGNORE_TIMER_RESOLUTION};
  SetProcessInformation(GetCurrentProcess(), ProcessPowerThrottling, &never, sizeof never);
}

const struct Startup {
  Startup() noexcept {
    // Files and output have the same bytes as on Linux.
    _fmode = _O_BINARY;
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    SetConsoleOutputCP(CP_UTF8);
    SetConsoleCtrlHandler(on_console_event, TRUE);
    make_timers_precise();
    WSADATA ignored;
    WSAStartup(MAKEWORD(2, 2), &ignored);
  }
} startup;

}  // namespace

// MinGW's threads library repeats each timed wait until a clock with steps of 16 ms agrees that it
// is over. The linker sends it here instead, and the standard library checks a better clock.
extern "C" {

DWORD __wrap__pthread_wait_for_single_object(HANDLE handle, DWORD timeout_ms) {
  return WaitForSingleObject(handle, timeout_ms);
}

DWORD __wrap__pthread_wait_for_multiple_objects(DWORD count, HANDLE* handles, BOOL all,
                                                DWORD timeout_ms) {
  return WaitForMultipleObjects(count, handles, all, timeout_ms);
}
}
