#!/usr/bin/env bash
# Looks after the corpus's sets, one for each rules version. See docs/determinism.md.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd -P)
corpus=$root/replays/corpus
manifest=released.sha256

usage() {
  cat <<'TEXT'
Usage: tests/corpus/sets.sh COMMAND

  version           Print the current rules version
  check             Fail if it has no set, or if a released set has changed
  record RECORDER   Replace its set with what `RECORDER FOLDER` writes, unless it is released
  release           Add its set to the manifest, after which the set never changes
TEXT
}

fail() {
  echo "corpus: $*" >&2
  exit 1
}

is_released() { grep -q "  $1/" "$manifest"; }

checksums() { find "$@" ! -type d -print0 | LC_ALL=C sort -z | xargs -0 -r sha256sum; }

check() {
  local number released
  [[ -f $manifest ]] || fail "$corpus/$manifest is missing"
  compgen -G "$current/*.kwr" >/dev/null ||
    fail "rules version $version has no set; build the target record-corpus"
  for ((number = 1; number < version; ++number)); do
    is_released "rules-$number" ||
      fail "rules version $version follows $number, which is unreleased"
  done
  while read -r released; do
    diff <(grep "  $released/" "$manifest") <(checksums "$released") >&2 ||
      fail "$released is released, and differs from $manifest; restore it"
  done < <(sed 's|^[^ ]*  ||; s|/.*||' "$manifest" | sort -u)
}

record() {
  [[ -f $manifest ]] || fail "$corpus/$manifest is missing"
  ! is_released "$current" ||
    fail "rules version $version is released; a change of behaviour needs a new version"
  staging=$(mktemp -d "$corpus/.recording-XXXXXX")
  trap 'rm -rf "$staging"' EXIT
  mkdir "$staging/set"
  "$1" "$staging/set" || fail "recording failed, and $current is as it was"
  rm -rf "$current"
  mv "$staging/set" "$current"
  echo "recorded $corpus/$current"
}

release() {
  check
  ! is_released "$current" || fail "rules version $version is released already"
  checksums "$current" >>"$manifest"
  echo "released $current; commit $corpus/$manifest"
}

version=$(sed -n 's/.* kRulesVersion = \([0-9]*\);.*/\1/p' "$root/sim/base/units.hpp")
[[ -n $version ]] || fail "found no kRulesVersion in sim/base/units.hpp"
current=rules-$version
case $#:${1:-} in
  1:version) echo "$version" ;;
  1:check | 1:release)
    cd "$corpus"
    "$1"
    ;;
  2:record)
    recorder=$(realpath "$2")
    cd "$corpus"
    record "$recorder"
    ;;
  *)
    usage >&2
    exit 2
    ;;
esac
