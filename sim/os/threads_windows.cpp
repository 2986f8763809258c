#include <pthread.h>

#include <algorithm>

#include "sim/os/threads.hpp"

namespace kirkwood::os {

void name_thread(std::thread& thread, const char* name) {
  pthread_setname_np(thread.native_handle(), name);
}

unsigned usable_cores() {
  return std::max(1U, std::thread::hardware_concurrency());  // MinGW's heeds the affinity.
}

}  // namespace kirkwood::os
