#include "client/settings/settings.hpp"

#include <algorithm>
#include <cmath>

#include "client/settings/storage.hpp"
#include "client/settings/toml_file.hpp"
#include "sim/base/text.hpp"
#include "sim/rules/keys.hpp"
#include "sim/toml/source_text.hpp"
#include "sim/typed/text.hpp"
#include "sim/typed/values.hpp"

namespace kirkwood::client {
namespace {

// The kinds of value. Each refers to a member of Settings, and can read it, write it and copy it.

struct Flag {
  bool& value;
  std::string_view off = "false", on = "true";

  std::string hint() const { return std::string(on) + " or " + std::string(off); }
  std::string text() const { return std::string(value ? on : off); }
  Complaint read(const TomlEntry& entry) const {
    std::string given;
    if (const bool* flag = entry.single<bool>()) given = *flag ? "true" : "false";
    if (const auto* word = entry.single<std::string>()) given = sim::typed_word(*word);
    if (given != sim::unquoted(on) && given != sim::unquoted(off)) return "must be " + hint();
    value = given == sim::unquoted(on);
    return {};
  }
  void copy(const Flag& other) const { value = other.value; }
};

struct Word {
  sim::Difficulty& value;
  static constexpr const auto& kAllowed = sim::kWords<sim::Difficulty>;

  std::string hint() const { return sim::list_of_words(kAllowed); }
  std::string text() const { return sim::in_quotes(word_for(value)); }
  Complaint read(const TomlEntry& entry) const {
    const std::optional<sim::Difficulty> given = entry.word<sim::Difficulty>();
    value = given.value_or(value);
    return given ? "" : "must be " + hint();
  }
  void copy(const Word& other) const { value = other.value; }
};

struct Number {
  float& value;
  SettingRange range;

  std::string hint() const {
    return sim::number_text(range.least) + " to " + sim::number_text(range.most);
  }
  std::string text() const {
    return sim::number_text(value > range.least ? std::min(value, range.most) : range.least);
  }
  Complaint read(const TomlEntry& entry) const {
    const std::optional<double> number = entry.number();
    // The limits are floats, so the decimal that names one may lie just beyond it.
    constexpr double kRounding = 1e-7;
    if (!number || !(*number >= range.least - kRounding && *number <= range.most + kRounding)) {
      return "must be a number from " + hint();
    }
    value = std::clamp(static_cast<float>(*number), range.least, range.most);
    return {};
  }
  void copy(const Number& other) const { value = other.value; }
};

struct WholeNumber : Number {
  Complaint read(const TomlEntry& entry) const {
    const std::optional<double> number = entry.number();
    const bool is_read = number && *number == std::floor(*number) && Number::read(entry).empty();
    return is_read ? "" : "must be a whole number from " + hint();
  }
};

struct Text {
  std::string& value;
  std::size_t max_bytes;
  std::string fallback;  ///< Stands in for empty text.

  std::string hint() const { return "at most " + std::to_string(max_bytes) + " bytes"; }
  std::string text() const {
    const std::string plain = sim::typed_name(sim::to_plain_text(value), max_bytes);
    return sim::in_quotes(plain.empty() ? fallback : plain);
  }
  Complaint read(const TomlEntry& entry) const {
    const auto* given = entry.single<std::string>();
    if (given == nullptr || !sim::is_plain_text(sim::trimmed(*given))) {
      return "must be one line of text in quotes";
    }
    value = sim::typed_name(*given, max_bytes);
    const bool is_cut = value != sim::trimmed(*given);
    if (value.empty()) value = fallback;
    return is_cut ? "may have " + hint() + ", so it is cut to " + sim::in_quotes(value) : "";
  }
  void copy(const Text& other) const { value = other.value; }
};

struct Addresses {
  std::vector<std::string>& value;

  std::string hint() const { return "at most " + std::to_string(kMaxKeptServers) + " addresses"; }
  std::string text() const {
    std::string list;
    for (const std::string& each : value)
      list += (list.empty() ? "" : ", ") + sim::in_quotes(sim::to_plain_text(each));
    return '[' + list + ']';
  }
  Complaint read(const TomlEntry& entry) const {
    value.clear();
    for (const TomlEntry::Value& item : entry.values) {
      const auto* given = std::get_if<std::string>(&item);
      const std::string_view address = given != nullptr ? sim::trimmed(*given) : "";
      if (!address.empty() && address.size() <= kMaxAddressBytes && sim::is_plain_text(address) &&
          value.size() < kMaxKeptServers) {
        value.emplace_back(address);
      }
    }
    return value.size() == entry.values.size() ? "" : "must be a list of " + hint() + " in quotes";
  }
  void copy(const Addresses& other) const { value = other.value; }
};

struct Learned {
  Lessons& value;

  std::string hint() const { return "controls that are no longer shown"; }
  std::string text() const {
    std::string list;
    for (std::size_t i = 0; i < value.size(); ++i) {
      if (value[i]) list += (list.empty() ? "" : ", ") + sim::in_quotes(kLessonKeys[i]);
    }
    return '[' + list + ']';
  }
  Complaint read(const TomlEntry& entry) const {
    Complaint complaint;
    for (const TomlEntry::Value& item : entry.values) {
      const auto* given = std::get_if<std::string>(&item);
      const auto known = std::ranges::find(kLessonKeys, given ? sim::typed_word(*given) : "");
      if (known != kLessonKeys.end()) {
        value.set(known - kLessonKeys.begin());
      } else {
        complaint = "may list only " + sim::list_of_words(kLessonKeys);
      }
    }
    return complaint;
  }
  void copy(const Learned& other) const { value = other.value; }
};

struct Bound {
  Bindings& all;
  Control control;
  DeviceKind device;

  std::string hint() const { return {}; }
  std::string text() const {
    std::string list;
    for (const Binding binding : all[control]) {
      if (binding) list += (list.empty() ? "" : ", ") + sim::in_quotes(binding_name(binding));
    }
    return '[' + list + ']';
  }
  Complaint read(const TomlEntry& entry) const {
    Complaint first;
    for (const TomlEntry::Value& item : entry.values) {
      const Complaint complaint = add(std::get_if<std::string>(&item));
      if (first.empty()) first = complaint;
    }
    return first;
  }
  Complaint add(const std::string* name) const {
    Bindings::Pair& pair = all[control];
    if (name == nullptr || pair[1]) return "must be a list of at most two names in quotes";
    const std::string has = "has \"" + sim::shortened(*name) + "\", which ";
    const std::optional<Binding> binding =
        binding_named(sim::with_plain_characters(sim::trimmed(*name)), device);
    if (!binding) {
      return has + (device == DeviceKind::Pad
                        ? R"(is not on a pad; names are like "A", "RT" and "Left Stick Up")"
                        : R"(is not a key; names are like "W", "Left Shift" and "Mouse Left")");
    }
    if (const std::optional<Control> other = all.control_of(*binding)) {
      return has + "is already bound to " + std::string(control_key(*other));
    }
    pair[pair[0] ? 1 : 0] = *binding;
    return {};
  }
  void copy(const Bound& other) const {
    for (const Binding binding : other.all[control]) {
      if (binding) all.unbind(binding);
    }
    all[control] = other.all[control];
  }
};

using Field = std::variant<Flag, Word, Number, WholeNumber, Text, Addresses, Learned, Bound>;

/// Those that have bindings.
constexpr std::array kDevices{DeviceKind::Keyboard, DeviceKind::Pad};

std::string section_of(DeviceKind device) {
  if (device == DeviceKind::Touch) return "touch";
  return device == DeviceKind::Pad ? "pad" : "keyboard";
}

/// The file's keys in order, for both reading and writing: `visit(section, key, field)`.
template <class Visit>
void for_each_key(Settings& settings, Visit visit) {
  visit("display", "fullscreen", Flag{settings.fullscreen});
  visit("display", "field_of_view_deg", Number{settings.field_of_view_deg, kFieldOfViewRange});
  visit("display", "camera", Flag{settings.cockpit, "\"chase\"", "\"cockpit\""});
  visit("display", "vsync", Flag{settings.vsync});
  visit("display", "frame_cap", Number{settings.frame_cap, kFrameCapRange});
  visit("display", "render_scale", Number{settings.render_scale, kRenderScaleRange});
  visit("display", "auto_render_scale", Flag{settings.auto_render_scale});
  visit("display", "show_chat", Flag{settings.show_chat});
  visit("accessibility", "text_size", Number{settings.text_size, kTextSizeRange});
  visit("accessibility", "colour_blind", Flag{settings.colour_blind});
  visit("accessibility", "less_flashing", Flag{settings.calm});
  visit("campaign", "difficulty", Word{settings.difficulty});
  visit("sound", "volume", Number{settings.volume, kVolumeRange});
  for (std::size_t seat = 0; seat < settings.names.size(); ++seat) {
    const std::string number = std::to_string(seat + 1);
    visit("names", "seat_" + number,
          Text{settings.names[seat], sim::Name::kMaxBytes, "Player " + number});
  }
  visit("names", "asked", Flag{settings.name_asked});
  visit("network", "last_address", Text{settings.last_address, kMaxAddressBytes, ""});
  visit("network", "last_room", Text{settings.last_room, protocol::kMaxRoomNameBytes, "main"});
  visit("network", "recent_servers", Addresses{settings.recent_servers});
  visit("network", "favourite_servers", Addresses{settings.favourite_servers});
  visit("network", "search_local_network", Flag{settings.search_local_network});
  visit("hosting", "port", WholeNumber{{settings.hosting_port, kPortRange}});
  visit("hosting", "open_to_network", Flag{settings.hosting_open});
  for (const DeviceKind device : {DeviceKind::Touch, DeviceKind::Keyboard, DeviceKind::Pad}) {
    const std::string section = section_of(device);
    DeviceSettings& own = settings.of(device);
    visit(section, "sensitivity", Number{own.sensitivity, kSensitivityRange});
    visit(section, "invert_pitch", Flag{own.invert_pitch});
    visit(section, "learned", Learned{own.learned});
    if (device == DeviceKind::Touch) continue;
    if (device == DeviceKind::Pad) {
      visit(section, "dead_zone", Number{settings.dead_zone, kDeadZoneRange});
      visit(section, "aim_assist", Flag{settings.pad_aim_assist});
    }
    for (std::size_t i = 0; i < kControlCount; ++i) {
      const auto control = static_cast<Control>(i);
      visit(section + ".bindings", std::string(control_key(control)),
            Bound{own.bindings, control, device});
    }
  }
}

Complaint read_entry(const TomlEntry& entry, Settings& settings) {
  std::optional<Complaint> complaint;
  std::string homes;
  for_each_key(settings,
               [&](const std::string& section, const std::string& key, const auto& field) {
                 if (entry.key == section + '.' + key) complaint = field.read(entry);
                 if (('.' + entry.key).ends_with('.' + key))
                   homes += (homes.empty() ? "; it belongs under [" : " or [") + section + ']';
               });
  return complaint.value_or("is not a setting" + homes);
}

/// Controls that the file doesn't mention, or has only wrong names for, get those of their defaults
/// that it left free.
void add_default_bindings(Bindings& bindings, DeviceKind device,
                          const std::vector<std::string>& valid_keys) {
  const Bindings defaults = default_bindings(device);
  for (std::size_t i = 0; i < kControlCount; ++i) {
    const std::string key =
        section_of(device) + ".bindings." + std::string(control_key(static_cast<Control>(i)));
    if (bindings.pairs[i][0] || std::ranges::count(valid_keys, key) > 0) continue;
    std::size_t filled = 0;
    for (const Binding binding : defaults.pairs[i]) {
      if (!bindings.control_of(binding)) bindings.pairs[i][filled++] = binding;
    }
  }
}

std::string settings_text(Settings settings) {
  std::string text =
      "# Kirkwood's settings. The game rewrites this file when one of them changes.\n"
      "# Keys are bound by position, and named as on a US keyboard.\n"
      "format = " +
      std::to_string(kUserFileFormat) + '\n';
  std::string current;
  for_each_key(settings,
               [&](const std::string& section, const std::string& key, const auto& field) {
                 if (section != current) text += "\n[" + section + "]\n";
                 current = section;
                 const std::string hint = field.hint();
                 text += key + " = " + field.text() + (hint.empty() ? "" : "  # " + hint) + '\n';
               });
  return text;
}

std::vector<Field> fields_of(Settings& settings) {
  std::vector<Field> fields;
  for_each_key(settings, [&](const std::string& /*section*/, const std::string& /*key*/,
                             const auto& field) { fields.emplace_back(field); });
  return fields;
}

/// `stored`, with each value that changed from `before` to `after`.
Settings with_changes(Settings stored, Settings before, Settings after) {
  const std::vector<Field> targets = fields_of(stored);
  const std::vector<Field> olds = fields_of(before);
  const std::vector<Field> news = fields_of(after);
  for (std::size_t i = 0; i < targets.size(); ++i) {
    std::visit(
        [&]<class Kind>(const Kind& target) {
          const Kind& changed = std::get<Kind>(news[i]);
          if (changed.text() != std::get<Kind>(olds[i]).text()) target.copy(changed);
        },
        targets[i]);
  }
  return stored;
}

TomlOutcome read_settings(const std::filesystem::path& file, Settings& settings) {
  for (const DeviceKind device : kDevices) settings.of(device).bindings = {};
  std::vector<std::string> valid_keys;
  TomlOutcome outcome = read_toml_file(file, [&](const TomlEntry& entry) {
    Complaint complaint = read_entry(entry, settings);
    if (complaint.empty()) valid_keys.push_back(entry.key);
    return complaint;
  });
  for (const DeviceKind device : kDevices)
    add_default_bindings(settings.of(device).bindings, device, valid_keys);
  return outcome;
}

}  // namespace

Loaded<Settings> load_settings(const std::filesystem::path& file) {
  Loaded<Settings> loaded;
  loaded.problem = read_settings(file, loaded.value).problem;
  return loaded;
}

SaveError save_settings(const std::filesystem::path& file, const Settings& settings,
                        const std::optional<Settings>& before) {
  return update_user_file(file, [&]() -> SaveError {
    Settings stored;
    const TomlOutcome old = read_settings(file, stored);
    const Settings merged =
        before && old.has_entries ? with_changes(stored, *before, settings) : settings;
    // A file with a problem stays in place until the player changes something.
    std::error_code ignored;
    if (merged == stored && std::filesystem::exists(file, ignored)) return std::nullopt;
    return write_toml_file(file, settings_text(merged), old.problem.empty());
  });
}

}  // namespace kirkwood::client
