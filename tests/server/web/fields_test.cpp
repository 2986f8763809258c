#include "server/http/fields.hpp"

#include <gtest/gtest.h>

#include "sim/url/url.hpp"

namespace kirkwood::tests {
namespace {

TEST(HttpFields, GzipIsAcceptedByItsWeightOrAWildcard) {
  for (const char* yes : {"gzip", "br,\tGZIP ; Q=0.001", "*", "*;q=0, gzip", ",, gzip;q=1.000"})
    EXPECT_TRUE(server::accepts_gzip(yes)) << yes;
  for (const char* no : {"", "br", "gzip;q=0", "gzip;q=0.000, *", "*;q=0", "xgzip", "\u00a0gzip"})
    EXPECT_FALSE(server::accepts_gzip(no)) << no;
}

TEST(HttpFields, ACookieIsFoundByItsWholeName) {
  EXPECT_EQ(server::cookie_values("xa=1; b=a=2; a=3=; a=4", "a"),
            (std::vector<std::string>{"3=", "4"}));
  EXPECT_TRUE(server::cookie_values("xa=1; A=2", "a").empty());
}

TEST(HttpFields, CredentialsFollowTheirSchemeAndKeepTheirBytes) {
  EXPECT_EQ(server::credentials("bEARER   abc", "Bearer"), "abc");
  EXPECT_EQ(server::credentials("Bearer \u00a0abc", "Bearer"), "\u00a0abc");
  EXPECT_EQ(server::credentials("Bearers abc", "Bearer"), std::nullopt);
}

TEST(Url, StartsAsAWebAddressEvenIfTheRestIsMalformed) {
  for (const char* text : {"http://a", "HTTPS://a/b", "http://", "http://a:b"})
    EXPECT_TRUE(sim::has_web_scheme(text)) << text;
  for (const char* text : {"", "http", "http:7777", "udp://a", "a/http://b"})
    EXPECT_FALSE(sim::has_web_scheme(text)) << text;
}

TEST(Url, IsReadAsABrowserSendsIt) {
  const sim::Url url = sim::parse_url("HTTP://[::A]:80//a b/%zz/?q=[é|]+%2B%00x&r#q=2").value();
  EXPECT_EQ(url.scheme + " " + url.host, "http ::a");
  EXPECT_EQ(url.port, 80);
  EXPECT_EQ(sim::percent_decoded(url.path), "//a b/%zz/");
  EXPECT_EQ(sim::form_value(url.query, "q"), std::string("[é|] +") + '\0' + "x");
  EXPECT_EQ(sim::form_value(url.query, "r"), "");
  EXPECT_EQ(sim::form_value(url.query, "s"), std::nullopt);
  EXPECT_EQ(sim::parse_url("http://ours@theirs")->host, "theirs");
  for (const char* wrong : {"", "/a", "http://", "http://a:65536", "http://a:b", "http://[a]"})
    EXPECT_FALSE(sim::parse_url(wrong)) << wrong;
}

}  // namespace
}  // namespace kirkwood::tests
