#include "client/bots/report.hpp"

#include <cmath>
#include <iomanip>
#include <iostream>
#include <nlohmann/json.hpp>

namespace kirkwood::client {
namespace {

double rounded(double value) {
  return std::round(value * 1000) / 1000;
}

void print_json(const FleetSummary& summary) {
  nlohmann::ordered_json json;
  json["clients"] = summary.clients;
  json["connected"] = summary.connected;
  json["dropped"] = summary.dropped;
  json["reconnections"] = summary.reconnections;
  json["seconds"] = rounded(summary.seconds);
  json["snapshots_per_client_per_s"] = rounded(summary.snapshots_per_client_per_s);
  json["late_inputs_per_client_per_s"] = rounded(summary.late_inputs_per_client_per_s);
  json["down_kbps_per_client"] = rounded(summary.down_kbps_per_client);
  json["up_kbps_per_client"] = rounded(summary.up_kbps_per_client);
  json["max_datagram_bytes"] = summary.max_datagram_bytes;
  json["cpu_share"] = rounded(summary.cpu_share);
  std::cout << json.dump(2) << '\n';
}

void print_text(const FleetSummary& summary) {
  std::cout << "Clients     " << summary.connected << " of " << summary.clients << " connected, "
            << summary.dropped << " dropped, " << summary.reconnections << " reconnections\n";
  if (summary.connected == 0) return;
  std::cout << std::fixed << std::setprecision(1) << "Played      " << summary.seconds
            << " s, using " << summary.cpu_share * 100 << "% of a core\nPer client  "
            << summary.snapshots_per_client_per_s << " snapshots/s, "
            << summary.down_kbps_per_client << " kbit/s down, " << summary.up_kbps_per_client
            << " kbit/s up, " << summary.late_inputs_per_client_per_s
            << " late inputs/s\nDatagrams   at most " << summary.max_datagram_bytes << " bytes\n";
}

}  // namespace

void print_summary(const FleetSummary& summary, bool json) {
  for (const auto& [problem, count] : summary.problems) {
    std::cerr << "kirkwood-bots: " << count << (count == 1 ? " client: " : " clients: ") << problem
              << '\n';
  }
  if (json) return print_json(summary);
  print_text(summary);
}

}  // namespace kirkwood::client
