#include "sim/os/memory.hpp"

#include <malloc.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <limits>
#include <string>

namespace kirkwood::os {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t kUnlimited = std::numeric_limits<std::uint64_t>::max();

struct MemoryUse {
  std::uint64_t address_space = 0;
  std::uint64_t resident = 0;
  std::uint64_t data = 0;
};

std::uint64_t page_bytes() {
  return sysconf(_SC_PAGESIZE);
}

MemoryUse memory_use() {
  MemoryUse pages;
  std::uint64_t other = 0;
  std::ifstream("/proc/self/statm") >> pages.address_space >> pages.resident >> other >> other >>
      other >> pages.data;
  return {pages.address_space * page_bytes(), pages.resident * page_bytes(),
          pages.data * page_bytes()};
}

std::uint64_t soft_limit(int resource) {
  rlimit limit{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(resource, &limit);
  return limit.rlim_cur;
}

std::uint64_t lowest_limit(const fs::path& mount, fs::path group, const char* file) {
  std::uint64_t lowest = kUnlimited;
  for (;; group = group.parent_path()) {
    std::uint64_t limit = 0;  // Without one, the file says "max".
    if (std::ifstream(mount / group / file) >> limit) lowest = std::min(lowest, limit);
    if (group.empty()) return lowest;
  }
}

}  // namespace

std::uint64_t control_group_limit(const fs::path& root) {
  const fs::path mount = root / "sys/fs/cgroup";
  std::uint64_t lowest = kUnlimited;
  std::ifstream groups(root / "proc/self/cgroup");
  std::string number;
  std::string controllers;
  std::string path;
  while (getline(groups, number, ':') && getline(groups, controllers, ':') &&
         getline(groups, path)) {
    const fs::path group = fs::path(path).relative_path();
    if (controllers.empty()) {  // version 2
      lowest = std::min(lowest, lowest_limit(mount, group, "memory.max"));
    } else if (controllers == "memory") {
      lowest = std::min(lowest, lowest_limit(mount / "memory", group, "memory.limit_in_bytes"));
    }
  }
  return lowest;
}

std::uint64_t free_memory(std::uint64_t group_limit) {
  const MemoryUse use = memory_use();
  const std::uint64_t reusable = mallinfo2().fordblks;
  const auto left = [&](std::uint64_t limit, std::uint64_t used) {
    return limit - std::min(limit, used - std::min(used, reusable));
  };
  const std::uint64_t machine = sysconf(_SC_PHYS_PAGES) * page_bytes();
  return std::min({left(std::min(group_limit, machine), use.resident),
                   left(soft_limit(RLIMIT_AS), use.address_space),
                   left(soft_limit(RLIMIT_DATA), use.data)});
}

std::uint64_t resident_memory() {
  return memory_use().resident;
}

void keep_heap_small() {
  mallopt(M_ARENA_MAX, 1);               // Nothing is lost by it: the tick threads don't allocate.
  mallopt(M_MMAP_THRESHOLD, 128 << 10);  // its first value, which it would otherwise raise
}

}  // namespace kirkwood::os
