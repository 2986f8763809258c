#pragma once

// A replay without the checksums and compression that would stop a fuzzer. Each chunk is a kind,
// a byte of flags, a position, a payload and a marker.

#include <cstdint>
#include <filesystem>
#include <span>
#include <vector>

namespace kirkwood::tests {

/// The file must be complete and sound.
std::vector<std::uint8_t> unpack_replay(const std::filesystem::path& path);

/// Takes any bytes, and gives a file of at most 32 chunks whose checksums all hold.
std::vector<std::uint8_t> pack_replay(std::span<const std::uint8_t> unpacked);

}  // namespace kirkwood::tests
