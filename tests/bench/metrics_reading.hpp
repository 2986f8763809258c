#pragma once

#include <unistd.h>

#include <fstream>

#include "tests/server/ops/running_server.hpp"

namespace kirkwood::tests {

/// A server's counters, from one scrape.
class MetricsReading {
 public:
  explicit MetricsReading(const RunningServer& server) : text_(server.get("/metrics").body) {}

  double operator[](const std::string& series) const {
    return std::stod(text_.substr(text_.find('\n' + series + ' ') + series.size() + 2));
  }

  /// How much a counter has risen since `before`, in all and in each second.
  double rise(const MetricsReading& before, const std::string& series) const {
    return (*this)[series] - before[series];
  }
  double rate(const MetricsReading& before, const std::string& series) const {
    return rise(before, series) / seconds_since(before);
  }

  /// The share of a core for which a hypervisor has kept this machine's cores waiting.
  double stolen_since(const MetricsReading& before) const {
    return (stolen_s_ - before.stolen_s_) / seconds_since(before);
  }

 private:
  static double read_stolen_s() {
    std::ifstream file("/proc/stat");
    std::string field;
    for (int i = 0; i < 9; ++i) file >> field;
    return std::stod(field) / static_cast<double>(sysconf(_SC_CLK_TCK));
  }

  double seconds_since(const MetricsReading& before) const {
    return std::chrono::duration<double>(time_ - before.time_).count();
  }

  std::string text_;
  std::chrono::steady_clock::time_point time_ = std::chrono::steady_clock::now();
  double stolen_s_ = read_stolen_s();
};

}  // namespace kirkwood::tests
