// Read by Emscripten's linker. Each function of page_calls.hpp calls the one of that name in the
// `page` that the module is started with.

/* global addToLibrary */

for (const name of [
  "page_request_frame",
  "page_set_timer",
  "page_open_socket",
  "page_close_socket",
  "page_send",
  "page_room_made",
  "page_show_menu",
  "page_show_room",
  "page_show_replay",
  "page_show_name",
  "page_offer_retry",
  "page_want_mouse",
  "page_ask_for_text",
  "page_stop_asking_for_text",
  "page_measure_text",
  "page_paint_text",
  "page_keep_profile",
  "page_save_file",
  "page_start_video",
  "page_show_video_progress",
  "page_end_video",
  "page_copy_text",
  "page_choose_replay",
  "page_go_to_front_page",
]) {
  addToLibrary({ [name]: `(...args) => Module["page"]["${name}"](...args)` });
}
