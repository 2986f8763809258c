#!/usr/bin/env bash
# Usage: docker/check-packages.sh [CMAKE_FLAG...]
#
# Builds the last commit from a clone of this checkout's git URL, installs it with CMake, from the
# tarball and from the .deb, and deletes the clone. Each installation must then play a match and
# verify it. Everything stays in a temporary folder. -DKIRKWOOD_CLIENT=ON includes the game.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
scratch=$(mktemp -d)
server_pid=

say() { printf 'check-packages: %s\n' "$*" >&2; }

fail() {
  say "FAILED: $*"
  exit 1
}

clean_up() {
  [[ -z $server_pid ]] || kill "$server_pid" 2>/dev/null || true
  wait
  rm -rf "$scratch"
}

install_three_ways() {
  local build=$scratch/clone/build/release
  git clone --quiet "file://$root" "$scratch/clone"
  cmake -S "$scratch/clone" --preset release -DKIRKWOOD_CLIENT=OFF -DKIRKWOOD_TESTS=OFF "$@"
  cmake --build "$build" --parallel "${JOBS:-$(nproc)}"
  # shellcheck source=/dev/null
  (source "$scratch/clone/run" && use_web_build && install_web)
  programs=(kirkwood-server kirkwood-bots kirkwood-replay)
  [[ ! -f $build/bin/kirkwood-client ]] || programs+=(kirkwood-client)
  cmake --install "$build" --prefix "$scratch/installed"
  cpack --config "$build/CPackConfig.cmake" -G 'TGZ;DEB'
  mkdir "$scratch/tarball"
  tar -xzf "$build"/packages/*.tar.gz -C "$scratch/tarball" --strip-components=1
  dpkg-deb --info "$build"/packages/*.deb
  dpkg-deb --extract "$build"/packages/*.deb "$scratch/deb"
  rm -rf "$scratch/clone"
}

check_files() {
  local prefix=$1 program
  for program in "${programs[@]}"; do
    "$prefix/bin/$program" --version | grep -F "$commit" || fail "$program does not name $commit"
  done
  flatc --cpp -o generated "$prefix"/share/kirkwood/schemas/{messages,replay,rules}.fbs ||
    fail "the installed schemas do not compile"
}

play_and_verify() {
  local bin=$1/bin deadline=$((SECONDS + 30))
  : >server.log
  "$bin/kirkwood-server" --bind 127.0.0.1 --port 0 --mode campaign 2>>server.log &
  server_pid=$!
  until [[ $(<server.log) =~ listening\ on\ (127\.0\.0\.1:[0-9]+) ]]; do
    ((SECONDS < deadline)) || fail "the server did not listen: $(<server.log)"
    sleep 0.05
  done
  [[ $(curl -fsS "http://${BASH_REMATCH[1]}/play") == *kirkwood.wasm* ]] ||
    fail "the server does not find the browser client"
  "$bin/kirkwood-bots" "${BASH_REMATCH[1]}" --clients 4 --seconds 3 || fail "the bots failed"
  kill "$server_pid"
  wait "$server_pid" || fail "the server failed: $(<server.log)"
  server_pid=
  "$bin/kirkwood-replay" verify recordings || fail "the replay does not verify"
}

trap clean_up EXIT
# Settings meant for a real server, such as a password, would keep the bots out.
unset "${!KIRKWOOD_@}"
commit=$(git -C "$root" rev-parse --short=12 HEAD)
install_three_ways "$@" >&2
for prefix in installed tarball deb/usr; do
  say "playing from $prefix"
  cd "$(mktemp -d -p "$scratch")"
  check_files "$scratch/$prefix"
  play_and_verify "$scratch/$prefix"
done
say "passed"
