#!/usr/bin/env bash
# Usage: tests/server/people/old_faults.sh [SEEDS]
#
# Puts faults of release 1.1 back into a scratch copy of the server, one at a time, and prints as a
# Markdown table how many seeded evenings catch each. Fails if one slips through.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../../.." && pwd -P)
# shellcheck source=tests/corpus/scratch_copy.sh
source "$root/tests/corpus/scratch_copy.sh"
seeds=${1:-200}

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
git -C "$root" ls-files -z --cached --others --exclude-standard | tar -C "$root" -c --null -T - | tar -x -C "$scratch"
cd "$scratch"
missed=0

compile() { quietly cmake --build build/release --parallel "${JOBS:-$(nproc)}" --target kirkwood-people-soak; }
play() { build/release/bin/kirkwood-people-soak "$seeds" 2>/dev/null; }

# plant DESCRIPTION FILE OLD NEW [FILE OLD NEW]...
plant() {
  local caught i
  for ((i = 2; i < $#; i += 3)); do replace_once "server/${!i}" "${@:i+1:2}"; done
  compile
  play >log || true
  caught=$(grep -c '^seed ' log || true)
  ((caught > 0)) || missed=$((missed + 1))
  echo "| $1 | $caught | $(grep -m 1 '^seed ' log || true) |"
  for ((i = 2; i < $#; i += 3)); do cp "$root/server/${!i}" "server/${!i}"; done
}

# With the flags of the usual build, so that ccache has most of it already.
quietly cmake --preset release -DKIRKWOOD_CLIENT=OFF -DKIRKWOOD_WERROR=ON
compile
quietly play
echo "Unchanged: $(<log)"
printf '\n| Fault | Seeds that catch it | The first |\n|---|---|---|\n'

plant "Each tab is another person" runtime/reception.cpp \
  'const Person person = Person::of(join);' \
  'join.identity.reset(); const Person person = Person::of(join);'
plant "Whoever has been connected longest owns the room" room/roll.cpp \
  '  place->connection = 0;' \
  '  place->connection = 0; std::ranges::stable_partition(record_.members, [&](const auto& each) { return each.player != place->player; });'
plant "A restart forgets who was removed" room/directory.cpp \
  '    const auto room = std::make_shared<Room>(std::move(record));' \
  '    record.removed.clear(); const auto room = std::make_shared<Room>(std::move(record));'
plant "A new match deals the teams afresh" match/seating.cpp \
  'if (has_teams_ && player.team != sim::Team::None) {' 'if (has_teams_ && player.team != sim::Team::None && false) {'
plant "A room ends when it empties" room/directory.cpp \
  '  if (!room.is_asleep()) return false;' \
  '  if (!room.is_asleep() || !room.is_operators()) return room.is_asleep();'
plant "A drain closes each room when its round is over, and lets nobody back" runtime/drain.cpp \
  '    waits = waits ||' \
  '    if (is_on_ && !holds_up_drain(*hosted)) { hosted->close(settings_.shutdown_reason()); } waits = waits ||' \
  room/entry.cpp 'if (draining && place == nullptr) {' 'if (draining) {'
plant "A new password throws players out at the next round" room/entry.cpp \
  'if (has_proved_passwords || (place' 'if ((place'
plant "A ban takes everyone at the player's address" gateway/ban.cpp \
  'if (!newcomers_after) return true;' 'if (range) return true;'
plant "A private match that is resumed without its room is open" runtime/startup.cpp \
  '.privacy = saved.privacy(), ' ''
plant "A room that a reload makes private stays published" runtime/hosted_match.cpp \
  'recorded_as_ = recorded_as_.with(room_->privacy());' ''

if ((missed > 0)); then
  echo "$missed slipped through; make the model stricter" >&2
  exit 1
fi
