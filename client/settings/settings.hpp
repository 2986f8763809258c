#pragma once

#include <array>
#include <bitset>
#include <string>
#include <vector>

#include "client/settings/bindings.hpp"
#include "client/settings/user_files.hpp"
#include "protocol/net/limits.hpp"
#include "sim/rules/words.hpp"

namespace kirkwood::client {

/// What a number may be, and how far a menu moves it at a time.
struct SettingRange {
  float least, most, step;
};
constexpr SettingRange kSensitivityRange{0.1F, 5, 0.1F};
constexpr SettingRange kDeadZoneRange{0, 0.6F, 0.05F};
constexpr SettingRange kVolumeRange{0, 1, 0.05F};
constexpr SettingRange kFieldOfViewRange{45, 100, 5};
constexpr SettingRange kTextSizeRange{1, 1.5F, 0.1F};
constexpr SettingRange kRenderScaleRange{0.25F, 1, 0.05F};
constexpr SettingRange kFrameCapRange{0, 360, 30};
constexpr SettingRange kPortRange{0, 65535, 1};
constexpr std::size_t kMaxAddressBytes = 270;
/// Of the recent servers, and of the favourites.
constexpr std::size_t kMaxKeptServers = 8;

/// What a newcomer is shown until they have done it, in the order in which it is taught.
enum class Lesson : std::uint8_t { Fire, Aim, Thrust, Slide, Boost, Missile };
constexpr std::array<std::string_view, 6> kLessonKeys{"fire",  "aim",   "thrust",
                                                      "slide", "boost", "missile"};
using Lessons = std::bitset<kLessonKeys.size()>;

struct DeviceSettings {
  Bindings bindings;
  float sensitivity = 1;
  bool invert_pitch = false;  ///< Of the mouse, a pad or a finger.
  Lessons learned;
  bool operator==(const DeviceSettings&) const = default;
};

struct Settings {
  DeviceSettings keyboard{default_bindings(DeviceKind::Keyboard)};
  DeviceSettings pad{default_bindings(DeviceKind::Pad)};
  DeviceSettings touch;
  bool pad_aim_assist = false;  ///< With automatic fire. A touch screen always has both.
  float dead_zone = 0.15F;      ///< A fraction of a stick's travel.
  float volume = 0.7F;
  float field_of_view_deg = 70;  ///< Vertical.
  bool cockpit = false;          ///< The camera that a game starts with, rather than chase.
  bool fullscreen = false;
  bool vsync = true;
  float frame_cap = 0;            ///< In frames a second; 0 for the display's rate.
  float render_scale = 1;         ///< Of the 3D scene. Text is always sharp.
  bool auto_render_scale = true;  ///< It goes lower still while frames are slow.
  float text_size = 1;
  bool colour_blind = false;
  bool calm = false;  ///< Less flashing and shaking.
  bool show_chat = true;
  sim::Difficulty difficulty = sim::Difficulty::Normal;  ///< As last chosen in the menu.
  std::array<std::string, protocol::kMaxSeatsPerClient> names{"Player 1", "Player 2", "Player 3",
                                                              "Player 4"};
  bool name_asked = false;
  std::string last_address;
  std::string last_room = "main";
  std::vector<std::string> recent_servers;  ///< As addresses, the newest first.
  std::vector<std::string> favourite_servers;
  bool search_local_network = true;
  float hosting_port = protocol::kDefaultPort;
  bool hosting_open = true;  ///< To the network, rather than to this computer alone.

  DeviceSettings& of(DeviceKind device) { return this->*member_for(device); }
  const DeviceSettings& of(DeviceKind device) const { return this->*member_for(device); }
  static DeviceSettings Settings::*member_for(DeviceKind device) {
    if (device == DeviceKind::Touch) return &Settings::touch;
    return device == DeviceKind::Pad ? &Settings::pad : &Settings::keyboard;
  }
  /// Whether the first player has chosen a name, or was asked and kept the usual one.
  bool knows_name() const { return name_asked || names[0] != "Player 1"; }
  bool operator==(const Settings&) const = default;
};

/// A missing file or key gives the default. So does a wrong value, with a problem that names its
/// line and key. A newer release's file gives all the defaults. The file is not touched.
Loaded<Settings> load_settings(const std::filesystem::path& file);

/// Writes the values in which `settings` differ from `before`, which is what this game last loaded
/// or saved, so that what another game or an editor has saved since then stays. Without `before`,
/// it writes them all.
///
/// The file is replaced atomically, unless loading it already gives the same. One with a problem is
/// first kept beside it, as NAME.broken-N. A newer release's is never replaced. Numbers and texts
/// are held to their limits.
SaveError save_settings(const std::filesystem::path& file, const Settings& settings,
                        const std::optional<Settings>& before = {});

}  // namespace kirkwood::client
