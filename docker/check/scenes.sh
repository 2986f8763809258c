# The scenes of check-image.sh. Each begins with a fresh checkout, and no container or volume.
# shellcheck shell=bash disable=SC2154,SC2016 # check-image.sh sets the names; $ is often for the host

# shellcheck disable=SC2034 # for check-image.sh
scenes=(machine start upgrade crash drain settings memory other_port https plain_docker addresses)

up() {
  operator "$* docker compose up -d" &>"$scratch/up.log" || fail "$(<"$scratch/up.log")"
  await "the server to be healthy" is_healthy
}

scene_machine() {
  from_manual sysctl
  is_guest || return 0
  follow sysctl
  up
  ! has_logged rmem_max || fail "the server still warns about its buffers"
}

scene_start() {
  local address found
  found=$(operator 'docker compose --profile https config --quiet' 2>&1)
  [[ -z $found ]] || fail "Compose warns: $found"
  follow 'docker compose cp server:/data/replays' ..
  await "the server to be healthy" is_healthy
  operator 'test -n "$(ls replays/*.kwr)"' || fail "no replay was copied"
  [[ $(server_log | grep -o 'http://[^ "]*') == http://localhost:7777/ ]] || fail "the log offers other links"
  for address in "$host4" "[$host6]"; do
    [[ $(fetch "http://$address:7777/play") == *kirkwood.wasm* ]] || fail "no game page at $address"
    outside "$bin/kirkwood-bots" "$address" --seconds 2 >&2 || fail "no play over UDP at $address"
    outside "$bin/kirkwood-bots" "ws://$address" --seconds 2 >&2 || fail "no play over WebSocket at $address"
  done
  ! fetch "http://$host4:7778/status" 2>/dev/null || fail "the operator's port is published"
  follow 'admin backup'
  [[ $(operator 'head -c 6 backup.db') == SQLite ]] || fail "the backup is no database"

  has_logged "commit $commit" >/dev/null || fail "the image holds an earlier build's server"
  found=$(operator 'docker compose exec server find /usr/bin /usr/lib -name "libSDL*" -o -name "cc1*" -o -name "clang*"')
  [[ -z $found ]] || fail "the image holds $found"
  [[ $(operator 'docker compose exec server id -u') == 10001 ]] || fail "the server runs as another user"
  ! operator 'docker compose exec server touch /var/tmp/probe' 2>/dev/null || fail "the root is writable"
}

# check_parts STATUS... verifies the volume's replays, once no match is being recorded.
check_parts() {
  await "the match to end" has_logged ': finished'
  operator 'docker compose stop; docker compose cp server:/data/replays .' &>/dev/null
  rm -rf "$scratch/replays"
  operator 'tar -c replays' | tar -x -C "$scratch"
  [[ $("$bin/kirkwood-replay" verify "$scratch/replays" --json | jq -r '.files | sort_by(.path) | map(.status) | join(" ")') == "$*" ]] ||
    fail "the replays are not $*: $("$bin/kirkwood-replay" verify "$scratch/replays")"
}

scene_upgrade() {
  check_out "$scratch/released" "$released_image"
  up
  has_logged "commit ${release:0:12}" >/dev/null || fail "that is not the last release"
  admin ban 198.51.100.0/24 >&2
  start_bots "$host4" --server-key "$(public_key)"
  check_out "$root" "$image"
  follow 'docker compose down'
  await "the players to return" has_players 'length == 2'
  has_logged ': resumed' >/dev/null || fail "the match was not resumed"
  [[ $(admin bans) == *198.51.100.0/24* ]] || fail "a ban did not last"
  stop_bots '.reconnections == 2'
  check_parts ok ok
}

scene_crash() {
  up
  start_bots "$host4"
  admin reload >&2 # which, unlike a signal from Docker, must leave restarts on
  on_host "kill -KILL $(inspect '{{.State.Pid}}')"
  await "Docker to restart the server" has_logged ': resumed'
  await "the players to return" has_players 'length == 2'
  await "the server to be healthy" is_healthy
  [[ $(inspect '{{.RestartCount}}') == 1 ]] || fail "the server was not restarted once"
  stop_bots '.reconnections == 2'
  check_parts incomplete ok
}

scene_drain() {
  local before
  operator 'echo "services: {server: {environment: {KIRKWOOD_TIME_LIMIT: 30}}}" >compose.override.yaml'
  up
  follow 'admin drain' # with nobody on, it ends at once
  await "the server to be healthy" is_healthy
  start_bots "$host4"
  before=$(inspect '{{.Id}}')
  follow 'admin drain'
  await "the players to return" has_players 'length == 2'
  [[ $(inspect '{{.Id}}') != "$before" && $(inspect '{{.HostConfig.RestartPolicy.Name}}') == unless-stopped ]] ||
    fail "the drain did not end in a new container that Docker restarts"
  stop_bots '.reconnections == 2'
}

scene_settings() {
  save_from_manual KIRKWOOD_CONFIG compose.override.yaml
  operator 'mkdir config; echo sesame >password.txt; echo "motd = \"Hello\"" >config/server.toml'
  up
  ! outside "$bin/kirkwood-bots" "$host4" --seconds 1 &>/dev/null || fail "a bot got in without the password"
  operator 'echo "motd = \"Hello" >config/server.toml'
  ! admin reload 2>/dev/null || fail "a mistyped config was reloaded"
  operator 'docker compose exec server kirkwood-server healthcheck' >&2 || fail "a mistyped config makes it unhealthy"
  [[ $(metric kirkwood_last_reload_successful) == 0 ]] || fail "the failed reload raises no alert"
  operator 'echo "motd = \"Welcome\"" >config/server.toml'
  follow 'admin reload'
  [[ $(fetch --user :sesame "http://$host4:7777/api/rooms") == *Welcome* ]] || fail "the reload changed nothing"
}

scene_memory() {
  save_from_manual mem_limit compose.override.yaml
  # Rooms that take much memory and little time.
  operator 'printf "format = 2\nname = \"Vast\"\npool.asteroids = 100000\n[[asteroids]]\n" >vast.toml
    echo "    environment: {KIRKWOOD_LEVEL: /vast.toml}" >>compose.override.yaml
    echo "    volumes: [./vast.toml:/vast.toml:ro]" >>compose.override.yaml
    sed -i "s/mem_limit: .*/mem_limit: 128m/" compose.override.yaml'
  up
  start_bots "$host4"
  outside "$bin/kirkwood-bots" "$host4" --clients 6 --rooms 6 --seconds 5 &>/dev/null || true
  (($(metric kirkwood_memory_shortages_total) > 0)) || fail "no room was refused for lack of memory"
  [[ $(inspect '{{.RestartCount}} {{.State.OOMKilled}}') == '0 false' ]] || fail "the server was killed"
  stop_bots
}

scene_other_port() {
  follow GAME_PORT=
  await "the server to be healthy" is_healthy
  [[ $(server_log | grep -o 'http://[^ "]*') == http://localhost:9000/ ]] || fail "the log offers other links"
  outside "$bin/kirkwood-bots" "[$host6]:9000" --seconds 2 >&2 || fail "no play over IPv6"
  share_link "http://$host4:9000/" "http://$host4:9000/play?lobby=1&room=friends"
  tidy_up
  up GAME_PORT=9000 WEB_PORT=8080
  share_link "http://$host4:8080/" "http://$host4:8080/play?*&udp=9000"
}

scene_https() {
  from_manual DOMAIN=
  operator "${block//play.example.org/$domain}" >&2
  await "the server to be healthy" is_healthy
  # No public authority serves that name, so Caddy uses its own.
  await "Caddy's authority" operator 'docker compose cp caddy:/data/caddy/pki/authorities/local/root.crt .'
  operator 'cat root.crt' >"$scratch/root.crt"
  mkdir -p "$scratch/.pki/nssdb"
  certutil -d "sql:$scratch/.pki/nssdb" -A -t C -n caddy -i "$scratch/root.crt"
  await "the front page over HTTPS" fetch --cacert "$scratch/root.crt" "https://$domain/"
  has_logged "browsers can open https://$domain/" >/dev/null || fail "the log lacks the public link"
  share_link "http://$domain/" "https://$domain/play?lobby=1&room=friends"

  # Whoever goes round Caddy cannot name another address.
  admin ban "$player4" >&2
  ! fetch --header 'X-Forwarded-For: 198.51.100.1' "http://$host4:7777/" &>/dev/null || fail "a header lifted a ban"
  ! fetch --header 'X-Forwarded-For: 198.51.100.1' --cacert "$scratch/root.crt" "https://$domain/" &>/dev/null ||
    fail "a header lifted a ban behind Caddy"
}

scene_plain_docker() {
  follow 'docker run' ..
  await "the server" serves "http://$host4:7777/"
  outside "$bin/kirkwood-bots" "$host4" --seconds 2 >&2 || fail "no play under docker run"
  tidy_up
  operator 'docker run -d --read-only --user 43210:43210 -p 7777:7777/udp -p 7777:7777/tcp -v kirkwood:/data kirkwood' >&2
  await "the server" serves "http://$host4:7777/"
  outside "$bin/kirkwood-bots" "$host4" --seconds 2 >&2 || fail "no play under another UID"
  operator 'docker exec $(docker ps --quiet --filter volume=kirkwood) sh -c "ls /data/kirkwood.db /data/replays/*.kwr"' >&2 ||
    fail "another UID cannot write to the volume"
}

# Last, since it changes the guest's engine.
scene_addresses() {
  up IPV6=false
  start_bots "[$host6]"
  has_logged "Docker's proxy hides" >/dev/null || fail "nothing tells the operator of hidden addresses"
  stop_bots
  tidy_up
  from_manual ip6tables
  if is_guest; then follow ip6tables; fi
  up
  start_bots "[$host6]"
  has_players "all(.address == \"$player6\")" >/dev/null || { ! is_guest && has_logged "Docker's proxy hides"; } ||
    fail "players on IPv6 do not have their own address"
  stop_bots
}
