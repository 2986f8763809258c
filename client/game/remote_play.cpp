#include "client/game/remote_play.hpp"

#include "client/game/participant.hpp"

namespace kirkwood::client {
namespace {

using protocol::Bytes;
using protocol::Time;

class RemotePlay final : public Pollable {
 public:
  RemotePlay(const RemoteOptions& options, NetworkDriver& driver, SharedState& shared)
      : options_(options.play),
        shared_(shared),
        channel_(driver.connect(options.server, [this](Bytes datagram, Time now) {
          if (participant_) participant_->session().receive(datagram, now);
        })) {}

  ~RemotePlay() override {
    if (participant_)
      participant_->session().leave([&](Bytes datagram) { channel_->send(datagram); });
  }

  Time poll(Time now) override {
    if (channel_ == nullptr) return protocol::kNever;
    if (!participant_) {
      const sim::Result<bool> open = channel_->open(now);
      if (!open) return end({protocol::EndCause::NoAnswer, open.error().message});
      if (!*open) return now + ServerChannel::kOpenPollInterval;
      participant_.emplace(options_, shared_, true, now);  // Its time limits start here.
    }
    const protocol::Session& session = participant_->session();
    channel_->follow(session.state(), session.answered(), now);
    const Time due =
        participant_->update(now, now, [&](Bytes datagram) { channel_->send(datagram); });
    participant_->publish(now, now, true);
    if (session.state() != protocol::SessionState::Ended) return due;
    // After a goodbye, the server's closed port is no news.
    const std::string trouble = session.answered() ? "" : channel_->trouble();
    return end({session.ending().cause,
                session.explanation() + (trouble.empty() ? "" : " (" + trouble + ")")});
  }

 private:
  Time end(protocol::Ending ending) {
    channel_.reset();
    participant_.reset();
    shared_.end(std::move(ending));
    return protocol::kNever;
  }

  const PlayOptions options_;
  SharedState& shared_;
  std::optional<Participant> participant_;  ///< From when the server is found to the end.
  std::unique_ptr<ServerChannel> channel_;  ///< Null after the end.
};

}  // namespace

std::unique_ptr<Pollable> make_remote_play(const RemoteOptions& options, NetworkDriver& driver,
                                           SharedState& shared) {
  return std::make_unique<RemotePlay>(options, driver, shared);
}

}  // namespace kirkwood::client
