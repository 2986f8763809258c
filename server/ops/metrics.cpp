#include "server/ops/metrics.hpp"

#include <prometheus/metric_family.h>
#include <prometheus/text_serializer.h>

#include <ctime>
#include <limits>

#include "sim/os/clock.hpp"
#include "sim/os/memory.hpp"

namespace kirkwood::server {
namespace {

using prometheus::ClientMetric;
using prometheus::MetricFamily;
using prometheus::MetricType;

ClientMetric sample(double value) {
  ClientMetric metric;
  metric.counter.value = metric.gauge.value = value;
  return metric;
}

MetricFamily counter(const char* name, const char* help, double value) {
  return {name, help, MetricType::Counter, {sample(value)}};
}

MetricFamily gauge(const char* name, const char* help, double value) {
  return {name, help, MetricType::Gauge, {sample(value)}};
}

template <class Durations>
MetricFamily histogram(const char* name, const char* help, const Durations& durations) {
  ClientMetric metric;
  metric.histogram.sample_sum = static_cast<double>(durations.total_ns) / 1e9;
  for (std::size_t i = 0; i < durations.counts.size(); ++i) {
    metric.histogram.sample_count += durations.counts[i];
    metric.histogram.bucket.push_back(
        {metric.histogram.sample_count, i < Durations::kBoundsUs.size()
                                            ? static_cast<double>(Durations::kBoundsUs[i]) / 1e6
                                            : std::numeric_limits<double>::infinity()});
  }
  return {name, help, MetricType::Histogram, {metric}};
}

template <class T>
MetricFamily per_room(const char* name, const char* help, MetricType type, const Status& status,
                      T RoomStatus::*field) {
  MetricFamily family{name, help, type, {}};
  for (const RoomStatus& room : status.rooms) {
    family.metric.push_back(sample(room.*field));
    family.metric.back().label.push_back({"room", room.name});
  }
  return family;
}

double sum(const Status& status, std::uint32_t RoomStatus::*field) {
  double total = 0;
  for (const RoomStatus& room : status.rooms) total += room.*field;
  return total;
}

/// The others befall only a client that has a seat.
bool can_be_refusal(Cause cause) {
  return cause != Cause::Kicked && cause != cause_of(protocol::Reason::Replaced);
}

MetricFamily refusals_by_reason(const Counters& counters) {
  MetricFamily family{"kirkwood_refusals_by_reason_total",
                      "Hellos and joins refused, by the cause.",
                      MetricType::Counter,
                      {}};
  for (std::size_t i = 0; i < kCauseNames.size(); ++i) {
    if (!can_be_refusal(static_cast<Cause>(i))) continue;
    family.metric.push_back(sample(counters.refusals_by_cause[i]));
    family.metric.back().label.push_back({"reason", kCauseNames[i]});
  }
  return family;
}

MetricFamily by_transport(const char* name, const char* help, const Counters& counters,
                          Counter Traffic::*bytes) {
  MetricFamily family{name,
                      help,
                      MetricType::Counter,
                      {sample(counters.udp.*bytes), sample(counters.web_socket.*bytes)}};
  family.metric[0].label.push_back({"transport", "udp"});
  family.metric[1].label.push_back({"transport", "websocket"});
  return family;
}

std::vector<MetricFamily> room_metrics(const Status& status) {
  return {
      gauge("kirkwood_rooms", "Rooms open.", status.room_count),
      gauge("kirkwood_clients", "Clients in rooms.", sum(status, &RoomStatus::clients)),
      gauge("kirkwood_players", "Seats of players, those held for a dropout included.",
            sum(status, &RoomStatus::players)),
      per_room("kirkwood_room_load_ratio", "The share of a thread's time that the room takes.",
               MetricType::Gauge, status, &RoomStatus::load),
      per_room("kirkwood_room_ticks_skipped_total", "Ticks that the room gave up.",
               MetricType::Counter, status, &RoomStatus::skipped_ticks),
      gauge("kirkwood_load_ratio",
            "The share of its time that the least busy tick thread is using.", status.load),
      gauge("kirkwood_overloaded", "1 while there is no time for another room.",
            status.overloaded ? 1 : 0),
      gauge("kirkwood_draining", "1 while it lets its last rounds end.", status.draining ? 1 : 0),
  };
}

}  // namespace

std::string metrics_text(const Counters& counters, const protocol::UdpSocket& socket,
                         const protocol::WebSockets::Totals& web_sockets,
                         const std::optional<Status>& status, bool reload_succeeded,
                         std::uint64_t database_errors) {
  std::vector<MetricFamily> families = {
      counter("kirkwood_ticks_total", "Ticks run, summed over rooms.", counters.ticks),
      counter("kirkwood_ticks_skipped_total", "Ticks given up after a stall or in an overload.",
              counters.skipped_ticks),
      histogram("kirkwood_tick_duration_seconds", "How long a room's tick took.",
                counters.tick_duration),
      histogram("kirkwood_tick_lateness_seconds", "How long after its deadline a tick started.",
                counters.tick_lateness),
      counter("kirkwood_joins_total", "Clients admitted to rooms.", counters.joins),
      counter("kirkwood_refusals_total", "Hellos and joins refused.", counters.refusals),
      refusals_by_reason(counters),
      histogram("kirkwood_round_trip_seconds", "Each client's round trip, once a second.",
                counters.round_trip),
      counter("kirkwood_sent_datagrams_settled_total",
              "Datagrams to clients that are known to have arrived or to be lost.",
              counters.settled_datagrams),
      counter("kirkwood_sent_datagrams_lost_total", "Those of them that were lost.",
              counters.lost_datagrams),
      by_transport("kirkwood_received_bytes_total",
                   "Of datagrams, without the transport's headers.", counters,
                   &Traffic::received_bytes),
      by_transport("kirkwood_sent_bytes_total", "Of datagrams, without the transport's headers.",
                   counters, &Traffic::sent_bytes),
      gauge("kirkwood_last_reload_successful", "0 while the newest reload has failed.",
            reload_succeeded ? 1 : 0),
      counter("kirkwood_overload_refusals_total", "Joins refused for lack of processor time.",
              counters.overload_refusals),
      counter("kirkwood_memory_shortages_total",
              "Rooms, joins and other work given up for lack of memory.",
              counters.memory_shortages),
      counter("kirkwood_evictions_total",
              "Hoarded seats' clients and rooms that gave way to a newcomer.", counters.evictions),
      counter("kirkwood_resumption_failures_total",
              "Matches that were set aside or could not be resumed.", counters.failed_resumptions),
      counter("kirkwood_key_exchanges_total", "Key exchanges done.", counters.key_exchanges),
      counter("kirkwood_datagrams_malformed_total",
              "Datagrams dropped as damaged, forged, repeated or not ours.",
              counters.malformed_datagrams),
      counter("kirkwood_datagrams_limited_total", "Datagrams dropped as over a limit.",
              counters.limited_datagrams),
      counter("kirkwood_socket_receive_drops_total",
              "Datagrams that the kernel dropped before they were read.", socket.receive_drops()),
      counter("kirkwood_socket_send_errors_total", "Datagrams that the kernel refused to send.",
              socket.send_errors()),
      gauge("kirkwood_websockets", "WebSockets open.", web_sockets.open),
      counter("kirkwood_websocket_datagrams_skipped_total",
              "Datagrams skipped rather than queued behind others.", web_sockets.skipped_datagrams),
      counter("kirkwood_websockets_limited_total", "WebSockets closed as idle or over a limit.",
              web_sockets.closed_at_limits),
      counter("kirkwood_recording_errors_total", "Failed writes and stalls of the disk.",
              counters.recording_errors),
      counter("kirkwood_database_errors_total",
              "Failed uses of the database, damage found in it, and changes lost.",
              database_errors),
      counter("process_cpu_seconds_total", "CPU time used.", os::cpu_time().count()),
      gauge("process_resident_memory_bytes", "Resident memory.", os::resident_memory()),
  };
  if (status) std::ranges::move(room_metrics(*status), std::back_inserter(families));
  return prometheus::TextSerializer().Serialize(families);
}

}  // namespace kirkwood::server
