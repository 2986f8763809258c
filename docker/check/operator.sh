# What the operator and the players of check-image.sh do and see.
# shellcheck shell=bash disable=SC2154 # check-image.sh sets the names

manual=$root/docs/deploying.md
followed=()

# await WHAT COMMAND... tries the command for up to four minutes, since a guest may be slow.
await() {
  local deadline=$((SECONDS + 240))
  until "${@:2}" &>/dev/null; do
    ((SECONDS < deadline)) || fail "timed out waiting for $1"
    sleep 1
  done
}

# operator SCRIPT runs it on the engine's host, in the checkout's docker/ folder.
operator() {
  on_host "cd $checkout/docker; export COMPOSE_PROJECT_NAME=$name; exec </dev/null; $1"
}

admin() { operator "docker compose exec server kirkwood-server admin $*"; }

# check_out SOURCE IMAGE gives the host that tree's docker/ folder. The image has been built from the
# real Dockerfile already, so the one there only names it.
check_out() {
  git -C "$root" ls-files --cached --others --exclude-standard docker |
    tar -C "$1" -c --ignore-failed-read -T - 2>/dev/null | on_host "rm -rf $checkout; mkdir $checkout; tar -x -C $checkout"
  operator "echo 'FROM $2' >Dockerfile
    git init --quiet .. && git -c user.name=check -c user.email=check commit --quiet --allow-empty -m check"
}

tidy_up() {
  operator 'docker compose --profile https down --volumes
    docker ps --all --quiet --filter volume=kirkwood | xargs -r docker rm --force
    docker volume rm --force kirkwood' &>/dev/null
}

# Prints the manual's blocks of commands and YAML, each with a NUL after it.
manual_blocks() { awk '/^```$/ { if (inside) printf "%c", 0; inside = 0 } inside; /^```(sh|yaml)$/ { inside = 1 }' "$manual"; }

# from_manual TEXT sets `block` to the one that holds that text.
from_manual() {
  while IFS= read -r -d '' block; do
    [[ $block == *"$1"* ]] || continue
    followed+=("$block")
    return
  done < <(manual_blocks)
  fail "the manual has no block with: $1"
}

# follow TEXT [FOLDER] types that block's lines as a person would, with a pause after each.
follow() {
  from_manual "$1"
  operator "cd ${2:-.}; ${block//$'\n'/$'\n'sleep 2$'\n'}" >&2 || fail "the manual's commands failed: $block"
}

# save_from_manual TEXT FILE
save_from_manual() {
  from_manual "$1"
  on_host "cat >$checkout/docker/$2" <<<"$block"
}

check_manual_was_followed() {
  while IFS= read -r -d '' block; do
    [[ ${followed[*]} == *"$block"* ]] || fail "no scene follows these lines of the manual: $block"
  done < <(manual_blocks)
}

# inspect TEMPLATE reads the server's container.
inspect() { operator "docker inspect --format '$1' \$(docker compose ps --all --quiet server)"; }
is_healthy() { [[ $(inspect '{{.State.Health.Status}}') == healthy ]]; }
server_log() { operator 'docker compose logs server'; }
has_logged() { server_log | grep -F -- "$1"; }
public_key() { server_log | grep -oP 'public key is \K\w+' | tail -n 1; }
metric() {
  operator 'docker compose exec server bash -c "exec 3<>/dev/tcp/127.0.0.1/7778; printf \"GET /metrics HTTP/1.0\r\n\r\n\" >&3; cat <&3"' |
    awk -v name="$1" '$1 == name { print $2 }'
}

# has_players CONDITION is for jq, on the list that `admin players` gives.
has_players() { admin players --json | jq --exit-status ".players | $1"; }
fetch() { outside curl --silent --show-error --fail --noproxy '*' --max-time 20 "$@"; }
serves() { fetch "$1api/rooms"; }

# start_bots ADDRESS [FLAG...] has two play until stop_bots.
start_bots() {
  ip netns exec "$name" env "XDG_CONFIG_HOME=$scratch" "$bin/kirkwood-bots" "$@" --clients 2 --json >"$scratch/bots.json" &
  bots=$!
  await "the bots to join" has_players 'length >= 2'
}

# stop_bots [CONDITION] fails unless they played to the end, and their report meets a condition for jq.
stop_bots() {
  kill "$bots"
  wait "$bots" || fail "the bots failed: $(<"$scratch/bots.json")"
  jq --exit-status ".connected == .clients and .dropped == 0 and (${1:-true})" "$scratch/bots.json" >/dev/null ||
    fail "the bots did not play as they should: $(<"$scratch/bots.json")"
  await "the bots to leave" has_players 'length == 0'
}

# share_link FRONT_PAGE LINK has Chromium make a room and play there. The link that the page offers
# must match the pattern LINK, and take the desktop game to the same room.
share_link() {
  local browser game
  : >"$scratch/link"
  ip netns exec "$name" env "HOME=$scratch" node "$root/tests/web/host_room.js" "$1" >"$scratch/link" &
  browser=$!
  await "the room's link" test -s "$scratch/link"
  # shellcheck disable=SC2053 # a pattern
  [[ $(<"$scratch/link") == $2 ]] || fail "the page offers the link $(<"$scratch/link")"
  ip netns exec "$name" env "XDG_CONFIG_HOME=$scratch" "XDG_DATA_HOME=$scratch" SDL_AUDIODRIVER=dummy \
    setsid xvfb-run --auto-servernum "$bin/kirkwood-client" "$(<"$scratch/link")" --size 320x200 &
  game=$!
  await "a browser and the desktop game in one room, each from its own address" has_players \
    "map(select(.room == \"friends\" and .address == \"$player4\").transport) | sort == [\"udp\", \"websocket\"]"
  kill -- "-$game" "$browser"
  wait "$game" "$browser" || true
}
