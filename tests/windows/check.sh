#!/usr/bin/env bash
# Usage: [BIN_DIR=DIR] [SCREENSHOTS=DIR] tests/windows/check.sh [CHECK...]
#
# Unpacks the zip from `./run windows` into a folder with a non-ASCII name, and uses it under wine
# together with the Linux programs from `./run build`. docs/contributing.md lists the checks.
#
# It all happens in a network namespace of its own. That needs root, or user namespaces.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd -P)
all_checks=(zip server restart database client dragging hosting finding paths)
checks=("$@")
(($# > 0)) || checks=("${all_checks[@]}")
for check in "${checks[@]}"; do
  if [[ " ${all_checks[*]} " != *" $check "* ]]; then
    echo "Usage: $0 [CHECK...], where the checks are: ${all_checks[*]}" >&2
    exit 2
  fi
done

# shellcheck source=run
source "$root/run"
# shellcheck source=cmake/windows.sh
source "$root/cmake/windows.sh"
if [[ ${WINDOWS_ISOLATED:-} != "$$" ]]; then
  install_browser_driver
  install_packages curl imagemagick iproute2 jq sqlite3 unzip wine wine64 x11-apps xdotool xvfb
  isolate=(unshare --net)
  ((EUID == 0)) || isolate+=(--map-root-user)
  WINDOWS_ISOLATED=$$ exec "${isolate[@]}" "$BASH" "$0" "$@"
fi

# shellcheck source=tests/server/real_server.sh
source "$root/tests/server/real_server.sh"
# shellcheck source=tests/windows/desktop.sh
source "$root/tests/windows/desktop.sh"
PATH=$PATH:/usr/sbin:/sbin
require "$bin"/kirkwood-{client,server,bots,replay}

# The machine's address on a network that has broadcasts.
lan_address=192.0.2.1
odd_name='Spiele für 日本 🚀'

win() { wine "$unpacked/kirkwood-$1.exe" "${@:2}"; }

# status_is CONDITION [HTTP_PORT]
status_is() { curl --silent --fail "http://127.0.0.1:${2:-7778}/status" | jq --exit-status "$1"; }

# press_ctrl_c PROCESS. Wine turns the signal into the console's event.
press_ctrl_c() {
  kill -INT "$1"
  wait "$1" || fail "a Windows program exited with code $? after Ctrl+C"
}

# play WHO COMMAND... runs bots for longer than the 5 s of silence that would end a connection.
play() {
  "${@:2}" --seconds 6 --json >"$scratch/bots.json" || fail "$1 exited with code $?"
  check_bots "$1" "$scratch/bots.json" '.reconnections == 0 and .snapshots_per_client_per_s >= 20'
}

# verify_on_both FOLDER CONDITION fails unless both tools verify its replays, to the same states.
verify_on_both() {
  local results='[.files[] | {ticks_verified, final_hash}] | sort'
  "$bin/kirkwood-replay" verify --json --whole-matches "$1" >"$scratch/linux.json" ||
    fail "Linux does not verify $1: $(<"$scratch/linux.json")"
  win replay verify --json --whole-matches "$(winepath --windows "$1")" >"$scratch/windows.json" ||
    fail "Windows does not verify $1: $(<"$scratch/windows.json")"
  [[ $(jq "$results" "$scratch/linux.json") == "$(jq "$results" "$scratch/windows.json")" ]] ||
    fail "Linux and Windows end the replays in $1 in different states"
  jq --exit-status ".files | $2" "$scratch/linux.json" >/dev/null ||
    fail "expected other replays in $1: $(<"$scratch/linux.json")"
}

# stored FILE QUERY ANSWER. Linux's SQLite does not see wine's locks, so it reads a copy.
stored() { cp "$1" "$scratch/copy.db" && [[ $(sqlite3 "$scratch/copy.db" "$2" 2>&1) == "$3" ]]; }

has_no_database_errors() { curl --silent 127.0.0.1:7778/metrics | grep -x 'kirkwood_database_errors_total 0'; }

check_zip() {
  local name others
  local system='advapi32|gdi32|imm32|iphlpapi|kernel32|msvcrt|mswsock|ole32|oleaut32|setupapi|shell32|user32|version|winmm|ws2_32'
  for name in client server bots replay; do
    others=$(objdump --private-headers "$unpacked/kirkwood-$name.exe" | sed -n 's/.*DLL Name: //p' |
      { grep -Evix "($system)[.]dll" || (($? == 1)); }) || fail "cannot list the DLLs of kirkwood-$name.exe"
    [[ -z $others ]] || fail "kirkwood-$name.exe needs $others"
    [[ $(win "$name" --version) == "kirkwood-$name "* ]] || fail "kirkwood-$name.exe does not start"
  done
  for name in libsdl2 libsodium sqlite3 fonts-dejavu-core mingw-w64-common; do
    grep -q "$name" "$unpacked/licences.txt" || fail "the zip has no notice for $name"
  done
  "$root/docker/check-links.sh" "$unpacked/manual" || fail "its manual has dead links"
}

# As after a double click: no flags, and in the program's own folder.
check_server() {
  local before
  before=$(find "$unpacked" | sort)
  start_server env --chdir="$unpacked" wine kirkwood-server.exe
  [[ $(win server healthcheck) == healthy ]] || fail "the Windows server is not healthy"
  ! win server --port 7790 --no-record 2>/dev/null || fail "a second server took the same HTTP port"
  head --bytes 4000 /dev/zero >/dev/udp/127.0.0.1/7777 # too large a datagram must stop nothing
  play "Linux's bots over UDP" "$bin/kirkwood-bots" "$lan_address" --clients 4
  play "Linux's bots over IPv6" "$bin/kirkwood-bots" ::1 --room six
  play "Linux's bots over WebSocket" "$bin/kirkwood-bots" ws://127.0.0.1 --room web
  XDG_DATA_HOME=$scratch XDG_CONFIG_HOME=$scratch \
    "$root/docker/check-together.sh" 127.0.0.1:7777 "$bin/kirkwood-client"
  has_no_database_errors >/dev/null || fail "the database in memory does not work"
  press_ctrl_c "$server"
  verify_on_both "$local_data/recordings" 'length == 4'
  [[ $(find "$unpacked" | sort) == "$before" ]] || fail "the server wrote into its own folder"
}

check_restart() {
  local folder=$scratch/$odd_name/restart bots first flags
  flags=(--record-dir "$odd_name\\restart" --resume "$odd_name\\restart\\" --key-file "$odd_name\\ключ")
  start_server wine "$unpacked/kirkwood-server.exe" "${flags[@]}"
  ! grep -q 'warn' "$scratch/log" || fail "the server does not see that the two folders are one"
  "$bin/kirkwood-bots" 127.0.0.1 --clients 2 --json >"$scratch/bots.json" &
  bots=$!
  await "the bots to play" status_is '.rooms[0].tick > 180'

  # The lock on its recording keeps a second server from the match.
  first=$server
  start_server wine "$unpacked/kirkwood-server.exe" "${flags[@]}" --port 7790 --http-port 7791
  await "the second server to pass the match over" grep 'another server' "$scratch/log"
  status_is '.rooms == []' 7791 >/dev/null || fail "a second server resumed a live match"
  press_ctrl_c "$server"

  press_ctrl_c "$first"
  start_server wine "$unpacked/kirkwood-server.exe" "${flags[@]}"
  await "the bots to return" status_is '.rooms[0].players == 2 and .rooms[0].tick > 600'
  kill -TERM "$bots"
  wait "$bots" || fail "the bots exited with code $?"
  check_bots "the bots" "$scratch/bots.json" '.reconnections == 2'
  press_ctrl_c "$server"
  verify_on_both "$folder" 'length == 2'
}

nothing_listens() { [[ -z $(ss --no-header --listening --tcp --udp 'sport = 7777 or sport = 7778') ]]; }

check_database() {
  local folder=$scratch/$odd_name/данные flags=(--data-dir "$odd_name\\данные" --no-record) id
  local file=$folder/kirkwood.db
  start_server wine "$unpacked/kirkwood-server.exe" "${flags[@]}"
  "$bin/kirkwood-bots" 127.0.0.1 --room 'Höhle' --name 'Zoë' --mode versus --seconds 1 >/dev/null
  await "the room to be stored" stored "$file" "SELECT record ->> 'name' FROM rooms WHERE is_empty" 'Höhle'
  has_no_database_errors >/dev/null || fail "the database does not work"
  kill -KILL "$server"
  wait "$server" 2>/dev/null || true
  server=
  await "wine to close the server's ports" nothing_listens

  start_server wine "$unpacked/kirkwood-server.exe" "${flags[@]}"
  id=$(win server "${flags[@]}" admin seen --name 'zoë' --json | jq --exit-status --raw-output '.visits[0].player_id') ||
    fail "the server has forgotten a visit"
  win server "${flags[@]}" admin rooms | grep -q 'Höhle' || fail "the server has forgotten a room"
  win server "${flags[@]}" admin backup "$odd_name\\копия.db" >/dev/null || fail "there is no backup"
  stored "$scratch/$odd_name/копия.db" 'SELECT given FROM player_names' 'Zoë' || fail "the backup lacks a player"
  win server "${flags[@]}" admin forget "$id" >/dev/null || fail "a player cannot be forgotten"
  ! grep -q 'Zoë' "$file" || fail "a player who was forgotten is still in the file"
  has_no_database_errors >/dev/null || fail "the database does not work after a crash"
  press_ctrl_c "$server"

  echo 'This is no database, whatever its name says.' >"$file"
  start_server wine "$unpacked/kirkwood-server.exe" "${flags[@]}"
  "$bin/kirkwood-bots" 127.0.0.1 --seconds 1 >/dev/null || fail "a damaged database stops play"
  await "a new database" stored "$file" 'SELECT count(*) FROM visits' 1
  grep -q 'This is no database' "$file".damaged-* || fail "the damaged database was not kept"
  press_ctrl_c "$server"
}

check_client() {
  local bots
  start_server "$bin/kirkwood-server" --record-dir "$scratch/$odd_name/linux" --password 'süß'
  export KIRKWOOD_PASSWORD=süß
  play "Windows' bots over UDP" win bots localhost --clients 4
  play "Windows' bots over WebSocket" win bots ws://127.0.0.1 --room web
  win client 127.0.0.1 --room game --name 'Zoë' --bots 3 --autopilot --size 640x360 --frames 120 \
    --screenshot "$odd_name\\画面.png" || fail "the Windows game could not play there"
  (($(identify -format %k "$scratch/$odd_name/画面.png") > 1000)) || fail "the game drew next to nothing"
  [[ -z ${SCREENSHOTS:-} ]] || cp "$scratch/$odd_name/画面.png" "$SCREENSHOTS/client.png"
  grep -q 'Zoë' "$scratch/log" || fail "the player's name did not arrive"
  [[ -s $local_data/token ]] || fail "the game keeps no token in the user's folder"

  wine "$unpacked/kirkwood-bots.exe" 127.0.0.1 --room stopped --json >"$scratch/bots.json" &
  bots=$!
  await "the bots to play" status_is 'any(.rooms[]; .name == "stopped" and .tick > 60)'
  press_ctrl_c "$bots"
  check_bots "Windows' bots" "$scratch/bots.json"
  unset KIRKWOOD_PASSWORD
  stop_server
  verify_on_both "$scratch/$odd_name/linux" 'length == 4'
}

check_dragging() {
  start_server "$bin/kirkwood-server" --no-record
  open_game 127.0.0.1 --autopilot
  await "the game to join" status_is '.rooms[0].players == 1 and .rooms[0].tick > 60'
  while_dragging sleep 7
  status_is '.rooms[0].players == 1' >/dev/null || fail "the server lost the player"
  (($(grep -c 'joined\|is gone' "$scratch/log") == 1)) || fail "the connection did not last"
  press_ctrl_c "$game"
  await "the game's goodbye" grep -q 'left the game' "$scratch/log"
  stop_server
}

check_hosting() {
  open_game
  press Down Down Return
  await_page 'Host a game'
  press Return
  await_page 'Your name'
  press Return
  await_page 'Who is playing'
  press space Return
  await_page Hosting
  keep_screenshot hosting
  while_dragging play "Linux's bots as guests" "$bin/kirkwood-bots" "$lan_address" --clients 2
  press F11 # a setting to save
  press_ctrl_c "$game"
  [[ -s $roaming_data/settings.toml ]] || fail "the game keeps no settings in the user's folder"
  verify_on_both "$local_data/replays" 'length == 1 and .[0].ticks_verified > 360'
}

was_asked() { curl --silent 127.0.0.1:7778/metrics | grep '^kirkwood_key_exchanges_total [1-9]'; }

check_finding() {
  start_server wine "$unpacked/kirkwood-server.exe" --no-record --server-name Nearby
  open_game
  press Down Down Down Return
  await_page 'Join a game'
  await "the game to ask for the list" was_asked
  keep_screenshot finding
  press Down Return
  await_page Nearby
  press_ctrl_c "$game"
  press_ctrl_c "$server"
}

check_paths() {
  local folder=$scratch/$odd_name/paths status=0
  mkdir "$folder"
  cp "$root/sim/levels/campaign/02-snow-globe.toml" "$folder/уровень.toml"
  win replay record --mode campaign --level "$odd_name\\paths\\уровень.toml" --ticks 600 \
    -o "$(winepath --windows "$folder")\\試合.kwr" >/dev/null
  "$bin/kirkwood-replay" record --mode campaign --level "$folder/уровень.toml" --ticks 600 \
    -o "$folder/linux.kwr" >/dev/null
  verify_on_both "$folder" 'length == 2 and .[0].final_hash == .[1].final_hash'
  [[ $(win replay verify "$odd_name\\paths\\*.kwr") == *試合.kwr* ]] || fail "a wildcard found nothing"
  cmp <(win replay dump "$odd_name\\paths\\試合.kwr" --tick 300 --raw) \
    <("$bin/kirkwood-replay" dump "$folder/linux.kwr" --tick 300 --raw) ||
    fail "Windows changes the bytes on stdout"
  win replay rerecord "$odd_name\\paths\\試合.kwr" -o "$odd_name\\paths\\again.kwr" \
    --reference "$(winepath --windows "$unpacked/kirkwood-replay.exe")" >/dev/null ||
    fail "the replay tool could not run another"
  win replay record --ticks 1 -o 'no\such\folder.kwr' 2>/dev/null || status=$?
  ((status == 2)) || fail "a path to a missing folder gave exit code $status"
  [[ $(win replay record --ticks 1 -o '\\localhost\share\a.kwr' 2>&1) == *'drive letter'* ]] ||
    fail "a path on a network share is not refused with the remedy"
}

zips=("$root"/build/windows/packages/*.zip)
[[ -f ${zips[-1]} ]] || fail "there is no zip; run ./run windows first"
ip link set lo up
ip link add lan type veth peer name lan-peer
ip address add "$lan_address/24" broadcast + dev lan
ip link set lan up
ip link set lan-peer up
start_desktop
cd "$scratch"
unzip -q "${zips[-1]}" -d "$odd_name"
unpacked=$(echo "$scratch/$odd_name"/kirkwood-*)
for check in "${checks[@]}"; do
  "check_$check"
  say "$check: passed"
done
