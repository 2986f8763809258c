#pragma once

#include <cstddef>
#include <string>

#include "sim/base/result.hpp"
#include "sim/os/file.hpp"

namespace kirkwood::os {

/// The contents of a file or pipe, up to one byte past `limit`, so that the caller can tell that it
/// is too large.
sim::Result<std::string, std::error_code> read_small_file(
    const std::filesystem::path& path, std::size_t limit,
    File::IdlePipe idle_pipe = File::IdlePipe::ReadAsEmpty);

/// A failure of that in words: "cannot read the `kind` file PATH: CAUSE".
sim::Error cannot_read(const char* kind, const std::filesystem::path& path, std::error_code error);

}  // namespace kirkwood::os
