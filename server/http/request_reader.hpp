#pragma once

// Turns a connection's bytes into requests, with Beast's parser. It refuses whatever could be read
// as one request by a proxy and as two here (RFC 9112, section 6).

#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>
#include <optional>

#include "server/http/message.hpp"

namespace kirkwood::server {

class RequestReader {
 public:
  /// With room for the cookies of other applications on the same host.
  static constexpr std::size_t kMaxHeaderBytes = std::size_t{32} * 1024;
  static constexpr std::size_t kMaxBodyBytes = 4096;

  enum class State : std::uint8_t {
    NeedsMore,
    /// The same, but the client will send no more until it gets a 100 (Continue).
    NeedsConsent,
    Whole,
    /// The connection must close, since there is no telling where a next request would start.
    Refused,
  };

  RequestReader() { start_next(); }

  /// Takes more bytes, or none to go on with those left over from the request before.
  State read(std::string_view bytes);
  void start_next();
  /// Whether any of the request has come.
  bool has_begun() const { return parsed_bytes_ + unparsed_.size() > 0; }
  /// Known as soon as the header is.
  bool is_head() const { return request_.method == "HEAD"; }

  // Once it is whole.
  HttpRequest& request() { return request_; }
  bool keeps_alive() const { return parser_->keep_alive(); }

  const HttpReply& refusal() const { return refusal_; }

 private:
  /// Returns what is wrong with it, if anything.
  const char* take_header();
  const char* take_target();
  State refuse(int status, const std::string& cause);

  std::string unparsed_;
  std::size_t parsed_bytes_ = 0;
  std::optional<boost::beast::http::request_parser<boost::beast::http::string_body>> parser_;
  HttpRequest request_;
  HttpReply refusal_;
};

}  // namespace kirkwood::server
