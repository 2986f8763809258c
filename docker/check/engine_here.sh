# The engine of this machine, for check-image.sh. A veth pair leads to it from the players' network.
# shellcheck shell=bash disable=SC2154 # check-image.sh sets the names

# The manual's commands use these names, and would replace what has them.
for kind in image volume; do
  ! docker "$kind" inspect kirkwood &>/dev/null ||
    fail "this engine already has the $kind kirkwood; remove it, or set ENGINE=guest"
done

build_image() { docker build ${BASE_IMAGE:+--build-arg "BASE_IMAGE=$BASE_IMAGE"} "$@"; }

start_engine() {
  ip link add "kirkwood$$" type veth peer name outside netns "$name"
  ip address add "$host4/24" dev "kirkwood$$"
  ip address add "$host6/32" dev "kirkwood$$" nodad
  ip link set "kirkwood$$" up
}

on_host() { bash -ec "$1"; }

# The manual changes the machine's settings only in a guest.
is_guest() { false; }

load_images() { docker pull docker.io/library/caddy:2; }

stop_engine() {
  tidy_up
  docker rmi kirkwood "$image" "$released_image"
}
