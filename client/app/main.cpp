#include <SDL_messagebox.h>

#include <iostream>

#include "client/app/app.hpp"
#include "client/desktop/desktop_platform.hpp"
#include "client/export/command.hpp"
#include "client/net/list_command.hpp"
#include "sim/os/process.hpp"

int main(int argc, char** argv) {
  using namespace kirkwood::client;
  const auto parsed = read_client_command_line(argc, argv);
  if (const int* exit_code = std::get_if<int>(&parsed)) return *exit_code;
  const auto& launch = std::get<Launch>(parsed);
  if (launch.list) {
    return print_rooms({.program = "kirkwood-client",
                        .server = *launch.server,
                        .session = {.password = launch.password, .server_key = launch.server_key},
                        .json = launch.json});
  }
  if (launch.exporting) return run_export(*launch.exporting);
  const bool has_no_console = kirkwood::os::close_own_console();
  DesktopPlatform platform;
  const auto app = App::open(launch, platform);
  if (!app) {
    std::cerr << "kirkwood-client: " << app.error().message << '\n';
    if (has_no_console) {
      SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, "Kirkwood", app.error().message.c_str(),
                               nullptr);
    }
    return 1;
  }
  while ((*app)->turn()) {
  }
  return (*app)->exit_code();
}
