/* Kirkwood's simulation as a library, for writing and training bots. docs/bots.md is the guide.
 *
 * A function that fails returns null or -1, and `kirkwood_error` then says why. Unless it says
 * otherwise, it has changed nothing. A batch or a client serves one thread at a time, and
 * only the process that made it.
 *
 * No struct changes its size in a later release, so a program need not be compiled again. New
 * options and arrays take their room from `reserved`, where zeros mean what is described here. */

#ifndef KIRKWOOD_ENV_H
#define KIRKWOOD_ENV_H

/* NOLINTBEGIN: this is C. */

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Of the actions and the observations below. Trained models depend on it. */
#define KIRKWOOD_LAYOUT_VERSION 1

/* ---- Actions and observations ----
 *
 * All are floats, so each struct can also be read as an array. Vectors are in the ship's own axes:
 * +x right, +y up and -z forward. Lengths are in units of 100 m, and speeds of 100 m/s. */

typedef struct KirkwoodAction {
  float thrust[3];                        /* From -1 to 1, and clipped to that. */
  float turn[3];                          /* The same: pitch up, yaw left and roll left. */
  float fire, boost, assist_off, missile; /* Each is pressed while it is above 0. */
} KirkwoodAction;

typedef struct KirkwoodShip {
  float flying; /* While it is 0, so is all but `lives` and the objective. */
  float velocity[3];
  float spin[3];       /* As a share of the fastest turn. */
  float shield, boost; /* From 0 to 1. */
  float invulnerable, gun_ready, rapid_fire, spread_shot;
  float missiles, lives; /* In tens. `lives` is 0 outside a campaign. */
} KirkwoodShip;

typedef struct KirkwoodObjective {
  float playing;   /* The countdown is over, and guns work. */
  float time_left; /* Of the countdown or of play, in hundreds of seconds. 0 without a limit. */
  float progress;  /* The share of the objective, or of the score limit, that is reached. */
  float rival_progress; /* The same for the best rival, or the other team. */
  float versus, burst, hunt, defend, survive, boss; /* What is played. All are 0 in `field`. */
} KirkwoodObjective;

/* A list of bodies has the nearest first, by the shortest way, which may cross a seam. */
typedef struct KirkwoodBody {
  float present;      /* The mask. While it is 0, so is the whole entry. */
  float direction[3]; /* A unit vector. */
  float distance;     /* Between the centres. */
  float velocity[3];  /* Less the ship's own. */
  float radius;
} KirkwoodBody;

typedef struct KirkwoodAsteroid {
  KirkwoodBody body;
  float heat; /* It bursts at 1, unless it is iron. */
  float ice, iron;
} KirkwoodAsteroid;

typedef struct KirkwoodOtherShip {
  KirkwoodBody body;
  float nose[3];
  float rival, shield, invulnerable;
} KirkwoodOtherShip;

typedef struct KirkwoodRaider {
  KirkwoodBody body;
  float health, charge; /* It fires once its charge reaches 1. */
} KirkwoodRaider;

/* A part of the objective. These are seen from any distance. */
typedef struct KirkwoodLandmark {
  KirkwoodBody body;
  float health, charge;
  float target, station, hull, weak_point;
} KirkwoodLandmark;

typedef struct KirkwoodPickup {
  KirkwoodBody body;
  float shield, rapid_fire, spread_shot, missiles;
} KirkwoodPickup;

typedef struct KirkwoodObservation {
  KirkwoodShip ship;
  KirkwoodObjective objective;
  KirkwoodAsteroid asteroids[8];
  KirkwoodOtherShip ships[3];
  KirkwoodBody drones[2];
  KirkwoodRaider raiders[2];
  KirkwoodLandmark landmarks[4];
  KirkwoodPickup pickups[2];
  KirkwoodBody shots[2]; /* Rivals'. */
  KirkwoodBody bolts[2];
  KirkwoodBody missiles[1]; /* Rivals'. */
} KirkwoodObservation;

/* What a seat did in one step. Its reward is the sum of each part times its weight. */
typedef struct KirkwoodRewardParts {
  float asteroid_points, enemy_points, rival_points, time_points; /* Together, its score. */
  float hits;                                                     /* Shots that struck something. */
  float damage;                                                   /* Full shields that it lost. */
  float deaths;
  float outcome; /* 1 for a level cleared or a round won, and -1 for one lost. */
} KirkwoodRewardParts;

/* ---- Batches of worlds ---- */

typedef struct KirkwoodPlayer {
  const char* name;  /* Null for a usual one. */
  const char* skill; /* A built-in pilot's, or null for a seat that takes actions. */
} KirkwoodPlayer;

/* Start from `kirkwood_default_options`. Null text means the default. */
typedef struct KirkwoodOptions {
  uint32_t worlds;        /* 1 to 65,536. */
  const char* mode;       /* "campaign", "versus" (the default) or "field". */
  const char* level;      /* A built-in level's number, or a level file. */
  int32_t asteroids;      /* For `field` without a level. -1, the default, is 1,000 there. */
  const char* difficulty; /* "easy", "normal" (the default) or "hard". */
  bool teams;
  uint32_t score_limit, time_limit_s; /* In versus. 0 for the arena's. */

  uint32_t seats;    /* That take actions; 1 by default. */
  uint32_t bots;     /* Built-in pilots, in the seats after those. Together at most 128. */
  const char* skill; /* Theirs: "ace", "human", "easy" or "usual" (the default). */
  /* Instead of those three: each seat in turn. */
  const KirkwoodPlayer* players;
  uint32_t player_count;

  uint32_t repeat;    /* Ticks in a step, at 60 a second: 1 (the default) to 600. */
  uint32_t delay;     /* Ticks before an action takes effect: 0 (the default) to 60. */
  uint32_t max_ticks; /* An episode is truncated here. 0 is a minute in `field`, and else never. */
  KirkwoodRewardParts reward_weights;

  uint32_t threads;       /* 1 (the default) to 256. They change no result. */
  const char* record_dir; /* Each episode leaves a replay there. */
  uint64_t reserved[16];  /* Must stay 0. */
} KirkwoodOptions;

/* A batch's results. They stay in place until it is destroyed, and each call overwrites them. */
typedef struct KirkwoodArrays {
  uint32_t worlds, seats;
  /* By world, and then by seat: */
  const KirkwoodObservation* observations;
  const float* rewards;
  const KirkwoodRewardParts* reward_parts;
  const uint32_t* scores;
  /* By world: */
  const bool* terminated; /* Its level or round is over, or all its `seats` are out of lives. */
  const bool* truncated;
  const uint64_t* seeds; /* Of its episode. */
  const uint64_t* ticks;
  const int32_t* winners; /* A round's, by its place among all the players. Otherwise -1. */
  uint64_t reserved[8];
} KirkwoodArrays;

typedef struct KirkwoodBatch KirkwoodBatch;

/* Of this thread's last failure. */
const char* kirkwood_error(void);

KirkwoodOptions kirkwood_default_options(void);
KirkwoodBatch* kirkwood_create(const KirkwoodOptions* options);
/* A line for each option or key of a level that has no effect. */
const char* kirkwood_warnings(const KirkwoodBatch* batch);
KirkwoodArrays kirkwood_arrays(const KirkwoodBatch* batch);

/* Begins an episode in every world. World `n` gets the seed `seed + n`. */
int kirkwood_reset(KirkwoodBatch* batch, uint64_t seed);
/* The same for one. Without a seed, that follows from the seed of its last reset. */
int kirkwood_reset_world(KirkwoodBatch* batch, uint32_t world, const uint64_t* seed);

/* Takes `worlds * seats` actions. A world whose episode had ended ignores its own, and is reset.
 * It allocates only to begin a replay. If one cannot be written, the step is taken and fails. */
int kirkwood_step(KirkwoodBatch* batch, const KirkwoodAction* actions, size_t count);

/* All that the rest of its episode depends on, for any batch of the same match, players and delay.
 * The bytes last until the batch's next call. */
const void* kirkwood_save(KirkwoodBatch* batch, uint32_t world, size_t* size);
int kirkwood_restore(KirkwoodBatch* batch, uint32_t world, const void* state, size_t size);

/* Of that world's present or last episode. It is complete once that ends. Null if there is none.
 * The text lasts until the batch's next call. */
const char* kirkwood_replay_path(KirkwoodBatch* batch, uint32_t world);

/* Ends the replays, and frees all but the arrays. It fails if a replay could not be written. */
int kirkwood_close(KirkwoodBatch* batch);
void kirkwood_destroy(KirkwoodBatch* batch);

/* ---- Flying on a server ---- */

/* Start from zeros. */
typedef struct KirkwoodClientOptions {
  const char* server; /* HOST[:PORT], or a link to a room. */
  const char* name;
  const char* room;
  const char* password;
  const char* server_key; /* If given, no server with another public key is joined. */
  uint32_t repeat; /* The least ticks between observations, up to 600. Each needs a snapshot. */
  uint64_t reserved[8]; /* Must stay 0. */
} KirkwoodClientOptions;

typedef struct KirkwoodClient KirkwoodClient;

KirkwoodClient* kirkwood_connect(const KirkwoodClientOptions* options);
/* Holds the action, and plays until the next observation is due. Returns 1 with that observation,
 * or 0 if there is none within 0.1 s, as while it joins or reconnects. It fails once the server has
 * refused it or is gone for good, and for an action that has a NaN or an infinity. */
int kirkwood_client_step(KirkwoodClient* client, const KirkwoodAction* action,
                         KirkwoodObservation* observation);
/* False while it joins or reconnects. */
bool kirkwood_client_is_playing(const KirkwoodClient* client);
uint32_t kirkwood_client_score(const KirkwoodClient* client);
/* The ticks from the last observation until a prompt action takes effect, as a batch's `delay`. */
uint32_t kirkwood_client_delay(const KirkwoodClient* client);
/* Gives up its seat, and frees it. */
void kirkwood_disconnect(KirkwoodClient* client);

/* ---- Ratings, as on a server's pages ---- */

typedef struct KirkwoodRating {
  double mean, deviation;
  int32_t rating; /* What is shown. */
} KirkwoodRating;

KirkwoodRating kirkwood_first_rating(void);
/* After a round between two. `outcome` is 1 if `a` won, -1 if `b` did, and 0 for a draw. */
void kirkwood_rate(KirkwoodRating* a, KirkwoodRating* b, int outcome);

#ifdef __cplusplus
}
#endif

/* NOLINTEND */

#endif
