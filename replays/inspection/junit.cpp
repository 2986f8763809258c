#include "replays/inspection/junit.hpp"

#include <algorithm>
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

}  // namespace

TestCase test_case_of(const FileVerdict& file) {
  const Verdict& verdict = file.diagnosis.verdict;
  if (verdict.status == VerifyStatus::Ok) return {file.path.string(), file.seconds};
  return {file.path.string(),
          file.seconds,
          verdict.status == VerifyStatus::Diverged ? TestCase::Result::Failure
                                                   : TestCase::Result::Error,
          std::string(status_name(verdict.status)),
          verdict.message,
          describe(file)};
}

TestCase test_case_of(const MissedPath& missed) {
  return {missed.path.string(), 0, TestCase::Result::Error, "unreadable", missed.message,
          {missed.message}};
}

std::string junit_report(std::string_view class_name, std::span<const TestCase> cases) {
  std::ostringstream xml;
  xml << "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
      << R"(  <testsuite name="kirkwood-replay" tests=")" << cases.size() << "\" failures=\""
      << std::ranges::count(cases, TestCase::Result::Failure, &TestCase::result) << "\" errors=\""
      << std::ranges::count(cases, TestCase::Result::Error, &TestCase::result) << "\">\n";
  for (const TestCase& each : cases) {
    xml << R"(    <testcase classname=")" << class_name << R"(" name=")" << escaped(each.name)
        << R"(" time=")" << std::to_string(each.seconds) << '"';
    if (each.result == TestCase::Result::Passed) {
      xml << "/>\n";
      continue;
    }
    const char* element = each.result == TestCase::Result::Failure ? "failure" : "error";
    xml << ">\n      <" << element << " type=\"" << each.type << "\" message=\""
        << escaped(each.message) << "\">";
    for (const std::string& line : each.lines) xml << escaped(line) << '\n';
    xml << "</" << element << ">\n    </testcase>\n";
  }
  xml << "  </testsuite>\n</testsuites>\n";
  return xml.str();
}

}  // namespace kirkwood::replays
