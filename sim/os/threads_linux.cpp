#include <pthread.h>
#include <sched.h>

#include <algorithm>

#include "sim/os/threads.hpp"

namespace kirkwood::os {

void name_thread([[maybe_unused]] std::thread& thread, [[maybe_unused]] const char* name) {
#ifndef __EMSCRIPTEN__
  pthread_setname_np(thread.native_handle(), name);
#endif
}

unsigned usable_cores() {
#ifdef __EMSCRIPTEN__
  return 1;  // The browser client is built without threads.
#else
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
  return std::max(1U, std::thread::hardware_concurrency());
#endif
}

}  // namespace kirkwood::os
