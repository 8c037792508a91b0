#include "app/cli/options.h"

#include "app/output/output.h"
#include "base/text/number.h"
#include "read/parse/schema.h"
#include "replay/source/moment.h"
#include "report/check_report.h"
#include "scene/builtin.h"
#include "scene/edit.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LARGEST_FRAME = 2000, LAST_ID = INT32_MAX };

/* ---- Options with a syntax of their own ---- */

/* Reads one whole number, which ends at any of `separators`. Moves *text past the separator, or
 * sets *text to NULL if this was the last number. */
static bool read_next(const char **text, const char *separators, uint32_t least, uint32_t most,
                      uint32_t *value, Place place, Error *error)
{
    const size_t length = strcspn(*text, separators);
    const Phrase piece = phrase("%.*s", (int)length, *text);
    *text = (*text)[length] ? *text + length + 1 : NULL;
    uint64_t wide = 0;
    const bool read = number_read_whole(piece.text, "it", least, most, place, &wide, error);
    *value = (uint32_t)wide;
    return read;
}

/* Makes an array one item longer, and returns its new address. There are few options, so no
 * spare capacity is kept. */
static void *grow_by_one(void *items, size_t *count, size_t size)
{
    size_t capacity = (*count)++;
    return memory_reserve(items, &capacity, *count, size);
}

static bool read_set(Config *config, const char *text, Place place, Error *error)
{
    (void)place, (void)error; /* the edit can be checked only when the scene is loaded */
    Changes *changes = &config->changes;
    changes->edits = grow_by_one(changes->edits, &changes->edit_count, sizeof *changes->edits);
    changes->edits[changes->edit_count - 1] = text;
    return true;
}

static bool read_break(Config *config, const char *text, Place place, Error *error)
{
    config->view.breakpoints =
        grow_by_one(config->view.breakpoints, &config->view.breakpoint_count, sizeof(When));
    return when_read_break(text, &config->view.breakpoints[config->view.breakpoint_count - 1],
                           place, error);
}

static bool read_goto(Config *config, const char *text, Place place, Error *error)
{
    config->view.paused = true;
    return when_read_place(text, &config->view.go_to, place, error);
}

static bool read_only(Config *config, const char *text, Place place, Error *error)
{
    while (text) {
        config->filter.only = grow_by_one(config->filter.only, &config->filter.only_count,
                                          sizeof *config->filter.only);
        if (!read_next(&text, ",", 0, LAST_ID, &config->filter.only[config->filter.only_count - 1],
                       place, error))
            return false;
    }
    return true;
}

/* Reads a restitution. A value above 1 is allowed here, because a program that is judged may use
 * such a value. A scene refuses it later, when the scene is loaded. */
static bool read_any_restitution(Config *config, Setting setting, double *value, const char *text,
                                 Place place, Error *error)
{
    config->changes.settings[setting] = text;
    Settings trial = settings_default();
    const bool high = number_read(text, SETTING_NAMES[setting], place, value, error) && *value > 1;
    return high || settings_read(&trial, setting, text, place, error);
}

static bool read_restitution(Config *config, const char *text, Place place, Error *error)
{
    return read_any_restitution(config, SETTING_RESTITUTION, &config->judge.restitution, text,
                                place, error);
}

static bool read_wall_restitution(Config *config, const char *text, Place place, Error *error)
{
    return read_any_restitution(config, SETTING_WALL_RESTITUTION, &config->judge.wall_restitution,
                                text, place, error);
}

/* Appends `separator` and `text` to the allocated string *all. If *all is NULL, it becomes a
 * copy of `text`. */
static void join(char **all, const char *separator, const char *text)
{
    char *before = *all;
    const size_t size = (before ? strlen(before) : 0) + strlen(separator) + strlen(text) + 1;
    *all = memory_new(size, 1);
    snprintf(*all, size, "%s%s%s", before ? before : "", before ? separator : "", text);
    free(before);
}

/* The value of --compare is either a change of settings or a second input. It is an input if it
 * is not a valid change, and it looks like a path, exists, or names a built-in scene. */
static bool read_compare(Config *config, const char *text, Place place, Error *error)
{
    Settings trial = settings_default();
    if (edit_settings(&trial, text, place, error)) {
        join(&config->input.comparison.settings, ",", text);
        return true;
    }
    const bool looks_like_file = strpbrk(text, "./") && !strpbrk(text, "= :");
    if (!looks_like_file && access(text, F_OK) != 0 && words_find(builtin_names(), text) < 0)
        return false;
    const char *earlier = config->input.comparison.path;
    config->input.comparison.path = text;
    return !earlier || error_at(error, place, "only one file can be compared, but %s follows %s",
                                quoted(text).text, quoted(earlier).text);
}

static bool read_columns(Config *config, const char *text, Place place, Error *error)
{
    config->changes.columns = text;
    (void)place; /* renaming_check() names the option in its own message */
    return renaming_check(text, error);
}

/* Reads a list of words with commas between them, and sets one bit of *set for each word. Word i
 * of `words` has bit `first + i`. `noun` names the kind of word in an error message. */
static bool read_words(uint32_t *set, Words words, int first, const char *noun, const char *text,
                       Place place, Error *error)
{
    do {
        const size_t length = strcspn(text, ",");
        const int index =
            words_choose(words, phrase("%.*s", (int)length, text).text, noun, place, error);
        if (index < 0)
            return false;
        *set |= UINT32_C(1) << (first + index);
        text += length;
    } while (*text++ == ',');
    return true;
}

static bool read_expect(Config *config, const char *text, Place place, Error *error)
{
    return read_words(&config->judge.expected, WORDS(EXPECTATION_NAMES), 0, "value", text, place,
                      error);
}

/* The verdicts that --ignore accepts: all except the first, which is "ok". */
#define IGNORABLE                                                                                  \
    {                                                                                              \
        VERDICT_NAMES + 1, VERDICT_COUNT - 1, sizeof *VERDICT_NAMES                                \
    }

static bool read_ignore(Config *config, const char *text, Place place, Error *error)
{
    return read_words(&config->judge.ignored, (Words)IGNORABLE, 1, "verdict", text, place, error);
}

static bool read_do(Config *config, const char *text, Place place, Error *error)
{
    join(&config->actions, " ", text);
    return script_read(&config->input.launch.script, text, place, error);
}

static bool read_size(Config *config, const char *text, Place place, Error *error)
{
    const char *rest = text;
    uint32_t columns = 0, rows = 0;
    if (!read_next(&rest, "xX, ", 1, LARGEST_FRAME, &columns, place, error) || !rest ||
        !read_next(&rest, "", 1, LARGEST_FRAME, &rows, place, error))
        return error_at(error, place, "give columns and rows from 1 to %d, as in 80x24; not %s",
                        LARGEST_FRAME, quoted(text).text);
    config->print.columns = (int)columns;
    config->print.rows = (int)rows;
    return true;
}

/* ---- The table ---- */

static const char *const COLOURS[] = {"auto", "always", "never"};
static const char *const PRINT_NAMES[] = {"states", "events", "explain", "summary", "frame",
                                          "scene",  "totals", "svg",     "lines",   "patch"};
static const char *const BREAKS[] = {"any", "fault"};
static const char *const PLACES[] = {"start", "end", "diff"};
static const char *const KINDS[] = {"ball", "wall", "obstacle", "all"};

/* A context is a situation in which an option can have an effect. Each context is one bit. A
 * command is in exactly one of the main contexts: IN(kind) for each kind of --print, VIEW, CHECK,
 * ROW_VIEW or ROW_TEXT. The contexts from WITH_LOG to PAGE are added to that main context. The
 * names after PAGE are sets of contexts. */
#define IN(printed) (1 << PRINT_##printed)
enum {
    VIEW = IN(NOTHING),
    CHECK = VIEW << 1,
    ROW_VIEW = VIEW << 2, /* --check --row */
    ROW_TEXT = VIEW << 3, /* --check --row --print explain */
    WITH_LOG = VIEW << 4, /* --log was given */
    WITH_LOG_STATES = VIEW << 5,
    WITH_COLLISIONS = VIEW << 6,
    SIMULATED = VIEW << 7,  /* the input is a scene */
    TRACED = VIEW << 8,     /* the input is a trace */
    WITH_CHECK = VIEW << 9, /* --check, with or without --row */
    PROBED = VIEW << 10,    /* the input is a .py program or a page */
    PAGE = VIEW << 11,      /* the input is a page */
    PRINTS = IN(STATES) | IN(EVENTS) | IN(EXPLAIN) | IN(SUMMARY) | IN(FRAME) | IN(SCENE) |
             IN(TOTALS) | IN(SVG),
    RUNS = PRINTS | VIEW,
    JUDGED = CHECK | ROW_VIEW | ROW_TEXT | TRACED,
    ALWAYS = RUNS | JUDGED,
    TERMINAL = VIEW | ROW_VIEW,
    STATE_ROWS = IN(STATES) | WITH_LOG_STATES,
    ANY_ROWS = STATE_ROWS | IN(TOTALS) | IN(EVENTS) | WITH_LOG | IN(SUMMARY) | CHECK |
               VIEW, /* the key d prints rows */
    FILTERED = IN(EVENTS) | WITH_LOG | IN(EXPLAIN) | VIEW | WITH_COLLISIONS,
};

/* clang-format off */
#define MEMBER(member) .offset = offsetof(Command, member), .size = sizeof(((Command *)0)->member)
#define FIELD(field)            MEMBER(config.field)
#define INPUT(name)             AS_PATH, MEMBER(arguments.name), .is_input = true
#define FLAG(field)             AS_FLAG, FIELD(field)
#define PATH(field)             AS_PATH, FIELD(field)
#define TEXT(field)             AS_TEXT, FIELD(field)
#define NUMBER(field, from, to) AS_NUMBER, FIELD(field), .least = (from), .most = (to)
#define WHOLE(field, from, to)  AS_WHOLE, FIELD(field), .least = (from), .most = (to)
#define CHOICE(field, names)    AS_CHOICE, FIELD(field), .choices = WORDS_OF(names)
#define SETTING(name)           AS_SETTING, FIELD(changes.settings[SETTING_##name])

static const char *const SHELL_NAMES[SHELL_COUNT] = {"zsh", "fish"};

const Option OPTIONS[] = {
    {"engine", "ENGINE", "exact, solver, overlap (textbook loop) or guarded", SIMULATED, SETTING(ENGINE),
     .choices = WORDS_OF(ENGINE_NAMES),
     .heading = "Changing the scene"},
    {"box", "WxH", "the box's size, or two corners: -16,-10,16,10", RUNS | TRACED, SETTING(BOX)},
    {"dt", "T", "the time from one tick to the next", ALWAYS, SETTING(DT)},
    {"restitution", "E", "from 0 (no bounce) to 1 (elastic)", ALWAYS, .read = read_restitution},
    {"wall-restitution", "E", "the restitution at walls and obstacles", ALWAYS,
     .read = read_wall_restitution},
    {"gravity", "G", "downward acceleration, or a vector: 0,-9.8", RUNS | TRACED, SETTING(GRAVITY)},
    {"drag", "K", "balls slow down: dv/dt = g - K v", SIMULATED, SETTING(DRAG)},
    {"damping", "F", "balls slow down as in games: v *= F in each tick", SIMULATED, SETTING(DAMPING)},
    {"rest-speed", "V", "contacts slower than this are resting", SIMULATED, SETTING(REST_SPEED)},
    {"y-axis", "up|down", "which way y runs on the screen", ALWAYS & ~CHECK, SETTING(Y_AXIS),
     .choices = WORDS_OF(Y_AXES)},
    {"seed", "N", "for scattered balls and your program's random numbers", SIMULATED | PROBED,
     SETTING(SEED)},
    {"canvas", "WxH", "use pixels and frames: this box, y downward, dt 1", ALWAYS,
     AS_SETTING, FIELD(changes.canvas)},
    {"set", "ID.FIELD=VALUE", "change a ball, as in 1.m=10; repeatable", SIMULATED, .read = read_set},
    {"balls", "N", "scatter N balls, at the same density", SIMULATED,
     WHOLE(changes.scatter_total, 1, MOST_BALLS)},

    {"paused", NULL, "start paused", VIEW, FLAG(view.paused), .heading = "In the view"},
    {"speed", "X", "play at X times the normal 60 ticks a second", VIEW | IN(FRAME) | IN(SCENE),
     SETTING(PLAY_SPEED)},
    {"fps", "N", "draw at most N frames a second (60)", TERMINAL, NUMBER(display.fps, 0.1, 1000)},
    {"goto", "WHERE", "open paused at a tick, t=T, end, diff or 'vx>5'", VIEW | IN(FRAME),
     .read = read_goto, .choices = WORDS_OF(PLACES)},
    {"break", "WHEN", "pause at: any, fault, ID:ID, t=T, 'vx>5'; repeatable", VIEW, .read = read_break,
     .choices = WORDS_OF(BREAKS)},
    {"compare", "CHANGE", "a second run: guarded, drag=0.5 or a file; repeatable", VIEW | IN(FRAME),
     .read = read_compare, .choices = WORDS_OF(ENGINE_NAMES)},
    {"log", "FILE", "write each collision to FILE", RUNS, PATH(logs.events)},
    {"log-states", "FILE", "write each ball's state at each tick to FILE", RUNS, PATH(logs.states)},
    {"style", "STYLE", "outline, braille or solid", TERMINAL | IN(FRAME),
     CHOICE(display.drawing, DRAWING_NAMES)},
    {"mouse", NULL, "click to select, drag to aim, wheel to zoom", VIEW, FLAG(view.mouse)},
    {"color", "WHEN", "auto, always or never", TERMINAL, CHOICE(display.colour, COLOURS)},
    {"bandwidth", "KBITS", "send the terminal at most KBITS kilobits a second", TERMINAL,
     NUMBER(display.kilobits, 0.1, 1e9)},
    {"no-probe", NULL, "never ask the terminal to acknowledge frames", TERMINAL, FLAG(display.no_acknowledgements)},

    {"print", "WHAT", "states, events, totals, explain, svg and others", ALWAYS,
     CHOICE(print.kind, PRINT_NAMES), .heading = "Without the view"},
    {"format", "FORMAT", "write rows as table, csv or jsonl", ANY_ROWS, CHOICE(rows.style.format, FORMAT_NAMES)},
    {"digits", "N", "round to N significant digits", ANY_ROWS, WHOLE(rows.style.digits, 1, 17)},
    {"until", "T", "stop at time T", PRINTS | WITH_CHECK, NUMBER(stop.time, 0, NUMBER_LARGEST)},
    {"ticks", "N", "stop at tick N", PRINTS | WITH_CHECK, WHOLE(stop.tick, 0, LAST_TICK - 1)},
    {"collisions", "N", "stop right after the Nth collision", PRINTS,
     WHOLE(print.collisions, 0, LAST_TICK)},
    {"every", "N", "write states or totals only at every Nth tick", STATE_ROWS | IN(TOTALS) | IN(SVG),
     WHOLE(rows.every, 1, LAST_TICK)},
    {"only", "ID[,ID...]", "only these balls and their collisions", FILTERED | STATE_ROWS | IN(SVG),
     .read = read_only},
    {"kind", "KIND", "which collisions count: ball, wall, obstacle or all", FILTERED, CHOICE(filter.kinds, KINDS)},
    {"size", "COLSxROWS", "the screen size for --print frame (80x24)", IN(FRAME), .read = read_size},

    {"run", "COMMAND...", "run COMMAND, and play the frames that it prints", ALWAYS,
     PATH(input.launch.program), .is_input = true, .heading = "Your own program"},
    {"do", "ACTIONS", "send input: '1:click:90,40 30:key:space'; repeatable", PROBED, .read = read_do},
    {"balls-in", "NAME", "the variable that holds the balls", PROBED, TEXT(input.launch.balls_in)},
    {"verbose", NULL, "say which variables were taken as the balls, and why", PROBED, FLAG(input.launch.verbose)},
    {"root", "DIR", "the folder that a page may read, if not its own", PAGE, PATH(input.launch.root),
     .is_input = true},
    {"offline", NULL, "let a page load nothing from the network", PAGE, FLAG(input.launch.offline)},
    {"online", NULL, "let a page reach any host, not only library hosts", PAGE, FLAG(input.launch.online)},
    {"trace", "FILE", "play the frames your program printed; - for a pipe", ALWAYS, INPUT(trace)},
    {"check", "FILE", "judge a program, its frames or its log of collisions", ALWAYS, INPUT(check)},
    {"world", "SCENE", "give a trace the box and obstacles of SCENE", TRACED, PATH(world),
     .is_input = true},
    {"row", "N", "show row N of the report of --check", ALWAYS, WHOLE(check.row, 1, UINT32_MAX)},
    {"expect", "WHAT", "require collisions, walls or elastic; repeatable", JUDGED,
     .read = read_expect, .choices = WORDS_OF(EXPECTATION_NAMES)},
    {"ignore", "VERDICT", "do not count this verdict as a fault; repeatable", JUDGED, .read = read_ignore,
     .choices = IGNORABLE},
    {"fail-fast", NULL, "end --check as soon as a fault is certain", WITH_CHECK, FLAG(check.fails_fast)},
    {"no-staging", NULL, "let --check only watch your program, and stage no hits", WITH_CHECK,
     FLAG(check.no_staging)},
    {"columns", "NAMES", "name all columns (id,x,y,vx,vy) or some (vx=xmove)", ALWAYS,
     .read = read_columns},
    {"radius", "R", "the radius of balls that have none", RUNS | TRACED,
     NUMBER(changes.radius, NUMBER_SMALLEST, NUMBER_LARGEST)},

    {"list", NULL, "list the built-in scenes", ALWAYS, .kind = AS_ABOUT, .heading = "About carom"},
    {"completion", "SHELL", "print the completion script for zsh or fish", ALWAYS, .kind = AS_ABOUT,
     .choices = WORDS_OF(SHELL_NAMES)},
    {"help", NULL, "show this help", ALWAYS, .kind = AS_ABOUT},
    {"version", NULL, "show the version", ALWAYS, .kind = AS_ABOUT},
};
/* clang-format on */

const size_t OPTION_COUNT = COUNT_OF(OPTIONS);
static_assert(COUNT_OF(OPTIONS) <= MOST_OPTIONS, "Command.given has room for every option");
static_assert(LAST_TICK < INT64_C(1) << 53, "a double holds the limits of a tick exactly");

/* Stores `value` in an integer or enum field, whose `size` is 4 or 8 bytes. */
static void set_whole(void *field, size_t size, uint64_t value)
{
    const uint32_t narrow = (uint32_t)value;
    memcpy(field, size == sizeof narrow ? (const void *)&narrow : &value, size);
}

/* Stores a path. For any option, a later value replaces an earlier value. A file must not be
 * dropped silently, though: a second input is an error, and a second output gets a warning. */
static bool read_path(const Option *option, const char **path, const char *text, Place place,
                      Error *error)
{
    const char *earlier = *path;
    *path = text;
    if (!*text)
        return error_at(error, place, "this option needs the name of a file");
    if (!earlier || strcmp(earlier, text) == 0)
        return true;
    if (option->is_input)
        return error_at(error, place, "carom reads only one file, but %s follows %s",
                        quoted(text).text, quoted(earlier).text);
    fprintf(output_stderr(),
            "carom: warning: --%s writes only one file, so %s takes the place of %s\n",
            option->name, quoted(text).text, quoted(earlier).text);
    return true;
}

bool options_read(const Option *option, const char *text, Command *command, Error *error)
{
    void *field = (char *)command + option->offset;
    const Phrase dashed = phrase("--%s", option->name);
    const Place place = {dashed.text, 0};
    const double least = option->least, most = option->most;
    command->given[option - OPTIONS] = true;
    switch (option->kind) {
    case AS_CUSTOM:
        return option->read(&command->config, text, place, error);
    case AS_ABOUT:
        command->about = option->name;
        command->about_choice =
            text ? words_choose(option->choices, text, "value", place, error) : 0;
        return command->about_choice >= 0;
    case AS_FLAG:
        *(bool *)field = true;
        break;
    case AS_PATH:
        return read_path(option, field, text, place, error);
    case AS_TEXT:
        *(const char **)field = text;
        return *text || error_at(error, place, "this option needs a name");
    case AS_SETTING: { /* check the value now; it is applied when the scene loads */
        *(const char **)field = text;
        Settings trial = settings_default();
        return changes_apply(&command->config.changes, &trial, error);
    }
    case AS_NUMBER:
        return number_read(text, "it", place, field, error) &&
               ((*(double *)field >= least && *(double *)field <= most) ||
                error_at(error, place, "%s is out of range; give a number from %s to %s",
                         quoted(text).text, number_rounded(least, 6).text,
                         number_rounded(most, 6).text));
    case AS_WHOLE: {
        uint64_t value = 0;
        const bool read =
            number_read_whole(text, "it", (uint64_t)least, (uint64_t)most, place, &value, error);
        set_whole(field, option->size, value);
        return read;
    }
    case AS_CHOICE: {
        const int index = words_choose(option->choices, text, "value", place, error);
        set_whole(field, option->size, (uint64_t)index);
        return index >= 0;
    }
    }
    return true;
}

/* Returns the set of contexts that the command is in. */
static int contexts_of(const Config *config, bool is_trace)
{
    const bool checks = config->mode == MODE_CHECK;
    const Probe probe = launch_probe_for(config->input.launch.program);
    const int extras = (is_trace ? TRACED : 0) | (checks ? WITH_CHECK : 0) |
                       (probe != PROBE_NONE ? PROBED : 0) | (probe == PROBE_PAGE ? PAGE : 0);
    if (checks && config->check.row == 0)
        return CHECK | extras;
    if (checks && !(is_trace && config->print.kind == PRINT_NOTHING))
        return (config->print.kind == PRINT_NOTHING ? ROW_VIEW : ROW_TEXT) | extras;
    return (1 << config->print.kind) | extras | (is_trace ? 0 : SIMULATED) |
           (config->logs.events ? WITH_LOG : 0) | (config->logs.states ? WITH_LOG_STATES : 0) |
           (config->print.collisions != NOT_GIVEN ? WITH_COLLISIONS : 0);
}

void options_warn_of_ignored(const Command *command, bool is_trace)
{
    const Config *config = &command->config;
    const bool checks = config->mode == MODE_CHECK;
    Phrase mode = phrase("%s", checks ? "with --check" : "in the view");
    if (config->print.kind != PRINT_NOTHING)
        mode =
            phrase("with %s--print %s", checks ? "--check " : "", PRINT_NAMES[config->print.kind]);
    mode = phrase("%s%s", mode.text, config->check.row > 0 ? " --row" : "");
    for (const Option *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++) {
        if (!command->given[option - OPTIONS] || option->contexts & contexts_of(config, is_trace))
            continue;
        const bool needs_scene = config->input.kind == INPUT_TRACE && option->contexts & SIMULATED;
        fprintf(output_stderr(), "carom: warning: --%s has no effect %s\n", option->name,
                option->contexts == PAGE       ? "without a .html page"
                : option->contexts == PROBED   ? "without a .py program or a .html page"
                : !needs_scene                 ? mode.text
                : config->input.launch.program ? "on this program"
                                               : "with --trace");
    }
}
