#pragma once

#include <cstdint>
#include <filesystem>

namespace kirkwood::os {

/// The lowest memory limit of the process's control group and those above it, which is how
/// containers and systemd cap memory. The largest number if there is none. Tests give a `root`.
std::uint64_t control_group_limit(const std::filesystem::path& root = "/");

/// How many more bytes the process can take before it meets `group_limit`, the machine's memory, or
/// its limits on address space and data. On any thread.
std::uint64_t free_memory(std::uint64_t group_limit);

std::uint64_t resident_memory();

/// Has the allocator give freed rooms back to the system, and reserve no address space for each
/// thread, so that a limit on either counts what is in use. Call it before any thread starts.
void keep_heap_small();

}  // namespace kirkwood::os
