#pragma once

// What a replay proves besides that it verifies: whose rules it has, and who recorded it when.

#include "replays/provenance/signature.hpp"

namespace kirkwood::replays {

struct Provenance {
  bool has_stock_rules = false;
  std::optional<PublicKey> signed_by;  ///< Of every whole chunk. None for a damaged file.
  bool has_broken_signature = false;   ///< It names a signer, who did not sign it as it is.
  /// By its signature, or else by the time in its name. None if it has neither.
  std::optional<Moment> started;
};

/// Follows a reader through a whole file.
class ProvenanceCheck {
 public:
  /// The reader has just opened the file at `path`.
  ProvenanceCheck(const Reader& reader, const std::filesystem::path& path);

  /// Takes what `Reader::next` gave. False at the end, or at a fault.
  bool note(const Reader& reader, const sim::Result<Reader::Item, Fault>& item);
  /// Once `note` has returned false.
  const Provenance& result() const { return result_; }

 private:
  SignatureCheck signature_;
  std::optional<Moment> signed_start_;
  Provenance result_;
};

/// Reads the whole file, and simulates nothing. One that cannot be opened proves nothing.
Provenance read_provenance(const std::filesystem::path& path);

/// As in RFC 3339, in UTC and to the second.
std::string moment_text(Moment moment, const char* format = "%Y-%m-%dT%H:%M:%SZ");

}  // namespace kirkwood::replays
