#include "client/settings/settings.hpp"

#include <algorithm>

#include "client/settings/toml_file.hpp"
#include "sim/base/text.hpp"
#include "sim/levels/source_text.hpp"

namespace kirkwood::client {
namespace {

// The kinds of value. Each refers to a member of Settings, and can read and write it.

struct Flag {
  bool& value;
  std::string_view off = "false", on = "true";

  std::string hint() const { return std::string(on) + " or " + std::string(off); }
  std::string text() const { return std::string(value ? on : off); }
  Complaint read(const TomlEntry& entry) const {
    std::string given;
    if (const bool* flag = entry.single<bool>()) given = *flag ? "true" : "false";
    if (const auto* word = entry.single<std::string>()) given = sim::in_quotes(*word);
    if (given != on && given != off) return "must be " + hint();
    value = given == on;
    return {};
  }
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
    const double* number = entry.single<double>();
    // The limits are floats, so the decimal that names one may lie just beyond it.
    constexpr double kRounding = 1e-7;
    if (number == nullptr ||
        !(*number >= range.least - kRounding && *number <= range.most + kRounding)) {
      return "must be a number from " + hint();
    }
    value = std::clamp(static_cast<float>(*number), range.least, range.most);
    return {};
  }
};

struct Text {
  std::string& value;
  std::size_t max_bytes;
  std::string fallback;  ///< Stands in for empty text.

  std::string hint() const { return "at most " + std::to_string(max_bytes) + " bytes"; }
  std::string text() const {
    std::string plain = sim::to_plain_text(value).substr(0, max_bytes);
    while (!plain.empty() && !sim::is_plain_text(plain)) plain.pop_back();
    return sim::in_quotes(plain.empty() ? fallback : plain);
  }
  Complaint read(const TomlEntry& entry) const {
    const auto* given = entry.single<std::string>();
    if (given == nullptr || given->size() > max_bytes || !sim::is_plain_text(*given)) {
      return "must be one line of text in quotes, of " + hint();
    }
    value = given->empty() ? fallback : *given;
    return {};
  }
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
    Complaint shape = "must be a list of at most two names in quotes";
    if (entry.values.size() > all[control].size()) return shape;
    for (std::size_t i = 0; i < entry.values.size(); ++i) {
      const auto* name = std::get_if<std::string>(&entry.values[i]);
      if (name == nullptr) return shape;
      const std::string has = "has \"" + sim::shortened(*name) + "\", which ";
      const std::optional<Binding> binding = binding_named(*name, device);
      if (!binding) {
        return has + (device == DeviceKind::Pad
                          ? R"(is not on a pad; names are like "A", "RT" and "Left Stick Up")"
                          : R"(is not a key; names are like "W", "Left Shift" and "Mouse Left")");
      }
      if (const std::optional<Control> other = all.control_of(*binding)) {
        return has + "is already bound to " + std::string(control_key(*other));
      }
      all[control][i] = *binding;
    }
    return {};
  }
};

constexpr std::array kDevices{DeviceKind::Keyboard, DeviceKind::Pad};

std::string section_of(DeviceKind device) {
  return device == DeviceKind::Pad ? "pad" : "keyboard";
}

/// The file's keys in order, for both reading and writing: `visit(section, key, field)`.
template <class Visit>
void for_each_key(Settings& settings, Visit visit) {
  visit("display", "fullscreen", Flag{settings.fullscreen});
  visit("display", "field_of_view_deg", Number{settings.field_of_view_deg, kFieldOfViewRange});
  visit("display", "camera", Flag{settings.cockpit, "\"chase\"", "\"cockpit\""});
  visit("sound", "volume", Number{settings.volume, kVolumeRange});
  for (std::size_t seat = 0; seat < settings.names.size(); ++seat) {
    const std::string number = std::to_string(seat + 1);
    visit("names", "seat_" + number,
          Text{settings.names[seat], sim::Name::kMaxBytes, "Player " + number});
  }
  visit("network", "last_address", Text{settings.last_address, kMaxAddressBytes, ""});
  visit("network", "last_room", Text{settings.last_room, protocol::kMaxRoomNameBytes, "main"});
  for (const DeviceKind device : kDevices) {
    const std::string section = section_of(device);
    DeviceSettings& own = settings.of(device);
    visit(section, "sensitivity", Number{own.sensitivity, kSensitivityRange});
    visit(section, "invert_pitch", Flag{own.invert_pitch});
    if (device == DeviceKind::Pad)
      visit(section, "dead_zone", Number{settings.dead_zone, kDeadZoneRange});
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

/// Controls that the file doesn't mention get those of their defaults that it left free.
void add_default_bindings(Bindings& bindings, DeviceKind device,
                          const std::vector<std::string>& mentioned) {
  const Bindings defaults = default_bindings(device);
  for (std::size_t i = 0; i < kControlCount; ++i) {
    const std::string key =
        section_of(device) + ".bindings." + std::string(control_key(static_cast<Control>(i)));
    if (std::ranges::count(mentioned, key) > 0) continue;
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

}  // namespace

Loaded<Settings> load_settings(const std::filesystem::path& file) {
  Settings settings;
  for (const DeviceKind device : kDevices) settings.of(device).bindings = {};
  std::vector<std::string> mentioned;
  const std::string fault = read_toml_file(file, [&](const TomlEntry& entry) {
    mentioned.push_back(entry.key);
    return read_entry(entry, settings);
  });
  if (!fault.empty()) return {{}, fault + ". The file is kept, and default settings are used."};
  for (const DeviceKind device : kDevices)
    add_default_bindings(settings.of(device).bindings, device, mentioned);
  return {settings, ""};
}

SaveError save_settings(const std::filesystem::path& file, const Settings& settings) {
  const Loaded<Settings> old = load_settings(file);
  // A broken file stands for the defaults: it stays in place until the player changes something.
  std::error_code ignored;
  if (old.value == settings && std::filesystem::exists(file, ignored)) return std::nullopt;
  return write_toml_file(file, settings_text(settings), old.problem.empty());
}

}  // namespace kirkwood::client
