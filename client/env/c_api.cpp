// The functions of kirkwood/env.h. No exception leaves them.

#include <atomic>

#include "client/env/batch.hpp"
#include "client/env/remote.hpp"
#include "replays/results/rating.hpp"
#include "sim/os/process.hpp"

// Programs that were compiled against an earlier release pass and receive these by their size.
static_assert(sizeof(void*) != 8 ||
              (sizeof(KirkwoodOptions) == 272 && sizeof(KirkwoodArrays) == 144 &&
               sizeof(KirkwoodClientOptions) == 112));

namespace kirkwood::env {

/// Who may use a batch or a client. A forked child has none of its threads, and shares its files
/// and sockets with the parent, so it must not even destroy it.
struct Ownership {
  bool is_inherited() const { return os::process_id() != process; }

  const std::int64_t process = os::process_id();
  std::atomic_flag is_in_use;
};

}  // namespace kirkwood::env

struct KirkwoodBatch {
  kirkwood::env::Batch batch;
  std::string warnings;
  kirkwood::env::Ownership ownership;
};

struct KirkwoodClient {
  std::unique_ptr<kirkwood::env::Remote> remote;
  kirkwood::env::Ownership ownership;
};

namespace {

using namespace kirkwood;
using Problem = std::optional<sim::Error>;

thread_local std::string last_error;

/// Returns 0 or -1.
int attempt(sim::FunctionRef<Problem()> work) {
  try {
    Problem problem = work();
    if (!problem) return 0;
    last_error = sim::to_plain_text(problem->message);
  } catch (const std::bad_alloc&) {
    last_error = "out of memory";
  } catch (const std::exception& error) {
    last_error = error.what();
  }
  return -1;
}

/// Python lets go of its lock during a call, so two of its threads could meet here.
int attempt_on(auto* handle, sim::FunctionRef<Problem()> work) {
  if (handle == nullptr) return attempt([] { return sim::Error{"the handle is null"}; });
  if (handle->ownership.is_inherited()) {
    return attempt(
        [] { return sim::Error{"it belongs to the parent process; make another after the fork"}; });
  }
  if (handle->ownership.is_in_use.test_and_set(std::memory_order_acquire))
    return attempt([] { return sim::Error{"another thread is using it"}; });
  const int result = attempt(work);
  handle->ownership.is_in_use.clear(std::memory_order_release);
  return result;
}

template <class T>
Problem take(sim::Result<T> result, T& value) {
  if (!result) return result.error();
  value = std::move(*result);
  return std::nullopt;
}

KirkwoodRating rating_of(const replays::Skill& skill) {
  return {skill.mean, skill.deviation, skill.rating()};
}

}  // namespace

const char* kirkwood_error() {
  return last_error.c_str();
}

KirkwoodOptions kirkwood_default_options() {
  return env::default_options();
}

KirkwoodBatch* kirkwood_create(const KirkwoodOptions* options) {
  KirkwoodBatch* made = nullptr;
  attempt([&]() -> Problem {
    sim::Result<env::Setup> setup =
        env::Setup::from(options != nullptr ? *options : env::default_options());
    if (!setup) return setup.error();
    std::string warnings;
    for (const std::string& warning : setup->warnings) warnings += warning + '\n';
    made = new KirkwoodBatch{env::Batch(std::move(*setup)), std::move(warnings)};
    return std::nullopt;
  });
  return made;
}

const char* kirkwood_warnings(const KirkwoodBatch* batch) {
  return batch->warnings.c_str();
}

KirkwoodArrays kirkwood_arrays(const KirkwoodBatch* batch) {
  return batch->batch.arrays();
}

int kirkwood_reset(KirkwoodBatch* batch, uint64_t seed) {
  return attempt_on(batch, [&] { return batch->batch.reset(seed); });
}

int kirkwood_reset_world(KirkwoodBatch* batch, uint32_t world, const uint64_t* seed) {
  return attempt_on(batch, [&] {
    return batch->batch.reset_world(world, seed != nullptr ? std::optional(*seed) : std::nullopt);
  });
}

int kirkwood_step(KirkwoodBatch* batch, const KirkwoodAction* actions, size_t count) {
  return attempt_on(batch, [&] {
    return batch->batch.step({actions, actions != nullptr ? count : 0});
  });
}

const void* kirkwood_save(KirkwoodBatch* batch, uint32_t world, size_t* size) {
  std::span<const std::uint8_t> bytes;
  attempt_on(batch, [&] { return take(batch->batch.save(world), bytes); });
  *size = bytes.size();
  return bytes.data();
}

int kirkwood_restore(KirkwoodBatch* batch, uint32_t world, const void* state, size_t size) {
  return attempt_on(batch, [&] {
    return batch->batch.restore(
        world, {static_cast<const std::uint8_t*>(state), state != nullptr ? size : 0});
  });
}

const char* kirkwood_replay_path(KirkwoodBatch* batch, uint32_t world) {
  const char* path = nullptr;
  attempt_on(batch, [&] { return take(batch->batch.replay_path(world), path); });
  return path;
}

int kirkwood_close(KirkwoodBatch* batch) {
  if (batch != nullptr && batch->ownership.is_inherited()) return 0;
  return attempt_on(batch, [&] { return batch->batch.close(); });
}

void kirkwood_destroy(KirkwoodBatch* batch) {
  if (batch != nullptr && !batch->ownership.is_inherited()) delete batch;
}

KirkwoodClient* kirkwood_connect(const KirkwoodClientOptions* options) {
  KirkwoodClient* made = nullptr;
  attempt([&]() -> Problem {
    auto remote = env::Remote::connect(options != nullptr ? *options : KirkwoodClientOptions{});
    if (!remote) return remote.error();
    made = new KirkwoodClient{std::move(*remote)};
    return std::nullopt;
  });
  return made;
}

int kirkwood_client_step(KirkwoodClient* client, const KirkwoodAction* action,
                         KirkwoodObservation* observation) {
  bool has_observed = false;
  const int result = attempt_on(
      client, [&] { return take(client->remote->step(*action, *observation), has_observed); });
  return has_observed ? 1 : result;
}

uint32_t kirkwood_client_score(const KirkwoodClient* client) {
  return client->remote->score();
}

uint32_t kirkwood_client_delay(const KirkwoodClient* client) {
  return client->remote->delay();
}

bool kirkwood_client_is_playing(const KirkwoodClient* client) {
  return client->remote->is_playing();
}

void kirkwood_disconnect(KirkwoodClient* client) {
  if (client != nullptr && !client->ownership.is_inherited()) delete client;
}

KirkwoodRating kirkwood_first_rating() {
  return rating_of({});
}

void kirkwood_rate(KirkwoodRating* a, KirkwoodRating* b, int outcome) {
  attempt([&] {
    std::array<replays::Skill, 2> skills = {{{a->mean, a->deviation}, {b->mean, b->deviation}}};
    std::ranges::for_each(skills, &replays::Skill::age);
    replays::rate(std::array{replays::RatedTeam{{&skills[0]}, outcome > 0 ? 1U : 0U},
                             replays::RatedTeam{{&skills[1]}, outcome < 0 ? 1U : 0U}});
    *a = rating_of(skills[0]);
    *b = rating_of(skills[1]);
    return Problem();
  });
}
