#!/usr/bin/env bash
# Usage: tests/replays/check_bisect.sh
#
# Plants a change among some commits in a scratch clone: shields recharge one tick early. Fails
# unless docs/examples/bisect.sh finds it, once by a replay and once by a scenario.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd -P)
# shellcheck source=tests/corpus/scratch_copy.sh
source "$root/tests/corpus/scratch_copy.sh"

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
git clone --quiet "$root" "$scratch/clone"
cd "$scratch/clone"
git config user.name Test
git config user.email test@example.invalid
commit() { git commit --quiet --all --allow-empty --message "$1"; }

good=$(git rev-parse HEAD)
commit "Change nothing"
commit "Change nothing again"
echo '#error' >>sim/play/ships.cpp
commit "Break the build"
git checkout --quiet "$good" -- sim
commit "Mend the build"
replace_once sim/play/ships.cpp 'recharge_ticks[seat] == 0' 'recharge_ticks[seat] <= 1'
commit "Recharge shields one tick early"
planted=$(git rev-parse HEAD)
commit "Change nothing once more"

# With the flags of a release build, so that ccache has most of it already.
cmake --preset release -B build/bisect -DKIRKWOOD_TESTS=OFF -DKIRKWOOD_WERROR=ON >/dev/null

find_it() {
  git bisect start HEAD "$good"
  git bisect run "$root/docs/examples/bisect.sh" "$@"
  if [[ $(git rev-parse refs/bisect/bad) != "$planted" ]]; then
    echo "bisecting with $1 did not find the planted change" >&2
    exit 1
  fi
  git bisect reset
}

find_it verify "$root/replays/corpus/rules-1/carnage.kwr"
find_it test "$root/tests/scenarios/shield-recharge.toml"
echo "Both found the planted change."
