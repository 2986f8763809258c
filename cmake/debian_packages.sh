# shellcheck shell=bash
# Fetches Debian packages without installing them, for builds that aim at another system. APT gets a
# state of its own, so the machine's packages, sources and architectures stay as they are.
# It needs `fail` and `say`, from ./run.

package_cache=${XDG_CACHE_HOME:-$HOME/.cache}/kirkwood/packages

# private_apt FOLDER ARCHITECTURE [SOURCE_LINE...] sets `apt` to a command that keeps its state in
# FOLDER and reads those sources, or else the machine's.
private_apt() {
  mkdir -p "$1"/{lists/partial,cache}
  : >"$1/status"
  apt=(apt-get -qq -o "APT::Architecture=$2" -o "APT::Architectures=$2"
    -o "Dir::State::Lists=$1/lists" -o "Dir::State::Status=$1/status"
    -o "Dir::Cache=$1/cache" -o Acquire::Languages=none -o "APT::Sandbox::User=$(id -un)")
  if (($# > 2)); then
    printf '%s\n' "${@:3}" >"$1/sources.list"
    apt+=(-o "Dir::Etc::SourceList=$1/sources.list" -o Dir::Etc::SourceParts=-)
  fi
  "${apt[@]}" update >&2
}

# cached FUNCTION [ARGUMENT...] sets `unpacked` to a folder that FUNCTION has filled. Unless that
# was done before, it runs in an empty folder, and puts what is to be kept in files/.
cached() {
  local work status
  unpacked=$package_cache/$({ echo "$@" && declare -f "$1" && cat /etc/os-release; } | sha256sum | cut -c -16)
  [[ ! -d $unpacked ]] || return 0
  say "fetching: $*"
  work=$unpacked.$$
  mkdir -p "$work/files"
  # In the background, since errors would not end a subshell whose status is being tested.
  (cd "$work" && "$@") >&2 &
  status=0
  wait $! || status=$?
  # Another build may have been quicker.
  ((status != 0)) || mv -T "$work/files" "$unpacked" 2>/dev/null || [[ -d $unpacked ]] || status=1
  rm -rf "$work"
  ((status == 0)) || fail "could not fetch: $*"
}

# binary_packages ARCHITECTURE PACKAGE... is for `cached`.
binary_packages() {
  local package
  private_apt "$PWD" "$1"
  "${apt[@]}" download "${@:2}"
  for package in *.deb; do dpkg-deb --extract "$package" files; done
}

# Prints the Debian mirror that this machine uses, or the one in DEBIAN_MIRROR.
debian_mirror() {
  local mirror=${DEBIAN_MIRROR:-}
  if [[ -z $mirror ]]; then
    private_apt "$PWD/own" "$(dpkg --print-architecture)"
    # shellcheck disable=SC2016 # the parentheses are APT's
    mirror=$("${apt[@]}" indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
  fi
  [[ -n $mirror ]] || fail "this system is not Debian; set DEBIAN_MIRROR to the URL of a Debian mirror"
  echo "[signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror"
}

# source_packages RELEASE PACKAGE... is for `cached`. Each goes in a folder of its own name.
source_packages() {
  local package mirror
  mirror=$(debian_mirror)
  private_apt "$PWD" "$(dpkg --print-architecture)" "deb-src $mirror $1 main"
  "${apt[@]}" source --download-only --only-source "${@:2}"
  for package in "${@:2}"; do
    dpkg-source --no-check --no-copy -q -x "$package"_*.dsc "files/$package" # APT has checked it
  done
}

# Sets `sources` and `newer_sources` to the folders that source_libraries.cmake and its users build from.
# shellcheck disable=SC2034 # for the caller
fetch_library_sources() {
  cached source_packages bookworm freetype fribidi harfbuzz highway libsodium libzstd uriparser utf8proc
  sources=$unpacked
  cached source_packages trixie libsdl2 qr-code-generator # our Emscripten was made for this SDL
  newer_sources=$unpacked
}
