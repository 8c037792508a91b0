/* A Config holds everything that the command line asks for: a mode, the input, and the options.
 * app/cli/ fills in the Config, and the rest of app/ only reads it.
 *
 * Strings are borrowed from argv, unless a comment says that the Config owns them. cli_free()
 * frees everything that the Config owns. */
#ifndef CAROM_APP_INPUT_CONFIG_H
#define CAROM_APP_INPUT_CONFIG_H

#include "judge/faults.h"
#include "replay/timeline/when.h"
#include "report/writer.h"
#include "run/launch.h"
#include "scene/load.h"
#include "ui/draw/canvas.h"

/* The value of a count whose option was not given. */
#define NOT_GIVEN UINT64_MAX

/* Outside the view, a scene or a probed program runs for this many ticks by default. */
enum { DEFAULT_TICKS = 600 };

typedef enum {
    MODE_VIEW,  /* play the input on the terminal */
    MODE_PRINT, /* --print: run the input once, and write the results */
    MODE_CHECK, /* --check: judge the input. --print then only chooses the form of the result */
} Mode;

/* ---- The input ---- */

typedef enum {
    INPUT_SCENE,    /* a scene, which carom simulates */
    INPUT_TRACE,    /* the frames that another program prints */
    INPUT_TO_CHECK, /* the input of --check: a trace or a log of collisions, as its text shows */
} InputKind;

/* The second run, which --compare shows beside the first. Without --compare both are NULL. */
typedef struct {
    const char *path; /* a scene, trace or program; NULL to start from the first run's scene */
    char *settings;   /* changes to the second scene, as "drag=0.5,guarded"; owned; or NULL */
} Comparison;

/* Says which input to open. The Config has the InputSpec of the command line. The second run of
 * --compare and a restart in the view each have an InputSpec of their own. */
typedef struct {
    InputKind kind;

    /* A file, "-" for standard input, the name of a built-in scene, or the program to run.
     * NULL means the default scene. */
    const char *path;

    Launch launch; /* how to run `path`; `launch.program` is NULL if `path` is not a program */
    Comparison comparison;
} InputSpec;

/* ---- The options of each mode ---- */

/* Options of the view. --print frame draws the view, so it also uses `go_to`. */
typedef struct {
    bool paused, mouse;
    When go_to;        /* --goto; its kind is WHEN_START if the option was not given */
    When *breakpoints; /* --break; owned */
    size_t breakpoint_count;
} ViewOptions;

/* The values of --print, in the order of PRINT_NAMES in app/cli/options.c. */
typedef enum {
    PRINT_STATES,
    PRINT_EVENTS,
    PRINT_EXPLAIN,
    PRINT_SUMMARY,
    PRINT_FRAME,
    PRINT_SCENE,
    PRINT_TOTALS,
    PRINT_SVG,
    PRINT_LINES,
    PRINT_PATCH,
    PRINT_NOTHING /* --print was not given */
} PrintKind;

typedef struct {
    PrintKind kind;
    uint64_t collisions; /* stop after this many collisions; or NOT_GIVEN */
    int columns, rows;   /* the size of the screen for --print frame, in characters */
} PrintOptions;

typedef struct {
    uint64_t row;    /* --row: the row of the report to open, counted from 1; 0 if not given */
    bool fails_fast; /* --fail-fast */
    bool no_staging; /* --no-staging */
} CheckOptions;

/* ---- Options that several modes share ---- */

typedef enum { COLOUR_AUTO, COLOUR_ALWAYS, COLOUR_NEVER } ColourUse;

/* How to draw, and how to use the terminal. */
typedef struct {
    Drawing drawing; /* --style */
    ColourUse colour;
    double fps; /* the most screens to draw in a second */
    /* the most kilobits to send to the terminal in a second; 0 for no limit */
    double kilobits;
    /* --no-probe: carom never asks the terminal to confirm that a screen has arrived. */
    bool no_acknowledgements;
} DisplayOptions;

/* Where --print and --check stop. */
typedef struct {
    double time;   /* --until; or NaN */
    uint64_t tick; /* --ticks; or NOT_GIVEN */
} StopOptions;

/* How rows of data are written, to standard output or to a log file. */
typedef struct {
    RowStyle style;
    bool format_given; /* if false, the extension of a log file chooses the file's format */
    uint64_t every;    /* states and totals are written once in this many ticks */
} RowOptions;

/* Which balls and collisions are of interest. */
typedef struct {
    BallId *only; /* --only; owned. With a count of 0, every ball is of interest */
    size_t only_count;
    Kinds kinds; /* --kind; valid only if `kinds_given` */
    bool kinds_given;
} FilterOptions;

/* The paths of --log and --log-states. Each is NULL if its option was not given. */
typedef struct {
    const char *events, *states;
} LogOptions;

/* The facts that the user states about the program that is judged. */
typedef struct {
    double restitution, wall_restitution; /* NaN if not given */
    uint32_t expected;                    /* --expect: one bit for each Expectation */
    Verdicts ignored;                     /* --ignore */
} JudgeOptions;

typedef struct {
    Mode mode;
    InputSpec input;

    /* The next three fields apply to every input that is opened. */
    Changes changes;   /* settings, column names and edits of balls */
    const char *world; /* --world: a scene that gives a trace its box and obstacles; or NULL */
    char *actions;     /* the text of every --do, joined by spaces; owned; or NULL */

    ViewOptions view;
    PrintOptions print;
    CheckOptions check;

    DisplayOptions display;
    StopOptions stop;
    RowOptions rows;
    FilterOptions filter;
    LogOptions logs;
    JudgeOptions judge;
} Config;

#endif
