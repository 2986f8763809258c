#include "server/config/other_names.hpp"

#include <array>
#include <regex>

#include "server/config/settings.hpp"
#include "sim/typed/spelling.hpp"
#include "sim/typed/text.hpp"

namespace kirkwood::server {
namespace {

constexpr std::size_t kLongestName = 64;

struct OtherNames {
  std::string_view key;
  const char* pattern;  ///< Of names in small letters, without separators.
};

/// For the settings whose loss leaves a server open, or loses its key or its recordings.
constexpr auto kOtherNames = std::to_array<OtherNames>({
    {"password", "(join|room)?(pass(word|wd|phrase|code)?|pwd?)|secret"},
    {"password_file", "(join|room)?(pass(word|wd|phrase|code)?|pwd?|secret)(file|path)+"},
    {"key_file", "(private|secret)?key(file|path)*"},
    {"bind", "(bind|listen)(addr|address|host|ip)?"},
    {"http_bind", "(http|metrics)(bind|listen|addr|address|host|ip)+"},
    {"record_dir",
     "(record|recording|replay)s?(dir|directory|folder)|record(ing)?s?path|recordings"},
    {"record_max_size", "(record|recording|replay)s?max(size|bytes)|max(record|replay)size"},
    {"no_record", "(no|disable)record(ing)?s?"},
    {"resume", "resume(dir|directory|folder|path|file|from)"},
    {"trusted_proxy", "(trust(ed)?)?prox(y|ies)"},
    {"no_web", "(no|disable)web"},
    {"config", "(config|conf|configuration)(file|path)*"},
});

std::string without_separators(std::string_view name) {
  std::string letters = sim::lowered(name);
  std::erase_if(letters, [](char letter) { return letter == '_' || letter == '-'; });
  return letters;
}

}  // namespace

std::string_view key_meant_by(std::string_view name) {
  if (name.size() > kLongestName) return {};
  std::string letters = without_separators(name);
  for (const std::string_view prefix : {"game", "server"}) {
    if (letters.starts_with(prefix)) letters.erase(0, prefix.size());
  }
  for (const Setting& setting : all_settings()) {
    if (letters == without_separators(setting.key)) return setting.key;
  }
  for (const OtherNames& other : kOtherNames) {
    if (std::regex_match(letters, std::regex(other.pattern))) return other.key;
  }
  return {};
}

bool is_slip_for(std::string_view typed, std::string_view key) {
  // Two edits would take "home" for "mode" and "host" for "port".
  return sim::edits_between(typed, key) <= (key.size() < 8 ? 1U : 2U);
}

}  // namespace kirkwood::server
