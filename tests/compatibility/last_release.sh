#!/usr/bin/env bash
# Usage: [LAST_RELEASE_BIN=DIR] tests/compatibility/last_release.sh [optimised]
#
# Prints the folder that holds the last release's programs. Unless LAST_RELEASE_BIN names one, they
# are built from the git history, once, into ~/.cache/kirkwood. A copy whose history lacks the
# release fetches it from `origin`. JOBS is as for ./run.
#
# The usual build is the quickest to make: the server and the bots, unoptimised. The `optimised` one
# is for benchmarks. It has the release's own flags, and the replay tool too.
set -euo pipefail

# shellcheck source=tests/server/real_server.sh
source "$(dirname "${BASH_SOURCE[0]}")/../server/real_server.sh"
release=1.1
commit=a02fcbc0679f575267becbc2f8df6f8e21d14e28

kind=${1:-quick}
targets=(kirkwood-server kirkwood-bots)
case $kind in
  quick) flags=(-DCMAKE_BUILD_TYPE=Unoptimised -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0) ;;
  optimised) flags=() targets+=(kirkwood-replay) ;;
  *) fail "usage: last_release.sh [optimised]" ;;
esac
# The programs use this system's shared libraries.
system=$({ uname -m && cat /etc/os-release; } | sha256sum | cut -c -16)
released=${XDG_CACHE_HOME:-$HOME/.cache}/kirkwood/release-$release/$system-$kind

# The commit is fetched into a scratch repository, so that this one stays as it is.
extract_sources() {
  local repository=$root origin
  if ! git -C "$root" cat-file -e "$commit^{commit}" 2>/dev/null; then
    say "this copy's history lacks release $release, so it is fetched from origin"
    repository=$scratch/history
    git init --quiet --bare "$repository"
    { origin=$(git -C "$root" remote get-url origin) &&
      git -C "$root" --git-dir="$repository" fetch --quiet --depth 1 "$origin" "$commit"; } ||
      fail "cannot get release $release (commit $commit). Run this in a clone with the whole" \
        "history, as after 'git fetch --unshallow', or set LAST_RELEASE_BIN to a folder that has" \
        "that release's ${targets[*]}"
  fi
  mkdir "$1"
  git -C "$repository" archive "$commit" | tar -x -C "$1"
}

build_release() {
  local source=$scratch/source
  extract_sources "$source"
  # It may need packages that this release does not.
  bash -c 'source "$1/run" && install_packages "${program_packages[@]}"' install "$source"
  say "building release $release into $released"
  {
    cmake -S "$source" --preset release -DKIRKWOOD_CLIENT=OFF -DKIRKWOOD_TESTS=OFF \
      -DKIRKWOOD_COMMIT="${commit:0:12}" "${flags[@]}" &&
      cmake --build "$source/build/release" --parallel "${JOBS:-$(nproc)}" --target "${targets[@]}"
  } >"$scratch/build.log" 2>&1 || fail "could not build release $release: $(<"$scratch/build.log")"
  # The last step is a rename, so that an interrupted copy is never taken for the programs.
  mkdir -p "$(dirname "$released")"
  cp -r "$source/build/release/bin" "$released.$$"
  mv -T "$released.$$" "$released" || rm -rf "$released.$$"
}

if [[ -n ${LAST_RELEASE_BIN:-} ]]; then
  released=$LAST_RELEASE_BIN
elif [[ ! -d $released ]]; then
  build_release
fi
for program in "${targets[@]}"; do
  [[ $("$released/$program" --version) == "$program $release."* ]] ||
    fail "$released/$program is not of release $release"
done
echo "$released"
