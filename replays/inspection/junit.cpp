#include "replays/inspection/junit.hpp"

#include <sstream>

#include "replays/inspection/wording.hpp"

namespace kirkwood::replays {
namespace {

std::string escaped(std::string_view text) {
  std::string xml;
  for (const char byte : sim::to_plain_text(text)) {
    const bool special = byte == '&' || byte == '<' || byte == '>' || byte == '"';
    xml += special ? "&#" + std::to_string(byte) + ";" : std::string(1, byte);
    // U+FFFE and U+FFFF are valid UTF-8, but XML has no way to write them.
    if (xml.ends_with("\xEF\xBF\xBE") || xml.ends_with("\xEF\xBF\xBF")) {
      xml.replace(xml.size() - 3, 3, 1, '?');
    }
  }
  return xml;
}

void open_case(std::ostream& xml, const std::filesystem::path& path, double seconds) {
  xml << R"(    <testcase classname="replays" name=")" << escaped(path.string()) << R"(" time=")"
      << std::to_string(seconds) << '"';
}

void close_case(std::ostream& xml, std::string_view element, std::string_view type,
                std::string_view message, const std::vector<std::string>& lines) {
  xml << ">\n      <" << element << " type=\"" << type << "\" message=\"" << escaped(message)
      << "\">";
  for (const std::string& line : lines) xml << escaped(line) << '\n';
  xml << "</" << element << ">\n    </testcase>\n";
}

}  // namespace

std::string junit_report(std::span<const FileVerdict> files, std::span<const MissedPath> missed) {
  std::ostringstream cases;
  std::size_t failures = 0;
  std::size_t errors = missed.size();
  for (const FileVerdict& file : files) {
    const Verdict& verdict = file.diagnosis.verdict;
    open_case(cases, file.path, file.seconds);
    if (verdict.status == VerifyStatus::Ok) {
      cases << "/>\n";
      continue;
    }
    const bool diverged = verdict.status == VerifyStatus::Diverged;
    ++(diverged ? failures : errors);
    close_case(cases, diverged ? "failure" : "error", status_name(verdict.status), verdict.message,
               describe(file));
  }
  for (const MissedPath& each : missed) {
    open_case(cases, each.path, 0);
    close_case(cases, "error", "unreadable", each.message, {each.message});
  }
  std::ostringstream xml;
  xml << "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
      << R"(  <testsuite name="kirkwood-replay" tests=")" << files.size() + missed.size()
      << "\" failures=\"" << failures << "\" errors=\"" << errors << "\">\n"
      << cases.str() << "  </testsuite>\n</testsuites>\n";
  return xml.str();
}

}  // namespace kirkwood::replays
