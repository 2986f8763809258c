// kirkwood-write-samples FOLDER: adds today's flags, JSON, CSV headers and metrics to the folder of
// a new release, which must hold its replays and scenarios already. It replaces no file.

#include <iostream>
#include <nlohmann/json.hpp>
#include <regex>

#include "tests/compatibility/outputs.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::tests {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

bool has_new_field(const Json& entry, const Json& first) {
  return entry.is_object() && std::ranges::any_of(entry.items(), [&](const auto& field) {
           return !first.contains(field.key());
         });
}

/// Cuts each long list after the last entry that shows anything new, and each path to its name.
void shorten(Json& json) {
  static const std::regex folders("(^| )/[^ ]*/");
  if (json.is_string()) json = std::regex_replace(json.get<std::string>(), folders, "$1");
  if (!json.is_structured()) return;
  while (json.is_array() && json.size() > 1 && json[0].is_structured() &&
         !has_new_field(json.back(), json[0]))
    json.erase(json.size() - 1);
  for (Json& member : json) shorten(member);
}

void write_samples(const fs::path& folder) {
  Outputs outputs = flags_today();
  outputs.merge(replay_tool_today(folder));
  outputs.merge(server_today());
  for (auto& [name, text] : outputs) {
    if (fs::exists(folder / name)) throw std::runtime_error(name + " exists, and must not change");
    if (!name.ends_with(".json")) continue;
    Json json = Json::parse(text);
    shorten(json);
    text = json.dump(1) + '\n';
  }
  for (const auto& [name, text] : outputs) {
    fs::create_directories((folder / name).parent_path());
    write_file(folder / name, text);
  }
}

}  // namespace
}  // namespace kirkwood::tests

int main(int argc, char** argv) {
  if (argc != 2 || !std::filesystem::is_directory(argv[1])) {
    std::cerr << "usage: kirkwood-write-samples FOLDER\n";
    return 2;
  }
  try {
    kirkwood::tests::write_samples(std::filesystem::absolute(argv[1]));
  } catch (const std::exception& error) {
    std::cerr << "kirkwood-write-samples: " << error.what() << '\n';
    return 1;
  }
}
