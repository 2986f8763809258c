#include "client/env/saved_state.hpp"

#include "replays/file/framing.hpp"
#include "sim/state/encoding.hpp"

namespace kirkwood::env {
namespace {

constexpr std::uint32_t kStateMagic = 0x5345574B;  // "KWES"
constexpr std::uint32_t kStateFormat = 1;
static_assert(sim::kRulesVersion == 3, "only its format tells a state's rules, so add a format");

}  // namespace

StateWriter::StateWriter(std::vector<std::uint8_t>& bytes, std::uint64_t fingerprint)
    : bytes_(bytes) {
  bytes.clear();
  (*this)(kStateMagic, kStateFormat, fingerprint);
}

void StateWriter::finish(const sim::World& world) {
  const std::size_t start = bytes_.size();
  bytes_.resize(start + sim::max_state_bytes(world));
  bytes_.resize(start + sim::save_state(world, std::span(bytes_).subspan(start)));
  write(replays::checksum(bytes_));
}

sim::Result<StateReader> StateReader::open(std::span<const std::uint8_t> bytes,
                                           std::uint64_t fingerprint) {
  const std::size_t checked = bytes.size() - std::min(bytes.size(), sizeof(std::uint64_t));
  StateReader reader(bytes.first(checked));
  std::uint32_t magic = 0;
  std::uint32_t format = 0;
  std::uint64_t saved_fingerprint = 0;
  std::uint64_t checksum = 0;
  reader(magic, format, saved_fingerprint);
  StateReader(bytes.subspan(checked)).read(checksum);
  if (magic != kStateMagic) return sim::Error{"these bytes are not a saved state"};
  if (checksum != replays::checksum(bytes.first(checked)))
    return sim::Error{"the saved state is damaged or cut short"};
  if (format != kStateFormat) return sim::Error{"the saved state is from a newer release"};
  if (saved_fingerprint != fingerprint) {
    return sim::Error{
        "the saved state is from a batch with another mode, level, option, line-up or delay"};
  }
  return reader;
}

std::optional<sim::Error> StateReader::finish(sim::World& world) const {
  const std::optional<sim::Error> error =
      is_sound_ ? sim::load_state(world, rest_) : sim::Error{"a field makes no sense"};
  if (!error) return std::nullopt;
  return sim::Error{"the saved state is damaged: " + error->message};
}

}  // namespace kirkwood::env
