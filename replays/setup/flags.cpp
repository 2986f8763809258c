#include "replays/setup/flags.hpp"

#include <CLI/CLI.hpp>
#include <charconv>
#include <cstdlib>

namespace kirkwood::replays {

std::optional<std::uint64_t> whole_within(std::string_view text, std::uint64_t least,
                                          std::uint64_t most) {
  std::uint64_t value = 0;
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  if (error != std::errc() || stop != end || value < least || value > most) return std::nullopt;
  return value;
}

CLI::Option* Flags::text(const std::string& name, const char* type, const char* meaning,
                         const std::function<std::string(const std::string&)>& take) const {
  const auto read = [name, take](const std::string& given) {
    const std::string fault = take(given);
    if (!fault.empty()) throw CLI::ValidationError(name, fault);
  };
  return app.add_option_function<std::string>(name, read, meaning)->type_name(type);
}

void Flags::number(const char* name, const char* unit, double most, const char* meaning,
                   const std::function<void(double)>& take) const {
  text(name, unit, meaning, [most, take](const std::string& given) {
    char* stop = nullptr;
    const double value = std::strtod(given.c_str(), &stop);
    if (given.empty() || *stop != '\0' || !(value >= 0 && value <= most)) {
      return "must be a number from 0 to " + std::to_string(static_cast<long>(most));
    }
    take(value);
    return std::string();
  });
}

}  // namespace kirkwood::replays
