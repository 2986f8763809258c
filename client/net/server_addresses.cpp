#include "client/net/server_addresses.hpp"

#include <system_error>
#include <thread>

#include "sim/base/assert.hpp"

namespace kirkwood::client {

std::future<FoundAddresses> look_up_in_background(const LookUp& look_up) {
  try {
    std::packaged_task<FoundAddresses()> task(look_up);
    std::future<FoundAddresses> found = task.get_future();
    std::thread(std::move(task)).detach();
    return found;
  } catch (const std::system_error& error) {
    std::promise<FoundAddresses> failure;
    failure.set_value(sim::Error{std::string("cannot look the server up: ") + error.what()});
    return failure.get_future();
  }
}

ServerAddresses::ServerAddresses(std::vector<protocol::Address> known, LookUp look_up)
    : known_(std::move(known)), look_up_(std::move(look_up)) {
  KIRKWOOD_ASSERT(!known_.empty());
}

void ServerAddresses::refresh(protocol::Time now) {
  if (pending_.valid()) {
    if (pending_.wait_for(protocol::Time::zero()) != std::future_status::ready) return;
    if (FoundAddresses found = pending_.get(); found && !found->empty()) known_ = std::move(*found);
  }
  if (!look_up_ || now < next_look_up_) return;
  next_look_up_ = now + kLookUpInterval;
  pending_ = look_up_in_background(look_up_);
}

}  // namespace kirkwood::client
