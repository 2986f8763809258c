#pragma once

#include <thread>

namespace kirkwood::os {

/// For `top` and debuggers. `name` has at most 15 characters.
void name_thread(std::thread& thread, const char* name);

/// How many cores the calling thread may run on.
unsigned usable_cores();

}  // namespace kirkwood::os
