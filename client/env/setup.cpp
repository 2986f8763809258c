#include "client/env/setup.hpp"

#include "protocol/view/observe.hpp"
#include "replays/file/framing.hpp"
#include "replays/provenance/stock_rules.hpp"
#include "replays/recorder.hpp"
#include "sim/levels/match_rules.hpp"
#include "sim/rules/keys.hpp"
#include "sim/typed/paths.hpp"
#include "sim/typed/values.hpp"

namespace kirkwood::env {
namespace {

using Problem = std::optional<sim::Error>;

constexpr sim::Tick kFieldEpisodeTicks = sim::Tick{60} * sim::kTicksPerSecond;

Problem check_ranges(const KirkwoodOptions& options) {
  struct Limit {
    const char* name;
    std::int64_t value, least, most;
  };
  for (const auto& [name, value, least, most] :
       {Limit{"worlds", options.worlds, 1, 65'536},
        {"asteroids", options.asteroids, -1, sim::kMaxAsteroids},
        {"score_limit", options.score_limit, 0, 100'000'000},
        {"time_limit", options.time_limit_s, 0, 36'000},
        {"seats and bots together",
         options.players != nullptr ? options.player_count
                                    : std::int64_t{options.seats} + options.bots,
         1, sim::kMaxSeats},
        {"repeat", options.repeat, 1, kMaxRepeatTicks},
        {"delay", options.delay, 0, 60},
        {"threads", options.threads, 1, 256}}) {
    if (value >= least && value <= most) continue;
    return sim::Error{std::string(name) + " must be from " +
                      std::to_string(std::max<std::int64_t>(least, 0)) + " to " +
                      std::to_string(most) + ", not " + std::to_string(value)};
  }
  const auto weights = std::bit_cast<std::array<float, 8>>(options.reward_weights);
  if (std::ranges::all_of(weights, [](float weight) { return std::isfinite(weight); }))
    return std::nullopt;
  return sim::Error{"each of reward_weights must be a finite number"};
}

/// Null text leaves `value` as it is.
template <class Enum>
Problem read_word(const char* name, const char* text, Enum& value) {
  if (text == nullptr) return std::nullopt;
  const std::optional<Enum> named = sim::named_by<Enum>(sim::typed_word(text));
  value = named.value_or(value);
  if (named) return std::nullopt;
  return sim::Error{std::string(name) + " must be " + sim::list_of_words(sim::kWords<Enum>) +
                    ", not " + sim::shown(text)};
}

sim::Result<sim::MatchSpec> read_match(const KirkwoodOptions& options) {
  sim::MatchSpec spec{.seed = 0};
  if (options.mode != nullptr) spec.mode = sim::mode_named(sim::typed_word(options.mode));
  if (options.mode != nullptr && !spec.mode)
    return sim::Error{"mode must be " + sim::list_of_modes() + ", not " + sim::shown(options.mode)};
  if (options.level != nullptr) {
    const sim::Result<std::string> meant = sim::typed_level(options.level);
    if (!meant) return meant.error();
    if (meant->empty()) return sim::Error{"level needs a number or a file name"};
    const sim::Result<sim::LevelChoice> levels = sim::parse_levels(*meant);
    if (!levels) return levels.error();
    spec.levels = levels->goes_on() ? sim::LevelChoice::just(levels->numbers()) : *levels;
  } else if (const auto usual = rules_of(spec.mode.value_or(sim::kUsualMode)).default_level) {
    spec.levels = sim::LevelChoice::just(std::array{static_cast<std::uint8_t>(usual)});
  }
  if (options.asteroids >= 0 && spec.levels)
    return sim::Error{"asteroids is only for the mode field without a level; a level sets its own"};
  if (options.asteroids >= 0) spec.asteroids = options.asteroids;
  sim::MatchOptions& chosen =
      spec.options.emplace(sim::MatchOptions{.teams = options.teams,
                                             .score_limit = options.score_limit,
                                             .time_limit_s = options.time_limit_s});
  if (Problem problem = read_word("difficulty", options.difficulty, chosen.difficulty))
    return *problem;
  return spec;
}

Problem read_players(const KirkwoodOptions& options, Setup& setup) {
  std::vector<KirkwoodPlayer> players(
      options.players, options.players + (options.players != nullptr ? options.player_count : 0));
  if (options.players == nullptr) {
    players.resize(options.seats);
    players.resize(options.seats + options.bots,
                   {.skill = options.skill != nullptr ? options.skill : "usual"});
    if (options.bots == 0 && options.skill != nullptr)
      setup.warnings.emplace_back("skill has no effect without bots");
  }
  for (const KirkwoodPlayer& player : players) {
    const auto seat = static_cast<sim::SeatId>(setup.joins.size());
    const bool is_bot = player.skill != nullptr;
    sim::BotSkill skill = sim::BotSkill::Usual;
    if (Problem problem = read_word("skill", player.skill, skill)) return problem;
    setup.skills.push_back(is_bot ? std::optional(skill) : std::nullopt);
    if (!is_bot) setup.learners.push_back(seat);
    const std::string usual_name = is_bot
                                       ? "Bot " + std::to_string(seat + 1 - setup.learners.size())
                                       : "Agent " + std::to_string(setup.learners.size());
    const std::string name =
        player.name != nullptr
            ? sim::typed_name(sim::to_plain_text(player.name), sim::Name::kMaxBytes)
            : usual_name;
    setup.joins.push_back({.seat = seat, .bot = is_bot, .name = sim::Name::from(name)});
  }
  return std::nullopt;
}

std::uint64_t fingerprint_of(const Setup& setup) {
  const sim::Rules& rules = setup.rules;
  std::string text = replays::level_digest(rules.levels[0]);
  const auto add = [&](auto number) { text += ' ' + std::to_string(static_cast<int>(number)); };
  add(rules.version);
  add(rules.mode);
  add(rules.options.difficulty);
  add(rules.options.teams);
  add(rules.options.score_limit);
  add(rules.options.time_limit_s);
  add(setup.delay);
  for (const std::optional<sim::BotSkill>& skill : setup.skills)
    add(skill ? static_cast<int>(*skill) : -1);
  return replays::checksum({reinterpret_cast<const std::uint8_t*>(text.data()), text.size()});
}

}  // namespace

KirkwoodOptions default_options() {
  constexpr float kPerPoint = 0.01F;
  return {.worlds = 1,
          .asteroids = -1,
          .seats = 1,
          .repeat = 1,
          .reward_weights = {.asteroid_points = kPerPoint,
                             .enemy_points = kPerPoint,
                             .rival_points = kPerPoint,
                             .time_points = kPerPoint,
                             .hits = 0,  // or a policy learns to shoot at iron, which never bursts
                             .damage = -0.25F,
                             .deaths = -0.5F,
                             .outcome = 5},
          .threads = 1};
}

std::optional<sim::Error> check_reserved(std::span<const std::uint64_t> reserved) {
  if (std::ranges::all_of(reserved, [](std::uint64_t word) { return word == 0; }))
    return std::nullopt;
  return sim::Error{"reserved is not 0: the options are unset, or need a newer release"};
}

sim::Result<Setup> Setup::from(const KirkwoodOptions& options) {
  if (Problem problem = check_reserved(options.reserved)) return *problem;
  if (Problem problem = check_ranges(options)) return *problem;
  Setup setup{.worlds = options.worlds,
              .repeat = options.repeat,
              .delay = options.delay,
              .max_ticks = options.max_ticks,
              .reward_weights = options.reward_weights,
              .threads = std::min(options.threads, options.worlds)};
  if (Problem problem = read_players(options, setup)) return *problem;
  const sim::Result<sim::MatchSpec> spec = read_match(options);
  if (!spec) return spec.error();
  sim::Result<sim::Rules> rules = sim::rules_for(*spec, setup.joins.size(), &setup.warnings);
  if (!rules) return rules.error();
  if (rules->levels.size() > 1)
    return sim::Error{"an episode is one level, so level must name only one"};
  setup.rules = std::move(*rules);
  for (const sim::IgnoredOption& option : sim::ignored_options(setup.rules))
    setup.warnings.push_back(std::string(option.key) + ' ' + option.message);
  setup.sight_m = protocol::sight_range_m(setup.rules.levels[0]);
  if (setup.max_ticks == 0)
    setup.max_ticks =
        rules_of(setup.rules.mode).goal == sim::Goal::None ? kFieldEpisodeTicks : UINT64_MAX;
  setup.fingerprint = fingerprint_of(setup);
  if (options.record_dir == nullptr) return setup;
  // Absolute, since the program may change its folder while the batch lives.
  setup.record_folder = std::filesystem::current_path() / options.record_dir;
  if (Problem problem = replays::prepare_record_folder(setup.record_folder)) return *problem;
  return setup;
}

}  // namespace kirkwood::env
