#include "server/http/request_reader.hpp"

#include <boost/beast/websocket/rfc6455.hpp>

#include "sim/base/text.hpp"

namespace kirkwood::server {

namespace http = boost::beast::http;

void RequestReader::start_next() {
  parser_.emplace();
  parser_->header_limit(kMaxHeaderBytes);
  parser_->body_limit(kMaxBodyBytes);
  parsed_bytes_ = 0;
  request_ = {};
}

RequestReader::State RequestReader::read(std::string_view bytes) {
  unparsed_ += bytes;
  // Some clients end a body with a line break too many.
  if (!parser_->got_some()) unparsed_.erase(0, unparsed_.find_first_not_of("\r\n"));
  bool expects_continue = false;
  boost::system::error_code error;
  while (!error && !unparsed_.empty() && !parser_->is_done()) {
    const bool in_header = !parser_->is_header_done();
    const std::size_t used = parser_->put(boost::asio::buffer(unparsed_), error);
    unparsed_.erase(0, used);
    parsed_bytes_ += used;
    // The parser's own limit starts afresh with each piece that it is given.
    if (in_header && parsed_bytes_ > kMaxHeaderBytes) error = http::error::header_limit;
    if (error || !in_header || !parser_->is_header_done()) continue;
    // Taken now, since the parser would add a chunked body's trailers to it.
    if (const char* fault = take_header()) return refuse(400, fault);
    expects_continue = parser_->get().version() > 10 &&
                       boost::beast::iequals(request_.header("expect"), "100-continue");
  }
  if (error == http::error::need_more) error = {};
  if (!error && parser_->is_done()) {
    request_.body = parser_->get().body();
    return State::Whole;
  }
  if (error == http::error::header_limit) {
    return parsed_bytes_ == 0 && unparsed_.find('\n') >= kMaxHeaderBytes - 1
               ? refuse(414, "the target is over 32 KiB")
               : refuse(431, "the header is over 32 KiB");
  }
  if (error == http::error::bad_version) return refuse(505, "this server speaks HTTP/1.0 and 1.1");
  if (error == http::error::body_limit ||
      parsed_bytes_ + unparsed_.size() > kMaxHeaderBytes + kMaxBodyBytes) {
    return refuse(413, "the request is too large");
  }
  if (error) return refuse(400, "not an HTTP/1 request");
  return expects_continue ? State::NeedsConsent : State::NeedsMore;
}

const char* RequestReader::take_header() {
  const auto& parsed = parser_->get();
  request_.method = std::string(parsed.method_string());
  for (const auto& field : parsed) {
    const auto [place, is_first] =
        request_.headers.try_emplace(sim::lowered(std::string(field.name_string())));
    if (!is_first) place->second += field.name() == http::field::cookie ? "; " : ", ";
    place->second += std::string(field.value());
  }
  request_.asks_for_web_socket = boost::beast::websocket::is_upgrade(parsed);

  if (parsed.count(http::field::transfer_encoding) > 0 &&
      (!boost::beast::iequals(request_.header("transfer-encoding"), "chunked") ||
       parsed.version() == 10 || parsed.count(http::field::content_length) > 0)) {
    return "a body needs either a Content-Length, or a Transfer-Encoding of chunked alone";
  }
  return take_target();
}

const char* RequestReader::take_target() {
  const auto& parsed = parser_->get();
  const bool names_no_host = request_.header("host").empty();
  const std::string host = names_no_host ? "none" : request_.header("host");
  if (!sim::parse_authority(host) ||
      (parsed.version() > 10 && parsed.count(http::field::host) != 1))
    return "Host must be one name or address";
  const std::string target(parsed.target());
  if ((target == "*" && request_.method == "OPTIONS") || request_.method == "CONNECT") {
    request_.url.path = "*";
    return nullptr;
  }
  const bool is_path = target.starts_with('/');
  const std::optional<sim::Url> url = sim::parse_url(is_path ? "http://" + host + target : target);
  if (!url || !url->is_web()) return "the target is neither a path nor a web address";
  request_.url = *url;
  if (is_path && names_no_host) request_.url.host.clear();
  return nullptr;
}

RequestReader::State RequestReader::refuse(int status, const std::string& cause) {
  refusal_ = {status, cause + "\n"};
  return State::Refused;
}

}  // namespace kirkwood::server
