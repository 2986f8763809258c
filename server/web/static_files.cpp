#include "server/web/static_files.hpp"

#include "protocol/secure/crypto.hpp"
#include "server/http/encodings.hpp"
#include "server/http/fields.hpp"
#include "sim/os/small_file.hpp"

namespace kirkwood::server {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMaxClientBytes = std::size_t{64} << 20;

/// Null for a file that is not served.
const char* content_type_of(const fs::path& name) {
  static const std::map<fs::path, const char*> types = {
      {".css", "text/css; charset=utf-8"},
      {".js", "text/javascript; charset=utf-8"},
      {".png", "image/png"},
      {".svg", "image/svg+xml"},
      {".ttf", "font/ttf"},
      {".txt", "text/plain; charset=utf-8"},
      {".wasm", "application/wasm"},
      {".webmanifest", "application/manifest+json"}};
  const auto found = types.find(name.extension());
  return found == types.end() ? nullptr : found->second;
}

}  // namespace

FileTexts built_in_pages() {
  return {
#include "pages.inc"
  };
}

sim::Result<FileTexts> read_client_folder(const fs::path& folder) {
  FileTexts texts;
  std::size_t spare_bytes = kMaxClientBytes;
  std::error_code error;
  for (fs::directory_iterator each(folder, error), end; !error && each != end;
       each.increment(error)) {
    const fs::path& path = each->path();
    const bool known = content_type_of(path) != nullptr || path.extension() == ".html";
    if (std::error_code unknown; !known || !fs::is_regular_file(each->symlink_status(unknown)))
      continue;
    auto text = os::read_small_file(path, spare_bytes);
    if (!text) return os::cannot_read("browser client's", path, text.error());
    if (text->size() > spare_bytes) return sim::Error{folder.string() + " holds over 64 MiB"};
    spare_bytes -= text->size();
    texts[path.filename().string()] = std::move(*text);
  }
  if (!error || error == std::errc::no_such_file_or_directory) return texts;
  return sim::Error{"cannot read the browser client in " + folder.string() + ": " +
                    error.message()};
}

StaticFiles::StaticFiles(FileTexts texts) {
  protocol::Key hash{};
  for (auto& [name, text] : texts) {
    hash = protocol::sha256(protocol::sha256(hash, protocol::bytes_of(name)),
                            protocol::bytes_of(text));
    files_[name].plain = std::make_shared<const std::string>(std::move(text));
  }
  folder_url_ = "files/" + protocol::key_text(hash).substr(0, 16);
}

const std::string* StaticFiles::text(const std::string& name) const {
  const auto found = files_.find(name);
  return found == files_.end() ? nullptr : found->second.plain.get();
}

std::optional<HttpReply> StaticFiles::reply_to(const HttpRequest& request) {
  const std::string& path = request.url.path;
  const std::string prefix = "/" + folder_url_ + "/";
  if (!path.starts_with(prefix)) return std::nullopt;
  const auto found = files_.find(path.substr(prefix.size()));
  if (found == files_.end() || content_type_of(found->first) == nullptr) return std::nullopt;
  File& file = found->second;
  HttpReply reply{.content_type = content_type_of(found->first),
                  .headers = {{"Cache-Control", "public, max-age=31536000, immutable"},
                              {"Vary", "Accept-Encoding"}},
                  .shared_body = file.plain};
  if (accepts_gzip(request.header("accept-encoding"))) {
    if (!file.gzipped) file.gzipped = std::make_shared<const std::string>(gzipped(*file.plain));
    reply.shared_body = file.gzipped;
    reply.headers.emplace_back("Content-Encoding", "gzip");
  }
  return reply;
}

}  // namespace kirkwood::server
