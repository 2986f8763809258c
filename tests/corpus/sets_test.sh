#!/usr/bin/env bash
# Usage: sets_test.sh RECORDER VERIFIER
# Takes a temporary copy of sets.sh and a corpus through two rules versions.
set -euo pipefail

recorder=$1
verifier=$2
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir -p "$scratch"/{tests/corpus,sim/base,replays/corpus}
cp "$(dirname "${BASH_SOURCE[0]}")/sets.sh" "$scratch/tests/corpus/"
sets=$scratch/tests/corpus/sets.sh
cd "$scratch/replays/corpus"
: >released.sha256

set_version() { echo "constexpr RulesVersion kRulesVersion = $1;" >"$scratch/sim/base/units.hpp"; }

# refuses CAUSE COMMAND...
refuses() {
  local output
  if output=$("$sets" "${@:2}" 2>&1) || [[ $output != *"$1"* ]]; then
    echo "line ${BASH_LINENO[0]}: expected ${*:2} to fail with \"$1\", but got: $output" >&2
    exit 1
  fi
}

set_version 1
refuses "version 1 has no set" check
"$sets" record "$recorder"
"$verifier" verify rules-1
"$sets" check
refuses "recording failed" record /bin/false
"$sets" check

set_version 2
cp -R rules-1 rules-2
refuses "follows 1, which is unreleased" check
rm -r rules-2

set_version 1
"$sets" release
refuses "released already" release
refuses "version 1 is released" record "$recorder"
"$sets" check

cp rules-1/field.kwr "$scratch"
echo >>rules-1/field.kwr
refuses "rules-1 is released, and differs" check
rm rules-1/field.kwr
refuses "rules-1 is released, and differs" check
cp "$scratch/field.kwr" rules-1/
touch rules-1/extra.kwr
refuses "rules-1 is released, and differs" check
rm rules-1/extra.kwr

set_version 2
refuses "version 2 has no set" check
"$sets" record "$recorder"
"$sets" check
rm -r rules-1
refuses "rules-1 is released, and differs" check
