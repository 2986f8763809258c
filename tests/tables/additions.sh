# shellcheck shell=bash
# The checklists of docs/contributing.md, carried out on a scratch copy. They need replace_once,
# from tests/corpus/scratch_copy.sh.

# add_feature FOLDER NAME RULES_VERSION
add_feature() {
  replace_once "$1/sim/rules/features.hpp" '  ArenaRotation =' "  $2 = $3,
  ArenaRotation ="
}

# add_pool FOLDER RULES_VERSION adds mines: a ship lays one each second, which drifts for ten.
add_pool() {
  add_feature "$1" Mines "$2"
  replace_once "$1/sim/rules/tuning.hpp" '  KEY(Count, pool, drones,' \
    "  KEY(Count, pool, mines, 16, 0, 256, $2, \"Slots for mines\") \\
  KEY(Count, pool, drones,"

  replace_once "$1/sim/state/pools.hpp" 'enum class Phase :' 'struct Mines : Bodies {
  using Bodies::Bodies;
  Column<std::uint16_t> life_ticks{*this, {"life_ticks"}};
};
enum class Phase :'
  replace_once "$1/sim/state/pools.hpp" 'level.missile_slots(seats))' \
    'level.missile_slots(seats)) POOL(Mines, mines, Mines, level.tuning.pool_mines)'

  replace_once "$1/sim/step.cpp" '  integrate(world, context.physics);' "
  for (const Slot seat : world.ships.live()) {
    if (!world.rules.has(Feature::Mines) || world.tick() % kTicksPerSecond != 0) break;
    const Slot mine = world.mines.take();
    if (mine == kNoSlot) break;
    world.mines.position.set(mine, world.ships.position[seat]);
    world.mines.velocity.set(mine, kRight);
    world.mines.life_ticks[mine] = 10 * kTicksPerSecond;
  }
  drift(world.mines, world.space());
  expire(world.mines, world.mines.life_ticks);
  integrate(world, context.physics);"

  replace_once "$1/protocol/schemas/messages.fbs" '  listing: Listing;' \
    '  listing: Listing; mines: [Body];'
  replace_once "$1/protocol/schemas/messages.fbs" '  levels: uint8 = 1;' \
    '  levels: uint8 = 1; mine_slots: uint32;'

  replace_once "$1/protocol/view/view.hpp" 'struct PickupView :' \
    'struct MineView : Track { sim::Tick expires = 0; };
struct PickupView :'
  replace_once "$1/protocol/view/view.hpp" '<PickupView> pickups;' \
    '<PickupView> pickups; sim::BoundedList<MineView> mines;'

  replace_once "$1/protocol/view/bodies.hpp" 'inline PickupView view_of(' \
    'inline MineView view_of(const sim::World& world, const sim::Mines& mines, sim::Slot slot) {
  return {track_of(world, mines, slot), world.tick() + mines.life_ticks[slot]};
}
inline PickupView view_of('

  replace_once "$1/protocol/wire/pool_table.hpp" '/// The rows, for code' "template <>
struct PoolCodec<PoolId::Mines> {
  using Packed = wire::Body;
  static constexpr PoolReplication kReplication{.motion = Motion::Straight,
                                                .delay_per_m = 1,
                                                .list_field = wire::Snapshot::VT_MINES,
                                                .slots_field = wire::Welcome::VT_MINE_SLOTS};
  static Packed pack(const MineView& mine, const CodecContext&) {
    return pack_body(mine, mine.expires, 0);
  }
  static MineView unpack(const Packed& body, const CodecContext& context) {
    return {unpack_body(body, context), context.tick + body.life_ticks()};
  }
};
/// The rows, for code"
}

# add_mode FOLDER RULES_VERSION adds a mode with a goal of its own: to last for five seconds.
add_mode() {
  add_feature "$1" Endurance "$2"
  replace_once "$1/sim/rules/modes.hpp" 'Campaign, Versus, Field }' \
    'Campaign, Versus, Field, Endurance }'
  replace_once "$1/sim/rules/modes.hpp" '  TopScore, ' '  Outlast, TopScore, '
  replace_once "$1/sim/rules/modes.hpp" '.goal = Goal::None},' ".goal = Goal::None},
    {.mode = Mode::Endurance, .name = \"endurance\", .title = \"Endurance\", .hint = \"Last.\",
     .goal = Goal::Outlast, .default_level = 1, .feature = Feature::Endurance},"

  replace_once "$1/protocol/schemas/rules.fbs" 'Versus, Field }' 'Versus, Field, Endurance }'

  replace_once "$1/sim/play/match.cpp" '      return judge_top_score(context);' \
    '      return judge_top_score(context);
    case Goal::Outlast:
      if (context.world.match.phase_ticks() == 0) enter(context.world, Phase::Victory, 60);
      return;'
  replace_once "$1/sim/play/match.cpp" '      return to_ticks(world.tuning().versus_time_limit_s);' \
    '      return to_ticks(world.tuning().versus_time_limit_s);
    case Goal::Outlast:
      return to_ticks(5);'

  replace_once "$1/client/hud/wording.cpp" '    case sim::Goal::None:' \
    '    case sim::Goal::Outlast: return Words() << "Stay alive."; case sim::Goal::None:'
}
