#include "sim/toml/times.hpp"

#include "sim/toml/toml.hpp"
#include "sim/typed/text.hpp"
#include "sim/typed/values.hpp"

namespace kirkwood::sim {

std::optional<std::chrono::sys_seconds> typed_time(std::string_view text) {
  namespace chrono = std::chrono;
  const std::string line = "time = " + std::string(unwrapped(text));
  auto table = parse_toml(line);
  if (!table) table = parse_toml(line + ":00");
  const toml::node* given = table ? table->get("time") : nullptr;
  if (given == nullptr || (!given->is_date() && !given->is_date_time())) return std::nullopt;
  const toml::date_time moment = given->is_date() ? toml::date_time(given->as_date()->get(), {})
                                                  : given->as_date_time()->get();
  const chrono::sys_days day = chrono::year(moment.date.year) / moment.date.month / moment.date.day;
  return day + chrono::hours(moment.time.hour) +
         chrono::minutes(moment.time.minute - (moment.offset ? moment.offset->minutes : 0)) +
         chrono::seconds(moment.time.second);
}

std::optional<std::chrono::sys_seconds> typed_end_of_period(std::string_view text) {
  const std::optional<std::chrono::sys_seconds> time = typed_time(text);
  if (!time) return std::nullopt;
  const bool is_whole_day = text.find(':') == std::string_view::npos;
  return *time + (is_whole_day ? std::chrono::hours(24) : std::chrono::seconds(1));
}

}  // namespace kirkwood::sim
