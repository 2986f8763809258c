#pragma once

// The app in a browser's tab. The desktop's loop waits for events, but here the page calls in. So
// after each call the tab works out what it needs next, and asks for a frame, a timer or nothing.

#include "client/app/app.hpp"
#include "client/web/program.hpp"

namespace kirkwood::client {

class Tab final : public Program, private Browser {
 public:
  Tab(HostPort server, std::uint16_t game_port, std::string menu_url)
      : server_(std::move(server)), game_port_(game_port), menu_url_(std::move(menu_url)) {}

  /// Before anything else. It fails if the browser cannot draw the game. `name`, unless it is
  /// empty, replaces the first player's, and `password` is the server's.
  std::optional<sim::Error> open(const std::string& name, const std::string& password);

  App& app() { return *app_; }
  HostPort server() const override { return server_; }

  void run_due() override;
  /// The same, and has the app look at how things stand.
  void refresh();
  void draw_frame();

 private:
  std::string menu_url() const override { return menu_url_; }
  std::uint16_t game_port() const override { return game_port_; }
  void show_menu() override;
  void show_room(const protocol::SessionOptions& session) override;
  void show_replay(sim::Tick tick, bool paused, sim::SeatId seat, std::string_view claims) override;
  void offer_retry(const std::string& title, const protocol::Ending& ending) override;
  void want_mouse(bool wanted) override;
  void ask_for_text(const std::string& label, const TextField& field) override;
  void stop_asking_for_text() override;
  void keep_profile() override;
  void save_file(const std::filesystem::path& file) override;
  bool start_video() override;
  void show_video_progress(int percent) override;
  void end_video(const std::string& name) override;
  bool copy_text(const std::string& text) override;
  void choose_replay() override;
  void go_to_front_page() override;

  /// Returns whether a frame is needed.
  bool turn_app();

  HostPort server_;
  std::uint16_t game_port_;
  std::string menu_url_;
  std::unique_ptr<App> app_;
  std::string name_on_page_;
  protocol::Time app_due_{};
};

}  // namespace kirkwood::client
