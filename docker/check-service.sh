#!/usr/bin/env bash
# Usage: docker/check-service.sh
#
# Packs the .deb, and takes its service through its whole life under a real systemd: in a bare root of
# this machine's Debian release, which systemd-nspawn boots with no network. It needs root.
set -euo pipefail
# shellcheck source=run
source "$(dirname "${BASH_SOURCE[0]}")/../run"

say() { printf 'check-service: %s\n' "$*" >&2; }

((EUID == 0)) || fail "this needs root"
install_packages debian-archive-keyring debootstrap procps systemd-container
"$root/run" package >&2
bare=$(mktemp -d)
machine=

clean_up() {
  [[ -z $machine ]] || kill "$machine"
  wait
  rm -rf --one-file-system "$bare"
}
trap clean_up EXIT

# variant PACKAGE RIVAL VERSION repacks the .deb, since both packages have the same scripts.
variant() {
  sed -i -E "s/^Package: .*/Package: $1/; s/^(Conflicts|Replaces): .*/\1: $2/; s/^Version: .*/Version: $3/
    /^Provides:/d" "$bare/srv/unpacked/DEBIAN/control"
  dpkg-deb --build -Znone "$bare/srv/unpacked" "$bare/srv/$1-$3.deb"
}

make_root() {
  local packages=("$build_dir"/packages/kirkwood_*.deb)
  # shellcheck source=/dev/null
  debootstrap --variant=minbase --include=dbus,systemd-sysv "$(source /etc/os-release && echo "$VERSION_CODENAME")" "$bare"
  chmod 755 "$bare"
  chroot "$bare" apt-get satisfy --yes --no-install-recommends "$(dpkg-deb --field "${packages[-1]}" Depends)"
  dpkg-deb --raw-extract "${packages[-1]}" "$bare/srv/unpacked"
  variant kirkwood-server kirkwood 1
  variant kirkwood-server kirkwood 2
  variant kirkwood kirkwood-server 2
}

inside() { nsenter --all --target "$(pgrep --parent "$machine" --exact systemd)" env PATH=/usr/sbin:/usr/bin "$@"; }
install_package() { inside apt-get install --yes --reinstall --allow-downgrades "/srv/$1.deb" >/dev/null || fail "cannot install $1"; }
service_pid() { inside systemctl show --value --property MainPID kirkwood-server; }

await() {
  local deadline=$((SECONDS + 60))
  until "${@:2}" &>/dev/null; do
    ((SECONDS < deadline)) || fail "timed out waiting for $1"
    sleep 0.2
  done
}

expect_running() { await "the service $1" inside kirkwood-server admin status; }
expect_stopped() { [[ $(service_pid) == 0 ]] || fail "the service runs $1"; }

make_root >/dev/null
systemd-nspawn --quiet --boot --register=no --keep-unit --private-network --console=passive --directory "$bare" &
machine=$!
await systemd inside systemctl is-active multi-user.target

install_package kirkwood-server-1
expect_stopped "unasked"
inside systemctl enable --now kirkwood-server
expect_running "to start"
inside kirkwood-server admin ban 192.0.2.1

before=$(service_pid)
install_package kirkwood-server-2
expect_running "after an upgrade"
[[ $(service_pid) != "$before" ]] || fail "an upgrade did not restart the service"

printf '#!/bin/sh\nexit 101\n' | install /dev/stdin "$bare/usr/sbin/policy-rc.d"
before=$(service_pid)
install_package kirkwood-server-2
[[ $(service_pid) == "$before" ]] || fail "an upgrade went against policy-rc.d"
rm "$bare/usr/sbin/policy-rc.d"

install_package kirkwood-2
expect_running "after one package replaced the other"
inside dpkg --purge kirkwood-server
inside systemctl is-enabled kirkwood-server || fail "purging the replaced package disabled the service"

echo 'motd = "open' >>"$bare/etc/kirkwood/server.toml"
! inside systemctl reload kirkwood-server 2>/dev/null || fail "a mistyped config was reloaded"
await "the server to log the failed reload" inside journalctl --unit kirkwood-server --grep 'not reloaded'
[[ $(inside kirkwood-server admin bans) == *192.0.2.1* ]] || fail "the ban is gone, or admin does not work"
sed -i '$d' "$bare/etc/kirkwood/server.toml"

inside systemctl mask kirkwood-server
install_package kirkwood-2
inside systemctl stop kirkwood-server
install_package kirkwood-2
expect_stopped "although it is masked"
inside systemctl unmask kirkwood-server
inside systemctl start kirkwood-server

inside apt-get purge --yes kirkwood >/dev/null
expect_stopped "after a purge"
[[ ! -L $bare/etc/systemd/system/multi-user.target.wants/kirkwood-server.service && -f $bare/var/lib/kirkwood/server.key ]] ||
  fail "a purge must take the service's link, and leave its data"
say "passed"
