#!/usr/bin/env bash
# Usage: [BIN_DIR=DIR] tests/compatibility/cross_play.sh
#
# Release 1's bots play on today's server, and today's bots on release 1's, in every mode. Fails
# unless they join, get snapshots and stay, and today's tool verifies both servers' recordings.
# Release 1 is built from the git history, once, into ~/.cache/kirkwood. JOBS is as for ./run.
set -euo pipefail

# shellcheck source=tests/server/real_server.sh
source "$(dirname "${BASH_SOURCE[0]}")/../server/real_server.sh"
commit=d821d20695ee89b030d48c0b0964fbe4c9974dfd
modes=(campaign versus field)
# The programs use this system's shared libraries.
system=$({ uname -m && cat /etc/os-release; } | sha256sum | cut -c -16)
released=${XDG_CACHE_HOME:-$HOME/.cache}/kirkwood/release-1/$system

# The preset, the folders' layout and the warning flags are those of today's build, so that ccache
# already has every file that has not changed since.
build_release() {
  local source=$scratch/source werror=OFF
  say "building release 1 into $released"
  ! grep -qsx 'KIRKWOOD_WERROR:BOOL=ON' "$bin/../CMakeCache.txt" || werror=ON
  mkdir -p "$source" "$(dirname "$released")"
  git -C "$root" archive "$commit" | tar -x -C "$source"
  {
    cmake -S "$source" --preset release -DKIRKWOOD_CLIENT=OFF -DKIRKWOOD_TESTS=OFF \
      -DKIRKWOOD_WERROR="$werror" -DKIRKWOOD_COMMIT="${commit:0:12}" &&
      cmake --build "$source/build/release" --parallel "${JOBS:-$(nproc)}" \
        --target kirkwood-server kirkwood-bots kirkwood-replay
  } >"$scratch/build.log" 2>&1 || fail "could not build release 1: $(<"$scratch/build.log")"
  # The last step is a rename, so that an interrupted copy is never taken for the programs.
  cp -r "$source/build/release/bin" "$released.$$"
  mv -T "$released.$$" "$released" || rm -rf "$released.$$"
}

# cross_play TITLE SERVER_BIN BOTS_BIN RECORD_DIR. The bots stay for longer than the 5 s of silence
# after which either end would give the other up.
cross_play() {
  local mode key
  local -A bots
  start_server "$2/kirkwood-server" --bind 127.0.0.1 --port 0 --record-dir "$4" \
    --password-file "$scratch/password"
  key=$(sed -n 's/.*public key is //p' "$scratch/log")
  for mode in "${modes[@]}"; do
    "$3/kirkwood-bots" "$address" --room "$mode" --mode "$mode" --clients 2 --seats 2 --bots 1 \
      --password-file "$scratch/password" --server-key "$key" --seconds 8 --json \
      >"$scratch/$mode.json" &
    bots[$mode]=$!
  done
  for mode in "${modes[@]}"; do
    wait "${bots[$mode]}" || fail "$1, $mode: the bots exited with code $?"
    check_bots "$1, $mode: the bots" "$scratch/$mode.json" \
      '.reconnections == 0 and .seconds >= 8 and .snapshots_per_client_per_s >= 10'
  done
  stop_server
  "$bin/kirkwood-replay" verify --json "$4" >"$scratch/verdicts" ||
    fail "$1: a recording does not verify: $(<"$scratch/verdicts")"
  jq --exit-status ".files | length == ${#modes[@]} and all(.ticks_verified >= 120)" \
    "$scratch/verdicts" >/dev/null || fail "$1: expected a match in each mode: $(<"$scratch/verdicts")"
  say "$1: played and verified ${modes[*]}"
}

final_hashes() { "$1/kirkwood-replay" verify --json "$2" | jq '[.files[].final_hash] | sort'; }

if ! git -C "$root" cat-file -e "$commit^{commit}" 2>/dev/null; then
  say "skipped, because this copy's history lacks release 1 (commit ${commit:0:7})"
  exit 0
fi
require jq "$bin"/kirkwood-{server,bots,replay}
[[ -d $released ]] || build_release
echo sesame >"$scratch/password"
cross_play "release 1's bots on today's server" "$bin" "$released" "$scratch/today"
cross_play "today's bots on release 1's server" "$released" "$bin" "$scratch/released"
[[ $(final_hashes "$bin" "$scratch/released") == "$(final_hashes "$released" "$scratch/released")" ]] ||
  fail "today's tool and release 1's end release 1's recordings in different states"
say "passed"
