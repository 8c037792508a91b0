/* A user who plays a probed program. The program must not run ahead of the screen, or keys would
 * reach it late, so it is allowed one frame after another. All input is kept as a script, with
 * which the next run goes the same way. */
#ifndef CAROM_RUN_GAME_H
#define CAROM_RUN_GAME_H

#include "physics/vec2.h"
#include "run/launch.h"

typedef struct {
    Script script;
    int64_t allowed; /* frames in all; ALL_FRAMES while nobody plays */
    Key held;        /* or NO_KEY */
    int64_t held_until;
} Game;

/* One that nobody plays yet, with a copy of the script. */
Game game_create(const Script *script);
void game_free(Game *game);

/* A copy to be played from a frame on, by a new run. It has no input after that frame. */
Game game_from(const Game *game, int64_t frame);

/* Gives the program a key, or what the mouse does at a point of the world. */
void game_pass(Game *game, const Child *child, Key key, Vec2 pointer);

/* Lets the program keep just ahead of the frame that is shown; or run freely, for ALL_FRAMES. */
void game_follow(Game *game, const Child *child, int64_t shown);

#endif
