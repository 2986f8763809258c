#pragma once

#include <map>

#include "server/room/records.hpp"

namespace kirkwood::tests {

/// What a cluster's servers remember from one life to the next.
class SimulatedDatabase final : public server::Store {
 public:
  /// While it fails, as on a full disk, what is saved reaches only memory, and a restart loses it.
  void set_failing(bool failing);
  bool is_failing() const { return on_disk_.has_value(); }
  /// The next server finds nothing, as if the file were damaged or deleted.
  void damage() { on_disk_ = Contents(); }

  /// Gives the next server what is on the disk, and works again.
  std::optional<server::Remembered> take_remembered() override;
  void save(const server::PlayerRecord& player) override;
  void save(const server::VisitRecord& visit) override;
  void save(const server::RoomRecord& room) override;
  void erase_room(const std::string& name) override;

  std::size_t rooms() const { return contents_.rooms.size(); }
  /// By their ids.
  const std::map<std::uint32_t, server::VisitRecord>& visits() const { return visits_; }

 private:
  struct Contents {
    std::map<server::PlayerId, server::PlayerRecord> players;
    std::map<std::u32string, server::RoomRecord> rooms;
  };

  Contents contents_;
  std::optional<Contents> on_disk_;  ///< Where that differs.
  std::map<std::uint32_t, server::VisitRecord> visits_;
};

}  // namespace kirkwood::tests
