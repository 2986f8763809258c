#pragma once

// Disks that fill up. Mounting needs root.

#include <sched.h>
#include <sys/mount.h>

#include <filesystem>

#include "tests/support/process.hpp"

namespace kirkwood::tests {

/// From now on, only this process and those that it starts see what it mounts.
inline bool keep_mounts_private() {
  return unshare(CLONE_NEWNS) == 0 &&
         mount("none", "/", nullptr, MS_REC | MS_PRIVATE, nullptr) == 0;
}

/// Makes the folder a private file system of 1 MiB.
inline bool mount_small_disk(const std::filesystem::path& folder) {
  return keep_mounts_private() && mount("small", folder.c_str(), "tmpfs", 0, "size=1m") == 0;
}

/// Takes all that is left of such a disk, with the file "filler".
inline void fill_disk(const std::filesystem::path& folder) {
  run_program(
      {"dd", "if=/dev/zero", "bs=4096", "count=1000", "of=" + (folder / "filler").string()});
}

}  // namespace kirkwood::tests
