#include <cstdio>
#include <exception>

#include "tests/corpus/matches.hpp"

int main(int count, char** words) {
  if (count != 2) {
    std::fputs("Usage: kirkwood-corpus-record EMPTY_FOLDER\n", stderr);
    return 2;
  }
  try {
    kirkwood::tests::record_offline_matches(words[1]);
    kirkwood::tests::record_served_matches(words[1]);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
  return 0;
}
