#!/usr/bin/env bash
# Usage: tests/server/churn.sh [MINUTES] [BIN_DIR]
#
# A real server on loopback, for 20 minutes by default. Each second a group of bots joins one of its
# rooms, over a good link or a bad one, and later leaves or vanishes. Fails unless the server's
# memory stays flat, every group that stayed was served, and every replay verifies.
set -euo pipefail

# shellcheck source=tests/server/real_server.sh
source "$(dirname "${BASH_SOURCE[0]}")/real_server.sh"
seconds=$((${1:-20} * 60))
bin=${2:-$bin}
modes=(campaign versus field)
peaks=(0 0 0 0)

start_server "$bin/kirkwood-server" --bind 127.0.0.1 --port 0 --max-clients-per-address 0 \
  --max-players 64 --max-rooms 64 --threads 2 --record-dir "$scratch"

# Four rooms last throughout, and two more come and go every minute.
play() {
  local room=$(($1 % 6)) life=$((3 + $1 * 7 % 20))
  ((room < 4)) || room=$((room + ($1 - $1 % 60) / 10))
  local bots=("$bin/kirkwood-bots" "$address" --room "churn-$room" --mode "${modes[room % 3]}"
    --clients $((1 + $1 % 2)) --seats $((1 + $1 / 2 % 2)) --seed "$1")
  (($1 % 7 > 1)) || bots+=(--latency 75 --jitter 20 --loss 10 --duplicate 5)
  if (($1 % 5 == 0)); then
    timeout --foreground --signal KILL "$life" "${bots[@]}" || (($? == 137))
  else
    "${bots[@]}" --seconds "$life"
  fi
}

for ((second = 0; second < seconds; ++second)); do
  # Failures go to a file, since process ids can come round again in so long a run.
  { play "$second" >/dev/null || echo "$second" >>"$scratch/failed"; } &
  sleep 1
  check_server_runs
  resident=$(awk '/^VmRSS/ { print $2 }' "/proc/$server/status")
  quarter=$((second * 4 / seconds))
  ((resident <= peaks[quarter])) || peaks[quarter]=$resident
done
for group in $(jobs -pr); do ((group == server)) || wait "$group"; done
[[ ! -e $scratch/failed ]] ||
  fail "the groups that came at these seconds were refused or dropped: $(xargs <"$scratch/failed")"
stop_server

echo "$(grep -c ' joined$' "$scratch/log") joins, $(grep -c ': opened' "$scratch/log") rooms"
echo "Peak resident memory by quarter, KiB: ${peaks[*]}"
"$bin/kirkwood-replay" verify "$scratch" >"$scratch/verdicts" || fail "$(<"$scratch/verdicts")"
echo "All $(wc -l <"$scratch/verdicts") replays verify"
((peaks[3] * 10 <= peaks[1] * 11)) || fail "memory grew by over 10% after the second quarter"
