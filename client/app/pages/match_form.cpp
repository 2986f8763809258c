#include "client/app/pages/match_form.hpp"

#include <algorithm>
#include <array>

#include "client/app/app.hpp"
#include "client/app/menu/items.hpp"
#include "client/hud/wording.hpp"
#include "sim/levels/builtin.hpp"

namespace kirkwood::client {
namespace {

using Form = std::shared_ptr<MatchForm>;

/// Steps round `values`.
template <class T, std::size_t kCount>
Item one_of(const std::string& label, T& value, const std::array<T, kCount>& values,
            const std::string& shown, const std::string& hint) {
  const auto adjust = [&value, values](int step) {
    const std::size_t place = std::ranges::find(values, value) - values.begin();
    value = values[(place + kCount + step) % kCount];
  };
  return {.label = label, .value = shown, .hint = hint, .adjust = adjust};
}

std::string rotation_text(const MatchForm& form) {
  const sim::LevelChoice levels = *form.spec().levels;
  std::string text;
  for (const int number : levels.numbers())
    text += (text.empty() ? "" : ",") + std::to_string(number);
  return text;
}

bool rotates(const MatchForm& form) {
  return form.spec().levels->numbers().size() > 1;
}

PageSource rotation_page(const Form& form) {
  return [form] {
    Page page{.title = "Rotation",
              .note = "Rounds go through these arenas: " + rotation_text(*form)};
    std::vector<std::uint8_t>& chosen = form->further_arenas;
    for (int number = 1; number <= level_count(); ++number) {
      Item& item = page.items.emplace_back(Item{.label = level_title(number), .value = "First"});
      if (number == form->first_level()) continue;
      item.level = LevelShown{number, sim::Mode::Versus};
      item.value = std::ranges::count(chosen, number) > 0 ? "In" : "Out";
      item.adjust = [&chosen, number](int /*step*/) {
        if (std::erase(chosen, number) == 0) chosen.push_back(number);
      };
    }
    return page;
  };
}

std::vector<Item> versus_items(App& app, const Form& form) {
  sim::MatchOptions& options = *form->match.options;
  const auto limit = [](sim::Count value, const std::string& shown) {
    return value == 0 ? "The arena's" : shown;
  };
  Item rotation = button(
      "Rotation", [&app, form] { app.menu().push(rotation_page(form)); },
      "More arenas to go round.");
  rotation.value = rotates(*form) ? rotation_text(*form) : "One arena";
  return {toggle("Teams", options.teams, "Blue against orange, without friendly fire."),
          one_of("Score limit", options.score_limit,
                 std::to_array<sim::Count>({0, 1000, 2000, 3000, 5000, 8000, 12000, 20000}),
                 limit(options.score_limit, std::to_string(options.score_limit)),
                 "The first player or team to reach it wins."),
          one_of("Time limit", options.time_limit_s,
                 std::to_array<sim::Count>({0, 60, 120, 180, 300, 600, 900, 1800}),
                 limit(options.time_limit_s, std::to_string(options.time_limit_s / 60) + " min"),
                 "Then whoever leads wins."),
          rotation};
}

PageSource options_page(App& app, const Form& form) {
  return [&app, form] {
    using enum sim::BotSkill;
    constexpr std::array kSkillNames{"Usual", "Ace", "Human-like", "Easy"};
    const sim::ModeRules& mode = form->mode();
    sim::MatchOptions& options = *form->match.options;
    Page page{.title = "Options"};
    if (mode.rivals) page.items = versus_items(app, form);
    if (mode.goal == sim::Goal::Objective)
      page.items.push_back(difficulty_item(options.difficulty));
    page.items.push_back(one_of("Bots' skill", options.bot_skill,
                                std::array{Usual, Easy, Human, Ace},
                                kSkillNames[static_cast<std::size_t>(options.bot_skill)],
                                "Usually they are aces as allies, and human-like as rivals."));
    if (mode.goal != sim::Goal::None && !form->is_for_room) {
      page.items.push_back(toggle("Warm-up", options.warm_up,
                                  "Ships fly and nothing counts, until everyone is ready."));
    }
    return page;
  };
}

}  // namespace

MatchForm MatchForm::for_room() {
  MatchForm form{.is_for_room = true};
  form.match.bots = 0;
  form.match.options->warm_up = true;
  for (int i = 0; i < level_count(); ++i)
    form.further_arenas.push_back((form.first_level() + i) % level_count() + 1);
  return form;
}

MatchForm MatchForm::of_room(const Frame& frame) {
  MatchForm form = for_room();
  form.match.mode = frame.view.mode;
  form.may_fill = true;
  form.match.bots = frame.facts.fills ? std::nullopt : std::optional<sim::Count>(frame.facts.bots);
  form.match.options = frame.facts.options;
  std::vector<std::uint8_t> numbers;
  for (const protocol::RoomFacts::Level& level : frame.facts.levels) {
    if (level.number >= 1 && level.number <= level_count() &&
        std::ranges::count(numbers, level.number) == 0)
      numbers.push_back(level.number);
  }
  if (numbers.empty()) return form;
  std::ranges::rotate(numbers, std::ranges::find(numbers, frame.level.number));
  form.match.levels = sim::LevelChoice::from(numbers.front());
  if (rules_of(frame.view.mode).rivals) form.further_arenas = numbers;
  return form;
}

sim::MatchSpec MatchForm::spec() const {
  std::vector<std::uint8_t> arenas{match.levels->numbers()[0]};
  std::ranges::remove_copy(further_arenas, std::back_inserter(arenas), first_level());
  sim::MatchSpec spec = match;
  if (mode().rivals && arenas.size() > 1) spec.levels = sim::LevelChoice::just(arenas);
  return spec;
}

int level_count() {
  return static_cast<int>(sim::builtin_levels().size());
}

std::string level_title(int number) {
  return std::to_string(number) + "  " + sim::builtin_levels()[number - 1].name;
}

std::optional<LevelShown> arena_shown(const protocol::RoomFacts::Level& arena) {
  if (arena.number < 1 || arena.number > level_count()) return std::nullopt;
  return LevelShown{arena.number, sim::Mode::Versus};
}

Item mode_item(MatchForm& form) {
  const auto adjust = [&form](int step) {
    form.match.mode =
        sim::kModes[step_round(static_cast<int>(*form.match.mode), step, 0, sim::kModes.size() - 1)]
            .mode;
  };
  return {.label = "Mode",
          .value = std::string(form.mode().title),
          .hint = std::string(form.mode().hint),
          .adjust = adjust};
}

Item level_item(MatchForm& form, int most) {
  const int level = std::min(form.first_level(), most);
  form.match.levels = sim::LevelChoice::from(level);
  const auto adjust = [&form, most](int step) {
    form.match.levels = sim::LevelChoice::from(step_round(form.first_level(), step, 1, most));
  };
  return {.label = "Level",
          .value = level_title(level),
          .hint = form.mode().levels_in_order ? sim::builtin_levels()[level - 1].briefing
                                              : "Whose field to play in.",
          .adjust = adjust};
}

Item bots_item(MatchForm& form, int most) {
  std::optional<sim::Count>& bots = form.match.bots;
  if (bots) bots = std::min<sim::Count>(*bots, most);
  const auto adjust = [&bots, least = form.may_fill ? -1 : 0, most](int step) {
    const int next = step_round(bots ? static_cast<int>(*bots) : -1, step, least, most);
    bots = next < 0 ? std::nullopt : std::optional<sim::Count>(next);
  };
  return {.label = "Bots",
          .value = !bots        ? "Until people come"
                   : *bots == 0 ? "None"
                                : std::to_string(*bots),
          .hint = "Ships that the autopilot flies.",
          .adjust = adjust};
}

Item difficulty_item(sim::Difficulty& difficulty) {
  using enum sim::Difficulty;
  return one_of("Difficulty", difficulty, std::array{Easy, Normal, Hard},
                std::string(name_of(difficulty)),
                "Each has its own records. A level that is unlocked on one is also on the easier.");
}

Item options_button(App& app, const Form& form) {
  Item item = button(
      "Options", [&app, form] { app.menu().push(options_page(app, form)); },
      form->mode().rivals ? "Teams, limits, the arenas to go round and the bots' skill." : "");
  const auto note = [&](bool is_set, std::string_view text) {
    if (is_set) item.value.append(item.value.empty() ? "" : ", ").append(text);
  };
  const sim::MatchOptions& options = *form->match.options;
  note(form->mode().goal == sim::Goal::Objective, name_of(options.difficulty));
  note(form->plan().has_teams(), "Teams");
  note(rotates(*form), "Rotation");
  note(options.warm_up && !form->is_for_room, "Warm-up");
  return item;
}

}  // namespace kirkwood::client
