#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <variant>
#include <vector>

namespace kirkwood::tests {

/// What one benchmark program found. It goes to stdout as Markdown while it comes in.
class Results {
 public:
  using Cell = std::variant<std::string, double>;

  void begin_table(std::string title, std::vector<std::string> columns);
  void add_row(std::vector<Cell> cells);

  void require_at_least(std::string measure, double value, double target);
  void require_at_most(std::string measure, double value, double target);

  /// Where to put further files.
  const std::filesystem::path& folder() const { return folder_; }

  /// The whole of a program whose one argument is a folder, to which it writes `name`.json.
  /// Returns 0 if every target is met, 1 if one is missed, and 2 if it could not measure.
  static int run(const std::string& name, int argc, char** argv,
                 const std::function<void(Results&)>& measure);

 private:
  struct Table {
    std::string title;
    std::vector<std::string> columns;
    std::vector<std::vector<Cell>> rows;
  };
  struct Target {
    std::string measure;
    double value;
    const char* bound;
    double target;
    bool met;
  };

  void print_targets() const;
  void write_json(const std::filesystem::path& file) const;

  std::filesystem::path folder_;
  std::vector<Table> tables_;
  std::vector<Target> targets_;
};

/// A cell for a whole number.
inline double cell(std::integral auto number) {
  return static_cast<double>(number);
}

}  // namespace kirkwood::tests
