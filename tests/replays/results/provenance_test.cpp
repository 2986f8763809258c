#include <gmock/gmock.h>

#include "replays/file/writer.hpp"
#include "replays/provenance/provenance.hpp"
#include "replays/provenance/stock_rules.hpp"
#include "sim/levels/builtin.hpp"
#include "tests/replays/replay_program.hpp"
#include "tests/replays/signed_match.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::tests {
namespace {

namespace fs = std::filesystem;
using replays::Ending;
using replays::read_provenance;

TEST(StockRules, TodaysLevelsAreListed) {
  for (const sim::Level& level : sim::builtin_levels()) {
    EXPECT_EQ(replays::stock_level_number(level, sim::kRulesVersion), level.number)
        << "its digest is " << replays::level_digest(level);
  }
}

TEST(StockRules, EachReleasesLevelsAre) {
  const fs::path corpus = KIRKWOOD_CORPUS;
  for (int level = 1; level <= 12; ++level) {
    const std::string name = (level < 10 ? "level-0" : "level-") + std::to_string(level) + ".kwr";
    EXPECT_TRUE(read_provenance(corpus / "rules-1" / name).has_stock_rules) << name;
    // These have the levels' names and numbers, but were tuned to be brief.
    EXPECT_FALSE(read_provenance(corpus / "rules-2" / name).has_stock_rules) << name;
  }
  for (const char* name :
       {"release-1/crashed.kwr", "release-1.1/crashed.kwr", "release-1.1/private.kwr"})
    EXPECT_TRUE(read_provenance(fs::path(KIRKWOOD_SAMPLES) / name).has_stock_rules) << name;
}

TEST(StockRules, AnyChangeToALevelIsNotThoughTheNameStays) {
  const auto is_stock_after = [](const std::function<void(sim::Level&)>& change) {
    replays::Header header{.rules = stock_campaign(3)};
    change(header.rules.levels.back());
    return replays::has_stock_rules(header);
  };
  EXPECT_TRUE(is_stock_after([](sim::Level& /*level*/) {}));
  EXPECT_TRUE(is_stock_after([](sim::Level& level) { level = sim::field_level(200); }));
  EXPECT_FALSE(is_stock_after([](sim::Level& level) { level.tuning.campaign_par_s += 1; }));
  EXPECT_FALSE(is_stock_after([](sim::Level& level) { level.tuning.world_size_m.z += 1; }));
  EXPECT_FALSE(is_stock_after([](sim::Level& level) { ++level.groups[0].count; }));
  EXPECT_FALSE(is_stock_after([](sim::Level& level) { level.phases.pop_back(); }));
  EXPECT_FALSE(is_stock_after([](sim::Level& level) { level.name += '!'; }));
  EXPECT_FALSE(is_stock_after([](sim::Level& level) { level.number = 1; }));
}

TEST(StockRules, AScenarioThatTunesOrPlacesIsNotAndItsScriptIsAProgram) {
  const TempFolder folder;
  const auto saved = [&](const std::string& name, const std::string& more) {
    write_file(folder / (name + ".toml"), "mode = 'campaign'\nlevel = 3\nticks = 30\n[[seats]]\n" +
                                              more +
                                              "\n[[expect]]\nfield = 'match.tick'\nat_most = 30\n");
    expect_output({"test", folder / (name + ".toml"), "--save", folder / name}, 0, "");
    return fs::directory_iterator(folder / name)->path().string();
  };
  const Json plain = json_from({"info", "--json", saved("plain", "")});
  EXPECT_EQ(plain["stock_rules"], true);
  EXPECT_EQ(plain["players"][0]["pilot"], "program");
  EXPECT_FALSE(read_provenance(saved("tuned", "[tuning.rock]\nheat_per_hit = 3")).has_stock_rules);

  const std::string placed = saved("placed", "position_m = [1, 2, 3]");
  EXPECT_FALSE(read_provenance(placed).has_stock_rules);
  expect_output({"cut", placed, "--from=5", "--to=9", "-o", folder / "cut.kwr"}, 0, "wrote");
  EXPECT_FALSE(read_provenance(folder / "cut.kwr").has_stock_rules);
}

class Signatures : public testing::Test {
 protected:
  Signatures() {
    match_.seat(0, "Ann", 1);
    match_.seat(1, "Bo", 2, sim::Pilot::Bot);
    match_.run(200);
  }

  /// Where each chunk starts.
  static std::vector<std::size_t> chunks_of(const fs::path& file) {
    std::vector<std::size_t> offsets{replays::kPreambleBytes};
    auto reader = replays::Reader::open(file);
    for (auto item = reader->next(); item; item = reader->next()) {
      offsets.push_back(reader->chunk_offset());
      if (*item == replays::Reader::Item::End) break;
    }
    return offsets;
  }

  const TempFolder folder_;
  const protocol::Key secret_{7};
  const replays::PublicKey key_ = replays::SigningKey(secret_).public_key();
  const std::string key_text_ = protocol::key_text(key_);
  SignedMatch match_{folder_ / "in", secret_, stock_versus(60), {}};
};

TEST_F(Signatures, TheToolSaysWhoSignedAndWhoFlew) {
  match_.stop(Ending::Finished);
  const std::string file = match_.files()[0];
  const Json info = json_from({"info", "--json", file});
  EXPECT_EQ(info["signed_by"], key_text_);
  EXPECT_EQ(info["started"], "2031-05-17T12:00:00Z");
  EXPECT_EQ(info["players"][0]["player_id"], player_numbered(1).text());
  EXPECT_EQ(info["players"][0]["pilot"], "person");
  EXPECT_EQ(info["players"][1]["pilot"], "bot");
  EXPECT_EQ(json_from({"list", "--json", file})["matches"][0]["parts"][0]["signed_by"], key_text_);
  EXPECT_EQ(json_from({"events", "--json", file})["events"][1]["player_id"],
            player_numbered(2).text());

  expect_output({"verify", file, "--signed-by", key_text_}, 0, "ok");
  expect_output({"verify", file, "--signed-by", std::string(64, 'a')}, 7, "another server");
  expect_output({"verify", file, "--signed-by", "abc"}, 2, "64 hexadecimal digits");
}

TEST_F(Signatures, NoCommandMakesASignedFile) {
  match_.stop(Ending::Finished);
  const std::string file = match_.files()[0];
  for (Args args :
       {Args{"cut", file, "--from=0", "--to=200"}, {"join", file}, {"rerecord", file}}) {
    const std::string made = folder_ / (args[0] + ".kwr");
    args.insert(args.end(), {"-o", made});
    expect_output(args, 0, "");
    const Json verdict =
        json_from({"verify", "--json", made, "--signed-by", key_text_}, 7)["files"][0];
    EXPECT_EQ(verdict["status"], "unsigned");
    EXPECT_EQ(verdict["signed_by"], nullptr);
    EXPECT_EQ(verdict["stock_rules"], true);
  }
}

TEST_F(Signatures, AFileCutAnywhereIsSignedAsFarAsItGoes) {
  match_.stop(std::nullopt);
  const std::string bytes = read_file(match_.files()[0]);
  for (std::size_t size = chunks_of(match_.files()[0])[2]; size <= bytes.size(); size += 37) {
    write_file(folder_ / "cut.kwr", bytes.substr(0, size));
    EXPECT_EQ(read_provenance(folder_ / "cut.kwr").signed_by, key_) << size;
  }
  expect_output({"verify", match_.files()[0], "--signed-by", key_text_}, 5, "200 ticks");
}

/// Writes the file again with one change and sound checksums, under the seals that it had.
class Forger final : replays::ChunkSigner, replays::ByteSink {
 public:
  std::string forge(const fs::path& file, const std::function<void(replays::Header&)>& in_header,
                    const std::function<void(replays::TickBatch&)>& in_ticks) {
    auto reader = replays::Reader::open(file);
    replays::Header header = reader->header();
    in_header(header);
    replays::Writer writer(1 << 20, this);
    header_seal_ = replays::seal_at_end_of(reader->stored_header().bytes);
    for (auto item = reader->next(); item; item = reader->next()) {
      seal_ = replays::seal_at_end_of(reader->stored_chunk().bytes);
      replays::TickBatch batch = reader->ticks();
      if (*item == replays::Reader::Item::End) {
        EXPECT_FALSE(writer.close(Ending::Finished));
        break;
      }
      if (*item == replays::Reader::Item::Ticks) in_ticks(batch);
      EXPECT_FALSE(*item == replays::Reader::Item::Ticks ? writer.write(batch)
                   : bytes_.empty() ? writer.start(*this, header, reader->keyframe())
                                    : writer.write(reader->keyframe()));
    }
    return bytes_;
  }

 private:
  replays::PublicKey public_key() const override { return {}; }
  replays::Seal sign(replays::ChunkKind kind, std::uint64_t /*position*/,
                     std::span<const std::uint8_t> /*frame*/) override {
    return (kind == replays::ChunkKind::Header ? header_seal_ : seal_).value();
  }
  std::error_code append(std::span<const std::uint8_t> bytes) override {
    bytes_.append(bytes.begin(), bytes.end());
    return {};
  }
  std::uint64_t size_bytes() const override { return bytes_.size(); }

  std::optional<replays::Seal> header_seal_;
  std::optional<replays::Seal> seal_;
  std::string bytes_;
};

TEST_F(Signatures, ChangingAnyInputNameIdOrRuleBreaksIt) {
  match_.stop(Ending::Finished);
  using replays::Header;
  using replays::TickBatch;
  const auto holds_after = [&](const std::function<void(Header&)>& in_header,
                               const std::function<void(TickBatch&)>& in_first_ticks) {
    write_file(folder_ / "forged.kwr",
               Forger().forge(match_.files()[0], in_header, [&](TickBatch& batch) {
                 if (batch.first_tick == 1) in_first_ticks(batch);
               }));
    const replays::Provenance found = read_provenance(folder_ / "forged.kwr");
    EXPECT_NE(found.has_broken_signature, found.signed_by.has_value());
    return found.signed_by.has_value();
  };
  const auto same = [](auto& /*part*/) {};
  EXPECT_TRUE(holds_after(same, same));
  EXPECT_FALSE(holds_after([](Header& header) { header.room = "final"; }, same));
  EXPECT_FALSE(holds_after([](Header& header) { header.rules.options.score_limit = 9; }, same));
  EXPECT_FALSE(holds_after(
      [](Header& header) { header.signer = replays::SigningKey({8}).public_key(); }, same));
  EXPECT_FALSE(holds_after(same, [](TickBatch& batch) { batch.inputs[7].buttons ^= 1; }));
  EXPECT_FALSE(
      holds_after(same, [](TickBatch& batch) { batch.commands[0].name = sim::Name::from("Cy"); }));
  EXPECT_FALSE(holds_after(same, [](TickBatch& batch) { batch.commands[1].token.bytes[0] = 9; }));
  EXPECT_FALSE(holds_after(same, [](TickBatch& batch) { batch.commands[3].value = 0; }));
}

}  // namespace
}  // namespace kirkwood::tests
