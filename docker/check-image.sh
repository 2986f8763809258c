#!/usr/bin/env bash
# Usage: [ENGINE=guest] [BASE_IMAGE=NAME] [QEMU_ACCEL=kvm] docker/check-image.sh [SCENE...]
#
# Builds the image and the last release's, and runs them through their Compose files under a real
# Docker engine: this machine's if one answers, and else one in a guest. The players, who are bots,
# Chromium and the desktop game, come from a network of their own. It needs root. The scenes are in
# check/scenes.sh, and all run by default.
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd -P)
# shellcheck source=run
source "$here/../run"

release=a02fcbc0679f575267becbc2f8df6f8e21d14e28
name=kirkwood-check-$$
image=localhost/kirkwood-check:new
released_image=localhost/kirkwood-check:released
# These addresses are set aside for examples. No Caddy asks a public authority about this domain.
host4=192.0.2.1 player4=192.0.2.2
host6=2001:db8::1 player6=2001:db8:0:1::2
domain=play.local
checkout=/tmp/$name

say() { printf 'check-image: %s (at %d s)\n' "$*" "$SECONDS" >&2; }

fail() {
  say "FAILED: $*"
  ! declare -F operator >/dev/null || operator 'docker compose --profile https logs --tail 25' >&2 || true
  exit 1
}

# outside COMMAND... runs it on the players' network.
outside() { ip netns exec "$name" "$@"; }

((EUID == 0)) || fail "this needs root, to make the players' network"
if [[ ${ENGINE:-} != guest ]] && docker info &>/dev/null; then
  # shellcheck source=docker/check/engine_here.sh
  source "$here/check/engine_here.sh"
else
  # shellcheck source=docker/check/engine_in_guest.sh
  source "$here/check/engine_in_guest.sh"
fi
# shellcheck source=docker/check/operator.sh
source "$here/check/operator.sh"
# shellcheck source=docker/check/scenes.sh
source "$here/check/scenes.sh"

clean_up() {
  local job
  stop_engine || true
  for job in $(jobs -p); do kill "$job" || true; done
  wait
  ip netns delete "$name" || true
  rm -rf "$scratch" "$checkout" "/etc/netns/$name"
} &>/dev/null

build_images() {
  mkdir "$scratch/released"
  git -C "$root" archive "$release" | tar -x -C "$scratch/released"
  build_image --file "$scratch/released/docker/Dockerfile" --tag "$released_image" \
    --build-arg "COMMIT=${release:0:12}" --build-arg WEB=OFF "$scratch/released"
  build_image --file "$here/Dockerfile" --tag "$image" --build-arg "COMMIT=$commit" "$root"
}

connect_players() {
  mkdir -p "/etc/netns/$name"
  echo "$host4 $domain" >"/etc/netns/$name/hosts"
  outside ip link set lo up
  outside ip address add "$player4/24" dev outside
  outside ip address add "$player6/32" dev outside nodad
  outside ip link set outside up
}

for scene; do [[ " ${scenes[*]} " == *" $scene "* ]] || fail "the scenes are: ${scenes[*]}"; done
install_packages curl iproute2 jq libnss3-tools xauth xvfb
build_with_client
prepare_web_tests
scratch=$(mktemp -d)
trap clean_up EXIT
commit=$(git -C "$root" rev-parse --short=12 HEAD)
build_images >&2
ip netns add "$name"
start_engine >&2
connect_players
await "the engine" on_host 'docker info'
load_images >&2
say "Docker $(on_host 'docker version --format {{.Server.Version}}') is up"

(($# > 0)) || set -- "${scenes[@]}"
for scene; do
  say "$scene"
  check_out "$root" "$image"
  "scene_$scene"
  tidy_up
done
(($# < ${#scenes[@]})) || check_manual_was_followed
say "passed"
