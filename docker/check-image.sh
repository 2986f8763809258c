#!/usr/bin/env bash
# Usage: [BASE_IMAGE=NAME] docker/check-image.sh [BUILD_FLAG...]
#
# Builds docker/Dockerfile as at two commits, checks that the layer cache has left nothing of the
# first in the second, and lets bots play in that image through a stop and a crash. Every program
# runs as PID 1 under an arbitrary UID with a read-only root, on a network with only loopback. Uses
# Docker if an engine answers, else buildah, which needs root.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
name=kirkwood-check-$$
image=localhost/$name
earlier_image=$image-earlier
user=43210:43210
server_job=
bots_job=

say() { printf 'check-image: %s\n' "$*" >&2; }

fail() {
  say "FAILED: $*"
  [[ ! -f ${scratch:-}/server.log ]] || cat "$scratch/server.log" >&2
  exit 1
}

# An engine defines build_image, make_volume_and_network, image_field, run_container,
# on_network, signal_container and remove_all.
if docker info >/dev/null 2>&1; then
  # shellcheck source=docker/engines/docker.sh
  source "$root/docker/engines/docker.sh"
else
  # shellcheck source=docker/engines/buildah.sh
  source "$root/docker/engines/buildah.sh"
fi

clean_up() {
  [[ -z $server_job ]] || signal_container server KILL "$server_job" || true
  [[ -z $bots_job ]] || signal_container bots KILL "$bots_job" || true
  wait
  remove_all
  rm -rf "$scratch"
}

# await WHAT COMMAND... tries the command for about 30 seconds.
await() {
  local deadline=$((SECONDS + 30))
  until "${@:2}" >/dev/null 2>&1; do
    ((SECONDS < deadline)) || fail "timed out waiting for $1"
    sleep 0.2
  done
}

in_image() { run_container tool "$@"; }

logged() { (($(grep -c "$2" "$scratch/server.log") >= $1)); }

has_run_ticks() {
  # shellcheck disable=SC2016 # for the inner shell
  in_image bash -c 'exec 3<>/dev/tcp/127.0.0.1/7778; printf "GET /metrics HTTP/1.0\r\n\r\n" >&3; cat <&3' |
    awk -v goal="$1" '$1 == "kirkwood_ticks_total" { ticks = $2 } END { exit ticks < goal }'
}

start_server() {
  run_container server "${entrypoint[@]}" 2>>"$scratch/server.log" &
  server_job=$!
  await "the health check to pass" in_image "${health_check[@]}"
}

# Sets stop_status and stop_ms.
stop_server() {
  local start_ns
  start_ns=$(date +%s%N)
  signal_container server "$1" "$server_job"
  stop_status=0
  wait "$server_job" 2>/dev/null || stop_status=$?
  stop_ms=$((($(date +%s%N) - start_ns) / 1000000))
  server_job=
}

stop_server_cleanly() {
  stop_server TERM
  ((stop_status == 0)) || fail "SIGTERM gave exit code $stop_status"
  ((stop_ms < 2000)) || fail "the stop took $stop_ms ms"
  say "PID 1 stopped cleanly in $stop_ms ms"
}

# build_at COMMIT TAG [BUILD_FLAG...]
build_at() {
  build_image --file "$root/docker/Dockerfile" --tag "$2" --build-arg "COMMIT=$1" \
    ${BASE_IMAGE:+--build-arg "BASE_IMAGE=$BASE_IMAGE"} "${@:3}" "$root" >&2
}

check_commit() {
  local program version
  [[ $(image_field '.Labels["org.opencontainers.image.revision"]') == "$commit" ]] ||
    fail "the image's label does not name commit $commit"
  for program in server replay bots; do
    version=$(in_image "kirkwood-$program" --version)
    [[ $version == *"$commit"* ]] || fail "the image of commit $commit holds $version"
  done
  say "the second build holds its own programs"
}

check_contents() {
  local found
  [[ $(image_field .User) =~ ^[1-9][0-9]*(:|$) ]] || fail "the image's user is not a non-root UID"
  found=$(in_image find /usr/bin /usr/lib -name 'libSDL*' -o -name 'libGL.*' -o -name 'cc1*' \
    -o -name cc -o -name '*g++*' -o -name 'clang*')
  [[ -z $found ]] || fail "the image holds $found"
  # shellcheck disable=SC2016 # for the inner shell
  [[ $(in_image sh -c 'echo $$ $(id -u):$(id -g)') == "1 $user" ]] || fail "not PID 1 as $user"
  ! in_image touch /var/tmp/probe 2>/dev/null || fail "the root is writable"
  ! in_image "${health_check[@]}" >/dev/null || fail "the health check passes with no server"
  say "no compiler or SDL; running as $user with a read-only root"
}

check_browser_client() {
  local page
  start_server
  # shellcheck disable=SC2016 # for the inner shell
  page=$(in_image bash -c 'exec 3<>/dev/tcp/127.0.0.1/7777; printf "GET /play HTTP/1.0\r\n\r\n" >&3; cat <&3')
  [[ $page == *kirkwood.wasm* ]] || fail "the image does not serve the browser client"
  in_image kirkwood-bots ws://127.0.0.1 --seconds 1 >&2 || fail "a bot cannot play over WebSocket"
  XDG_CONFIG_HOME=$scratch XDG_DATA_HOME=$scratch on_network "$root/docker/check-together.sh" \
    127.0.0.1:7777 xvfb-run --auto-servernum "$root/build/release/bin/kirkwood-client"
  stop_server_cleanly # which finishes the replay, while their seats are still held
  in_image sh -c 'kirkwood-replay verify /data/replays/*-together-*.kwr' >&2 ||
    fail "their match does not verify"
  say "it serves the browser client and WebSockets"
}

check_admin() {
  start_server
  in_image kirkwood-server admin ban 192.0.2.0/24 >&2 || fail "the admin command does not work"
  stop_server_cleanly
  start_server
  [[ $(in_image kirkwood-server admin bans) == *192.0.2.0/24* ]] || fail "a ban did not last"
  stop_server_cleanly
  say "the admin command needs no set-up, and bans last"
}

play_through_restarts() {
  start_server
  run_container bots kirkwood-bots 127.0.0.1 --clients 4 --seconds 30 >&2 &
  bots_job=$!
  await "the bots to join" logged 4 ' joined'
  await "three seconds of play" has_run_ticks 180
  stop_server_cleanly
  start_server
  await "the bots to return after the stop" logged 8 ' joined'
  await "three seconds of play" has_run_ticks 180
  stop_server KILL
  start_server
  await "the bots to return after the crash" logged 12 ' joined'
  wait "$bots_job" || { bots_job= && fail "the bots did not play to the end"; }
  bots_job=
  await "the match to end" logged 1 ': closed'
  stop_server_cleanly
  logged 2 ': resumed' || fail "the match was not resumed twice"
  [[ $(grep -o 'public key is .*' "$scratch/server.log" | sort -u | wc -l) == 1 ]] ||
    fail "the server's key changed"
}

check_replays() {
  local report
  # The part that the crash cut short gives a non-zero exit code.
  report=$(in_image kirkwood-replay verify /data/replays --json) || true
  jq -r '.files[] | "\(.path): \(.status), \(.ticks_verified) ticks"' <<<"$report" >&2
  jq -e '.files | sort_by(.path) | map(.status) == ["ok", "incomplete", "ok"]
         and all(.ticks_verified >= 60)' <<<"$report" >/dev/null ||
    fail "expected a whole part, one cut short and a whole one, each of a second or more"
}

for tool in chromium curl jq xvfb-run; do command -v "$tool" >/dev/null || fail "$tool is not installed"; done
"$root/run" play --version >&2 # builds the desktop game, which joins a browser on the image
scratch=$(mktemp -d)
trap clean_up EXIT
build_at "$(git -C "$root" rev-parse --short=12 HEAD 2>/dev/null || echo unknown)" \
  "$earlier_image" "$@"
# Made up, so that no layer from another run can be right by chance.
commit=$(od -An -N6 -tx1 /dev/urandom | tr -d ' ')
build_at "$commit" "$image" "$@"
make_volume_and_network
mapfile -t entrypoint < <(image_field '.Entrypoint[], .Cmd[]?')
mapfile -t health_check < <(image_field '.Healthcheck.Test[1:][]')
((${#health_check[@]} > 0)) || fail "the image has no HEALTHCHECK"

check_commit
check_contents
play_through_restarts
check_replays
check_browser_client
check_admin
say "passed"
