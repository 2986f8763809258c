#include <iostream>

#include "client/app/app.hpp"
#include "client/desktop/desktop_platform.hpp"
#include "client/net/list_command.hpp"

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
  DesktopPlatform platform;
  const auto app = App::open(launch, platform);
  if (!app) {
    std::cerr << "kirkwood-client: " << app.error().message << '\n';
    return 1;
  }
  while ((*app)->turn()) {
  }
  return (*app)->exit_code();
}
