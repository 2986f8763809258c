#include <SDL_hints.h>
#include <gtest/gtest.h>

#include <set>

#include "client/draw/fonts.hpp"
#include "client/draw/shader.hpp"
#include "client/draw/shaper.hpp"
#include "client/draw/window.hpp"
#include "client/hud/hud.hpp"
#include "client/scene/camera_rig.hpp"
#include "client/scene/layout.hpp"
#include "protocol/view/observe.hpp"
#include "sim/os/folders.hpp"
#include "tests/support/allocation_counter.hpp"
#include "tests/support/scenes.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::client {
namespace {

class Drawing : public testing::Test {
 protected:
  static constexpr Rect kAll{0, 0, 640, 360};

  void SetUp() override {
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
    auto opened = Window::open({.width = 640, .height = 360, .vsync = false});
    ASSERT_TRUE(opened) << opened.error().message;
    window = std::move(*opened);
    auto created = Canvas::create();
    ASSERT_TRUE(created) << created.error().message;
    canvas = std::move(*created);
  }

  template <class Draw>
  std::vector<std::uint8_t> picture(Draw draw) {
    window->clear();
    canvas->begin(kAll);
    draw();
    canvas->end();
    return window->capture().rgb;
  }

  std::vector<std::uint8_t> written(std::string_view text) {
    return picture([&] { canvas->text({10, 50}, text, {.size = 24}); });
  }

  /// The box around all that is not black.
  static Rect ink(const std::vector<std::uint8_t>& rgb) {
    int left = 640;
    int top = 360;
    int right = 0;
    int bottom = 0;
    for (int i = 0; i < 640 * 360; ++i) {
      if (rgb[3 * i] == 0) continue;
      left = std::min(left, i % 640);
      top = std::min(top, i / 640);
      right = std::max(right, i % 640 + 1);
      bottom = i / 640 + 1;
    }
    return {float(left), float(top), float(right - left), float(bottom - top)};
  }

  std::unique_ptr<Window> window;
  std::unique_ptr<Canvas> canvas;
};

TEST_F(Drawing, NothingLeavesTheClip) {
  const Rect box = ink(picture([&] {
    canvas->clip({100, 20, 50, 30});
    canvas->disc({120, 40}, 200, {});
  }));
  EXPECT_EQ(std::tie(box.x, box.y, box.width, box.height), std::make_tuple(100, 20, 50, 30));
}

TEST_F(Drawing, CapitalsAreCentredOnTheirPointAtAnySize) {
  for (const float size : {11.0F, 40.0F, 200.0F}) {
    const Rect box = ink(picture([&] {
      canvas->text({320, 180}, "HTH", {size, {}, Align::Centre});
    }));
    EXPECT_NEAR(box.x + box.width / 2, 320, 1.5);
    EXPECT_NEAR(box.y + box.height / 2, 180, 2.5);
    EXPECT_NEAR(box.height, 0.74 * size, 1 + 0.03 * size);
  }
}

TEST_F(Drawing, OtherAlphabetsHaveTheirOwnGlyphsAndBadBytesDoNot) {
  const auto unknown = written("\uFFFD");
  for (const char* letter : {"é", "Ж", "λ", "ő"}) {
    EXPECT_TRUE(written(letter) != unknown) << letter;
    EXPECT_GT(ink(written(letter)).width, 5) << letter;
  }
  for (const char* bad : {"\xFF", "\xE2\x82", "\xED\xA0\x80", "\xE0\x80\x80", "\t", "\U0010FFFE"}) {
    EXPECT_TRUE(written(bad) == unknown);
  }
}

TEST_F(Drawing, LongTextIsCutOrWrappedToItsWidth) {
  const std::string_view text = "Ünïcödé and then averyveryverylongwordwithoutaspace";
  const TextStyle style{.size = 20, .max_width = 120};
  const Rect line = ink(picture([&] { canvas->text({0, 20}, text, style); }));
  EXPECT_TRUE(line.width > 100 && line.width <= 120) << line.width;
  const Rect block = ink(picture([&] { canvas->paragraph({0, 20}, text, style); }));
  EXPECT_LE(block.width, 121);
  EXPECT_GT(block.height, 100);
  EXPECT_NEAR(block.height, canvas->paragraph_height(text, style), 20);
  EXPECT_FLOAT_EQ(canvas->paragraph_height("ab\nc", {.size = 20, .max_width = 1}), 3 * 27);
}

TEST_F(Drawing, TextSurvivesTheAtlasFillingUpInMidFrame) {
  const auto draw = [&](int large_sizes) {
    return picture([&] {
      canvas->text({10, 20}, "before", {});
      for (int i = 0; i < large_sizes; ++i) canvas->measure("WM@#%&", {.size = 400.0F - i});
      canvas->text({10, 60}, "after", {});
    });
  };
  const auto calm = draw(0);
  EXPECT_EQ(canvas->draw_calls(), 1);
  EXPECT_TRUE(draw(20) == calm);
  EXPECT_GT(canvas->draw_calls(), 1);
}

TEST(Shaping, HebrewRunsFromTheRightAndArabicLettersJoin) {
  const auto fonts = Fonts::find(os::font_folders());
  Shaper shaper(**fonts);
  const auto bytes_from_left = [&](std::string_view line) {
    std::vector<std::size_t> bytes;
    for (const ShapedGlyph& each : shaper.shape(line, false)) bytes.push_back(each.byte);
    return bytes;
  };
  EXPECT_EQ(bytes_from_left("דנה"), (std::vector<std::size_t>{4, 2, 0}));
  EXPECT_EQ(bytes_from_left("דן 12"), (std::vector<std::size_t>{5, 6, 4, 2, 0}));
  EXPECT_EQ(bytes_from_left("דן is"), (std::vector<std::size_t>{2, 0, 4, 5, 6}));

  // One letter, in its final, medial and initial forms. None is the form that stands alone.
  std::set<std::uint16_t> forms{(*fonts)->glyph_for(U'ب', false).index};
  for (const ShapedGlyph& each : shaper.shape("ببب", false)) forms.insert(each.glyph.index);
  EXPECT_EQ(forms.size(), 4U);
}

TEST_F(Drawing, ShapedTextIsMeasuredCutAndDrawnAgainWithoutAllocating) {
  const std::string_view name = "محمد عبد الرحمن";
  EXPECT_NEAR(ink(written(name)).width, canvas->measure(name, {.size = 24}), 6);
  const TextStyle narrow{.size = 24, .max_width = 80};
  EXPECT_LE(ink(picture([&] { canvas->text({10, 50}, name, narrow); })).width, 84);
  canvas->begin(kAll);
  const tests::AllocationCounter allocations;
  canvas->text({10, 50}, name, narrow);
  EXPECT_EQ(allocations.count(), 0U);
  canvas->end();
}

TEST(Fonts, ACharacterThatTheMainFontLacksComesFromAFallback) {
  const tests::TempFolder folder;
  const auto install = [&](const char* font, const char* as) {
    for (const auto& place : os::font_folders()) {
      std::error_code missing;
      for (const auto& file : std::filesystem::recursive_directory_iterator(place, missing)) {
        if (file.path().filename() == font) return std::filesystem::copy_file(file, folder / as);
      }
    }
    return false;
  };
  const auto has_hebrew = [&] {
    auto fonts = Fonts::find(std::array{folder.path()});
    const auto coverage = [&](char32_t character) {
      return (*fonts)->rasterise((*fonts)->glyph_for(character, true), 20).coverage;
    };
    return coverage(U'א') != coverage(kReplacementCharacter);
  };
  ASSERT_TRUE(install("DejaVuSerif.ttf", "DejaVuSans.ttf")) << "this test needs DejaVu Serif";
  EXPECT_FALSE(has_hebrew());
  ASSERT_TRUE(install("DejaVuSans.ttf", "NotoSansHebrew-Regular.ttf"));
  EXPECT_TRUE(has_hebrew());
}

TEST_F(Drawing, AccentsAndTailsLeaveALetterOnItsBaseline) {
  const Rect plain = ink(written("A"));
  for (const char* letter : {"Å", "Ẫ", "Ǻ"}) {
    const Rect tall = ink(written(letter));
    EXPECT_LT(tall.y, plain.y) << letter;
    EXPECT_EQ(tall.y + tall.height, plain.y + plain.height) << letter;
  }
  EXPECT_EQ(ink(written("Ą")).y, plain.y);
}

TEST_F(Drawing, FailuresNameTheirCause) {
  const tests::TempFolder folder;
  tests::write_file(folder / "DejaVuSans.ttf", "not a font");
  const auto fonts = Fonts::find(std::array{folder.path(), folder / "missing"});
  EXPECT_NE(fonts.error().message.find("fonts-dejavu-core"), std::string::npos);
  EXPECT_NE(Program::link("sky", "nonsense", "").error().message.find("sky"), std::string::npos);
  const auto failure = window->save_png(folder / "missing" / "shot.png");
  EXPECT_NE(failure.value_or(sim::Error{}).message.find("shot.png"), std::string::npos);
  EXPECT_FALSE(window->save_png(folder / "shot.png"));
  EXPECT_EQ(tests::read_file(folder / "shot.png").substr(1, 3), "PNG");
}

TEST_F(Drawing, ResultsTellAWinnerWhoLeftFromADraw) {
  Frame frame;
  frame.view.mode = sim::Mode::Versus;
  frame.view.match.phase = sim::Phase::RoundOver;
  frame.roster[0] = {.present = true, .name = sim::Name::from("Zoë")};
  Hud hud;
  const auto results = [&](sim::SeatId winner) {
    frame.view.match.winner = winner;
    return picture([&] { hud.draw(*canvas, kAll, frame, 0, {}); });
  };
  EXPECT_TRUE(results(5) != results(sim::kNoSeat));
  EXPECT_TRUE(results(5) != results(0));
  EXPECT_TRUE(results(5) == results(200));
}

TEST_F(Drawing, AShipThatWasLostUnseenIsToldFromOneThatIsStillToCome) {
  Frame frame;
  frame.view.match.phase = sim::Phase::Playing;
  frame.roster[0] = {.present = true};
  const Pane pane = CameraRig().follow(frame, 0, 0, kAll, 0, CameraMode::Chase);
  const auto middle_after = [&](std::uint32_t deaths) {
    frame.roster[0].score.deaths = deaths;
    const auto all = picture([&] { Hud().draw(*canvas, kAll, frame, 0, {&pane, 1}); });
    return std::vector(all.begin() + std::ssize(all) / 3, all.end() - std::ssize(all) / 3);
  };
  EXPECT_TRUE(middle_after(1) != middle_after(0));
  EXPECT_TRUE(middle_after(1) == middle_after(2));
}

TEST_F(Drawing, AMatchAllocatesNothingOnceItsGlyphsAreKnown) {
  // The driver allocates as it draws, so its two calls in the middle of a frame are switched off.
  const auto upload = std::exchange(glBufferData, [](GLenum, GLsizeiptr, const void*, GLenum) {});
  const auto draw = std::exchange(glDrawArrays, [](GLenum, GLint, GLsizei) {});
  const auto play = [&] {
    sim::Level level = tests::crowded_level();
    level.tuning.match_countdown_s = level.tuning.match_results_s = 1;
    level.tuning.versus_time_limit_s = 4;
    sim::Simulation simulation(tests::rules_of(level, sim::Mode::Versus, 7, 128));
    simulation.start();
    const sim::World& world = simulation.world();
    tests::RandomPlayers players(128, 7);
    Frame frame{.view = protocol::View(sim::capacities_of(world.rules)), .level = level};
    const Layout layout = split_screen(3, kAll.width, kAll.height);
    std::array<CameraRig, 3> rigs;
    std::array<Pane, 3> panes;
    Hud hud;
    std::uint64_t allocations = 0;
    canvas->begin(kAll);
    for (int tick = 0; tick < 400; ++tick) {
      simulation.step(players.next());
      protocol::observe(world, simulation.refreshed_physics(), {}, 200, frame.view);
      for (sim::Slot seat = 0; seat < 128; ++seat)
        frame.roster[seat] = protocol::player_at(world, seat);
      frame.poor_connection = tick % 2 == 0;
      frame.catching_up = tick % 3 == 0;
      for (sim::SeatId i = 0; i < 3; ++i) {
        panes[i] =
            rigs[i].follow(frame, 0, sim::kTickSeconds, layout.panes[i], i, CameraMode::Chase);
      }
      const tests::AllocationCounter counter(tests::AllocationCounter::Threads::This);
      hud.take(frame, simulation.events());
      hud.draw(*canvas, kAll, frame, 0.5F, panes,
               {.spare = layout.spare, .scoreboard = tick % 9 == 0});
      allocations += counter.count();
    }
    canvas->end();
    return allocations;
  };
  EXPECT_GT(play(), 0U);
  EXPECT_EQ(play(), 0U);
  glBufferData = upload;
  glDrawArrays = draw;
}

}  // namespace
}  // namespace kirkwood::client
