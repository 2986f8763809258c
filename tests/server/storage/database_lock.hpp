#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <memory>

#include "tests/support/process.hpp"

namespace kirkwood::tests {

/// Another process, which holds a lock of that kind on the database until it is destroyed.
inline std::unique_ptr<Process> lock_database(const std::filesystem::path& file,
                                              const std::string& kind) {
  const char* const script =
      "import signal, sqlite3, sys; c = sqlite3.connect(sys.argv[1], 60);"
      "c.execute('BEGIN ' + sys.argv[2]); print('locked', flush=True); signal.pause()";
  auto holder = std::make_unique<Process>(
      std::vector<std::string>{"/usr/bin/python3", "-c", script, file, kind});
  EXPECT_TRUE(holder->wait_for_line("locked")) << holder->err();
  return holder;
}

}  // namespace kirkwood::tests
