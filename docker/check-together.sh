#!/usr/bin/env bash
# Usage: docker/check-together.sh HOST:PORT GAME...
#
# Has this machine's Chromium follow a link to a running server, and the command GAME, such as
# `xvfb-run kirkwood-client`, join the same room. Fails unless both stay seated for longer than the
# 5 s after which the server gives up a silent client. The checks of the installations call it.
set -euo pipefail

address=$1
profile=$(mktemp -d)
players=()

clean_up() {
  local job
  for job in "${players[@]}"; do kill -TERM -- "-$job" 2>/dev/null || true; done
  wait
  # Chromium's helpers outlive it for a moment, and still write there.
  local deadline=$((SECONDS + 10))
  for job in "${players[@]}"; do
    while ((SECONDS < deadline)) && kill -0 -- "-$job" 2>/dev/null; do sleep 0.1; done
  done
  rm -rf "$profile"
}
trap clean_up EXIT

# In a process group of its own, so that all that it starts can be stopped.
start() {
  setsid "$@" >>"$profile/log" 2>&1 </dev/null &
  players+=($!)
}

both_are_seated() {
  curl --silent --fail "http://$address/api/rooms" |
    jq --exit-status 'any(.rooms[]; .name == "together" and .players == 2)' >/dev/null
}

fail() {
  tail -n 20 "$profile/log" >&2
  echo "check-together: FAILED: $*" >&2
  exit 1
}

flags=(--use-angle=swiftshader --enable-unsafe-swiftshader '--window-size=480,400' '--window-position=0,0'
  --no-first-run --disable-quic --disable-background-networking --disable-component-update --disable-sync
  --host-resolver-rules="MAP * ~NOTFOUND, EXCLUDE ${address%:*}" --user-data-dir="$profile/chromium")
((EUID != 0)) || flags+=(--no-sandbox) # Chromium has no sandbox for root
# The page asks a newcomer's name, and Enter takes the usual one.
# shellcheck disable=SC2016 # for the inner shell
start xvfb-run --auto-servernum sh -c '"$@" & while sleep 2; do xdotool mousemove 240 200 key Return; done' \
  sh chromium "${flags[@]}" "--app=http://$address/play?room=together"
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
