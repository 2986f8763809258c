#pragma once

#include "sim/os/file.hpp"

namespace kirkwood::client {

/// A hidden folder for an export's unfinished files, which is removed with this object. It is
/// locked meanwhile, so the next one beside it can remove a folder whose process was killed.
class DraftFolder {
 public:
  DraftFolder() = default;
  ~DraftFolder();
  DraftFolder(const DraftFolder&) = delete;
  DraftFolder& operator=(const DraftFolder&) = delete;

  /// Call it once.
  [[nodiscard]] std::error_code make_beside(const std::filesystem::path& output);
  std::filesystem::path operator/(const char* name) const { return path_ / name; }

 private:
  std::filesystem::path path_;  ///< Empty until it has been made.
  os::File lock_;
};

}  // namespace kirkwood::client
