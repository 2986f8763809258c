#include "replays/verifier.hpp"

#include "replays/verification.hpp"

namespace kirkwood::replays {

Verdict verify_replay(const std::filesystem::path& path, const VerifyOptions& options) {
  try {
    sim::Result<Reader, Fault> reader = Reader::open(path);
    if (!reader) return verdict_of(reader.error());
    std::atomic<std::uint64_t> unwatched = 0;
    return Verification(*reader, options).run(unwatched);
  } catch (const std::bad_alloc&) {
    return verdict_of(out_of_memory());
  }
}

}  // namespace kirkwood::replays
