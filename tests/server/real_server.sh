# What the scripts that run a real server share. Sourcing it makes the folder `scratch`; at the exit,
# whatever the script left running is killed and the folder is removed.
# shellcheck shell=bash

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd -P)
# shellcheck disable=SC2034 # for the scripts
bin=${BIN_DIR:-$root/build/release/bin}
scratch=$(mktemp -d)
server=
# Settings meant for a server of one's own, such as a password, would keep the bots out.
unset "${!KIRKWOOD_@}"

say() { printf '%s: %s\n' "$(basename "$0" .sh)" "$*" >&2; }

fail() {
  [[ ! -s $scratch/log ]] || printf "The server's log ends:\n%s\n" "$(tail -n 20 "$scratch/log")" >&2
  say "FAILED: $*"
  exit 1
}

clean_up() {
  local job
  for job in $(jobs -p); do kill -KILL "$job" || true; done
  wait
  rm -rf "$scratch"
} 2>/dev/null
trap clean_up EXIT

require() {
  local program
  for program; do command -v "$program" >/dev/null || fail "cannot find $program"; done
}

check_server_runs() {
  local status=0
  [[ -n $server ]] || return 0
  ! kill -0 "$server" 2>/dev/null || return 0
  wait "$server" || status=$?
  fail "the server ended by itself, with code $status"
}

# await WHAT COMMAND... tries the command for up to a minute, in which the server must not end.
await() {
  local deadline=$((SECONDS + 60))
  until "${@:2}" >/dev/null; do
    check_server_runs
    ((SECONDS < deadline)) || fail "timed out waiting for $1"
    sleep 0.05
  done
}

server_listens() { [[ $(<"$scratch/log") =~ listening\ on\ ([^ ]+) ]]; }

# start_server COMMAND... sets `server` and `address`, and starts $scratch/log afresh.
start_server() {
  : >"$scratch/log"
  "$@" 2>>"$scratch/log" &
  server=$!
  await "the server to listen" server_listens
  # shellcheck disable=SC2034 # for the scripts
  address=${BASH_REMATCH[1]}
}

stop_server() {
  check_server_runs
  kill -TERM "$server"
  wait "$server" || fail "the server exited with code $? after SIGTERM"
}

# check_bots WHO REPORT [CONDITION] fails unless a --json report says that all the bots joined and
# stayed, and meets a further condition for jq.
check_bots() {
  jq --exit-status --slurp "first | .connected == .clients and .dropped == 0 and (${3:-true})" \
    "$2" >/dev/null || fail "$1 did not play as they should: $(jq --compact-output . "$2")"
}
