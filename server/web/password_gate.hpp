#pragma once

#include "server/gateway/address_limits.hpp"
#include "server/http/message.hpp"
#include "server/web/settings.hpp"

namespace kirkwood::server {

/// Who may see the rooms and replays of a server that has a password. A browser posts the password
/// once and is given a cookie. A program sends it with each request, by Basic authentication under
/// any user name. An address may guess as often as it may when joining.
class PasswordGate {
 public:
  enum class Verdict : std::uint8_t { Admitted, NoPassword, WrongPassword, TooManyAttempts };

  explicit PasswordGate(const SiteSettings& settings);

  Verdict judge(const HttpRequest& request, protocol::Time now);
  Verdict judge_password(const std::string& given, const protocol::Ip& from, protocol::Time now);
  /// The Set-Cookie header for one who has been admitted.
  std::string cookie_header() const { return cookie_ + "; HttpOnly; SameSite=Lax"; }

 private:
  std::string password_;
  std::string cookie_;  ///< As "name=value".
  AddressLimits limits_{0};
};

}  // namespace kirkwood::server
