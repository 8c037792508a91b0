/* A game loop as people write it, right or wrong, that prints its balls once a frame. */
#ifndef CAROM_TESTS_GAME_H
#define CAROM_TESTS_GAME_H

#include "base/error.h"
#include "support/responses.h"

#include <stdbool.h>

typedef enum {
    NO_BUG,
    NO_PAIR_GUARD,       /* bounces balls that are already leaving */
    NO_WALL_GUARD,       /* turns a ball round in every frame that it is in a wall */
    NO_RIGHT_WALL,       /* lets balls out */
    WALL_WITHOUT_RADIUS, /* tests the centre against the wall */
    PAIRS_TWICE,         /* has no guard, and loops over every j but i */
    WHOLE_POSITIONS,     /* keeps positions in integers */
    LATE_GRAVITY,        /* moves by the old velocity, so that every bounce is higher */
    GOES_NAN,            /* loses the velocity of a ball, halfway through */
    TELEPORTS,           /* puts a ball elsewhere, halfway through */
    NO_PADDLE_GUARD,     /* turns a ball round in every frame that it is in a paddle */
    ONE_RADIUS,          /* tests for contact at half the distance */
    TWO_DIAMETERS,       /* tests for contact at twice the distance */
    LEAKY_FLOOR,         /* lets a ball out that comes to the right half of the floor */
    WALLS_TURN_BOTH,     /* turns vx and vy round at every wall */
    SKIPS_PAIRS,         /* never tests two balls whose ids are both even, or both odd */
} Bug;

/* What sound games have besides balls and walls, and the trace does not show. */
typedef enum {
    NOTHING_ELSE,
    PEGS,
    PADDLE,         /* across the middle of the box */
    WRAP_AROUND,    /* in place of walls */
    GHOSTS,         /* balls pass through each other */
    SPEED_CAP,      /* on each part of the velocity */
    RANDOM_HEADING, /* for both balls of a hit */
    CUE,            /* strikes a ball now and then */
    RESETS,         /* a ball that reaches the right wall starts again in the middle */
    DIAMETERS,      /* are printed as r */
    CORNERS,        /* are printed as x and y */
} Extra;

/* All zeros make a sound, elastic game that moves first. */
typedef struct {
    Slip slip;
    Bug bug;
    Extra extra;
    unsigned seed;
    int balls;      /* 8 if 0; more than 10 get a larger box */
    int frames;     /* 400 if 0 */
    int substeps;   /* 1 if 0 */
    double radius;  /* the largest; 24 if 0 */
    double speed;   /* the most along an axis, in a unit of time; 4 if 0 */
    double step;    /* 1 if 0 */
    double jitter;  /* the share by which the step varies; the time is then printed too */
    double gravity; /* towards greater y */
    double drag;    /* the share of its velocity that a ball loses in a unit of time */
    double rolling; /* the speed that a ball loses in a unit of time */
    double pair_loss, wall_loss; /* 1 - e */
    bool collide_first;
    bool clamps; /* puts a ball that is in a wall back against it */
    bool single_precision;
    bool prints_whole; /* rounds positions and velocities, only to print them */
    bool come_and_go;
    bool no_velocities, no_masses;
    bool json;          /* an array of balls a line, instead of CSV */
    const char *format; /* of a number; "%.9g" if NULL */
} Game;

void game_save(const char *path, Game game);

/* Its box, as --canvas and --box take it. */
Phrase game_box(Game game);

#endif
