#pragma once

// What the app asks of the web page around it, when it runs in a browser. The page owns the address
// bar, storage that lasts, and the ways to get files in and out. client/web/ implements this.

#include <filesystem>

#include "client/app/match_plan.hpp"
#include "client/app/menu/page.hpp"

namespace kirkwood::client {

class Browser {
 public:
  virtual ~Browser() = default;

  /// The one that served the page, and the only one that can be joined.
  virtual HostPort server() const = 0;
  /// The address of the page that opens the main menu, as other devices reach it.
  virtual std::string menu_url() const = 0;
  /// The server's UDP port, for links that the desktop game opens.
  virtual std::uint16_t game_port() const = 0;

  // These keep the address such that a reload, or a copy of it, leads to the same place.
  virtual void show_menu() = 0;
  virtual void show_room(const protocol::SessionOptions& session) = 0;
  virtual void show_replay(sim::Tick tick, bool paused, sim::SeatId seat,
                           std::string_view claims) = 0;

  /// Tells why the match in the address could not be joined or has ended, and offers another try.
  virtual void offer_retry(const std::string& title, const protocol::Ending& ending) = 0;
  /// A browser captures the mouse only on a click, so the page may have to ask for one.
  virtual void want_mouse(bool wanted) = 0;
  /// Only a field of the page's own brings up a phone's keyboard. It answers with
  /// `App::finish_text`.
  virtual void ask_for_text(const std::string& label, const TextField& field) = 0;
  virtual void stop_asking_for_text() = 0;
  /// The profile's files may have changed.
  virtual void keep_profile() = 0;
  /// Offers the file as a download.
  virtual void save_file(const std::filesystem::path& file) = 0;
  /// Starts to record the canvas and the sound. False if the browser cannot.
  virtual bool start_video() = 0;
  /// Beside the canvas, so that the video does not have it.
  virtual void show_video_progress(int percent) = 0;
  /// Offers the recording as a download of that name, or without one drops it.
  virtual void end_video(const std::string& name) = 0;
  /// False if the browser refuses, as it may unless a key or the mouse was just pressed.
  virtual bool copy_text(const std::string& text) = 0;
  /// Lets the player pick a replay file, which the page then has the app show.
  virtual void choose_replay() = 0;
  virtual void go_to_front_page() = 0;
};

}  // namespace kirkwood::client
