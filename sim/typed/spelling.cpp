#include "sim/typed/spelling.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

namespace kirkwood::sim {

std::size_t edits_between(std::string_view typed, std::string_view known) {
  constexpr std::size_t kLongestTypo = 64;
  std::vector<std::size_t> row(known.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (char letter : typed.substr(0, kLongestTypo)) {
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t replaced = diagonal + (letter == known[i - 1] ? 0 : 1);
      diagonal = row[i];
      row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace kirkwood::sim
