#pragma once

#include <cstddef>
#include <string>

#include "sim/base/result.hpp"

namespace kirkwood::replays {

/// The contents of a file or pipe, up to one byte past `limit` so that the caller can tell that it
/// is too large. An error calls it "the `kind` file".
sim::Result<std::string> read_small_file(const std::string& path, const char* kind,
                                         std::size_t limit);

}  // namespace kirkwood::replays
