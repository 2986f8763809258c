# A display with wine on it, and a hand on its mouse and keyboard, for check.sh.
# shellcheck shell=bash

# Sets `local_data` and `roaming_data` to where the programs should keep the user's files.
start_desktop() {
  Xvfb -displayfd 3 -screen 0 1280x800x24 -nolisten tcp 3>"${scratch:?}/display" 2>/dev/null &
  await "the display" test -s "$scratch/display"
  DISPLAY=:$(<"$scratch/display")
  export DISPLAY SDL_AUDIODRIVER=dummy
  use_wine "$scratch/wine"
  trap 'wineserver --kill || true; clean_up' EXIT
  # So that wine draws title bars and moves windows itself. It reads this as it starts.
  wine reg add 'HKCU\Software\Wine\X11 Driver' /v Managed /d N /f >/dev/null
  wineserver --wait
  wineserver --persistent
  wineboot # now, or its services would keep the first program's stdout open
  # shellcheck disable=SC2034 # for check.sh
  local_data=$WINEPREFIX/drive_c/users/$(id -un)/AppData/Local/kirkwood
  # shellcheck disable=SC2034
  roaming_data=${local_data/Local/Roaming}
}

# await_page TITLE sets `window` once the game's title starts with that.
await_page() {
  window=$(timeout 30 xdotool search --sync --onlyvisible --name "^$1.* - Kirkwood") ||
    fail "the game did not come to $1, but: $(xdotool search --name Kirkwood getwindowname %@)"
}

# open_game [FLAG...] sets `game` and `window`.
open_game() {
  wine "${unpacked:?}/kirkwood-client.exe" --size 640x360 "$@" &
  # shellcheck disable=SC2034 # for check.sh
  game=$!
  await_page ''
}

press() { xdotool windowfocus --sync "$window" key --delay 300 "$@"; }

picture() { xwd -silent -id "$window" | convert xwd:- "$@"; }

keep_screenshot() { [[ -z ${SCREENSHOTS:-} ]] || picture "$SCREENSHOTS/$1.png"; }

picture_is_still() {
  local before
  before=$(picture -format '%#' info:)
  sleep 1
  [[ $(picture -format '%#' info:) == "$before" ]]
}

# while_dragging COMMAND... holds the window by its title bar. Without a window manager, wine moves
# it as Windows does, in a loop that keeps the game's own from running. The picture shows that.
while_dragging() {
  local place
  ! picture_is_still || fail "the picture stands still even before the drag"
  place=$(xdotool getwindowgeometry "$window")
  xdotool mousemove --window "$window" 200 10 sleep 0.3 mousedown 1 sleep 0.3 \
    mousemove_relative 20 20 sleep 0.3 mousemove_relative 20 20 sleep 1
  [[ $(xdotool getwindowgeometry "$window") != "$place" ]] || fail "the window did not move"
  "$@"
  picture_is_still || fail "the drag did not block the message pump, so it proves nothing"
  xdotool mouseup 1 sleep 1
  ! picture_is_still || fail "the picture did not come back after the drag"
}
