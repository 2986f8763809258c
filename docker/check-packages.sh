#!/usr/bin/env bash
# Usage: docker/check-packages.sh [CMAKE_FLAG...]
#
# Builds the last commit from a clone of this checkout's git URL, installs it with CMake, from the
# tarball and from the .deb, and deletes the clone. Each installation must have its man pages,
# notices and docs, play a match and verify it. -DKIRKWOOD_CLIENT=ON includes the game and its
# desktop entry. Apart from the tools that it installs, everything stays in a temporary folder.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
scratch=$(mktemp -d)
server_pid=

say() { printf 'check-packages: %s\n' "$*" >&2; }

fail() {
  say "FAILED: $*"
  exit 1
}

clean_up() {
  [[ -z $server_pid ]] || kill "$server_pid" 2>/dev/null || true
  wait
  rm -rf "$scratch"
}

install_tools() (
  # shellcheck source=/dev/null
  source "$root/run"
  install_browser_driver
  install_packages curl desktop-file-utils dpkg-dev file jq libglib2.0-bin lintian man-db \
    shared-mime-info x11-utils xauth xvfb
)

install_three_ways() {
  local build=$scratch/clone/build/release
  git clone --quiet "file://$root" "$scratch/clone"
  cmake -S "$scratch/clone" --preset release -DKIRKWOOD_CLIENT=OFF -DKIRKWOOD_TESTS=OFF "$@"
  cmake --build "$build" --parallel "${JOBS:-$(nproc)}"
  # shellcheck source=/dev/null
  (source "$scratch/clone/run" && use_web_build && install_web)
  programs=(kirkwood-server kirkwood-bots kirkwood-replay)
  [[ ! -f $build/bin/kirkwood-client ]] || programs+=(kirkwood-client)
  cmake --install "$build" --prefix "$scratch/installed"
  cpack --config "$build/CPackConfig.cmake" -G 'TGZ;DEB'
  mkdir "$scratch/tarball"
  tar -xzf "$build"/packages/*.tar.gz -C "$scratch/tarball" --strip-components=1
  dpkg-deb --info "$build"/packages/*.deb
  dpkg-deb --extract "$build"/packages/*.deb "$scratch/deb"
  mv "$build"/packages/*.deb "$scratch/package.deb"
  check_packing_needs_notices "$build"
  rm -rf "$scratch/clone"
}

# With one notice missing, installing must still work, and packing must not.
check_packing_needs_notices() {
  local build=$1 output
  sed -i 's/libcli11-dev/no-such-package/' "$build/cmake_install.cmake"
  cmake --install "$build" --prefix "$scratch/without-notices" &>/dev/null ||
    fail "a missing notice stops cmake --install"
  ! output=$(cpack --config "$build/CPackConfig.cmake" -G TGZ 2>&1) || fail "packed without a notice"
  [[ $output == *no-such-package* ]] || fail "cpack does not name the missing notice: $output"
}

check_deb() {
  local accepted=(
    malformed-contact                          # until CPACK_PACKAGE_CONTACT is given an address
    no-changelog                               # the project keeps none
    copyright-without-copyright-notice         # that file points to the notices
    package-section-games-but-contains-no-game # the programs are in /usr/bin, as in the tarball
    duplicate-font-file                        # the server serves the browser client its own fonts
  )
  lintian --allow-root --fail-on error,warning --suppress-tags "$(IFS=, && echo "${accepted[*]}")" \
    "$scratch/package.deb" >&2 || fail "lintian objects to the .deb"
}

check_files() {
  local prefix=$1 program
  for program in "${programs[@]}"; do
    "$prefix/bin/$program" --version | grep -F "$commit" || fail "$program does not name $commit"
  done
  flatc --cpp -o generated "$prefix"/share/kirkwood/schemas/{messages,replay,rules}.fbs ||
    fail "the installed schemas do not compile"
}

# check_help_is_in PAGE COMMAND... Every flag and subcommand must be there, in its command's own part.
check_help_is_in() {
  local page=$1 help part word
  help=$("${@:2}" --help)
  if (($# > 2)); then
    part=$(awk -v title="   ${*:3}" '/^(   )?[^ ]/ { inside = $0 == title } inside' <<<"$page")
    [[ -n $part ]] || fail "the man page of ${2##*/} has no part for ${*:3}"
  else
    part=${page%%SUBCOMMAND REFERENCE*}
  fi
  while read -r word; do
    [[ $word == --help ]] || grep -qE -- "^ +(-., )?$word( |$)" <<<"$part" ||
      fail "the man page of ${2##*/} lacks ${*:3} $word"
  done < <(sed -nE 's/^ {2,10}(-., *)?(--[a-z-]+).*/\2/p' <<<"$help")
  while read -r word; do
    check_help_is_in "$@" "$word"
  done < <(sed -nE '/^Subcommands:/I,/^$/ s/^  ([a-z-]+).*/\1/p' <<<"$help")
}

check_man_pages() {
  local prefix=$1 program page
  for program in "${programs[@]}"; do
    page=$(LC_ALL=C MANWIDTH=200 man --warnings -M "$prefix/share/man" "$program" 2>warnings) ||
      fail "$program has no man page"
    [[ ! -s warnings ]] || fail "the man page of $program is malformed: $(<warnings)"
    check_help_is_in "$page" "$prefix/bin/$program"
  done
}

# check_notices FILE TITLE... It must also hold every common licence that it refers to.
check_notices() {
  local title licences
  [[ -f $1 ]] || fail "$1 is missing"
  mapfile -t licences < <(grep -oE '/usr/share/common-licenses/[[:alnum:].-]*[[:alnum:]]' "$1" | sort -u)
  for title in "${@:2}" "${licences[@]}"; do
    grep -qx "======== $title ========" "$1" || fail "$1 lacks $title"
  done
}

check_documents() {
  local share=$1/share
  "$root/docker/check-links.sh" "$share/doc/kirkwood" || fail "the installed docs have dead links"
  check_notices "$share/kirkwood/licences.txt" lib{'boost1.*',cli11,flatbuffers,glm}-dev \
    nlohmann-json3-dev
  check_notices "$share/kirkwood/web/licences.txt" emscripten fonts-dejavu-core freetype fribidi \
    harfbuzz highway libsdl2 libsodium libzstd qr-code-generator uriparser utf8proc \
    lib{flatbuffers,glm,tomlplusplus,xxhash}-dev
}

entry_value() { sed -n "s/^$2=//p" "$1"; }

# Starts the menu's entry, and prints the class of the window that opens.
window_class() {
  # shellcheck disable=SC2016 # for the inner shell
  xvfb-run --auto-servernum bash -c '
    $1 & trap "kill $!; wait" EXIT
    until xprop -name Kirkwood WM_CLASS 2>/dev/null; do ((SECONDS < 30)) && sleep 0.2 || exit; done
  ' bash "$(entry_value "$1" Exec)"
}

# Needs the recordings that play_and_verify leaves. The player's own folders are left alone.
check_desktop() (
  local menu=$1/share/applications/kirkwood-client.desktop type class command
  local viewer=$1/share/applications/kirkwood-replay-viewer.desktop
  export PATH=$1/bin:$PATH XDG_CONFIG_HOME=$PWD/config XDG_DATA_HOME=$PWD/data SDL_AUDIODRIVER=dummy
  unset WAYLAND_DISPLAY
  desktop-file-validate "$menu" "$viewer" || fail "a desktop entry is not valid"
  [[ -s $1/share/icons/hicolor/scalable/apps/$(entry_value "$menu" Icon).svg ]] ||
    fail "the desktop entry's icon is missing"
  class=$(window_class "$menu") || fail "the desktop entry opens no window"
  [[ $class == *\"$(entry_value "$menu" StartupWMClass)\"* ]] || fail "the window has $class"

  # The copy has no extension, so it is known by its first bytes.
  mkdir -p data && cp -R "$1/share/mime" data && update-mime-database data/mime
  cp recordings/*-main-*.kwr replay
  type=$(gio info --attributes standard::content-type replay | sed -n 's/.*content-type: //p')
  [[ $(entry_value "$viewer" MimeType) == "$type;" ]] || fail "nothing opens a replay, of type $type"
  read -ra command <<<"$(entry_value "$viewer" Exec)"
  xvfb-run --auto-servernum "${command[@]/\%f/replay}" --frames 2 || fail "the viewer's entry fails"
)

play_and_verify() {
  local bin=$1/bin deadline=$((SECONDS + 30))
  : >server.log
  "$bin/kirkwood-server" --bind 127.0.0.1 --port 0 --mode campaign 2>>server.log &
  server_pid=$!
  until [[ $(<server.log) =~ listening\ on\ (127\.0\.0\.1:[0-9]+) ]]; do
    ((SECONDS < deadline)) || fail "the server did not listen: $(<server.log)"
    sleep 0.05
  done
  [[ $(curl -fsS "http://${BASH_REMATCH[1]}/play") == *kirkwood.wasm* ]] ||
    fail "the server does not find the browser client"
  "$bin/kirkwood-bots" "${BASH_REMATCH[1]}" --clients 4 --seconds 3 || fail "the bots failed"
  if [[ -f $bin/kirkwood-client ]]; then
    XDG_CONFIG_HOME=$PWD XDG_DATA_HOME=$PWD "$root/docker/check-together.sh" "${BASH_REMATCH[1]}" \
      xvfb-run --auto-servernum "$bin/kirkwood-client"
  fi
  kill "$server_pid"
  wait "$server_pid" || fail "the server failed: $(<server.log)"
  server_pid=
  "$bin/kirkwood-replay" verify recordings || fail "the replay does not verify"
}

trap clean_up EXIT
# Settings meant for a real server, such as a password, would keep the bots out.
unset "${!KIRKWOOD_@}"
commit=$(git -C "$root" rev-parse --short=12 HEAD)
install_tools
install_three_ways "$@" >&2
check_deb
for prefix in installed tarball deb/usr; do
  say "playing from $prefix"
  cd "$(mktemp -d -p "$scratch")"
  check_files "$scratch/$prefix"
  check_man_pages "$scratch/$prefix"
  check_documents "$scratch/$prefix"
  play_and_verify "$scratch/$prefix"
  [[ ${programs[*]} != *kirkwood-client* ]] || check_desktop "$scratch/$prefix"
done
[[ ${programs[*]} == *kirkwood-client* ]] ||
  say "skipped the game and its desktop entry, which -DKIRKWOOD_CLIENT=ON includes"
say "passed"
