#pragma once

#include <sched.h>

#include <stdexcept>
#include <vector>

namespace kirkwood::tests {

/// Moves this thread, and so the programs that it starts, to the first or second core that it had.
inline void pin_to(std::size_t which) {
  static const std::vector<int> cores = [] {
    cpu_set_t allowed;
    sched_getaffinity(0, sizeof allowed, &allowed);
    std::vector<int> list;
    for (int core = 0; core < CPU_SETSIZE; ++core) {
      if (CPU_ISSET(core, &allowed)) list.push_back(core);
    }
    return list;
  }();
  if (cores.size() < 2) throw std::runtime_error("this needs two cores");
  cpu_set_t one;
  CPU_ZERO(&one);
  CPU_SET(cores[which], &one);
  if (sched_setaffinity(0, sizeof one, &one) != 0) throw std::runtime_error("cannot pin to a core");
}

}  // namespace kirkwood::tests
