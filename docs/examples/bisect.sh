#!/usr/bin/env bash
# Usage: git bisect run bisect.sh verify|test FILE...
#
# Builds the commit that is checked out, and has it verify replays or run scenarios. Keep this
# script and those files outside the checkout, which bisecting changes.
set -uo pipefail

good=0 bad=1 skip=125 abort=128 # what git bisect takes these exit codes to mean
build=build/bisect

if (($# < 2)) || [[ $1 != verify && $1 != test ]]; then
  echo "Usage: git bisect run $0 verify|test FILE..." >&2
  exit "$abort"
fi

mkdir -p "$build"
if ! {
  cmake --preset release -B "$build" -DKIRKWOOD_CLIENT=OFF -DKIRKWOOD_TESTS=OFF &&
    cmake --build "$build" --parallel "$(nproc)" --target kirkwood-replay
} >"$build/build.log" 2>&1; then
  echo "This commit does not build; see $build/build.log" >&2
  exit "$skip"
fi
# A commit from before scenarios cannot judge one.
"$build/bin/kirkwood-replay" --help | grep "^ *$1 " >/dev/null || exit "$skip"

"$build/bin/kirkwood-replay" "$@"
case $? in
  0 | 5) exit "$good" ;;      # 5: the file is cut short, and all that it holds verifies
  4) exit "$skip" ;;          # the commit is older than the replay's rules
  2 | 3 | 6) exit "$abort" ;; # a wrong path, a damaged file or too little memory is no commit's fault
  *) exit "$bad" ;;           # it diverged, failed or crashed
esac
