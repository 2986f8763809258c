#pragma once

// The functions that the web page gives the program. page/bridge.js defines them, and imports.js
// tells the linker so. Text is UTF-8, and ends with a zero.

#include <cstddef>
#include <cstdint>

extern "C" {

/// Has `kirkwood_frame` called before the next repaint, which a hidden tab never has.
void page_request_frame();
/// Has `kirkwood_timer` called after this long, in place of any earlier wish; never if negative.
void page_set_timer(double delay_ms);

/// The page has one WebSocket at most, to its own server. This replaces it.
void page_open_socket();
void page_close_socket();
/// Drops the datagram if the socket is not open, or is behind with others.
void page_send(const std::uint8_t* bytes, std::size_t size);

/// The first player has been renamed in the game.
void page_show_name(const char* name);

/// In pixels, in the browser's own fonts.
int page_measure_text(const char* text, int size);
/// Fills `width` by `height` bytes, with the pen starting at `x` and `y` in them.
void page_paint_text(const char* text, int size, int x, int y, int width, int height,
                     std::uint8_t* coverage);

/// See `RoomMaker`.
void page_room_made();

// See `Browser`.
void page_show_menu();
void page_show_room(const char* room, const char* password, const char* room_password, int players,
                    bool lobby, bool unlisted, bool locked);
void page_show_replay(double tick, bool paused, int seat, const char* claims);
/// `cause` is a `Cause` of page/bridge.js.
void page_offer_retry(const char* title, const char* message, const char* cause);
void page_want_mouse(bool wanted);
void page_ask_for_text(const char* label, const char* text, int max_bytes, bool secret);
void page_stop_asking_for_text();
void page_keep_profile();
void page_save_file(const char* path);
bool page_start_video();
void page_show_video_progress(int percent);
void page_end_video(const char* name);
bool page_copy_text(const char* text);
void page_choose_replay();
void page_go_to_front_page();
}
