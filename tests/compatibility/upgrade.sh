#!/usr/bin/env bash
# Usage: [BIN_DIR=DIR] [LAST_RELEASE_BIN=DIR] tests/compatibility/upgrade.sh
#
# The last release's server is stopped in the middle of a match, once with SIGTERM and once with
# SIGKILL, and today's starts with the same config, key, password and record folder. Fails unless the
# bots of both releases get their own seats back and play on, and the two parts verify and join as one
# match. Standing rooms, a room's own password and a ban must outlast an upgrade too. Then the last
# release's bots play on today's server in a new match of every mode, and in one that goes on under the
# first rules. last_release.sh builds that release.
set -euo pipefail

# shellcheck source=tests/server/real_server.sh
source "$(dirname "${BASH_SOURCE[0]}")/../server/real_server.sh"

# Each client is a process. They join in this order, and so take these seats.
clients=(old-pair new-single old-single new-pair)
declare -A seats=([old-pair]='[0, 1]' [new-single]='[2]' [old-single]='[3]' [new-pair]='[4, 5]')
declare -A processes
seat_count=6

replay() { "$bin/kirkwood-replay" "$@"; }

# expect WHAT CONDITION ARGUMENT... fails unless the replay tool succeeds with these arguments, and
# what it prints meets a condition for jq.
expect() {
  local answer
  answer=$(replay "${@:3}" --json) || fail "$1: $3 exited with code $?: $answer"
  jq --exit-status "$2" <<<"$answer" >/dev/null || fail "$1: $(jq --compact-output . <<<"$answer")"
}

logged_times() { (($(grep -c "$1" "$scratch/log") >= $2)); }

public_key() { sed -n 's/.*public key is //p' "$scratch/log"; }

# Players return to the address that they know, so the config names a port. The address is this run's
# own, made from its process id, and the port is below those that the system hands out.
own_ip=127.$((100 + ($$ >> 16))).$(($$ >> 8 & 255)).$(($$ & 255))

write_config() {
  echo sesame >"$home/password"
  cat >"$home/server.toml" <<TOML
bind = "$own_ip"
port = 17777
http_port = 0
mode = "$1"
bots = 0 # or some would fill the seats that the players leave
password_file = "$home/password"
key_file = "$home/server.key"
record_dir = "$home/replays"
resume = "$home/replays"
TOML
}

join_clients() {
  local client programs joined=0
  for client in "${clients[@]}"; do
    ((++joined))
    programs=$bin
    [[ $client != old-* ]] || programs=$released
    "$programs/kirkwood-bots" "$address" --seats "$(jq length <<<"${seats[$client]}")" \
      --seed "$joined" --password-file "$home/password" --server-key "$key" --json \
      >"$home/$client.json" &
    processes[$client]=$!
    await "$client to join" logged_times ' joined$' "$joined"
  done
}

# recorded CONDITION ARGUMENT... is like `expect`, for a replay that is still being written, and so
# is incomplete.
recorded() { { replay "${@:2}" --json || true; } 2>/dev/null | jq --exit-status --slurp "first // empty | $1"; }

# is_steered REPLAY SEATS: whether that many seats have each been turned in many ways.
is_steered() {
  recorded ".inputs | group_by(.seat) | map(select(unique_by(.turn) | length > 30)) | length == $2" \
    dump "$1" --pool inputs
}

# Sets `parts` to the record folder's replays, oldest first.
has_parts() {
  parts=("$home"/replays/*.kwr)
  [[ -f ${parts[0]} && ${#parts[@]} == "$1" ]]
}

# The clients leave one at a time, so the order in which the seats empty says who was in which.
dismiss_clients() {
  local client gone=0
  for client in "${clients[@]}"; do
    kill -TERM "${processes[$client]}"
    wait "${processes[$client]}" || fail "$title: $client exited with code $?"
    check_bots "$title: $client" "$home/$client.json" '.reconnections == 1'
    await "the replay to show that $client left" recorded \
      ".events | group_by(.tick) | length == $((++gone))" events "${parts[1]}" --kind player_left
  done
}

check_password_holds() {
  local refusal
  ! refusal=$("$bin/kirkwood-bots" "$address" --server-key "$key" --seconds 1 2>&1) ||
    fail "$title: today's server let a client in without the password"
  [[ $refusal == *password* ]] || fail "$title: expected a refusal for the password: $refusal"
}

# check_parts STATUS, where the status is that of the last release's part.
check_parts() {
  local verdicts status=0
  verdicts=$(replay verify --json --whole-matches "$home/replays") || status=$?
  [[ $status == 0 || ($status == 5 && $1 == incomplete) ]] ||
    fail "$title: verify exited with code $status: $verdicts"
  jq --exit-status --arg first "$1" '[.files[].status] == [$first, "ok"]
    and (.chains | length == 1 and (first | .whole and .first_tick == 0 and [.parts[].part] == [1, 2]))' \
    <<<"$verdicts" >/dev/null || fail "$title: expected one whole match in two parts: $verdicts"
  expect "$title: the match did not go on under its own rules" \
    ".rules_version == $({ replay info --json "${parts[0]}" || true; } | jq .rules_version)" info "${parts[1]}"

  replay join "$home/replays" -o "$home/whole.kwr" >/dev/null || fail "$title: the parts do not join"
  expect "$title: the joined match differs from its parts" "$(jq --raw-output '
    ".files[0] | .ticks_verified == \([.files[].ticks_verified] | add)"
    + " and .final_hash == \(.files[1].final_hash | tojson)"' <<<"$verdicts")" verify "$home/whole.kwr"
}

check_seats() {
  local client order=
  for client in "${clients[@]}"; do order+=${order:+, }${seats[$client]}; done
  expect "$title: somebody joined afresh" "[.events[].seat] == ([$order] | flatten)" \
    events "$home/whole.kwr" --kind player_joined
  expect "$title: the clients did not end in their own seats" \
    ".events | group_by(.tick) | map(map(.seat)) == [$order]" events "$home/whole.kwr" --kind player_left
}

# upgrade SIGNAL MODE STATUS, where the status is that of the replay that the signal leaves.
upgrade() {
  local title="SIG$1 in $2" home=$scratch/$1 key parts
  mkdir "$home"
  write_config "$2"
  start_server "$released/kirkwood-server" --config "$home/server.toml"
  key=$(public_key)
  join_clients
  await "the last release to record" has_parts 1
  await "somebody to score" recorded \
    "(.players | length == $seat_count) and any(.players[]; .score > 0)" info "${parts[0]}"
  if [[ $1 == TERM ]]; then
    stop_server
  else
    { kill -KILL "$server" && wait "$server"; } 2>/dev/null || true
  fi

  start_server "$bin/kirkwood-server" --config "$home/server.toml"
  [[ $(public_key) == "$key" ]] || fail "$title: the server's key changed"
  await "the clients to return" logged_times ' joined$' "${#clients[@]}"
  check_password_holds
  await "today's server to record" has_parts 2
  await "every seat to be steered" is_steered "${parts[1]}" "$seat_count"
  dismiss_clients
  await "the match to end" logged_times '": finished ' 1
  stop_server

  check_parts "$3"
  check_seats
  say "$title: $seat_count players got their seats back, and the parts are one match"
}

admin() { "$1/kirkwood-server" --config "$home/server.toml" admin "${@:2}"; }

rooms_and_bans() {
  local title="standing rooms" home=$scratch/rooms room refusal
  local -A bots
  mkdir "$home"
  write_config versus
  sed -i '/^password_file/d; s/^http_port = 0/http_port = 17778/' "$home/server.toml"
  cat >>"$home/server.toml" <<TOML
http_bind = "$own_ip"
admin_token_file = "admin.token"
[[rooms]]
name = "hall"
[[rooms]]
name = "vault"
password_file = "password"
TOML
  start_server "$released/kirkwood-server" --config "$home/server.toml"
  for room in hall vault; do
    "$released/kirkwood-bots" "$address" --room "$room" --password-file "$home/password" --json >"$home/$room.json" &
    bots[$room]=$!
  done
  await "both to join" logged_times ' joined$' 2
  await "both rooms to record" has_parts 2
  admin "$released" ban 192.0.2.0/24 --reason Spam >/dev/null
  stop_server

  start_server "$bin/kirkwood-server" --config "$home/server.toml"
  await "both to return" logged_times ' joined$' 2
  await "both rooms to record again" has_parts 4
  ! refusal=$("$bin/kirkwood-bots" "$address" --room vault --seconds 1 2>&1) ||
    fail "$title: a stranger entered the locked room"
  [[ $refusal == *password* ]] || fail "$title: expected a refusal for the password: $refusal"
  admin "$bin" bans --json | jq --exit-status '[.bans[] | .address, .reason] == ["192.0.2.0/24", "Spam"]' >/dev/null ||
    fail "$title: the ban was lost"
  for room in "${!bots[@]}"; do
    kill -TERM "${bots[$room]}"
    wait "${bots[$room]}" || fail "$title: the bot in $room exited with code $?"
    check_bots "$title: the bot in $room" "$home/$room.json" '.reconnections == 1'
  done
  stop_server
  expect "$title: expected two whole matches of two parts" \
    '[.chains[] | .whole, (.parts | length)] == [true, 2, true, 2]' verify --whole-matches "$home/replays"
  say "$title: the players returned, and the password and the ban held"
}

# Release 1.0 left the match in `main` unfinished. Each other room is named after its mode.
old_bots_on_todays_server() {
  local title="the last release's bots" home=$scratch/old-bots room part parts wish
  local -A bots
  mkdir -p "$home/replays"
  cp "$root/tests/compatibility/release-1/crashed.kwr" "$home"
  start_server "$bin/kirkwood-server" --bind 127.0.0.1 --port 0 --http-port 0 \
    --bots 0 --record-dir "$home/replays" --resume "$home/crashed.kwr"
  for room in main campaign versus field; do
    wish=(--room "$room")
    [[ $room == main ]] || wish+=(--mode "$room")
    "$released/kirkwood-bots" "$address" "${wish[@]}" --seats 2 --json >"$home/$room.json" &
    bots[$room]=$!
  done
  await "every room to record" has_parts "${#bots[@]}"
  for part in "${parts[@]}"; do
    await "both seats to be steered" is_steered "$part" 2
    # Longer than the 5 s of silence after which either end would give the other up.
    await "the bots to play for 6 s" recorded '.ticks > 360' info "$part"
  done
  for room in "${!bots[@]}"; do
    kill -TERM "${bots[$room]}"
    wait "${bots[$room]}" || fail "$title in $room exited with code $?"
    check_bots "$title in $room" "$home/$room.json" '.reconnections == 0'
  done
  stop_server

  for part in "${parts[@]}"; do
    expect "$title: a match has the wrong rules" \
      'if .room == "main" then .rules_version == 1 else .mode == .room end' info "$part"
    expect "$title: a match does not verify" '.files[0].status == "ok"' verify "$part"
  done
  say "$title played every mode on today's server, and a resumed match under rules 1"
}

require git jq "$bin"/kirkwood-{server,bots,replay}
released=$("$root/tests/compatibility/last_release.sh")
upgrade TERM campaign ok
upgrade KILL versus incomplete
rooms_and_bans
old_bots_on_todays_server
say "passed"
