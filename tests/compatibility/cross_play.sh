#!/usr/bin/env bash
# Usage: [BIN_DIR=DIR] tests/compatibility/cross_play.sh
#
# Release 1's bots play on today's server, and today's bots on release 1's, in every mode. Fails
# unless they join, get snapshots and stay, and today's tool verifies both servers' recordings.
# release_1.sh builds that release.
set -euo pipefail

# shellcheck source=tests/server/real_server.sh
source "$(dirname "${BASH_SOURCE[0]}")/../server/real_server.sh"
modes=(campaign versus field)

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

released=$("$root/tests/compatibility/release_1.sh")
if [[ -z $released ]]; then
  say "skipped"
  exit 0
fi
require jq "$bin"/kirkwood-{server,bots,replay}
echo sesame >"$scratch/password"
cross_play "release 1's bots on today's server" "$bin" "$released" "$scratch/today"
cross_play "today's bots on release 1's server" "$released" "$bin" "$scratch/released"
[[ $(final_hashes "$bin" "$scratch/released") == "$(final_hashes "$released" "$scratch/released")" ]] ||
  fail "today's tool and release 1's end release 1's recordings in different states"
say "passed"
