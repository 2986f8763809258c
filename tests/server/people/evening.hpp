#pragma once

#include <cstdint>
#include <string>

namespace kirkwood::tests::people {

/// Five people, an operator and a failing machine each do what the seed says, while every promise
/// of model.hpp is checked. Empty, or the promise that was broken and the steps that led there.
std::string keep_promises(std::uint64_t seed);

}  // namespace kirkwood::tests::people
