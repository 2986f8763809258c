#pragma once

#include "server/gateway/address_limits.hpp"
#include "server/http/message.hpp"
#include "server/web/settings.hpp"

namespace kirkwood::server {

/// Who may see the rooms and replays of a server that has a password. A browser posts the password,
/// and a program sends it by Basic authentication under any user name. Either is given a cookie.
/// An address may guess as often as it may when joining, and its guesses never affect a request
/// that has the cookie.
class PasswordGate {
 public:
  enum class Verdict : std::uint8_t { Admitted, NoPassword, WrongPassword, TooManyAttempts };

  explicit PasswordGate(const SiteSettings& settings);

  /// Whether it has the cookie, or needs none.
  bool has_passed(const HttpRequest& request) const;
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
