#include "replays/results/excerpt.hpp"

#include "replays/file/state_size.hpp"
#include "replays/file/writer.hpp"
#include "replays/playback.hpp"
#include "sim/state/encoding.hpp"

namespace kirkwood::replays {
namespace {

namespace fs = std::filesystem;
using Problem = std::optional<sim::Error>;

class MemorySink final : public ByteSink {
 public:
  std::error_code append(std::span<const std::uint8_t> more) override {
    if (more.size() > kMaxExcerptBytes - bytes.size())
      return std::make_error_code(std::errc::file_too_large);
    bytes.append(more.begin(), more.end());
    return {};
  }
  std::uint64_t size_bytes() const override { return bytes.size(); }

  std::string bytes;
};

Problem too_long_if(bool is_so) {
  return is_so ? Problem(sim::Error{"it is too long for one replay"}) : std::nullopt;
}

sim::Result<std::vector<std::uint8_t>> state_at(const fs::path& file, const KeyframePlace& from,
                                                sim::Tick tick) {
  sim::Result<Reader, Fault> reader = Reader::open(file);
  if (!reader) return sim::Error{reader.error().message};
  sim::Simulation simulation(reader->header().rules);
  if (const auto fault = play(*reader, from, tick, simulation, [](const sim::TickInput&) {}))
    return sim::Error{fault->message};
  std::vector<std::uint8_t> state(sim::max_state_bytes(simulation.world()));
  state.resize(sim::save_state(simulation.world(), state));
  return state;
}

/// One attempt to put an excerpt together, signed if the header names a signer.
class Assembly {
 public:
  Assembly(const Excerpt& excerpt, const Header& header, const SigningKey& key)
      : excerpt_(excerpt),
        header_(header),
        signer_(key, [this] { return time_; }),
        writer_(max_state_bytes_under(header.rules), header.signer ? &signer_ : nullptr),
        batch_(header.rules.seats) {}

  sim::Result<std::string> run() {
    for (const fs::path& file : excerpt_.files) {
      if (Problem problem = copy_part(file)) return *problem;
    }
    if (excerpt_.to != Excerpt::kToTheEnd && !is_done()) return sim::Error{"its end is missing"};
    if (last_keyframe_.tick != writer_.end().tick) {
      const auto state = state_at(excerpt_.files.back(), last_keyframe_, writer_.end().tick);
      if (!state) return state.error();
      if (Problem problem = copy_keyframe({writer_.end().tick, *state})) return *problem;
    }
    if (Problem problem = too_long_if(bool(writer_.close(Ending::Offline)))) return *problem;
    return std::move(sink_.bytes);
  }

  /// Whether it was to be signed, and met something that the key did not sign.
  bool met_unsigned() const { return met_unsigned_; }

 private:
  bool has_begun() const { return sink_.size_bytes() > 0; }
  bool is_done() const { return has_begun() && writer_.end().tick >= excerpt_.to; }

  Problem begin(const fs::path& file, const Keyframe& keyframe) {
    if (keyframe.tick >= excerpt_.from)
      return too_long_if(bool(writer_.start(sink_, header_, keyframe)));
    const auto state = state_at(file, last_keyframe_, excerpt_.from);
    if (!state) return state.error();
    return too_long_if(bool(writer_.start(sink_, header_, {excerpt_.from, *state})));
  }

  Problem copy_keyframe(const Keyframe& keyframe) {
    if (keyframe.tick < excerpt_.from) return std::nullopt;
    if (keyframe.tick != writer_.end().tick || checksum(keyframe.state) != writer_.end().hash)
      return sim::Error{"its parts do not fit together"};
    return too_long_if(writer_.keyframe_count() == kMaxKeyframes || writer_.write(keyframe));
  }

  Problem copy_ticks(const TickBatch& ticks) {
    batch_.clear();
    for (std::size_t step = 0; step < ticks.hashes.size(); ++step) {
      const sim::Tick tick = ticks.first_tick + step;
      if (tick > writer_.end().tick && tick <= excerpt_.to)
        batch_.add(tick, ticks.input(step), ticks.hashes[step]);
    }
    return too_long_if(!batch_.empty() && writer_.write(batch_));
  }

  Problem copy_chunk(const fs::path& file, const Reader& reader, Reader::Item item) {
    if (item == Reader::Item::Ticks) return copy_ticks(reader.ticks());
    if (reader.keyframe().tick > excerpt_.to) return sim::Error{"its parts do not fit together"};
    last_keyframe_ = reader.seen().keyframes.back();
    return has_begun() ? copy_keyframe(reader.keyframe()) : begin(file, reader.keyframe());
  }

  Problem copy_part(const fs::path& file) {
    sim::Result<Reader, Fault> reader = Reader::open(file);
    if (!reader) return sim::Error{reader.error().message};
    if (reader->header().rules != header_.rules)
      return sim::Error{"its parts differ in their rules"};
    SignatureCheck signature(*reader);
    if (!has_begun() && excerpt_.start) reader->seek(*excerpt_.start);
    while (true) {
      const auto item = reader->next();
      if (!item && (item.error().status != VerifyStatus::Incomplete || !has_begun()))
        return sim::Error{item.error().message};
      // A keyframe may follow the last tick, which saves simulating up to it.
      if (!item || *item == Reader::Item::End || (is_done() && *item == Reader::Item::Ticks) ||
          (is_done() && reader->keyframe().tick != excerpt_.to))
        break;
      signature.note(*reader);
      time_ = signature.time().value_or(time_);
      if (Problem problem = copy_chunk(file, *reader, *item)) return problem;
    }
    met_unsigned_ = header_.signer && signature.signer() != header_.signer;
    return met_unsigned_ ? Problem(sim::Error{"it is not signed"}) : std::nullopt;
  }

  const Excerpt& excerpt_;
  const Header& header_;
  Moment time_;  ///< Of the chunk that is being copied.
  KeySigner signer_;
  Writer writer_;
  TickBatch batch_;
  MemorySink sink_;
  KeyframePlace last_keyframe_;  ///< In the part that is being read.
  bool met_unsigned_ = false;
};

/// The first part's, without its link, and true of all the parts.
sim::Result<Header> header_for(const Excerpt& excerpt) {
  std::optional<Header> header;
  for (const fs::path& file : excerpt.files) {
    const sim::Result<Reader, Fault> reader = Reader::open(file);
    if (!reader) return sim::Error{reader.error().message};
    if (!header) header = reader->header();
    header->privacy = header->privacy.with(reader->header().privacy);
    header->is_altered = header->is_altered || reader->header().is_altered;
  }
  if (!header) return sim::Error{"it has no parts"};
  header->previous.reset();
  header->previous_file.clear();
  return std::move(*header);
}

}  // namespace

sim::Result<std::string> assemble(const Excerpt& excerpt, const SigningKey& key) {
  sim::Result<Header> header = header_for(excerpt);
  if (!header) return header.error();
  if (header->signer == key.public_key()) {
    Assembly signed_assembly(excerpt, *header, key);
    sim::Result<std::string> replay = signed_assembly.run();
    if (!signed_assembly.met_unsigned()) return replay;
  }
  header->signer.reset();
  return Assembly(excerpt, *header, key).run();
}

}  // namespace kirkwood::replays
