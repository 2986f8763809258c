#!/usr/bin/env bash
# Usage: tests/tables/check.sh [TARGET...]
#
# Shows that pools and modes are declared once. On a scratch copy of the next release, it adds a
# replicated pool and a mode, counts the files that each one changed, and has a client see both.
# It also builds the HUD, or else the targets given.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
# shellcheck source=run
source ./run
# shellcheck source=tests/corpus/scratch_copy.sh
source tests/corpus/scratch_copy.sh
# shellcheck source=tests/tables/additions.sh
source tests/tables/additions.sh

copy=$root/build/tables/source
folder=$root/build/tables/build
(($# > 0)) || set -- kirkwood_graphics

say() { printf 'tables: %s\n' "$*" >&2; }

fingerprints() { (cd "$copy" && find . -type f -exec sha256sum {} + | sort); }

# within MOST_FILES COMMAND...
within() {
  local before changed
  before=$(fingerprints)
  "${@:2}"
  changed=$(comm -13 <(echo "$before") <(fingerprints) | wc -l)
  ((changed <= $1)) || fail "$2 changed $changed files, but may change only $1"
  say "$2 changed $changed files"
}

expect_line() { grep -qx "$1" <<<"$seen" || fail "expected '$1', but the probe said: $seen"; }

install_packages "${program_packages[@]}" "${client_packages[@]}" "${test_packages[@]}" ccache
rm -rf "$copy"
mkdir -p "$copy"
# The browser's tests may be installing their packages just now.
tar --create --exclude node_modules CMakeLists.txt CHANGELOG.md README.md cmake docs sim protocol \
  replays server client tests | tar --extract --touch --directory "$copy"

rules=$(tests/corpus/sets.sh version)
replace_once "$copy/sim/base/units.hpp" "kRulesVersion = $rules;" "kRulesVersion = $((rules + 1));"
within 8 add_pool "$copy" $((rules + 1))
within 6 add_mode "$copy" $((rules + 1))

cmake -S "$copy" -B "$folder" -G Ninja -DCMAKE_BUILD_TYPE=Unoptimised >/dev/null
cmake --build "$folder" --parallel "$(job_count)" --target kirkwood-view-probe "$@" >"$folder/log" ||
  fail "the copy does not build: $(<"$folder/log")"

seen=$("$folder/bin/kirkwood-view-probe" endurance)
expect_line 'mode endurance'
expect_line 'shows results'
expect_line 'mines: 10 of 10 in place'
say "a client sees the mode and the pool"
