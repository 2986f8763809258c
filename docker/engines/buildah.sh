# How check-image.sh builds and runs with no engine and no registry. `buildah run` offers neither
# a PID namespace nor a read-only root without a runtime, so this makes the namespaces itself.
# shellcheck shell=bash disable=SC2154 # check-image.sh sets name, the images, user and scratch

((EUID == 0)) || fail "no Docker engine answers, and buildah needs root for this"
for tool in buildah debootstrap ip unshare setpriv pgrep; do
  command -v "$tool" >/dev/null || fail "no Docker engine answers, and $tool is not installed"
done

# Kept for later runs.
bare_debian=localhost/kirkwood-base
BASE_IMAGE=${BASE_IMAGE:-$bare_debian}

make_bare_debian() {
  debootstrap --variant=minbase bookworm "$scratch/base"
  buildah from --name "$name" scratch
  buildah add "$name" "$scratch/base" /
  buildah commit --rm "$name" "$bare_debian"
}

build_image() {
  if [[ $BASE_IMAGE == "$bare_debian" ]]; then
    buildah inspect --type image "$bare_debian" >/dev/null 2>&1 || make_bare_debian
  fi
  # The OCI format has no HEALTHCHECK.
  buildah bud --isolation chroot --layers --format docker "$@"
}

# image_field JQ_FILTER reads the image's configuration.
image_field() { buildah inspect --type image "$image" | jq -r ".Docker.config | $1"; }

make_volume_and_network() {
  buildah from --name "$name" "$image" >/dev/null
  rootfs=$(buildah mount "$name")
  mapfile -t variables < <(image_field '.Env[]')
  # As Docker fills a new volume: with the image's contents, owners and modes.
  cp -a "$rootfs/data" "$scratch/volume"
  ip netns add "$name"
  ip -netns "$name" link set lo up
}

# run_container ROLE PROGRAM [ARGUMENT...]
run_container() {
  # shellcheck disable=SC2016 # for the inner shell
  ip netns exec "$name" unshare --mount --pid --fork --kill-child sh -ec '
    rootfs=$1 volume=$2 user=$3
    shift 3
    mount --bind -o ro "$rootfs" "$rootfs"
    mount --bind "$volume" "$rootfs/data"
    mount --rbind /dev "$rootfs/dev"
    mount -t proc proc "$rootfs/proc"
    exec setpriv --no-new-privs chroot --userspec="$user" --groups= "$rootfs" \
      env --ignore-environment --chdir=/data "$@"
  ' sh "$rootfs" "$scratch/volume" "$user" "${variables[@]}" "${@:2}"
}

# on_network COMMAND... runs one of this machine's programs on the containers' network.
on_network() { ip netns exec "$name" "$@"; }

# signal_container ROLE SIGNAL JOB. The job's child is unshare, whose child is the PID 1.
signal_container() { kill -s "$2" "$(pgrep --parent "$(pgrep --parent "$3")")"; }

remove_all() {
  ip netns delete "$name" || true
  buildah rm "$name" || true
  buildah rmi "$image" "$earlier_image" || true
} >/dev/null 2>&1
