#!/usr/bin/env bash
# Usage: tests/compatibility/release_1.sh
#
# Prints the folder that holds release 1's server, bots and replay tool. They are built from the git
# history, once, into ~/.cache/kirkwood. Prints nothing if this copy's history lacks that release.
# JOBS is as for ./run.
set -euo pipefail

# shellcheck source=tests/server/real_server.sh
source "$(dirname "${BASH_SOURCE[0]}")/../server/real_server.sh"
commit=d821d20695ee89b030d48c0b0964fbe4c9974dfd
# The programs use this system's shared libraries.
system=$({ uname -m && cat /etc/os-release; } | sha256sum | cut -c -16)
released=${XDG_CACHE_HOME:-$HOME/.cache}/kirkwood/release-1/$system

# The preset, the folders' layout and the warning flags are those of today's build, so that ccache
# already has every file that has not changed since.
build_release() {
  local source=$scratch/source werror=OFF
  say "building release 1 into $released"
  ! grep -qsx 'KIRKWOOD_WERROR:BOOL=ON' "$bin/../CMakeCache.txt" || werror=ON
  mkdir -p "$source" "$(dirname "$released")"
  git -C "$root" archive "$commit" | tar -x -C "$source"
  {
    cmake -S "$source" --preset release -DKIRKWOOD_CLIENT=OFF -DKIRKWOOD_TESTS=OFF \
      -DKIRKWOOD_WERROR="$werror" -DKIRKWOOD_COMMIT="${commit:0:12}" &&
      cmake --build "$source/build/release" --parallel "${JOBS:-$(nproc)}" \
        --target kirkwood-server kirkwood-bots kirkwood-replay
  } >"$scratch/build.log" 2>&1 || fail "could not build release 1: $(<"$scratch/build.log")"
  # The last step is a rename, so that an interrupted copy is never taken for the programs.
  cp -r "$source/build/release/bin" "$released.$$"
  mv -T "$released.$$" "$released" || rm -rf "$released.$$"
}

if ! git -C "$root" cat-file -e "$commit^{commit}" 2>/dev/null; then
  say "this copy's history lacks release 1 (commit ${commit:0:7})"
  exit 0
fi
[[ -d $released ]] || build_release
echo "$released"
