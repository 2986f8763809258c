#include "replays/provenance/provenance.hpp"

#include "replays/provenance/stock_rules.hpp"
#include "replays/recording/file_names.hpp"
#include "sim/os/clock.hpp"

namespace kirkwood::replays {

ProvenanceCheck::ProvenanceCheck(const Reader& reader, const std::filesystem::path& path)
    : signature_(reader),
      signed_start_(signature_.time()),
      result_{.has_stock_rules = has_stock_rules(reader.header()),
              .started = time_in_file_name(path.filename().string())} {}

bool ProvenanceCheck::note(const Reader& reader, const sim::Result<Reader::Item, Fault>& item) {
  if (item) signature_.note(reader);
  if (item && *item != Reader::Item::End) return true;
  if (item || item.error().status == VerifyStatus::Incomplete)
    result_.signed_by = signature_.signer();
  if (result_.signed_by) result_.started = signed_start_;
  result_.has_broken_signature = reader.header().signer && !result_.signed_by;
  return false;
}

Provenance read_provenance(const std::filesystem::path& path) {
  sim::Result<Reader, Fault> reader = Reader::open(path);
  if (!reader) return {};
  ProvenanceCheck check(*reader, path);
  while (check.note(*reader, reader->next())) {
  }
  return check.result();
}

std::string moment_text(Moment moment, const char* format) {
  const auto seconds = std::chrono::floor<std::chrono::seconds>(moment).time_since_epoch();
  return os::date_text(seconds.count(), os::TimeZone::Utc, format);
}

}  // namespace kirkwood::replays
