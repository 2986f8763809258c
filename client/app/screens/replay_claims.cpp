#include "client/app/screens/replay_claims.hpp"

namespace kirkwood::client {
namespace {

/// Enough of a key to tell servers apart. `kirkwood-replay info` gives all of it.
constexpr std::size_t kKeyBytesShown = 4;

std::optional<sim::Pilot> pilot_of(const Frame& frame, sim::SeatId seat) {
  if (seat == sim::kNoSeat || !frame.roster[seat].present) return std::nullopt;
  return frame.pilots[seat];
}

void add_signer(Words& text, const replays::Provenance& provenance) {
  if (!provenance.signed_by) {
    text << (provenance.has_broken_signature ? "broken signature" : "unsigned");
    return;
  }
  constexpr std::string_view kDigits = "0123456789abcdef";
  text << "signed by ";
  for (const std::uint8_t byte : std::span(*provenance.signed_by).first(kKeyBytesShown))
    text << kDigits.substr(byte / 16, 1) << kDigits.substr(byte % 16, 1);
}

}  // namespace

std::string_view verdict_text(ReplayVerdict verdict) {
  if (verdict == ReplayVerdict::Damaged) return "damaged";
  return verdict == ReplayVerdict::Verified ? "verified" : "verified so far";
}

Words provenance_text(const ReplaySummary* summary, const Frame& frame, sim::SeatId followed) {
  Words text;
  if (summary == nullptr) {
    text << "checking the rules";
  } else {
    text << (summary->provenance.has_stock_rules ? "stock rules · " : "MODIFIED RULES · ");
    add_signer(text, summary->provenance);
  }
  if (const std::optional<sim::Pilot> pilot = pilot_of(frame, followed))
    text << " · flown by a " << word_for(*pilot);
  return text;
}

bool has_caveat(const ReplaySummary* summary, const Frame& frame, sim::SeatId followed) {
  return pilot_of(frame, followed).value_or(sim::Pilot::Person) != sim::Pilot::Person ||
         (summary != nullptr &&
          (!summary->provenance.has_stock_rules || summary->provenance.has_broken_signature));
}

}  // namespace kirkwood::client
