#include "replays/cli/junit_file.hpp"

#include <cerrno>

#include "replays/cli/commands.hpp"
#include "replays/cli/paths.hpp"
#include "replays/cli/report.hpp"

namespace kirkwood::replays {

int JunitFile::print_write_error() const {
  const std::string cause = std::generic_category().message(errno);
  return print_error(kExitUsage, "cannot write " + path_ + ": " + cause);
}

int JunitFile::open(const std::optional<std::string>& path,
                    std::span<const std::filesystem::path> inputs) {
  if (!path) return 0;
  if (const std::optional<sim::Error> error = check_not_replay(*path, inputs))
    return print_error(kExitUsage, error->message);
  path_ = *path;
  file_.open(path_);
  return file_ ? 0 : print_write_error();
}

int JunitFile::write(std::string_view class_name, std::span<const TestCase> cases) {
  return path_.empty() || file_ << junit_report(class_name, cases) << std::flush
             ? 0
             : print_write_error();
}

}  // namespace kirkwood::replays
