#include "client/env/remote.hpp"

#include "client/env/action.hpp"
#include "client/env/observation.hpp"
#include "client/env/setup.hpp"
#include "client/net/destination.hpp"
#include "client/settings/token.hpp"
#include "sim/typed/values.hpp"

namespace kirkwood::env {
namespace {

/// A step returns this often, so that its caller can notice a signal.
constexpr std::chrono::milliseconds kLongestWait{100};

std::string_view text_or(const char* text, std::string_view otherwise) {
  return text != nullptr ? text : otherwise;
}

}  // namespace

sim::Result<std::unique_ptr<Remote>> Remote::connect(const KirkwoodClientOptions& options) {
  if (const std::optional<sim::Error> error = check_reserved(options.reserved)) return *error;
  if (options.repeat > kMaxRepeatTicks) return sim::Error{"repeat must be from 1 to 600"};
  const sim::Result<client::Destination> link =
      client::typed_destination(text_or(options.server, ""));
  if (!link) return link.error();
  if (link->identity) return sim::Error{"that link holds an identity, and leads to no server"};

  protocol::SessionOptions session{.password = std::string(text_or(options.password, "")),
                                   .keeps_unpredicted = true};
  protocol::JoinRequest& join = session.join;
  join.room = sim::typed_name(text_or(options.room, link->room.value_or(join.room)),
                              protocol::kMaxRoomNameBytes);
  join.names = {sim::typed_name(text_or(options.name, "Agent"), sim::Name::kMaxBytes)};
  join.spec = link->spec;
  join.pilot = sim::Pilot::Program;
  join.keep_private(link->unlisted, link->locked);
  if (const std::optional<sim::Error> error = protocol::check_join(join)) return *error;
  session.secret =
      client::bot_secret(client::load_token(client::user_files().token).value, join.names[0]);
  if (options.server_key != nullptr) {
    session.server_key = protocol::parse_key(sim::typed_word(options.server_key));
    if (!session.server_key) return sim::Error{"server_key must be 64 hexadecimal digits"};
  }

  const client::LookUp look_up = [server = link->server] {
    return protocol::look_up_host(server.host, server.port);
  };
  const client::FoundAddresses addresses = look_up();
  if (!addresses) return addresses.error();
  return std::unique_ptr<Remote>(new Remote(client::ServerAddresses(*addresses, look_up),
                                            std::move(session), std::max(options.repeat, 1U)));
}

Remote::Remote(client::ServerAddresses server, protocol::SessionOptions session, sim::Tick repeat)
    : server_(std::move(server)),
      bot_(loop_, server_, std::move(session), {}, 0, os::steady_now()),
      repeat_(repeat) {}

Remote::~Remote() {
  bot_.leave(os::steady_now());
}

sim::Result<bool> Remote::step(const KirkwoodAction& action, KirkwoodObservation& observation) {
  if (!is_finite(action)) return sim::Error{"the action has a NaN or an infinity"};
  bot_.hold(input_of(action));
  const protocol::Session& session = bot_.session();
  for (const protocol::Time end = os::steady_now() + kLongestWait; os::steady_now() < end;) {
    loop_.wait(std::min(bot_.due(), end));
    bot_.update(os::steady_now());
    if (session.state() == protocol::SessionState::Ended) return sim::Error{bot_.problem()};
    const protocol::Replica* replica = session.unpredicted();
    if (replica == nullptr || replica->seats().empty()) continue;
    const protocol::View& view = replica->view();
    // A new match starts its ticks again, which makes this difference huge.
    if (observed_ && view.tick - *observed_ < repeat_) continue;
    observed_ = view.tick;
    observe(view, replica->roster(), replica->seats()[0], observation);
    delay_ = static_cast<std::uint32_t>(session.replica().view().tick - view.tick);
    return true;
  }
  return false;
}

std::uint32_t Remote::score() const {
  const protocol::Replica& replica = bot_.session().replica();
  return replica.seats().empty() ? 0 : replica.roster()[replica.seats()[0]].score.points;
}

}  // namespace kirkwood::env
