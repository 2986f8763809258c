/* Spins and fires in 16 worlds for a minute, and prints the first one's score. */

#include <kirkwood/env.h>
#include <stdio.h>

int main(void) {
  KirkwoodOptions options = kirkwood_default_options();
  options.worlds = 16;
  options.mode = "field";
  KirkwoodBatch* batch = kirkwood_create(&options);
  if (!batch) {
    fprintf(stderr, "%s\n", kirkwood_error());
    return 1;
  }
  const KirkwoodArrays arrays = kirkwood_arrays(batch);
  KirkwoodAction actions[16];
  for (int world = 0; world < 16; ++world)
    actions[world] = (KirkwoodAction){.turn = {0, 0.25F, 0}, .fire = 1};

  int status = kirkwood_reset(batch, 1);
  while (status == 0 && !arrays.truncated[0]) status = kirkwood_step(batch, actions, 16);
  printf("score %u\n", arrays.scores[0]);
  kirkwood_destroy(batch);
  return status;
}
