/* The lines of a scene that are not balls. A value has one syntax, in a file or as an option. */
#ifndef CAROM_SCENE_SETTINGS_H
#define CAROM_SCENE_SETTINGS_H

#include "base/error.h"
#include "physics/world.h"

#define SLOWEST_PLAY (1.0 / 1024)
#define FASTEST_PLAY 1048576.0

typedef enum {
    SETTING_BOX,
    SETTING_ENGINE,
    SETTING_DT,
    SETTING_RESTITUTION,
    SETTING_WALL_RESTITUTION,
    SETTING_GRAVITY,
    SETTING_DRAG,
    SETTING_DAMPING,
    SETTING_REST_SPEED,
    SETTING_Y_AXIS,
    SETTING_SEED,
    SETTING_PLAY_SPEED,
    SETTING_PLACEMENT,
    SETTING_COUNT
} Setting;

/* For tables that list the settings first, in order, among other words. */
#define SETTING_NAME_LIST                                                                          \
    "box", "engine", "dt", "restitution", "wall-restitution", "gravity", "drag", "damping",        \
        "rest-speed", "y-axis", "seed", "speed", "placement"

extern const char *const SETTING_NAMES[SETTING_COUNT], *const Y_AXES[2];

typedef struct {
    World world;
    bool y_down;
    bool gravity_follows_screen; /* it was given as one number, which means downward */
    bool loose;                  /* centres may coincide, or lie outside the box */
    uint64_t seed;
    double play_speed; /* in the view, as a multiple of 60 ticks a second */
    bool given[SETTING_COUNT];
} Settings;

Settings settings_default(void);

bool settings_read(Settings *settings, Setting setting, const char *value, Place place,
                   Error *error);

/* For a word such as friction, which games use for several of the settings, it says which to write
 * and returns false. */
bool settings_check_word(const char *word, Place place, Error *error);

/* Pixels and frames: sets the box, points y down, and makes dt 1. */
bool settings_read_canvas(Settings *settings, const char *value, Place place, Error *error);

/* Text that settings_read() turns back into the same value, unless it is rounded to `digits`. */
Phrase settings_write(const Settings *settings, Setting setting, int digits);

/* As given, or else so that things fall down the screen under this gravity. */
static inline bool settings_y_down_under(const Settings *settings, Vec2 gravity)
{
    return settings->given[SETTING_Y_AXIS] ? settings->y_down : gravity.y > fabs(gravity.x);
}

#endif
