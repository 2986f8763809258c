// That the one list of events is true of the simulation, and of the docs.

#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "replays/analysis/rerun.hpp"
#include "replays/analysis/words.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::tests {
namespace {

std::string details_in_docs(sim::EventKind kind) {
  if (type_of(kind).detail == sim::Detail::Number) return "Its number, counted from 1";
  const replays::WordList words = replays::detail_words(kind);
  std::string text;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (!replays::can_have_detail(kind, i)) continue;
    text += (text.empty() ? "" : ", ") + std::to_string(i) + " `" + std::string(words[i]) + '`';
  }
  return text;
}

TEST(EventTypes, TheTableInTheDocsMatchesTheCode) {
  std::string table;
  for (std::size_t number = 0; number < sim::kEventTypes.size(); ++number) {
    const sim::EventType& type = sim::kEventTypes[number];
    for (const std::string& cell :
         {std::to_string(number), '`' + std::string(type.name) + '`', std::string(type.seat),
          std::string(type.victim), details_in_docs(static_cast<sim::EventKind>(number)),
          std::string(type.size), std::string(type.has_position ? "Yes" : ""),
          std::string(type.audience == sim::Audience::Everyone ? "Everyone" : "Those near")})
      table += cell.empty() ? "| " : "| " + cell + ' ';
    table += "|\n";
  }
  EXPECT_TRUE(read_file(KIRKWOOD_DOCS "/events.md").find("---|\n" + table + '\n') !=
              std::string::npos)
      << "docs/events.md needs:\n"
      << table;
}

using Fields = std::set<std::pair<std::string_view, std::string_view>>;

/// By kind of event, in the corpus's set for those rules.
Fields fields_used_under(std::uint32_t rules_version) {
  Fields used;
  const std::string set = KIRKWOOD_CORPUS "/rules-" + std::to_string(rules_version);
  for (const auto& file : std::filesystem::directory_iterator(set)) {
    if (file.path().extension() != ".kwr") continue;
    auto reader = replays::Reader::open(file.path());
    for (replays::Rerun rerun(*reader, {}); rerun.next();) {
      for (const sim::Event& event : rerun.events()) {
        const std::string_view name = type_of(event.kind).name;
        if (event.seat != sim::kNoSeat) used.emplace(name, "seat");
        if (event.victim != sim::kNoSeat) used.emplace(name, "victim");
        if (event.detail != 0) used.emplace(name, "detail");
        if (event.size != 0) used.emplace(name, "size");
        if (event.position != sim::Position{}) used.emplace(name, "position");
        EXPECT_TRUE(replays::can_have_detail(event.kind, event.detail)) << name;
      }
    }
  }
  return used;
}

TEST(EventTypes, TheCorpusUsesEachFieldThatAKindDeclaresAndNoOther) {
  Fields declared;
  for (const sim::EventType& type : sim::kEventTypes) {
    if (!type.seat.empty()) declared.emplace(type.name, "seat");
    if (!type.victim.empty()) declared.emplace(type.name, "victim");
    if (type.detail != sim::Detail::None) declared.emplace(type.name, "detail");
    if (!type.size.empty()) declared.emplace(type.name, "size");
    if (type.has_position) declared.emplace(type.name, "position");
  }
  EXPECT_EQ(fields_used_under(sim::kRulesVersion), declared);
  for (std::uint32_t version = 1; version < sim::kRulesVersion; ++version)
    EXPECT_TRUE(std::ranges::includes(declared, fields_used_under(version))) << "rules " << version;
}

}  // namespace
}  // namespace kirkwood::tests
