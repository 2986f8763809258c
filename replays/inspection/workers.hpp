#pragma once

#include <future>
#include <vector>

namespace kirkwood::replays {

/// As many of `count` threads as the system allows. Each is joined as it is destroyed.
template <class Work>
std::vector<std::future<void>> start_workers(std::size_t count, const Work& work) {
  std::vector<std::future<void>> workers;
  workers.reserve(count);
  try {
    while (workers.size() < count) workers.push_back(std::async(std::launch::async, work));
  } catch (const std::exception&) {  // Those that did start share the work.
  }
  return workers;
}

}  // namespace kirkwood::replays
