#!/usr/bin/env bash
# Usage: tests/compatibility/conform.sh FLATC RELEASED_SCHEMAS
#
# Fails unless each of today's schemas is a compatible evolution of its released copy.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd -P)
flatc=$1
released=$2
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp "$root"/protocol/schemas/*.fbs "$root"/replays/file/*.fbs "$scratch"

conforms() { "$flatc" --conform "$released/$1" --conform-includes "$released" "$scratch/$1"; }

for schema in "$released"/*.fbs; do conforms "$(basename "$schema")"; done

# The control: a field that moves must be noticed.
sed -i 's/^table Link {$/&\n  intruder: uint8;/' "$scratch/replay.fbs"
if conforms replay.fbs >/dev/null 2>&1; then
  echo "flatc --conform accepted a field in the middle of a table" >&2
  exit 1
fi
