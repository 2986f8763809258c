#include <windows.h>

#include <psapi.h>

#include <algorithm>

#include "sim/os/memory.hpp"

namespace kirkwood::os {

std::uint64_t control_group_limit(const std::filesystem::path& /*root*/) {
  return UINT64_MAX;
}

std::uint64_t free_memory(std::uint64_t /*group_limit*/) {
  MEMORYSTATUSEX memory{.dwLength = sizeof memory};
  GlobalMemoryStatusEx(&memory);
  const std::uint64_t unused =
      memory.ullTotalPhys - std::min(memory.ullTotalPhys, resident_memory());
  return std::min(unused, memory.ullAvailPageFile);  // The second is what it may still commit.
}

std::uint64_t resident_memory() {
  PROCESS_MEMORY_COUNTERS counters{};
  GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters);
  return counters.WorkingSetSize;
}

void keep_heap_small() {}  // Windows' heap does both already.

}  // namespace kirkwood::os
