#include "replays/verifier.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstring>

#include "replays/playback.hpp"
#include "replays/summary.hpp"
#include "sim/physics/kernels.hpp"
#include "sim/state/encoding.hpp"
#include "tests/replays/scripted_match.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::tests {
namespace {

using namespace replays;
namespace fs = std::filesystem;

template <std::size_t N>
std::string text_of(const std::array<std::uint8_t, N>& bytes) {
  return {bytes.begin(), bytes.end()};
}

class Verifying : public testing::Test {
 protected:
  struct Chunk {
    std::size_t offset = 0;
    std::size_t end = 0;
    ChunkHeader header;
  };

  /// Records `ticks` into `path`, and splits the file into chunks.
  void record(sim::Tick ticks) {
    final_hash = record_scripted(path, ticks);
    bytes = read_file(path);
    for (std::size_t offset = kPreambleBytes; offset < bytes.size(); offset = chunks.back().end) {
      ChunkHeaderBytes block{};
      std::memcpy(block.data(), &bytes[offset], block.size());
      const ChunkHeader header = decode_chunk_header(block).value_or(ChunkHeader{});
      chunks.push_back({offset, offset + kChunkHeaderBytes + header.stored_bytes, header});
    }
  }

  /// The ticks in the chunks that end by `offset`, in a file of whole seconds.
  std::uint64_t ticks_before(std::size_t offset) const {
    return kMaxChunkTicks * std::count_if(chunks.begin(), chunks.end(), [&](const Chunk& chunk) {
             return chunk.header.kind == ChunkKind::Ticks && chunk.end <= offset;
           });
  }

  std::size_t chunk_holding(std::size_t offset) const {
    std::size_t start = 0;
    for (const Chunk& chunk : chunks) start = chunk.offset <= offset ? chunk.offset : start;
    return start;
  }

  Verdict verify_bytes(std::string_view changed) {
    fs::remove(copy);
    write_file(copy, changed);
    return verify_replay(copy);
  }

  Verdict verify_edited(const Edits& edits) {
    fs::remove(copy);
    copy_replay(path, copy, edits);
    return verify_replay(copy);
  }

  TempFolder folder;
  fs::path path = folder / "a.kwr";
  fs::path copy = folder / "copy.kwr";
  std::uint64_t final_hash = 0;
  std::string bytes;
  std::vector<Chunk> chunks;
};

TEST_F(Verifying, AMatchWithJoinsAndLeavesIsOkOnEverySimdTarget) {
  record(4000);
  for (const sim::Kernels& kernels : sim::available_kernels()) {
    const Verdict verdict = verify_replay(path, {.physics = {.kernels = &kernels}});
    EXPECT_EQ(verdict.status, VerifyStatus::Ok) << kernels.name << ": " << verdict.message;
    EXPECT_EQ(verdict.ticks_verified, 4000U);
    EXPECT_EQ(verdict.final_hash, final_hash);
  }
  EXPECT_EQ(verify_edited({}).status, VerifyStatus::Ok);
  EXPECT_TRUE(read_file(copy) == bytes);
}

TEST_F(Verifying, OneChangedInputFailsAtThatVeryTick) {
  record(600);
  for (const sim::Tick tick : {300, 301, 333}) {
    const Verdict verdict = verify_edited(changed_input_at(tick));
    EXPECT_EQ(verdict.status, VerifyStatus::Diverged);
    EXPECT_EQ(verdict.first_divergent_tick, tick);
    EXPECT_EQ(verdict.ticks_verified, tick - 1);
  }
}

TEST_F(Verifying, AChangedKeyframeIsCaught) {
  record(3700);
  for (const sim::Tick changed : {0, 3600, 3700}) {
    const Verdict verdict = verify_edited({.keyframe = [&](sim::Tick tick, auto& state) {
      if (tick == changed) state[state.size() / 2] ^= 1;
    }});
    EXPECT_EQ(verdict.status, VerifyStatus::Diverged);
    EXPECT_EQ(verdict.first_divergent_tick, changed);
  }
}

TEST_F(Verifying, AFileCutAtAnyByteIsIncompleteOrRefused) {
  record(120);
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    const Verdict verdict = verify_bytes(std::string_view(bytes).substr(0, size));
    const bool has_header = size >= chunks[0].end;
    ASSERT_EQ(verdict.status, has_header ? VerifyStatus::Incomplete : VerifyStatus::Damaged)
        << size;
    ASSERT_EQ(verdict.ticks_verified, ticks_before(size)) << size;
  }
}

TEST_F(Verifying, AFlippedBitInAnyByteIsDamageWithItsOffset) {
  record(120);
  for (std::size_t offset = 0; offset < bytes.size(); ++offset) {
    std::string changed = bytes;
    changed[offset] = static_cast<char>(changed[offset] ^ (1 << offset % 8));
    const Verdict verdict = verify_bytes(changed);
    ASSERT_EQ(verdict.status, VerifyStatus::Damaged) << offset;
    ASSERT_EQ(verdict.offset, chunk_holding(offset)) << offset;
    ASSERT_EQ(verdict.ticks_verified, ticks_before(offset)) << offset;
  }
}

TEST_F(Verifying, MissingRepeatedOrTrailingBytesAreDamage) {
  record(180);
  for (const Chunk& chunk : std::span(chunks).first(chunks.size() - 1)) {
    const std::string missing = bytes.substr(0, chunk.offset) + bytes.substr(chunk.end);
    EXPECT_EQ(verify_bytes(missing).status, VerifyStatus::Damaged) << chunk.offset;
    const std::string repeated = bytes.substr(0, chunk.end) + bytes.substr(chunk.offset);
    EXPECT_EQ(verify_bytes(repeated).status, VerifyStatus::Damaged) << chunk.offset;
  }
  EXPECT_EQ(verify_bytes(bytes + "x").offset, bytes.size());
}

TEST_F(Verifying, AClaimedSizeBeyondItsLimitIsRefused) {
  record(60);
  for (const Chunk& chunk : std::span(chunks).first(chunks.size() - 1)) {
    for (const auto size : {&ChunkHeader::raw_bytes, &ChunkHeader::stored_bytes}) {
      ChunkHeader header = chunk.header;
      header.*size = 0xF000'0000;
      std::string changed = bytes;
      changed.replace(chunk.offset, kChunkHeaderBytes, text_of(encode_chunk_header(header)));
      const Verdict verdict = verify_bytes(changed);
      EXPECT_EQ(verdict.status, VerifyStatus::Damaged);
      EXPECT_NE(verdict.message.find("limit"), std::string::npos) << verdict.message;
    }
  }
}

TEST_F(Verifying, ImpossibleContentsUnderValidChecksumsAreDamage) {
  record(60);
  const auto no_seats = [](Header& header) { header.rules.seats = 0; };
  const auto no_levels = [](Header& header) { header.rules.levels.clear(); };
  const auto unknown_command = [](TickBatch& batch) {
    batch.commands[0].kind = static_cast<sim::CommandKind>(10);
  };
  const auto too_many_commands = [](TickBatch& batch) {
    batch.commands.resize(sim::kMaxCommandsPerTick + 1);
    batch.command_ends.assign(batch.size(), batch.commands.size());
  };
  const auto too_few_inputs = [](TickBatch& batch) {
    batch.inputs.resize(batch.inputs.size() - batch.seats);
  };
  EXPECT_EQ(verify_edited({.header = no_seats}).status, VerifyStatus::Damaged);
  EXPECT_EQ(verify_edited({.header = no_levels}).status, VerifyStatus::Damaged);
  EXPECT_EQ(verify_edited({.ticks = unknown_command}).status, VerifyStatus::Damaged);
  EXPECT_EQ(verify_edited({.ticks = too_many_commands}).status, VerifyStatus::Damaged);
  EXPECT_EQ(verify_edited({.ticks = too_few_inputs}).status, VerifyStatus::Damaged);
}

TEST_F(Verifying, NewerVersionsAreUnsupportedAndNamed) {
  record(60);
  const auto expect_names = [](const Verdict& verdict, const std::string& what, unsigned ours) {
    EXPECT_EQ(verdict.status, VerifyStatus::Unsupported);
    for (const unsigned version : {ours, ours + 1}) {
      EXPECT_NE(verdict.message.find(what + std::to_string(version)), std::string::npos)
          << verdict.message;
    }
  };
  expect_names(verify_bytes(text_of(encode_preamble(kFormatVersion + 1)) + "anything"),
               "format version ", kFormatVersion);
  expect_names(verify_edited({.header = [](Header& header) { ++header.rules.version; }}),
               "rules version ", sim::kRulesVersion);
}

TEST_F(Verifying, OtherFilesAreNotReplays) {
  for (const std::string_view text : {"", "A page of text that is longer than a preamble."}) {
    const Verdict verdict = verify_bytes(text);
    EXPECT_EQ(verdict.status, VerifyStatus::Damaged);
    EXPECT_NE(verdict.message.find("not a Kirkwood replay"), std::string::npos);
  }
  EXPECT_NE(verify_replay(folder / "missing").message.find("No such file"), std::string::npos);
}

TEST_F(Verifying, AMissingIndexIsRebuiltAndServesSeeking) {
  record(3700);
  write_file(copy, bytes.substr(0, chunks[chunks.size() - 2].offset));
  Index closing = Reader::open(path)->index();
  EXPECT_EQ(closing.ending, Ending::Finished);
  closing.ending.reset();
  auto reader = Reader::open(copy);
  EXPECT_EQ(reader->index(), closing);

  sim::Simulation simulation(reader->header().rules);
  for (const sim::Tick tick : {3650, 0, 77, 3600, 3700}) {
    ScriptedMatch match;
    match.play_to(tick, nullptr);
    EXPECT_FALSE(seek(*reader, closing, tick, simulation));
    EXPECT_EQ(sim::hash_state(simulation.world()), sim::hash_state(match.world())) << tick;
  }
}

TEST_F(Verifying, ASeekSimulatesLessThanOneKeyframeInterval) {
  record(3 * kKeyframeIntervalTicks + 10);
  // Every step checks its hash, so a seek fails if it takes a step whose hash is spoilt.
  const auto can_seek = [&](sim::Tick tick, sim::Tick allowed_steps) {
    fs::remove(copy);
    copy_replay(path, copy, {.ticks = [&](TickBatch& batch) {
                  for (std::size_t step = 0; step < batch.size(); ++step) {
                    const sim::Tick reached = batch.first_tick + step;
                    if (reached > tick || reached + allowed_steps <= tick) ++batch.hashes[step];
                  }
                }});
    auto reader = Reader::open(copy);
    sim::Simulation simulation(reader->header().rules);
    return !seek(*reader, reader->index(), tick, simulation) && simulation.world().tick() == tick;
  };
  for (const sim::Tick tick : {0, 3599, 3600, 3601, 7199, 10799, 10800, 10805}) {
    EXPECT_TRUE(can_seek(tick, tick % kKeyframeIntervalTicks)) << tick;
  }
  EXPECT_FALSE(can_seek(7199, 3598));
}

TEST_F(Verifying, ASummaryKeepsThoseWhoLeftEvenInACutFile) {
  record(200);
  write_file(copy, bytes.substr(0, chunks[5].offset + 5));
  const auto summary = summarize_replay(copy);
  ASSERT_TRUE(summary);
  EXPECT_EQ(summary->index.last_tick, 180U);
  EXPECT_FALSE(summary->index.ending);
  ASSERT_EQ(summary->players.size(), 3U);
  EXPECT_EQ(summary->players[0].name, "Guest");
  EXPECT_GE(summary->players[0].score, 70000U);
  EXPECT_EQ(summary->players[0].left_at_tick, 150U);
  EXPECT_TRUE(summary->players[2].bot);
}

}  // namespace
}  // namespace kirkwood::tests
