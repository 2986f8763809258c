// What the real kirkwood-replay tells about states, differences and divergences.

#include <fcntl.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <cstring>

#include "sim/state/encoding.hpp"
#include "tests/replays/replay_program.hpp"
#include "tests/replays/scripted_match.hpp"
#include "tests/support/scenes.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::tests {
namespace {

namespace fs = std::filesystem;

Json field_in(const Json& differences, const std::string& entity, const std::string& field) {
  for (const Json& each : differences.at("fields")) {
    if (each.at("entity") == entity && each.at("field") == field) return each;
  }
  ADD_FAILURE() << entity << "." << field << " is not in " << differences;
  return {};
}

/// The inverse of what `dump` does to one value.
void store(const Json& value, const sim::ColumnData& column, std::byte* to) {
  if (column.type() == sim::ValueType::F32) {
    const auto number = static_cast<float>(value.get<double>());
    EXPECT_EQ(number, value.get<double>());
    std::memcpy(to, &number, sizeof number);
  } else if (column.type() == sim::ValueType::Name) {
    const sim::Name name = sim::Name::from(value.get<std::string>());
    std::memcpy(to, &name, sizeof name);
  } else if (column.type() == sim::ValueType::Token) {
    for (std::size_t i = 0; i < column.value_bytes(); ++i) {
      to[i] = std::byte(std::stoi(value.get<std::string>().substr(2 * i, 2), nullptr, 16));
    }
  } else {
    // Through a double, as jq and JavaScript would read it.
    const std::uint64_t number = value.is_string() ? std::stoull(value.get<std::string>())
                                                   : std::llround(value.get<double>());
    std::memcpy(to, &number, column.value_bytes());
  }
}

void rebuild(const Json& dump, sim::Pool& pool) {
  const std::string name(pool.name());
  for (const Json& entity : dump.at(name)) {
    const sim::Slot slot = entity.at("slot");
    for (const sim::ColumnData& column : pool.columns()) {
      const Json& value = entity.at(std::string(column.spec().name));
      for (std::uint32_t lane = 0; lane < column.lanes(); ++lane) {
        store(value.is_array() ? value.at(lane) : value, column,
              column.lane(lane) + slot * column.value_bytes());
      }
    }
  }
  const Json& dead = dump.at("dead_slots").at(name);
  const sim::ColumnData& generations = pool.columns().front();
  for (const Json& pair : dead) {
    store(pair.at(1), generations, generations.lane(0) + pair.at(0).get<sim::Slot>() * 2);
  }
  pool.restore(dump.at(name).size() + dead.size());
}

class Inspecting : public testing::Test {
 protected:
  Inspecting() { record_scripted(path, 600); }

  Json dump(const std::string& file, sim::Tick tick) {
    return json_from({"dump", file, "--tick", std::to_string(tick)});
  }

  /// A program that answers --version and otherwise runs `body`. A shell would trip on its name.
  std::string reference(const std::string& body) {
    const fs::path program = folder / "good $build; 'x'";
    write_file(program, "#!/bin/sh\n[ \"$1\" = --version ] && exit 0\n" + body + "\n");
    fs::permissions(program, fs::perms::owner_all);
    return program;
  }

  /// Records the same match, but with seat 0 turning the other way at tick 333.
  void record_variant() {
    ScriptedMatch script;
    sim::Simulation simulation(script.world().rules);
    simulation.start();
    replays::Recorder recorder(simulation.world(), {.file = other});
    for (sim::Tick tick = 1; tick <= 600; ++tick) {
      replays::TickBatch batch(script.world().rules.seats);
      batch.add(tick, script.input_of(tick), 0);
      changed_input_at(333).ticks(batch);
      recorder.before_step(simulation.world(), batch.input(0));
      simulation.step(batch.input(0));
      recorder.after_step(simulation.world());
      recorder.pump();
    }
    recorder.finish(simulation.world(), replays::Ending::Finished);
    recorder.pump();
  }

  TempFolder folder;
  std::string path = folder / "a.kwr";
  std::string other = folder / "b.kwr";
  std::string diverged = folder / "diverged.kwr";
  std::string report = folder / "report.xml";
};

TEST_F(Inspecting, TheStateCanBeRebuiltFromADumpBitForBit) {
  for (const sim::Tick tick : {0, 100, 333, 600}) {
    ScriptedMatch match;
    match.play_to(tick, nullptr);
    const Json json = dump(path, tick);
    sim::World world(match.world().rules);
    for (sim::Pool* pool : world.pools()) rebuild(json, *pool);
    const std::vector<std::uint8_t> state = saved_state(match.world());
    EXPECT_TRUE(saved_state(world) == state) << tick;
    EXPECT_EQ(json.at("hash"), replays::hash_text(sim::hash_state(world)));
    EXPECT_TRUE(replay({"dump", path, "--tick", std::to_string(tick), "--raw"}).out ==
                std::string(state.begin(), state.end()));
  }
}

TEST_F(Inspecting, AChangedBitIsNamedEvenInAZerosSignOrA64BitNumber) {
  const sim::Rules rules = ScriptedMatch().world().rules;
  const auto set = [&](float speed, std::uint64_t random) {
    return Edits{.keyframe = [=](sim::Tick tick, std::vector<std::uint8_t>& state) {
      sim::World world(rules);
      ASSERT_FALSE(sim::load_state(world, state));
      if (tick == 0) return;
      world.ships.velocity.lane(1)[0] = speed;
      world.match.random() = random;
      state = saved_state(world);
    }};
  };
  copy_replay(path, other, set(0.0F, 18446744073709551614U));
  copy_replay(path, diverged, set(-0.0F, 18446744073709551615U));
  const Json state = json_from({"diff", other, diverged, "--json"}, 1).at("state");
  EXPECT_EQ(state.at("count"), 2);
  EXPECT_EQ(field_in(state, "match[0]", "random").at("b"), "18446744073709551615");
  EXPECT_TRUE(std::signbit(field_in(state, "ships[0]", "velocity_mps.y").at("b").get<double>()));
  expect_output({"diff", other, diverged}, 1, "ships[0].velocity_mps.y: 0 in A, -0 in B");
  expect_output({"verify", diverged}, 1, "here, \"18446744073709551615\" recorded");
}

TEST_F(Inspecting, DiffGivesTheFirstTickItsInputAndItsFields) {
  record_variant();
  const Json json = json_from({"diff", path, other, "--json"}, 1);
  EXPECT_EQ(json.at("first_different_tick"), 333);
  EXPECT_EQ(json.at("inputs").at("count"), 1);
  EXPECT_EQ(field_in(json.at("inputs"), "inputs[0]", "turn.x").at("a"),
            ScriptedMatch().input_of(333).inputs[0].turn[0]);
  const Json spin = field_in(json.at("state"), "ships[0]", "spin_radps.x");
  EXPECT_EQ(spin.at("a"), dump(path, 333).at("ships").at(0).at("spin_radps").at(0));
  EXPECT_EQ(spin.at("b"), dump(other, 333).at("ships").at(0).at("spin_radps").at(0));
  expect_output({"diff", path, path}, 0, "agree");
}

TEST_F(Inspecting, DiffNamesRulesAndCommandsAndFallsBackToAKeyframe) {
  copy_replay(path, other, {.header = [](replays::Header& header) {
                header.rules.levels[0].tuning.gun_damage = 15;
              }});
  expect_output({"diff", path, other}, 1, "levels[0].gun.damage: 14 in A, 15 in B");
  copy_replay(path, diverged, {.ticks = [](replays::TickBatch& batch) {
                if (batch.first_tick != 1) return;
                batch.commands.back().score = 9;
                ++batch.hashes.back();
              }});
  expect_output({"diff", path, diverged}, 1, "commands[0].score: 70000 in A, 9 in B");
  EXPECT_EQ(json_from({"diff", path, diverged, "--json"}, 1).at("state").at("tick"), 600);
}

TEST_F(Inspecting, ASliceVerifiesByItselfAndAgreesWithItsSource) {
  const std::string source = folder / "long.kwr";
  record_scripted(source, 3700);
  for (const auto& [from, to] :
       {std::pair{0, 0}, {0, 61}, {89, 151}, {77, 77}, {3599, 3600}, {3600, 3700}, {5, 3650}}) {
    fs::remove(other);
    expect_output(
        {"cut", source, "--from", std::to_string(from), "--to", std::to_string(to), "-o", other}, 0,
        "wrote");
    const Json file = json_from({"verify", other, "--json"}).at("files").at(0);
    EXPECT_EQ(file.at("ticks_verified"), to - from);
    EXPECT_EQ(file.at("final_hash"), dump(source, to).at("hash"));
    expect_output({"diff", source, other}, 0, "agree");
  }
  fs::remove(other);
  expect_output({"cut", source, "--from", "601", "--to", "602", "-o", other}, 0, "wrote");
  expect_output({"diff", path, other}, 1, "no tick in common");
  expect_output({"dump", other, "--tick", "600"}, 2, "ticks 601 to 602");
}

TEST_F(Inspecting, WhatPrecedesDamageOrACutIsStillUsable) {
  std::string bytes = read_file(path);
  bytes.resize(bytes.size() - 300);
  write_file(other, bytes);
  EXPECT_EQ(dump(other, 600), dump(path, 600));
  expect_output({"diff", path, other}, 5, "cut short");

  bytes = read_file(path);
  auto reader = replays::Reader::open(path);
  while (reader->seen().last_tick < 300) ASSERT_TRUE(reader->next());
  bytes[reader->chunk_offset() + 40] ^= 1;
  const std::string offset = "at byte " + std::to_string(reader->chunk_offset());
  for (const std::string& damaged : {bytes, bytes.substr(0, bytes.size() - 1)}) {
    write_file(other, damaged);
    expect_output({"dump", other, "--tick", "241"}, 3, offset);
    expect_output({"diff", other, path}, 3, offset);
    expect_output({"cut", other, "--from", "9", "--to", "241", "-o", diverged}, 3, offset);
    EXPECT_FALSE(fs::exists(diverged));
    expect_output({"cut", other, "--from", "9", "--to", "240", "-o", diverged}, 0, "wrote");
    expect_output({"verify", diverged}, 0, "231 ticks verified");
    fs::remove(diverged);
  }
}

TEST_F(Inspecting, ADivergenceIsShownAtTheNextKeyframeAndByAReferenceAtItsOwnTick) {
  record_variant();
  copy_replay(path, diverged, changed_input_at(333));
  // To this build, `diverged` plays as `other` does. A build that plays it as `path` is good.
  const std::string good =
      reference("exec '" KIRKWOOD_REPLAY_PROGRAM "' \"$1\" '" + path + "' \"$3\" \"$4\" \"$5\"");
  const Json file =
      json_from({"verify", diverged, "--json", "--reference", good}, 1).at("files").at(0);
  for (const auto& [key, tick] : {std::pair{"reference", 333}, {"keyframe", 600}}) {
    EXPECT_EQ(file.at(key).at("tick"), tick);
    const Json field = field_in(file.at(key), "ships[0]", "orientation.x");
    EXPECT_EQ(field.at("actual"), dump(other, tick).at("ships").at(0).at("orientation").at(0));
    EXPECT_EQ(field.at("expected"), dump(path, tick).at("ships").at(0).at("orientation").at(0));
  }
  expect_output({"verify", diverged, "--reference", good}, 1, "ships[0].spin_radps.x: ");
  expect_output({"verify", diverged}, 1, "at the keyframe of tick 600");
  const std::string bytes = read_file(diverged);
  write_file(diverged, bytes.substr(0, bytes.size() - 300));
  expect_output({"verify", diverged}, 1, "no keyframe follows");
}

TEST_F(Inspecting, ABadReferenceIsNotBelieved) {
  copy_replay(path, diverged, changed_input_at(333));
  const auto expect_doubt = [&](const std::string& program, const std::string& cause) {
    expect_output({"verify", diverged, "--reference", program}, 1, cause);
  };
  expect_doubt(KIRKWOOD_REPLAY_PROGRAM, "exited with 1");
  expect_doubt(reference("echo nonsense"), "cannot load");
  expect_doubt(reference("exec yes"), "wrote more than");
  expect_doubt(reference("exec '" KIRKWOOD_REPLAY_PROGRAM "' dump \"$2\" --tick 5 --raw"),
               "does not give the recorded state");
  expect_output({"verify", path, "--reference", folder / "missing"}, 2, "No such file");
}

TEST_F(Inspecting, JunitHasACaseForEachPathAndNamesStayText) {
  copy_replay(path, folder / "<b a=\"&\x01\xff\xEF\xBF\xBF]]>.kwr", changed_input_at(333));
  write_file(other, "This is no replay at all.");
  write_file(report, std::string(100'000, 'x'));
  EXPECT_EQ(replay({"verify", folder.path(), folder / "gone", "--junit", report}).exit_code, 1);
  const std::string xml = read_file(report);
  for (const char* text :
       {R"(tests="4" failures="1" errors="2")", "/&#60;b a=&#34;&#38;???]]&#62;.kwr\"",
        R"(<failure type="diverged" message="at tick 333)", "ships[0].orientation.x",
        R"(<error type="damaged")", R"(<error type="unreadable")"}) {
    EXPECT_NE(xml.find(text), std::string::npos) << text << " is not in " << xml;
  }
  EXPECT_EQ(xml.find("<b "), std::string::npos);
  EXPECT_TRUE(xml.ends_with("</testsuites>\n"));
}

TEST_F(Inspecting, NoOutputReplacesAReplay) {
  const std::string bytes = read_file(path);
  const std::string damaged = folder / "damaged";
  fs::create_symlink(path, report);
  fs::copy_file(path, folder / "renamed");
  write_file(damaged, "precious");
  for (const std::string& target : Args{path, report, folder / "renamed", damaged}) {
    expect_output({"verify", path, damaged, "--junit", target}, 2, "names a replay");
    expect_output({"cut", path, "--from", "1", "--to", "200", "-o", target}, 2, "File exists");
    EXPECT_TRUE(read_file(target) == (target == damaged ? "precious" : bytes));
  }
  EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 4);
  expect_output({"verify", path, "--junit", folder / "no/report.xml"}, 2, "No such file");
  expect_output({"cut", path, "--from", "2", "--to", "1", "-o", other}, 2, "--from");
  expect_output({"cut", path, "--from", "2", "--to", "601", "-o", other}, 2, "ticks 0 to 600");
}

TEST_F(Inspecting, ParallelResultsKeepTheOrderOfPaths) {
  for (int i = 0; i < 8; ++i) record_scripted(folder / (std::to_string(i) + ".kwr"), 800 - 100 * i);
  const ProgramResult serial = replay({"verify", folder.path(), "--jobs", "1"});
  EXPECT_EQ(std::count(serial.out.begin(), serial.out.end(), '\n'), 10);
  EXPECT_TRUE(serial.out.ends_with("\nSummary: 9 files, 9 ok.\n"));
  EXPECT_EQ(replay({"verify", folder.path(), "--jobs", "4"}).out, serial.out);
  EXPECT_EQ(serial.err, "");
}

TEST_F(Inspecting, OneLongFileGetsTheSameVerdictOnAnyNumberOfThreads) {
  const fs::path whole = folder / "whole.kwr";
  record_scripted(whole, 15'000);
  const std::string bytes = read_file(whole);
  std::set<std::string> verdicts;
  const auto compare = [&](const fs::path& file) {
    const ProgramResult alone = replay({"verify", file, "--json", "--jobs", "1"});
    const ProgramResult shared = replay({"verify", file, "--json", "--jobs", "3"});
    EXPECT_EQ(shared.out, alone.out);
    EXPECT_EQ(shared.exit_code, alone.exit_code);
    verdicts.insert(alone.out);
    fs::remove(file);
  };
  for (const sim::Tick tick : {5, 3600, 3601, 9000, 14'999}) {
    copy_replay(whole, other, changed_input_at(tick));
    compare(other);
  }
  for (const sim::Tick wrong : {0, 7200, 15'000}) {
    const auto change = [&](sim::Tick tick, std::vector<std::uint8_t>& state) {
      if (tick == wrong) state.back() ^= 0x40U;
    };
    copy_replay(whole, other, {.keyframe = change});
    compare(other);
  }
  for (const std::size_t place : {bytes.size() / 9, bytes.size() * 2 / 3, bytes.size() - 50}) {
    write_file(other, bytes.substr(0, place));
    compare(other);
    write_file(other, std::string(bytes).replace(place, 4, "oops"));
    compare(other);
  }
  compare(whole);
  EXPECT_GE(verdicts.size(), 14U);
}

TEST_F(Inspecting, ShowsProgressOnATerminal) {
  const int terminal = ::posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK);
  ASSERT_GE(terminal, 0);
  ASSERT_EQ(::unlockpt(terminal), 0);
  const ProgramResult result = run_program({"sh", "-c", R"(exec "$0" verify "$1" "$1" 2>"$2")",
                                            KIRKWOOD_REPLAY_PROGRAM, path, ::ptsname(terminal)});
  std::string shown;
  for (char byte = 0; ::read(terminal, &byte, 1) == 1;) shown += byte;
  ::close(terminal);
  EXPECT_EQ(result.exit_code, 0);
  EXPECT_NE(shown.find("%, 1 of 2 files"), std::string::npos) << shown;
  EXPECT_TRUE(shown.ends_with("\r\x1b[K"));
  EXPECT_EQ(result.out.find("Verifying"), std::string::npos);
}

}  // namespace
}  // namespace kirkwood::tests
