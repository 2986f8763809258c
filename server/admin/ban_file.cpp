#include "server/admin/ban_file.hpp"

#include <algorithm>
#include <sstream>

#include "protocol/secure/crypto.hpp"
#include "server/admin/typed_fields.hpp"
#include "sim/os/shared_files.hpp"
#include "sim/os/small_file.hpp"
#include "sim/toml/toml.hpp"
#include "sim/typed/text.hpp"
#include "sim/typed/values.hpp"

namespace kirkwood::server {
namespace {

namespace fs = std::filesystem;

/// The most bans, each of the longest kind, fit.
constexpr std::size_t kMaxBanFileBytes = std::size_t{2} << 20;

// A token's hash is written as the first half of a key would be.
constexpr std::size_t kTokenDigits = 2 * sizeof(sim::TokenHash);

std::string token_text(const sim::TokenHash& token) {
  protocol::Key key{};
  std::ranges::copy(token.bytes, key.begin());
  return protocol::key_text(key).substr(0, kTokenDigits);
}

std::optional<sim::TokenHash> parse_token(const std::string& text) {
  const std::optional<protocol::Key> key =
      protocol::parse_key(sim::typed_word(text) + std::string(kTokenDigits, '0'));
  if (!key) return std::nullopt;
  sim::TokenHash token;
  std::copy_n(key->begin(), token.bytes.size(), token.bytes.begin());
  return token;
}

/// It may be in quotes.
std::optional<WallTime> time_of(const toml::node& node) {
  std::ostringstream text;
  text << toml::node_view(node);
  return typed_time(text.str());
}

bool read_text(const toml::node& node, std::size_t max_bytes, std::string& text) {
  text = sim::on_one_line(node.value_or(std::string()));
  return node.is_string() && text.size() <= max_bytes && sim::is_plain_text(text);
}

/// What is wrong with it, or null.
const char* read_key(std::string_view key, const toml::node& node, Ban& ban) {
  const std::string text = node.value_or(std::string());
  if (key == "address") {
    ban.range = typed_range(text);
    return ban.range ? nullptr : "must be one address or range in quotes, such as \"192.0.2.0/24\"";
  }
  if (key == "until" || key == "newcomers_after") {
    std::optional<WallTime>& time = key == "until" ? ban.until : ban.newcomers_after;
    time = time_of(node);
    return time ? nullptr : "must be like 2031-05-17 or 2031-05-17T20:00:00Z";
  }
  if (key == "player_id") {
    ban.player = typed_player_id(text);
    return ban.player ? nullptr : "must be 20 hexadecimal digits in quotes";
  }
  if (key == "id") {
    ban.id = node.value<std::uint32_t>();
    if (node.is_string()) ban.id = sim::typed_whole(text, 0, UINT32_MAX);
    return ban.id ? nullptr : "must be a whole number";
  }
  if (key == "token") {
    ban.token = parse_token(text);
    return ban.token ? nullptr : "must be 32 hexadecimal digits in quotes";
  }
  if (key == "reason")
    return read_text(node, kMaxReasonBytes, ban.reason)
               ? nullptr
               : "must be up to 120 bytes of plain text in quotes";
  if (key == "name")
    return read_text(node, sim::Name::kMaxBytes, ban.name)
               ? nullptr
               : "must be up to 32 bytes of plain text in quotes";
  return "is not one of address, newcomers_after, until, reason, player_id, id, name and token";
}

/// Where a link leads, so that it stays a link. If this fails, so does the writing, with the cause.
fs::path real_file(const fs::path& path) {
  std::error_code ignored;
  return fs::weakly_canonical(fs::absolute(path, ignored), ignored);
}

}  // namespace

sim::Result<std::vector<Ban>> read_ban_file(const fs::path& path,
                                            const sim::Result<std::vector<Ban>>& if_blank) {
  const auto bytes = os::read_small_file(path, kMaxBanFileBytes);
  if (!bytes && (bytes.error() == std::errc::no_such_file_or_directory ||
                 bytes.error() == std::errc::not_a_directory))
    return if_blank;
  if (!bytes) return os::cannot_read("ban", path, bytes.error());
  if (sim::trimmed(*bytes).empty()) return if_blank;
  const auto fault = [&](std::size_t line, const std::string& cause) {
    return sim::Error{path.string() + (line > 0 ? ":" + std::to_string(line) : "") + ": " + cause};
  };
  const auto table = sim::parse_toml(*bytes, kMaxBanFileBytes);
  if (!table) return fault(table.error().line, table.error().message);
  std::vector<Ban> bans;
  for (const auto& [name, sections] : *table) {
    if (name != "bans" || !sections.is_array_of_tables())
      return fault(sections.source().begin.line, "each ban must start with [[bans]]");
    for (const toml::node& section : *sections.as_array()) {
      Ban& ban = bans.emplace_back();
      for (const auto& [key, node] : *section.as_table()) {
        if (const char* cause = read_key(key.str(), node, ban))
          return fault(node.source().begin.line, sim::shortened(key.str()) + ' ' + cause);
      }
      if (!ban.range && !ban.player)
        return fault(section.source().begin.line, "this ban has no address or player_id");
    }
  }
  if (bans.size() > kMaxBans)
    return fault(0, "there may be " + std::to_string(kMaxBans) + " bans at most");
  return bans;
}

std::string entry_text(const Ban& ban) {
  std::string text = "[[bans]]\n";
  if (ban.range) text += "address = " + sim::in_quotes(range_text(*ban.range)) + '\n';
  if (ban.newcomers_after) text += "newcomers_after = " + time_text(*ban.newcomers_after) + '\n';
  if (ban.until) text += "until = " + time_text(*ban.until) + '\n';
  if (!ban.reason.empty()) text += "reason = " + sim::in_quotes(ban.reason) + '\n';
  if (ban.player) text += "player_id = " + sim::in_quotes(ban.player->text()) + '\n';
  if (ban.id) text += "id = " + std::to_string(*ban.id) + '\n';
  if (!ban.name.empty()) text += "name = " + sim::in_quotes(ban.name) + '\n';
  if (ban.token) text += "token = " + sim::in_quotes(token_text(*ban.token)) + '\n';
  return text;
}

std::optional<sim::Error> write_ban_file(const fs::path& path, std::span<const Ban> bans) {
  std::string text =
      "# After editing this, run `kirkwood-server admin reload`. Each ban and unban writes it "
      "afresh,\n"
      "# without comments or expired bans.\n";
  for (const Ban& ban : bans) text += '\n' + entry_text(ban);
  const fs::path file = real_file(path);
  std::error_code ignored;  // If it fails, so does the writing, with the cause.
  fs::create_directories(file.parent_path(), ignored);
  const fs::path draft = os::draft_name(file);
  std::error_code error = os::write_new_file(draft, text);
  if (!error) fs::rename(draft, file, error);
  if (error) {
    fs::remove(draft, ignored);
    const bool is_mounted = error == std::errc::device_or_resource_busy;
    return sim::Error{"cannot write the ban file " + path.string() + ": " + error.message() +
                      (is_mounted ? "; mount its folder, and not the file alone" : "")};
  }
  // So that the new name outlasts a power cut, where a folder can be flushed.
  if (const os::File folder = os::File::open(file.parent_path(), ignored)) ignored = folder.flush();
  return std::nullopt;
}

void remove_ban_file_drafts(const fs::path& path) {
  os::remove_drafts_of(real_file(path));
}

}  // namespace kirkwood::server
