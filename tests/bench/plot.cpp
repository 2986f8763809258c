#include "tests/bench/plot.hpp"

#include <array>
#include <cmath>
#include <fstream>

namespace kirkwood::tests {
namespace {

constexpr double kLeft = 80;
constexpr double kRight = 560;
constexpr double kBottom = 320;
constexpr double kTop = 20;

double x_of(double asteroids) {
  return std::round(kLeft + (kRight - kLeft) * std::log10(asteroids / 1000) / 3);
}

double y_of(double ms) {
  return std::round(kBottom - (kBottom - kTop) * std::log10(ms / 0.001) / 6);
}

void draw_text(std::ostream& svg, double x, double y, const std::string& text, const char* anchor,
               const char* colour = "#333") {
  svg << "<text x='" << x << "' y='" << y + 4 << "' text-anchor='" << anchor << "' fill='" << colour
      << "'>" << text << "</text>\n";
}

void draw_axes(std::ostream& svg) {
  double ms = 0.001;
  for (const char* label : {"1 µs", "10 µs", "100 µs", "1 ms", "10 ms", "100 ms", "1 s"}) {
    svg << "<path stroke='#ddd' d='M" << kLeft << ' ' << y_of(ms) << 'H' << kRight << "'/>\n";
    draw_text(svg, kLeft - 10, y_of(ms), label, "end");
    ms *= 10;
  }
  double asteroids = 1000;
  for (const char* label : {"1,000", "10,000", "100,000", "1,000,000"}) {
    draw_text(svg, x_of(asteroids), kBottom + 16, label, "middle");
    asteroids *= 10;
  }
  draw_text(svg, (kLeft + kRight) / 2, kBottom + 38, "Mean tick by number of asteroids", "middle");
  const double budget_y = y_of(1000.0 / 60);
  svg << "<path stroke='#888' stroke-dasharray='4' d='M" << kLeft << ' ' << budget_y << 'H'
      << kRight << "'/>\n";
  draw_text(svg, kLeft + 4, budget_y - 9, "60 Hz", "start", "#888");
}

}  // namespace

void write_plot(const Costs& costs, const std::filesystem::path& file) {
  constexpr std::array kColours = {"#d55e00", "#009e73", "#0072b2", "#cc79a7"};
  std::ofstream svg(file);
  svg << "<svg xmlns='http://www.w3.org/2000/svg' width='610' height='375' "
         "font-family='sans-serif' "
         "font-size='13'>\n<rect width='100%' height='100%' fill='white'/>\n";
  draw_axes(svg);
  std::size_t index = 0;
  for (const auto& [engine, points] : costs) {
    const char* colour = kColours.at(index);
    svg << "<polyline fill='none' stroke-width='2' stroke='" << colour << "' points='";
    for (const auto& [asteroids, ms] : points) svg << x_of(asteroids) << ',' << y_of(ms) << ' ';
    svg << "'/>\n";
    for (const auto& [asteroids, ms] : points) {
      svg << "<circle r='3.5' fill='" << colour << "' cx='" << x_of(asteroids) << "' cy='"
          << y_of(ms) << "'/>\n";
    }
    draw_text(svg, kRight, kBottom - 86 + 18 * static_cast<double>(index++), engine, "end", colour);
  }
  if (!(svg << "</svg>\n" << std::flush)) throw std::runtime_error("cannot write " + file.string());
}

}  // namespace kirkwood::tests
