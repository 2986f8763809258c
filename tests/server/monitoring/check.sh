#!/usr/bin/env bash
# Usage: tests/server/monitoring/check.sh
#
# Checks the alert rules and a real server's metrics with promtool. Then a real Prometheus scrapes a
# server with bots, on loopback, and must have figures for each query of the dashboard and each
# metric of the rules.
set -euo pipefail
# shellcheck source=tests/server/real_server.sh
source "$(dirname "${BASH_SOURCE[0]}")/../real_server.sh"
require curl jq prometheus promtool "$bin/kirkwood-server" "$bin/kirkwood-bots"
rules=$root/server/monitoring/alerts.yml
tests=$root/tests/server/monitoring/alerts_test.yml

promtool test rules "$tests"
[[ $(sed -n 's/.*- alert: //p' "$rules") == "$(sed -n 's/.*alertname: //p' "$tests")" ]] ||
  fail "each alert must have a test, in the same order"

operator_address() { sed -n 's/.*serving HTTP on //p' "$scratch/log"; }

# Keeps the metrics in a file, and fails unless they hold those of a room.
scrape_room() {
  curl --silent --fail --noproxy '*' --output "$scratch/metrics" "http://$(operator_address)/metrics" &&
    grep '^kirkwood_room_load_ratio{' "$scratch/metrics"
}

start_server "$bin/kirkwood-server" --bind 127.0.0.1 --port 0 --http-port 0 --no-record
# The room's name needs escaping in a label.
"$bin/kirkwood-bots" "$address" --room "a \"b\"\\" >/dev/null &
bots=$!
await "a room's metrics" scrape_room
promtool check metrics <"$scratch/metrics" || fail "promtool does not accept the metrics"
kill -TERM "$bots"
wait "$bots" || true # it may not have seen the match yet
stop_server

start_server "$bin/kirkwood-server" --bind 127.0.0.1 --port 0 --web-port 0 --no-record --no-player-rooms
cat >"$scratch/prometheus.yml" <<EOF
global: {scrape_interval: 1s}
rule_files: ["$rules"]
scrape_configs:
  - job_name: kirkwood
    static_configs: [{targets: ["$(operator_address)"]}]
EOF
: >"$scratch/prometheus.log"
prometheus --config.file "$scratch/prometheus.yml" --storage.tsdb.path "$scratch/data" \
  --web.listen-address 127.0.0.1:0 2>>"$scratch/prometheus.log" &
"$bin/kirkwood-bots" "$address" --clients 2 --seconds 300 >/dev/null 2>&1 &

prometheus_listens() { [[ $(<"$scratch/prometheus.log") =~ Listening\ on\"\ address=([0-9.:]+) ]]; }
await "Prometheus to listen" prometheus_listens
api=http://${BASH_REMATCH[1]}/api/v1/query

# A ratio or a quantile of nothing is NaN, which is no figure.
has_figures() {
  curl --silent --noproxy '*' --data-urlencode "query=$1" "$api" |
    jq --exit-status --slurp 'first | .data.result // [] | any(.value[1] != "NaN")'
}

await "the first scrape" has_figures kirkwood_ticks_total
# So that there are refusals to show.
for _ in {1..60}; do
  "$bin/kirkwood-bots" "$address" --room other --seconds 1 || sleep 1
done >/dev/null 2>&1 &

# A second here stands for a minute, Prometheus's default interval. Grafana takes a rate over four times
# a query's own interval, which is 15 s unless the query says otherwise.
# shellcheck disable=SC2016 # Grafana's variables
mapfile -t queries < <(
  jq -r '.panels[].targets[] | (if .interval == "1m" then "4s" else "999ms" end) as $window |
    .expr | gsub("[$]instance"; ".*") | gsub("[$]__rate_interval"; $window)' "$root/server/monitoring/dashboard.json"
  grep -oh 'kirkwood_[a-z_]*' "$rules" "$root/server/monitoring/dashboard.json" | sort -u
)
((${#queries[@]} > 0)) || fail "found no query"
for query in "${queries[@]}"; do await "figures for $query" has_figures "$query"; done
stop_server
say "${#queries[@]} queries have figures"
