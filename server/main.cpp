#include "server/ops/admin_client.hpp"
#include "server/ops/command_line.hpp"
#include "server/ops/serve.hpp"

int main(int argc, char** argv) {
  using namespace kirkwood::server;
  std::variant<Invocation, int> parsed = read_command_line(argc, argv);
  if (const int* exit_code = std::get_if<int>(&parsed)) return *exit_code;
  const auto& asked = std::get<Invocation>(parsed);
  switch (asked.task) {
    case Invocation::Task::CheckHealth:
      return check_health(asked.configuration);
    case Invocation::Task::Administer:
      return administer(asked.configuration, *asked.command, asked.fields, asked.json);
    case Invocation::Task::ShowToken:
      return show_token(asked.configuration, asked.json);
    case Invocation::Task::Serve:
      break;
  }
  return serve(asked.configuration, asked.read_again);
}
