#include <iostream>

#include "client/app/app.hpp"
#include "client/desktop/desktop_platform.hpp"

int main(int argc, char** argv) {
  using namespace kirkwood::client;
  const auto parsed = read_client_command_line(argc, argv);
  if (const int* exit_code = std::get_if<int>(&parsed)) return *exit_code;
  DesktopPlatform platform;
  const auto app = App::open(std::get<Launch>(parsed), platform);
  if (!app) {
    std::cerr << "kirkwood-client: " << app.error().message << '\n';
    return 1;
  }
  while ((*app)->turn()) {
  }
  return (*app)->exit_code();
}
