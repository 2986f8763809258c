#!/usr/bin/env bash
# Usage: [BIN_DIR=DIR] tests/server/chaos.sh [SECONDS [TROUBLE...]]
#
# Four bystanding bots play in `main` on a real server with default limits, under a memory cap.
# Meanwhile the server is put through each trouble, or those named, in whole rounds until SECONDS
# (600 by default) have passed. Fails unless the bystanders play on in the same match, a newcomer
# gets in past hoarders, the server ends only when told to, and every replay verifies.
# docs/contributing.md lists the troubles.
#
# It all happens in a network namespace of its own. That needs root, or user namespaces.
set -euo pipefail

all_troubles=(seats rooms signals suspend remove kill restart memory)
seconds=${1:-600}
troubles=("${@:2}")
((${#troubles[@]} > 0)) || troubles=("${all_troubles[@]}")
for trouble in "${troubles[@]}"; do
  if [[ ! $seconds =~ ^[1-9][0-9]*$ || " ${all_troubles[*]} " != *" $trouble "* ]]; then
    echo "Usage: $0 [SECONDS [TROUBLE...]], where the troubles are: ${all_troubles[*]}" >&2
    exit 2
  fi
done

if [[ ${CHAOS_ISOLATED:-} != "$$" ]]; then
  isolate=(unshare --net)
  ((EUID == 0)) || isolate+=(--map-root-user)
  CHAOS_ISOLATED=$$ exec "${isolate[@]}" "$BASH" "$0" "$@"
fi

# shellcheck source=tests/server/real_server.sh
source "$(dirname "${BASH_SOURCE[0]}")/real_server.sh"
PATH=$PATH:/usr/sbin:/sbin
require curl ip jq prlimit "$bin"/kirkwood-{server,bots,replay}

memory_cap_bytes=$((400 << 20))
records=$scratch/records
bystander_count=4
# Each of these is given to the loopback device. What is sent to one then also comes from it, which
# is how bots on one machine get addresses of their own.
declare -A addresses=([bystanders]=127.0.0.2 [staying]=127.0.0.3 [vanishing]=127.0.0.4
  [hoarder]=127.0.0.5 [newcomer]=127.0.0.6 [greedy]=127.0.0.7)
crowd=()           # the bots that hold rooms
main_tick=0        # the latest that `main` was seen at
outages=0          # how often the bystanders had cause to reconnect
outage_seconds=0   # for how long the server was stopped or gone
kills=0
least_rooms=15     # that the next crowd must bring the server to
: >"$scratch/cut-short"

# A room is too large for the cap unless its maker asks for another mode, as all but `greedy` do.
# So a resumed `main` cannot take these settings after its round, and must keep its match.
start() {
  touch "$scratch/started"
  start_server prlimit --as="$memory_cap_bytes" --core=0 "$bin/kirkwood-server" \
    --mode field --asteroids 1000000 --key-file "$scratch/server.key" \
    --record-dir "$records" --resume "$records"
}

# start_bots WHO [FLAG...] leaves their process in $!, and their report in $scratch/WHO.json.
start_bots() {
  "$bin/kirkwood-bots" "${addresses[$1]}" --server-key "$server_key" --json "${@:2}" \
    >"$scratch/$1.json" 2>"$scratch/$1.log" &
}

# end_jobs SIGNAL PROCESS... Some may have been refused, and have ended already.
end_jobs() {
  local job
  for job in "${@:2}"; do kill -s "$1" "$job" || true; done
  for job in "${@:2}"; do wait "$job" || true; done
} 2>/dev/null

# status FILTER runs jq on /status, with the room `main` as `main`. It fails on false or null.
status() {
  local reply
  reply=$(curl --silent --fail --noproxy '*' --max-time 5 http://127.0.0.1:7778/status) &&
    jq --exit-status --compact-output \
      "def main: first(.rooms[] | select(.name == \"main\")) // {}; $1" <<<"$reply"
}

main_reaches() {
  kill -0 "$bystanders" 2>/dev/null || fail "the bystanders are out: $(<"$scratch/bystanders.log")"
  status "main | .clients >= $bystander_count and .tick >= $1"
}

# The bystanders are in `main`, and its match goes on for another second. A kill may cost it 2 s.
check_play() {
  local tick
  await "the bystanders to be in main" main_reaches 0
  tick=$(status main.tick) || fail "main is gone"
  ((tick >= main_tick - 120)) || fail "main went back from tick $main_tick to $tick"
  main_tick=$((tick + 60))
  await "main to reach tick $main_tick" main_reaches "$main_tick"
}

check_newcomer_enters() {
  start_bots newcomer --mode versus --seconds 1
  wait $! || fail "a newcomer could not play in main: $(<"$scratch/newcomer.log")"
  check_bots "the newcomer" "$scratch/newcomer.json" '.snapshots_per_client_per_s > 0'
}

# Each address tries for as many rooms as it may have, which together is all that the server has.
crowd_the_rooms() {
  local room vanishing=()
  end_jobs TERM "${crowd[@]}"
  crowd=()
  for room in {1..8}; do
    start_bots staying --room "staying-$round-$room" --mode campaign --bots 2 --blind
    crowd+=($!)
    start_bots vanishing --room "vanishing-$round-$room" --mode versus --seats 2 --blind
    vanishing+=($!)
  done
  await "the rooms to fill" status ".rooms | length >= $least_rooms"
  least_rooms=1 # an address may make rooms only so fast, until a restart forgets it
  await "the rooms to play for a while" status 'all(.rooms[]; .clients == 0 or .tick >= 120)'
  end_jobs KILL "${vanishing[@]}"
}

trouble_rooms() {
  ((round == 1)) || crowd_the_rooms # the first time, that came before the bystanders
  check_newcomer_enters
}

trouble_seats() {
  local hoarder
  await "earlier hoarders' seats to lapse" status "main.players == $bystander_count"
  start_bots hoarder --mode versus --clients 3 --seats 4 --blind
  hoarder=$!
  await "main to fill" status 'main.players == 16'
  end_jobs KILL "$hoarder"
  await "the hoarder to time out" status "main | .clients == $bystander_count and .players == 16"
  check_newcomer_enters
}

trouble_signals() {
  local signal
  for signal in HUP USR1 USR2 PIPE ALRM; do
    kill -s "$signal" "$server"
    check_play
  done
}

# A client reconnects after 5 s of silence.
trouble_suspend() {
  local pause=$((round % 2 == 1 ? 7 : 2))
  kill -STOP "$server"
  sleep "$pause"
  kill -CONT "$server"
  outage_seconds=$((outage_seconds + pause))
  ((pause < 5)) || ((++outages))
}

main_is_recorded() { [[ -n $(find "$records" -name '*-main-*.kwr' -size +0 2>/dev/null) ]]; }

trouble_remove() {
  # The server may put a new file in the folder before it is gone.
  rm -rf "$records" 2>/dev/null || rm -rf "$records"
  await "main to be recorded again" main_is_recorded
}

# Counts the time from `$1` until the bystanders are back.
start_again() {
  start
  await "the bystanders to return" main_reaches 0
  outage_seconds=$((outage_seconds + SECONDS - $1))
  ((++outages))
  least_rooms=9 # rooms that still hold seats may keep one address from having its share
}

trouble_kill() {
  local since=$SECONDS
  check_server_runs
  end_jobs KILL "$server"
  ((++kills))
  find "$records" -name '*.kwr' -newer "$scratch/started" -printf '%f\n' >>"$scratch/cut-short"
  start_again "$since"
}

# The next removal would take this round's replays, so a copy is kept for verifying.
trouble_restart() {
  local since=$SECONDS
  stop_server
  cp -r "$records" "$scratch/records-of-round-$round"
  start_again "$since"
}

trouble_memory() {
  local room
  end_jobs TERM "${crowd[@]}"
  crowd=()
  await "space for more rooms" status '.rooms | length <= 12'
  for room in {1..3}; do
    start_bots greedy --room "large-$round-$room" --seconds 1 --blind
    ! wait $! || fail "a room of a million asteroids fits the cap, so that tests nothing"
    check_play
    grep -qw full "$scratch/greedy.log" ||
      fail "a stranger was not told that the server is full: $(<"$scratch/greedy.log")"
  done
}

# Outside the outages, they must have had nine in ten of their 30 snapshots a second.
check_bystanders() {
  kill -TERM "$bystanders"
  wait "$bystanders" || fail "the bystanders failed: $(<"$scratch/bystanders.log")"
  check_bots "the bystanders" "$scratch/bystanders.json" "
    .reconnections <= $((outages * bystander_count))
    and .snapshots_per_client_per_s * .seconds >= 27 * (.seconds - $outage_seconds)"
  jq --raw-output '"The bystanders played for \(.seconds) s, with \(.reconnections) reconnections"
    + " and \(.snapshots_per_client_per_s) snapshots a second"' "$scratch/bystanders.json"
}

# Only a file that a killed server wrote may be incomplete, and a kill must have left one.
check_replays() {
  local faults
  "$bin/kirkwood-replay" verify --json "$scratch"/records* >"$scratch/verdicts" || (($? == 5)) ||
    fail "$(jq '(.files[] | select(.status != "ok")), .missed[]?' "$scratch/verdicts")"
  faults=$(jq --raw-output '.files[] | select(.status != "ok") | .path | sub(".*/"; "")' \
    "$scratch/verdicts" | { grep -vxFf "$scratch/cut-short" || (($? == 1)); })
  [[ -z $faults ]] || fail "incomplete, though their server was not killed: $faults"
  ((kills == 0)) || jq --exit-status 'any(.files[]; .status == "incomplete")' "$scratch/verdicts" \
    >/dev/null || fail "the replays that were killed are missing, or claim to be whole"
  jq --raw-output '.files | unique_by(.path | sub(".*/"; "")) | "All \(length) replays verify, "
    + "\(map(select(.status == "incomplete")) | length) of them as incomplete"' "$scratch/verdicts"
}

ip link set lo up
for each in "${addresses[@]}"; do ip address add "$each/32" dev lo; done
start
server_key=$(sed -n 's/.*public key is //p' "$scratch/log")
round=1
[[ " ${troubles[*]} " != *" rooms "* ]] || crowd_the_rooms
start_bots bystanders --mode versus --clients "$bystander_count"
bystanders=$!
check_play

for (( ; round == 1 || SECONDS < seconds; ++round)); do
  for trouble in "${troubles[@]}"; do
    say "at $SECONDS s, round $round: $trouble, with $(status '{rooms: .rooms | length, clients,
      overloaded, main_tick: main.tick}')"
    "trouble_$trouble"
    check_play
  done
done

check_bystanders
stop_server
check_replays
say "passed $((round - 1)) rounds in $SECONDS s"
