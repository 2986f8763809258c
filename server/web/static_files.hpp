#pragma once

// Scripts, styles and the browser client. They are held in memory, so no request ever names a path
// on disk, and an upgrade under a running server cannot mix two versions. Their URLs hold a hash of
// them all, so a browser may keep them for ever and still never runs a stale client.

#include <map>

#include "server/http/message.hpp"
#include "sim/base/result.hpp"

namespace kirkwood::server {

/// The text of each file, by name.
using FileTexts = std::map<std::string, std::string>;

/// The server's own pages, which are compiled into it.
FileTexts built_in_pages();

/// The files of known types that stand directly in `folder`; none if there is no such folder.
sim::Result<FileTexts> read_client_folder(const std::filesystem::path& folder);

class StaticFiles {
 public:
  explicit StaticFiles(FileTexts texts);

  /// Such as "files/0123456789abcdef". It is relative, so a proxy may put the site under a path.
  const std::string& folder_url() const { return folder_url_; }
  /// Null if there is no such file.
  const std::string* text(const std::string& name) const;
  /// None unless the request names one of them. The first for each file compresses it.
  std::optional<HttpReply> reply_to(const HttpRequest& request);

 private:
  struct File {
    std::shared_ptr<const std::string> plain;
    std::shared_ptr<const std::string> gzipped;
  };

  std::map<std::string, File> files_;
  std::string folder_url_;
};

}  // namespace kirkwood::server
