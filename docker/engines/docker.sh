# How check-image.sh builds and runs with a Docker engine.
# shellcheck shell=bash disable=SC2154 # check-image.sh sets name, the images and user

build_image() { DOCKER_BUILDKIT=1 docker build "$@"; }

# An idle container owns the network, so that it outlasts each server.
make_volume_and_network() {
  docker volume create "$name" >/dev/null
  docker run --detach --name "$name" --network none --no-healthcheck --entrypoint sleep \
    "$image" infinity >/dev/null
}

# image_field JQ_FILTER reads the image's configuration.
image_field() { docker image inspect "$image" | jq -r ".[0].Config | $1"; }

# run_container ROLE PROGRAM [ARGUMENT...]
run_container() {
  docker run --rm --name "$name-$1" --user "$user" --read-only --cap-drop ALL \
    --security-opt no-new-privileges --network "container:$name" --volume "$name:/data" \
    --entrypoint "$2" "$image" "${@:3}"
}

# on_network COMMAND... runs one of this machine's programs on the containers' network. It needs root.
on_network() { nsenter --net --target "$(docker inspect --format '{{.State.Pid}}' "$name")" "$@"; }

# signal_container ROLE SIGNAL JOB
signal_container() { docker kill --signal "$2" "$name-$1" >/dev/null; }

remove_all() {
  docker rm --force --volumes "$name" || true
  docker volume rm "$name" || true
  docker rmi "$image" "$earlier_image" || true
} >/dev/null 2>&1
