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

const struct Startup {
  Startup() noexcept {
    // Files and output have the same bytes as on Linux.
    _fmode = _O_BINARY;
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    SetConsoleOutputCP(CP_UTF8);
    SetConsoleCtrlHandler(on_console_event, TRUE);
    timeBeginPeriod(1);  // Otherwise a sleep may end 16 ms late, which is a whole tick.
    WSADATA ignored;
    WSAStartup(MAKEWORD(2, 2), &ignored);
  }
} startup;

}  // namespace
