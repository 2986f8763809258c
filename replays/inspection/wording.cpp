#include "replays/inspection/wording.hpp"

#include <algorithm>
#include <map>

namespace kirkwood::replays {
namespace {

using Lines = std::vector<std::string>;

/// Long after a divergence nearly everything differs, and a few columns say as much as all of them.
constexpr std::size_t kColumnsPerPoolAtAKeyframe = 3;

struct Sides {
  const char* first;
  const char* second;
  const char* earlier = " a tick earlier";
};

std::string line_for(const Difference& each, const Sides& sides) {
  return "    " + each.entity + "." + each.field + ": " + text_of(each.first) + sides.first + ", " +
         text_of(each.second) + sides.second +
         (each.earlier ? ", " + text_of(*each.earlier) + sides.earlier : "");
}

/// One line for each column, with its first difference.
void add_columns(Lines& lines, std::span<const ColumnDifferences> columns, const Sides& sides,
                 std::size_t most_per_pool) {
  while (!columns.empty()) {
    const std::string& pool = columns[0].pool;
    const std::size_t count = std::ranges::count(columns, pool, &ColumnDifferences::pool);
    std::string others;
    for (std::size_t i = 0; i < count; ++i) {
      const ColumnDifferences& column = columns[i];
      if (i >= most_per_pool) {
        others += (others.empty() ? "" : ", ") + column.column + " (" +
                  std::to_string(column.count) + ')';
        continue;
      }
      lines.push_back(line_for(column.first, sides));
      if (column.count > 1)
        lines.back() += " (and " + std::to_string(column.count - 1) + " more in " + pool + '.' +
                        column.column + ')';
    }
    if (!others.empty())
      lines.push_back(std::string("    also in ").append(pool).append(": ").append(others));
    columns = columns.subspan(count);
  }
}

void add(Lines& lines, const std::string& heading, const Differences& differences,
         const Sides& sides, std::size_t columns_per_pool = SIZE_MAX) {
  const std::uint64_t count = differences.count;
  lines.push_back("  " + heading + ", " + std::to_string(count) +
                  (count == 1 ? " field differs" : " fields differ") + (count > 0 ? ":" : ""));
  if (!differences.columns.empty())
    return add_columns(lines, differences.columns, sides, columns_per_pool);
  for (const Difference& each : differences.listed) lines.push_back(line_for(each, sides));
  if (count > differences.listed.size())
    lines.push_back("    and " + std::to_string(count - differences.listed.size()) + " more");
}

std::string agreement_at(sim::Tick keyframe) {
  return "  by the keyframe of tick " + std::to_string(keyframe) +
         " the states agree again: the difference passed without lasting effect, and only "
         "--reference can name its field";
}

void add_keyframe(Lines& lines, const Evidence& evidence) {
  if (!evidence.problem.empty()) {
    lines.push_back("  " + evidence.problem);
  } else if (evidence.differences.count == 0) {
    lines.push_back(agreement_at(evidence.tick));
  } else {
    add(lines, "at the keyframe of tick " + std::to_string(evidence.tick), evidence.differences,
        {" here", " recorded", " here a tick earlier"}, kColumnsPerPoolAtAKeyframe);
  }
}

/// The columns that differ in most files, as "ships.shield (7 files)".
std::string commonest_columns(std::span<const FileVerdict> files) {
  std::map<std::string, std::size_t> counts;
  for (const FileVerdict& file : files) {
    if (!file.diagnosis.reference) continue;
    for (const ColumnDifferences& each : file.diagnosis.reference->differences.columns)
      ++counts[each.pool + '.' + each.column];
  }
  std::vector<std::pair<std::string, std::size_t>> ranked(counts.begin(), counts.end());
  std::ranges::stable_sort(ranked, std::greater(), [](const auto& each) { return each.second; });
  ranked.resize(std::min<std::size_t>(ranked.size(), 5));
  std::string text;
  for (const auto& [name, count] : ranked)
    text += (text.empty() ? "" : ", ") + name + " (" + std::to_string(count) +
            (count == 1 ? " file)" : " files)");
  return text;
}

void add(Lines& lines, const Mismatch& mismatch) {
  lines.push_back("They first differ at tick " + std::to_string(mismatch.tick) + ".");
  if (mismatch.inputs.count > 0) add(lines, "in its inputs", mismatch.inputs, {" in A", " in B"});
  if (!mismatch.hashes_differ) return;
  if (mismatch.state_tick != mismatch.tick) {
    lines.emplace_back("  the state hashes differ, and this build cannot reproduce both states");
    lines.push_back(
        "  " +
        (mismatch.reference_problem.empty()
             ? "to see them, give --reference with the kirkwood-replay that recorded the other file"
             : mismatch.reference_problem));
  }
  if (mismatch.state_tick && mismatch.state.count == 0) {
    lines.push_back(agreement_at(*mismatch.state_tick));
  } else if (mismatch.state_tick) {
    add(lines, "in the state at tick " + std::to_string(*mismatch.state_tick), mismatch.state,
        {" in A", " in B"},
        mismatch.state_tick == mismatch.tick ? SIZE_MAX : kColumnsPerPoolAtAKeyframe);
  }
}

std::string range_of(const ComparedFile& file) {
  return "ticks " + std::to_string(file.first_tick) + " to " + std::to_string(file.last_tick);
}

std::string caveats_of(const Provenance& provenance) {
  return std::string(provenance.has_stock_rules ? "" : ", modified rules") +
         (provenance.has_broken_signature ? ", changed since it was signed" : "") +
         (provenance.signed_by ? ", signed by " + protocol::key_text(*provenance.signed_by) : "");
}

}  // namespace

Lines describe(const FileVerdict& file) {
  const auto& [verdict, keyframe, reference] = file.diagnosis;
  Lines lines = {
      sim::to_plain_text(file.path.string()) + ": " + std::string(status_name(verdict.status)) +
      ", " + std::to_string(verdict.ticks_verified) + " ticks verified" +
      (verdict.status == VerifyStatus::Ok
           ? ", final hash " + hash_text(verdict.final_hash) + caveats_of(file.provenance)
           : ": " + verdict.message)};
  if (reference && reference->problem.empty()) {
    add(lines, "at tick " + std::to_string(reference->tick), reference->differences,
        {" here", " in the reference"});
  } else if (reference) {
    lines.push_back("  " + reference->problem);
  }
  // By the keyframe, the cause is buried in its effects.
  if (keyframe && (!reference || !reference->problem.empty())) {
    add_keyframe(lines, *keyframe);
  }
  return lines;
}

Lines summarize(std::span<const FileVerdict> files, std::size_t broken_matches) {
  std::map<VerifyStatus, std::size_t> counts;
  const FileVerdict* earliest = nullptr;
  for (const FileVerdict& file : files) {
    const Verdict& verdict = file.diagnosis.verdict;
    ++counts[verdict.status];
    if (verdict.first_divergent_tick &&
        (earliest == nullptr ||
         verdict.ticks_verified < earliest->diagnosis.verdict.ticks_verified))
      earliest = &file;
  }
  std::string totals =
      "Summary: " + std::to_string(files.size()) + (files.size() == 1 ? " file" : " files");
  for (const auto& [status, count] : counts)
    totals += ", " + std::to_string(count) + ' ' + std::string(status_name(status));
  if (broken_matches > 0)
    totals += "; " + std::to_string(broken_matches) +
              (broken_matches == 1 ? " match has" : " matches have") + " a gap or a fork";
  Lines lines = {totals + '.'};
  if (earliest == nullptr) return lines;
  const std::string path = sim::to_plain_text(earliest->path.string());
  lines.push_back("  The soonest to diverge is " + path + ", at tick " +
                  std::to_string(earliest->diagnosis.verdict.first_divergent_tick.value_or(0)) +
                  '.');
  const std::string columns = commonest_columns(files);
  lines.push_back(!columns.empty() ? "  The first differences are in " + columns + '.'
                                   : "  To name the field that differs first, build a commit at "
                                     "which it verifies, and run: kirkwood-replay verify " +
                                         path + " --reference THAT_BUILD/kirkwood-replay");
  lines.emplace_back(
      "  If the change was meant, `kirkwood-replay rerecord` shows how it moves the outcome.");
  return lines;
}

Lines describe(const Comparison& comparison) {
  Lines lines = {"A holds " + range_of(comparison.files[0]) + ", and B " +
                 range_of(comparison.files[1]) + "."};
  if (comparison.rules.count > 0) add(lines, "in the rules", comparison.rules, {" in A", " in B"});
  if (comparison.mismatch) {
    add(lines, *comparison.mismatch);
  } else {
    lines.emplace_back(comparison.overlap ? "They agree at every tick that both hold."
                                          : "They have no tick in common.");
  }
  return lines;
}

}  // namespace kirkwood::replays
