#include "server/web/password_gate.hpp"

#include <algorithm>

#include "server/http/encodings.hpp"
#include "server/http/fields.hpp"

namespace kirkwood::server {
namespace {

using protocol::bytes_of;

constexpr std::size_t kCookieNameBytes = 17;

/// In a time that tells nothing of either.
bool same_text(std::string_view a, std::string_view b) {
  return protocol::same_secret(protocol::sha256(bytes_of(a)), protocol::sha256(bytes_of(b)));
}

}  // namespace

PasswordGate::PasswordGate(const SiteSettings& settings) : password_(settings.password) {
  const auto signed_text = [&](std::string_view purpose, std::string_view text) {
    return protocol::key_text(
        protocol::hmac_sha256(settings.secret, bytes_of(purpose), bytes_of(text)));
  };
  // Cookies ignore ports, so each server on a host needs a name of its own.
  cookie_ = ("kirkwood-" + signed_text("cookie name", "")).substr(0, kCookieNameBytes) + "=" +
            signed_text("cookie value", password_);
}

bool PasswordGate::has_passed(const HttpRequest& request) const {
  const auto is_ours = [this](const std::string& value) {
    return same_text(value, cookie_.substr(kCookieNameBytes + 1));
  };
  return password_.empty() ||
         std::ranges::any_of(
             cookie_values(request.header("cookie"), cookie_.substr(0, kCookieNameBytes)), is_ours);
}

PasswordGate::Verdict PasswordGate::judge(const HttpRequest& request, protocol::Time now) {
  if (has_passed(request)) return Verdict::Admitted;
  const std::string pair =
      base64_decoded(credentials(request.header("authorization"), "Basic").value_or(""))
          .value_or("");
  const std::size_t colon = pair.find(':');
  if (colon == std::string::npos) return Verdict::NoPassword;
  return judge_password(pair.substr(colon + 1), request.from.ip, now);
}

PasswordGate::Verdict PasswordGate::judge_password(const std::string& given,
                                                   const protocol::Ip& from, protocol::Time now) {
  if (password_.empty()) return Verdict::Admitted;
  AddressLimits::Usage* usage = limits_.usage(from, now);
  // Even the right one is refused, or the answer would tell a guesser all that they want.
  if (usage == nullptr || usage->wrong_passwords.available(now) < 1)
    return Verdict::TooManyAttempts;
  if (same_text(given, password_)) return Verdict::Admitted;
  usage->wrong_passwords.spend(1, now);
  return Verdict::WrongPassword;
}

}  // namespace kirkwood::server
