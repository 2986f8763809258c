#!/usr/bin/env bash
# Usage: tests/corpus/mutate.sh
#
# Makes small changes to a scratch copy of the simulation, one at a time, and prints as a Markdown
# table how many replays catch each. Fails if one slips through.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd -P)
# shellcheck source=tests/corpus/scratch_copy.sh
source "$root/tests/corpus/scratch_copy.sh"

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
copy_sources "$scratch"
cd "$scratch"
missed=0

compile() { quietly cmake --build build/mutant --parallel "${JOBS:-$(nproc)}" --target kirkwood-checker; }
verify() { build/mutant/bin/kirkwood-checker verify best replays/corpus/rules-*/*.kwr; }

# mutate DESCRIPTION FILE OLD NEW
mutate() {
  local status=0 caught
  cp "sim/$2" original
  replace_once "sim/$2" "$3" "$4"
  compile
  verify >log || status=$?
  caught=$(grep -c ': diverged: ' log || true)
  ((status == 1)) || missed=$((missed + 1))
  echo "| $1 | \`$2\` | $caught |"
  cp original "sim/$2"
}

# With the flags of a release build, so that ccache has most of it already.
quietly cmake -S . -B build/mutant -G Ninja -DKIRKWOOD_PROGRAMS=OFF -DKIRKWOOD_WERROR=ON
compile
quietly verify
echo "Unchanged: $(<log)"
printf '\n| Change | In sim/ | Replays that diverge |\n|---|---|---|\n'

mutate "Normalise by dividing, which rounds differently" physics/kernels/motion.hpp \
  'hn::Mul(w, scale)' 'hn::Div(w, size)'
mutate "Resolve contacts in reverse order" physics/contact_list.cpp \
  'return {contacts.begin(),' 'std::ranges::reverse(contacts); return {contacts.begin(),'
mutate "Divide last in the impact damage" play/contacts.cpp \
  'energy_j / 1000 * world.tuning().ship_damage_per_kj' \
  'energy_j * world.tuning().ship_damage_per_kj / 1000'
mutate "Ships touch each other 1% sooner" play/contacts.cpp \
  '2 * hull.radius_m' '2.02F * hull.radius_m'
mutate "A ship gives way to its last asteroid only" play/contacts.cpp 'shove_m += ' 'shove_m = '
mutate "The lowest stick value is not clamped" play/flight.cpp '-full))' '-full - 1))'
mutate "Boost burns a tank to its last drop" play/flight.cpp 'tank < burn' 'tank <= 0'
mutate "A hit pushes along the shot, ignoring the drift" play/shots.cpp \
  ' - world.asteroids.velocity[slot]' ''
mutate "Fragments ignore the speed cap" play/bursts.cpp \
  'kick_mps > room_mps' 'kick_mps > 9 * room_mps'
mutate "A nearly full pool draws for every fragment" play/bursts.cpp \
  'asteroids.capacity() - asteroids.count()' 'asteroids.capacity()'
mutate "Iron bursts" play/bursts.cpp \
  ' && world.asteroids.colour[slot] != AsteroidKind::Iron' ''
mutate "Drones explode 1% farther out" play/drones.cpp \
  'tuning.drone_trigger_m' '1.01F * tuning.drone_trigger_m'
mutate "A shield pickup overfills" play/pickups.cpp \
  'std::min(tuning.ship_shield,' 'std::min(tuning.ship_shield + 1,'
mutate "Invulnerability ends a tick early" play/ships.cpp \
  'invulnerable_ticks[seat] > 0' 'invulnerable_ticks[seat] > 1'
mutate "A leaver's shots fly on" play/seats.cpp \
  'shots.owner[shot] == seat' 'shots.owner[shot] == kNoSeat'
mutate "A returning ship needs a metre more room" play/spawning.cpp \
  'is_clear(world.ships.position[seat], 0)' 'is_clear(world.ships.position[seat], 1)'
mutate "The time bonus rounds up" play/match.cpp \
  'world.match.phase_ticks() / kTicksPerSecond' '(world.match.phase_ticks() + 59) / kTicksPerSecond'
mutate "A tie goes to the last seat" play/match.cpp '{score > leader.score' '{score >= leader.score'
mutate "Kills carry over to the next round" play/match.cpp 'ships.kills[seat] = 0;' ''
mutate "Pickups are collected before ships are wrecked" step.cpp \
  'wreck_ships(context);' 'collect_pickups(context); wreck_ships(context);'

mutate "Enemies lead their shots less exactly" play/aiming.hpp 'round < 3' 'round < 2'
mutate "Bolts pass through asteroids" play/attacks.cpp 'path.test_asteroids();' ''
mutate "A missile prefers no enemy to an asteroid" play/missiles.cpp \
  'kind == TargetKind::Asteroid)' 'false)'
mutate "Fragments forget who pushed them" play/bursts.cpp '= pusher;' '= pusher | kNoSeat;'
mutate "A target may appear beside another" play/objectives.cpp \
  '!= ActorKind::Target) continue' '!= ActorKind::Boss) continue'
mutate "Difficulty spares the station" play/actors.cpp 'damage *= damage_factor(world)' 'damage *= 1'
mutate "A boss hurls asteroids from behind itself" play/boss.cpp \
  'dot(offset, towards) > 0' 'dot(offset, towards) > -1e9F'
mutate "A dropout still counts for scaling" play/scaling.cpp 'ships.away[seat] == 0 && ' ''
mutate "A team needs only the arena's own limit" rules/rules.cpp '? 2 : 1' '? 1 : 1'
mutate "Spawns ignore lines of fire across the seam" play/spawning.cpp \
  'int image = 0; image < 27' 'int image = 13; image < 14'

if ((missed > 0)); then
  echo "$missed slipped through; add a match that tells the difference" >&2
  exit 1
fi
