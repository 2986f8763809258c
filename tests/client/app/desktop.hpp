#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <map>
#include <memory>
#include <nlohmann/json.hpp>

#include "tests/support/eventually.hpp"
#include "tests/support/process.hpp"
#include "tests/support/reserved_port.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::client {

using tests::eventually;
using Args = std::vector<std::string>;

inline testing::AssertionResult has(const std::string& text, const std::string& part) {
  return testing::AssertionResult(text.find(part) != std::string::npos) << text;
}

/// What a replay says that one player did.
struct Flown {
  bool thrust_forward = false;
  bool turned_right = false;
  bool fired = false;
  bool touched = false;  ///< Any control at all.
  float furthest_m = 0;  ///< Ahead of where the ship appeared, along its first heading.
};

/// By name, from what has been written so far of all the replays in a folder.
std::map<std::string, Flown> flights_in(const std::filesystem::path& folder);

/// An X server and a home of its own.
class Computer {
 public:
  Computer();
  ~Computer();

  /// Starts the client in a small window, and gives that the focus.
  void launch(const Args& flags);
  /// Runs the client to its end. `extra` is for env(1).
  tests::ProgramResult run(const Args& flags, const Args& extra = {});
  /// Ends the client as a user's Ctrl+C does.
  tests::ProgramResult close();
  /// Starts a server on loopback that records to `server_records()`, and returns its address.
  std::string serve(const Args& flags = {});
  /// What `kirkwood-server admin` answers, for a server that was given `server_data()`.
  nlohmann::json admin(const Args& words);

  /// Real input, through XTest.
  std::string xdotool(const Args& args);
  void press(const Args& keys);
  std::string title() { return xdotool({"getwindowname", window_}); }
  /// Waits until the window's title names that page or screen.
  testing::AssertionResult shows(const std::string& subject);

  std::filesystem::path replays() const { return home_ / "data/kirkwood/replays"; }
  std::filesystem::path server_records() const { return home_ / "records"; }
  std::filesystem::path server_data() const { return home_ / "server"; }
  std::filesystem::path settings_file() const { return home_ / "config/kirkwood/settings.toml"; }

  tests::TempFolder home_;
  Args environment_;
  std::unique_ptr<tests::Process> x_server_;
  std::optional<tests::ReservedPort> server_port_;
  std::unique_ptr<tests::Process> server_;
  std::unique_ptr<tests::Process> client_;
  std::string window_;
};

class Desktop : public testing::Test, public Computer {};

}  // namespace kirkwood::client
