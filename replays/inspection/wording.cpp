#include "replays/inspection/wording.hpp"

#include <charconv>

namespace kirkwood::replays {
namespace {

using Lines = std::vector<std::string>;

std::string text_of(const Value& value) {
  if (const auto* text = std::get_if<std::string>(&value)) return '"' + *text + '"';
  if (const auto* whole = std::get_if<std::int64_t>(&value)) return std::to_string(*whole);
  // The fewest digits that tell this float from its neighbours.
  std::array<char, 32> digits{};
  const auto number = static_cast<float>(std::get<double>(value));
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr};
}

void add(Lines& lines, const std::string& heading, const Differences& differences,
         const char* first, const char* second) {
  const std::uint64_t count = differences.count;
  lines.push_back("  " + heading + ", " + std::to_string(count) +
                  (count == 1 ? " field differs" : " fields differ") + (count > 0 ? ":" : ""));
  for (const Difference& each : differences.listed) {
    lines.push_back("    " + each.entity + "." + each.field + ": " + text_of(each.first) + first +
                    ", " + text_of(each.second) + second);
  }
  if (count > differences.listed.size()) {
    lines.push_back("    and " + std::to_string(count - differences.listed.size()) + " more");
  }
}

void add(Lines& lines, const Evidence& evidence, const char* where, const char* second) {
  if (evidence.problem.empty()) {
    add(lines, where + std::to_string(evidence.tick), evidence.differences, " here", second);
  } else {
    lines.push_back("  " + evidence.problem);
  }
}

void add(Lines& lines, const Parting& parting) {
  lines.push_back("They first differ at tick " + std::to_string(parting.tick) + ".");
  if (parting.inputs.count > 0) add(lines, "in its inputs", parting.inputs, " in A", " in B");
  if (!parting.hashes_differ) return;
  if (parting.state_tick != parting.tick) {
    lines.emplace_back("  the state hashes differ, and this build cannot reproduce both states");
  }
  if (parting.state_tick) {
    add(lines, "in the state at tick " + std::to_string(*parting.state_tick), parting.state,
        " in A", " in B");
  }
}

std::string range_of(const ComparedFile& file) {
  return "ticks " + std::to_string(file.first_tick) + " to " + std::to_string(file.last_tick);
}

}  // namespace

Lines describe(const FileVerdict& file) {
  const auto& [verdict, keyframe, reference] = file.diagnosis;
  Lines lines = {
      sim::to_plain_text(file.path.string()) + ": " + std::string(status_name(verdict.status)) +
      ", " + std::to_string(verdict.ticks_verified) + " ticks verified" +
      (verdict.status == VerifyStatus::Ok ? ", final hash " + hash_text(verdict.final_hash)
                                          : ": " + verdict.message)};
  if (reference) add(lines, *reference, "at tick ", " in the reference");
  // By the keyframe, the cause is buried in its effects.
  if (keyframe && (!reference || !reference->problem.empty())) {
    add(lines, *keyframe, "at the keyframe of tick ", " recorded");
  }
  return lines;
}

Lines describe(const Comparison& comparison) {
  Lines lines = {"A holds " + range_of(comparison.files[0]) + ", and B " +
                 range_of(comparison.files[1]) + "."};
  if (comparison.rules.count > 0) add(lines, "in the rules", comparison.rules, " in A", " in B");
  if (comparison.parting) {
    add(lines, *comparison.parting);
  } else {
    lines.emplace_back(comparison.overlap ? "They agree at every tick that both hold."
                                          : "They have no tick in common.");
  }
  return lines;
}

}  // namespace kirkwood::replays
