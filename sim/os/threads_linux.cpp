#include <pthread.h>
#include <sched.h>

#include <algorithm>

#include "sim/os/threads.hpp"

namespace kirkwood::os {

void name_thread(std::thread& thread, const char* name) {
  pthread_setname_np(thread.native_handle(), name);
}

unsigned usable_cores() {
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
  return std::max(1U, std::thread::hardware_concurrency());
}

}  // namespace kirkwood::os
