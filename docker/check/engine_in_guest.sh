# An engine in a Debian 13 guest under QEMU, for check-image.sh. The guest's only link is a tap device
# on the players' network. Compiling there could take hours, so buildah builds the images outside.
# shellcheck shell=bash disable=SC2154 # check-image.sh sets the names

install_packages buildah debian-archive-keyring debootstrap e2fsprogs openssh-client qemu-system-x86

# Both are kept for later runs.
guest_root=${XDG_CACHE_HOME:-$HOME/.cache}/kirkwood/docker-guest
bare_debian=localhost/kirkwood-base
guest=

make_bare_debian() {
  ! buildah inspect --type image "$bare_debian" &>/dev/null || return 0
  debootstrap --variant=minbase bookworm "$scratch/base"
  buildah from --name "$name" scratch
  buildah add "$name" "$scratch/base" /
  buildah commit --rm "$name" "$bare_debian"
}

# The OCI format has no HEALTHCHECK.
build_image() {
  make_bare_debian
  buildah bud --isolation chroot --layers --format docker \
    --build-arg "BASE_IMAGE=${BASE_IMAGE:-$bare_debian}" "$@"
}

# No registry can be reached, so Debian's Caddy is laid out as the official image has it.
build_caddy() {
  mkdir "$scratch/caddy"
  cat >"$scratch/caddy/Dockerfile" <<'TEXT'
ARG BASE_IMAGE
FROM ${BASE_IMAGE}
RUN apt-get update && apt-get install --yes --no-install-recommends caddy
ENV XDG_CONFIG_HOME=/config XDG_DATA_HOME=/data
CMD ["caddy", "run", "--config", "/etc/caddy/Caddyfile", "--adapter", "caddyfile"]
TEXT
  build_image --tag localhost/kirkwood-caddy "$scratch/caddy"
}

make_guest_root() {
  [[ ! -d $guest_root ]] || return 0
  local draft=$guest_root.draft
  rm -rf --one-file-system "$draft"
  mkdir -p "$draft"
  debootstrap --variant=minbase trixie "$draft"
  DEBIAN_FRONTEND=noninteractive chroot "$draft" apt-get install --yes --no-install-recommends \
    curl dbus docker-{buildx,cli,compose} docker.io git iproute2 iptables jq kmod \
    linux-image-cloud-amd64 openssh-server procps sudo systemd-sysv udev
  chroot "$draft" apt-get clean
  chroot "$draft" systemctl enable systemd-networkd
  echo guest >"$draft/etc/hostname"
  echo '127.0.0.1 localhost guest' >"$draft/etc/hosts"
  mv "$draft" "$guest_root"
}

on_host() {
  outside ssh -F none -i "$scratch/key" -o BatchMode=yes -o ConnectTimeout=5 -o LogLevel=ERROR \
    -o StrictHostKeyChecking=no -o UserKnownHostsFile=/dev/null -o ControlMaster=auto \
    -o ControlPath="$scratch/ssh" -o ControlPersist=600 "root@$host4" "set -e; $1"
}

is_guest() { true; }

# load_image NAME [NAME_IN_GUEST]
load_image() {
  buildah push --quiet "$1" "docker-archive:$scratch/image.tar:${2:-$1}"
  on_host 'docker load' <"$scratch/image.tar"
  rm "$scratch/image.tar"
}

start_engine() {
  build_caddy
  make_guest_root
  printf '%s\n' '[Match]' 'Driver=virtio_net' '[Network]' "Address=$host4/24" "Address=$host6/32" \
    >"$guest_root/etc/systemd/network/outside.network"
  ssh-keygen -q -t ed25519 -N '' -f "$scratch/key"
  install -D -m 600 "$scratch/key.pub" "$guest_root/root/.ssh/authorized_keys"
  mkfs.ext4 -q -d "$guest_root" "$scratch/disk" 6G
  outside ip tuntap add outside mode tap
  ip netns exec "$name" timeout 3600 qemu-system-x86_64 -accel "${QEMU_ACCEL:-tcg}" -cpu max -smp 2 -m 2048 \
    -display none -monitor none -serial "file:$scratch/console" -no-reboot \
    -nic tap,ifname=outside,script=no,downscript=no,model=virtio-net-pci \
    -kernel "$guest_root/vmlinuz" -initrd "$guest_root/initrd.img" \
    -drive "file=$scratch/disk,format=raw,if=virtio,cache=unsafe" \
    -append 'root=/dev/vda rw console=ttyS0 quiet panic=1' &
  guest=$!
}

load_images() {
  load_image "$image"
  load_image "$released_image"
  load_image localhost/kirkwood-caddy docker.io/library/caddy:2
}

stop_engine() {
  [[ -z $guest ]] || kill "$guest"
  ssh -F none -o ControlPath="$scratch/ssh" -O exit guest
}
