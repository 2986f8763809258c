#pragma once

#include "server/runtime/reception.hpp"

namespace kirkwood::server {

/// What a room's owner and the operator do to the people in it.
class Moderation {
 public:
  Moderation(Reception& reception, Players& players, Directory& rooms, MatchTable& matches,
             Renewal& renewal)
      : reception_(reception),
        players_(players),
        rooms_(rooms),
        matches_(matches),
        renewal_(renewal) {}

  /// Carries out what the visitor has asked of their room, or tells them why not.
  void take_requests(Visit& visit, protocol::Time now) noexcept;

  std::optional<PlayerStatus> kick(std::uint32_t id, std::string_view words);
  std::vector<PlayerStatus> expel_banned();
  bool forget(const PlayerId& player);

 private:
  std::optional<sim::Error> carry_out(Visit& visit, const protocol::Request& request,
                                      protocol::Time now);
  std::optional<sim::Error> remove(const Visit& owner, std::string_view name);

  Reception& reception_;
  Players& players_;
  Directory& rooms_;
  MatchTable& matches_;
  Renewal& renewal_;
};

}  // namespace kirkwood::server
