#include "tests/bench/results.hpp"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <nlohmann/json.hpp>
#include <sstream>

namespace kirkwood::tests {
namespace {

/// With at least three significant digits.
std::string text_of(const Results::Cell& cell) {
  if (const auto* text = std::get_if<std::string>(&cell)) return *text;
  const double number = std::get<double>(cell);
  const bool whole = number == std::floor(number) || std::isnan(number);
  const int decimals = whole ? 0 : 2 - static_cast<int>(std::floor(std::log10(std::abs(number))));
  std::ostringstream text;
  text << std::fixed << std::setprecision(std::max(decimals, 0)) << number;
  return text.str();
}

void print_row(const std::vector<Results::Cell>& cells) {
  for (const Results::Cell& each : cells) std::cout << "| " << text_of(each) << ' ';
  std::cout << "|\n" << std::flush;
}

void print_heading(const std::string& title, const std::vector<std::string>& columns) {
  std::cout << "\n### " << title << "\n\n";
  print_row({columns.begin(), columns.end()});
  print_row(std::vector<Results::Cell>(columns.size(), "---"));
}

}  // namespace

void Results::begin_table(std::string title, std::vector<std::string> columns) {
  print_heading(title, columns);
  tables_.push_back({std::move(title), std::move(columns)});
}

void Results::add_row(std::vector<Cell> cells) {
  print_row(cells);
  tables_.back().rows.push_back(std::move(cells));
}

void Results::require_at_least(std::string measure, double value, double target) {
  targets_.push_back({std::move(measure), value, "at least", target, value >= target});
}

void Results::require_at_most(std::string measure, double value, double target) {
  targets_.push_back({std::move(measure), value, "at most", target, value <= target});
}

void Results::print_targets() const {
  print_heading("Targets", {"Measure", "Value", "Target", "Met"});
  for (const Target& each : targets_) {
    print_row({each.measure, each.value, each.bound + (' ' + text_of(each.target)),
               each.met ? "yes" : "NO"});
  }
}

void Results::write_json(const std::filesystem::path& file) const {
  nlohmann::ordered_json json;
  for (const Table& table : tables_) {
    for (const std::vector<Cell>& cells : table.rows) {
      nlohmann::ordered_json& row = json["tables"][table.title].emplace_back();
      for (std::size_t i = 0; i < cells.size(); ++i) {
        std::visit([&](const auto& value) { row[table.columns.at(i)] = value; }, cells[i]);
      }
    }
  }
  for (const Target& each : targets_) {
    json["targets"].push_back({{"measure", each.measure},
                               {"value", each.value},
                               {"bound", each.bound},
                               {"target", each.target},
                               {"met", each.met}});
  }
  if (!(std::ofstream(file) << json.dump(2) << '\n' << std::flush)) {
    throw std::runtime_error("cannot write " + file.string());
  }
}

int Results::run(const std::string& name, int argc, char** argv,
                 const std::function<void(Results&)>& measure) {
  try {
    if (argc != 2 || !std::filesystem::is_directory(argv[1])) {
      throw std::runtime_error("the one argument is a folder for the results");
    }
    Results results;
    results.folder_ = argv[1];
    measure(results);
    results.print_targets();
    results.write_json(results.folder_ / (name + ".json"));
    return std::ranges::all_of(results.targets_, &Target::met) ? 0 : 1;
  } catch (const std::exception& error) {
    std::cerr << "kirkwood-bench-" << name << ": " << error.what() << '\n';
    return 2;
  }
}

}  // namespace kirkwood::tests
