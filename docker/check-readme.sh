#!/usr/bin/env bash
# Usage: [KEEP=DIR] docker/check-readme.sh RELEASE [STEP...]
#
# Follows the README as a new user would, in a bare root of a Debian RELEASE such as trixie. That
# user has only sudo and git, and clones the last commit. The steps are below; all but `ci` run by
# default. KEEP names a folder in which the root stays for the next run. It needs root, and uses the
# ports 7777 and 7778.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
# shellcheck source=run
source "$root/run"

say() { printf '\ncheck-readme: %s (at %d s)\n' "$*" "$SECONDS" >&2; }

steps=("${@:2}")
(($# > 1)) || steps=(demo serve web test test-web package)
for step in "${steps[@]}"; do
  if (($# == 0)) || [[ ! $step =~ ^(demo|serve|web|test|test-web|package|ci)$ ]]; then
    echo "Usage: $0 RELEASE [demo|serve|web|test|test-web|package|ci]..." >&2
    exit 2
  fi
done
((EUID == 0)) || fail "this needs root"
if [[ ${README_ISOLATED:-} != "$$" ]]; then
  install_packages curl debian-archive-keyring debootstrap jq
  install_browser_driver
  README_ISOLATED=$$ exec unshare --mount "$BASH" "$0" "$@" # so that no mount outlives it
fi

bare=${KEEP:-$(mktemp -d)}
clone=/home/newcomer/kirkwood
server=
# A mount namespace, unlike chroot, lets the tests make namespaces of their own.
# shellcheck disable=SC2016 # for the inner shell
enter=(unshare --mount sh -ec '
  mount --bind "$0" "$0" && cd "$0"
  mount --rbind /dev dev && mount --rbind /sys sys && mount -t proc proc proc
  pivot_root . mnt && umount --lazy /mnt && exec "$@"' "$bare")
# npm needs this machine's certificates if a proxy stands between.
as_user=("${enter[@]}" setpriv --reuid newcomer --regid newcomer --init-groups --reset-env
  env --chdir="$clone" LANG=C.UTF-8 NODE_EXTRA_CA_CERTS=/srv/certificates.crt)

clean_up() {
  [[ -z $server ]] || kill "$server" 2>/dev/null || true
  wait
  [[ -n ${KEEP:-} ]] || rm -rf --one-file-system "$bare"
}
trap clean_up EXIT

make_root() {
  debootstrap --variant=minbase --include=ca-certificates,git,sudo "$1" "$bare" >/dev/null
  chmod 755 "$bare"
  # Debian's installer adds the security updates, and debootstrap does not.
  sed -i -E "p; s|/? $1 |-security $1-security |" "$bare/etc/apt/sources.list"
  cp /etc/hosts "$bare/etc/"
  cp /etc/ssl/certs/ca-certificates.crt "$bare/srv/certificates.crt"
  printf '#!/bin/sh\nexit 101\n' | install /dev/stdin "$bare/usr/sbin/policy-rc.d" # start no service
  "${enter[@]}" useradd --create-home newcomer
  echo 'newcomer ALL=(ALL) NOPASSWD: ALL' >"$bare/etc/sudoers.d/newcomer"
}

fetch_clone() {
  git -C "$root" bundle create --quiet "$bare/srv/kirkwood.bundle" HEAD
  if [[ -d $bare$clone ]]; then
    "${as_user[@]}" sh -c 'git fetch --quiet /srv/kirkwood.bundle && git reset --hard FETCH_HEAD'
  else
    "${enter[@]}" su newcomer -c "git clone --quiet /srv/kirkwood.bundle $clone"
  fi
}

# start_server COMMAND... waits for as long as the build takes.
start_server() {
  "${as_user[@]}" "$@" &
  server=$!
  until curl --silent --fail http://127.0.0.1:7778/readyz >/dev/null; do
    kill -0 "$server" 2>/dev/null || fail "$* ended"
    sleep 1
  done
}

stop_server() {
  kill "$server"
  wait "$server" || fail "the server exited with code $?"
  server=
}

# meet_and_verify GAME REPLAY_TOOL. A bare root has no display, so the game gets a virtual one.
meet_and_verify() {
  "${enter[@]}" apt-get install --yes --quiet --no-install-recommends xauth xvfb >/dev/null
  # shellcheck disable=SC2086 # GAME is a command with its arguments
  "$root/docker/check-together.sh" 127.0.0.1:7777 "${as_user[@]}" xvfb-run --auto-servernum $1
  stop_server
  "${as_user[@]}" "$2" verify recordings/
  "${as_user[@]}" rm -r recordings
}

step_demo() { "${as_user[@]}" ./run demo; }

step_serve() {
  start_server ./run serve
  stop_server
}

step_web() {
  [[ -x $bare$clone/build/release/bin/kirkwood-replay ]] || step_demo # which builds it
  "${as_user[@]}" ./run play --version
  start_server ./run web
  meet_and_verify './run play' build/release/bin/kirkwood-replay
}

step_test() { "${as_user[@]}" ./run test; }

step_test-web() { "${as_user[@]}" ./run test-web; }

step_package() {
  "${as_user[@]}" ./run package
  "${as_user[@]}" sh -c 'sudo apt install --yes ./build/release/packages/kirkwood_*.deb'
  start_server kirkwood-server
  meet_and_verify kirkwood-client kirkwood-replay
}

step_ci() { "${as_user[@]}" .ci/run; }

[[ -d $bare/home/newcomer ]] || make_root "$1"
fetch_clone
for step in "${steps[@]}"; do
  say "$step"
  "step_$step"
done
say "passed"
