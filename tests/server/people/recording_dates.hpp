#pragma once

#include <filesystem>
#include <map>

#include "protocol/net/time.hpp"

namespace kirkwood::tests::people {

/// A server tells which recording is a room's newest by their dates. A whole evening passes within
/// one real second, so this dates them by the cluster's clock.
class RecordingDates {
 public:
  explicit RecordingDates(std::filesystem::path folder) : folder_(std::move(folder)) {}

  void look(protocol::Time now);
  /// Renames and stamps the files. No server may have them open.
  void apply(protocol::Time now);

 private:
  struct Dates {
    protocol::Time started;
    protocol::Time written;
    std::uintmax_t bytes = 0;
  };

  const std::filesystem::path folder_;
  std::map<std::string, Dates> files_;  ///< By their names without the date.
};

}  // namespace kirkwood::tests::people
