#include "replays/cli/find_matches.hpp"

#include <set>

#include "replays/cli/commands.hpp"
#include "replays/cli/opening.hpp"

namespace kirkwood::replays {

int find_matches(Search& found, std::vector<Chain>& chains) {
  int exit_code = found.print_troubles();
  std::vector<Part> parts;
  std::set<std::filesystem::path> seen;
  for (const std::filesystem::path& path : found.files) {
    if (!seen.insert(path).second) continue;
    sim::Result<Part, Fault> part = read_part(path);
    if (part && part->outline.has_state) {
      parts.push_back(std::move(*part));
      continue;
    }
    const Fault fault =
        part ? Fault{VerifyStatus::Incomplete, "it ends before its first state"} : part.error();
    exit_code = lowest_failure(exit_code, print_any_fault(path.string(), fault));
    found.missed.push_back({path, fault.message});
  }
  chains = find_chains(std::move(parts));
  return exit_code;
}

}  // namespace kirkwood::replays
