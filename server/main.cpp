#include "server/config/command_line.hpp"
#include "server/ops/serve.hpp"

int main(int argc, char** argv) {
  using namespace kirkwood::server;
  std::variant<Configuration, int> parsed = read_command_line(argc, argv);
  if (const int* exit_code = std::get_if<int>(&parsed)) return *exit_code;
  auto& configuration = std::get<Configuration>(parsed);
  return configuration.health_check ? check_health(configuration) : serve(std::move(configuration));
}
