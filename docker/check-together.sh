#!/usr/bin/env bash
# Usage: docker/check-together.sh HOST:PORT GAME...
#
# Has this machine's Chromium follow a link to a running server, and the command GAME, such as
# `xvfb-run kirkwood-client`, join the same room. Fails unless both stay seated for longer than the
# 5 s after which the server gives up a silent client. The checks of the installations call it, after
# `install_browser_driver`.
set -euo pipefail

address=$1
scratch=$(mktemp -d)
players=()

clean_up() {
  local job
  for job in "${players[@]}"; do kill -TERM -- "-$job" "$job" 2>/dev/null || true; done
  wait
  rm -rf "$scratch"
}
trap clean_up EXIT

# In a process group of its own, so that all that it starts can be stopped.
start() {
  setsid "$@" >>"$scratch/log" 2>&1 </dev/null &
  players+=($!)
}

both_are_seated() {
  curl --silent --fail "http://$address/api/rooms" |
    jq --exit-status 'any(.rooms[]; .name == "together" and .players == 2)' >/dev/null
}

fail() {
  tail -n 20 "$scratch/log" >&2
  echo "check-together: FAILED: $*" >&2
  exit 1
}

start node "$(dirname "${BASH_SOURCE[0]}")/../tests/web/join_room.js" "http://$address/play?room=together"
start "${@:2}" "$address" --room together --name Desktop --autopilot --size 320x200
until both_are_seated; do
  ((SECONDS < 120)) || fail "they did not meet: $(curl --silent "http://$address/api/rooms")"
  sleep 1
done
for _ in {1..8}; do
  sleep 1
  both_are_seated || fail "one of them was dropped"
done
echo "check-together: a browser and the desktop game played in one room on $address" >&2
