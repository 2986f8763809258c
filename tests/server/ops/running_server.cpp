#include "tests/server/ops/running_server.hpp"

#include <sys/ptrace.h>
#include <sys/wait.h>

#include <csignal>
#include <stdexcept>
#include <system_error>

#include "server/storage/catalog.hpp"

namespace kirkwood::tests {
namespace {

using namespace std::chrono_literals;

Words joined(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

std::string port_after(Process& process, const std::string& text) {
  const std::optional<std::string> line = process.wait_for_line(text);
  if (!line) throw std::runtime_error("the server did not start: " + process.err());
  return std::to_string(std::stoi(line->substr(line->find(text) + text.size())));
}

}  // namespace

RunningServer::RunningServer(const Words& flags, const Words& environment,
                             const std::string& program)
    : process_(joined({program, "--bind=127.0.0.1", "--port=" + reserved_port_.text(),
                       "--http-port=" + reserved_http_port_.text()},
                      flags),
               environment),
      port_(port_after(process_, "listening on 127.0.0.1:")),
      http_port_(std::stoi(port_after(process_, "serving HTTP on 127.0.0.1:"))) {}

std::uint16_t RunningServer::web_port() {
  return std::stoi(port_after(process_, "browsers can open http://127.0.0.1:"));
}

server::HttpReply RunningServer::get(const std::string& path) const {
  const auto reply =
      server::http_request(server::HttpMethod::Get, "127.0.0.1", http_port_, path, 10s);
  return reply ? *reply : server::HttpReply{0, reply.error().message};
}

double RunningServer::metric(const std::string& series) const {
  const std::string text = get("/metrics").body;
  const std::size_t at = text.find("\n" + series + " ");
  return at == std::string::npos ? -1 : std::stod(text.substr(at + series.size() + 2));
}

bool RunningServer::runs_ticks(double count) const {
  const double goal = metric("kirkwood_ticks_total") + count;
  return eventually([&] { return metric("kirkwood_ticks_total") >= goal; });
}

std::unique_ptr<Process> RunningServer::start_bots(int clients, const Words& flags) const {
  const double goal = metric("kirkwood_clients") + clients;
  auto bots = std::make_unique<Process>(joined(
      {KIRKWOOD_BOTS_PROGRAM, "127.0.0.1:" + port_, "--clients", std::to_string(clients)}, flags));
  if (!eventually([&] { return metric("kirkwood_clients") >= goal; })) {
    throw std::runtime_error("the bots did not join: " + bots->err() + process_.err());
  }
  return bots;
}

ProgramResult RunningServer::stop() {
  process_.signal(SIGTERM);
  return process_.wait();
}

pid_t RunningServer::thread_named(const std::string& name) const {
  const std::string tasks = "/proc/" + std::to_string(process_.pid()) + "/task";
  for (const auto& task : std::filesystem::directory_iterator(tasks)) {
    if (read_file(task.path() / "comm") == name + "\n") return std::stoi(task.path().filename());
  }
  throw std::runtime_error("no thread is named " + name);
}

FrozenThread::FrozenThread(pid_t thread) : thread_(thread) {
  if (ptrace(PTRACE_SEIZE, thread, nullptr, nullptr) != 0 ||
      ptrace(PTRACE_INTERRUPT, thread, nullptr, nullptr) != 0 ||
      waitpid(thread, nullptr, __WALL) != thread) {
    throw std::system_error(errno, std::generic_category(),
                            "this test needs to trace the server that it started, with ptrace");
  }
}

FrozenThread::~FrozenThread() {
  ptrace(PTRACE_DETACH, thread_, nullptr, nullptr);
}

std::vector<std::filesystem::path> replays_in(const std::filesystem::path& folder) {
  server::Catalog catalog(folder);
  catalog.list({});
  std::vector<server::CatalogEntry*> entries = catalog.entries();
  std::ranges::sort(entries, [](const auto* a, const auto* b) { return *a < *b; });
  std::vector<std::filesystem::path> paths(entries.size());
  std::ranges::transform(entries, paths.begin(),
                         [&](const auto* each) { return catalog.path_of(*each); });
  return paths;
}

}  // namespace kirkwood::tests
