/* A source is a run of moving balls, together with the moment that the run has reached. There are
 * two kinds: a simulation, which carom computes (simulation.c), and a trace, which another program
 * printed (trace.h). This header is the interface that both kinds share. The *judge* is the code
 * that checks the physics of a trace. A *finding* is the start of a mistake that the judge found,
 * and its *verdict* is the short name of that mistake.
 *
 * A source can only go forward. To go back, a timeline keeps earlier copies of the source. A
 * Source is passed by value, but owns its state: copy it with source_copy(), and free it with
 * source_end().
 *
 * A ball has an id, which never changes, and an index from 0 to count - 1. In a trace, a ball's
 * index changes when other balls appear or disappear. */
#ifndef CAROM_REPLAY_SOURCE_SOURCE_H
#define CAROM_REPLAY_SOURCE_SOURCE_H

#include "judge/summary.h"
#include "read/frame.h"
#include "replay/source/moment.h"
#include "scene/save.h"

typedef struct Source Source;

/* The index of a ball that is not in the source at this moment. */
#define NOT_PRESENT SIZE_MAX

/* The id, name and colour of a ball. `name` may be empty, and is valid until the source
 * advances. */
typedef struct {
    BallId id;
    const char *name;
    Colour colour;
} BallLabel;

/* A mark on the timeline bar. It stands for `count` findings with the same cause, which start
 * at `tick` or so soon after it that they would be drawn at the same place. */
typedef struct {
    int64_t tick;
    const Cause *cause;
    PartnerKind partner; /* the kind of thing that the balls hit */
    uint32_t count;
} FindingMark;

/* The part of a run that has been read or computed so far. */
typedef struct {
    int64_t last;             /* the last known tick, counted from 0 */
    bool is_whole;            /* the run has no more ticks after `last` */
    int64_t numbers[2];       /* the numbers that the user sees for tick 0 and for `last` */
    double times[2];          /* the times of tick 0 and of `last` */
    const FindingMark *marks; /* sorted by tick; valid until more input is read */
    size_t mark_count;

    /* The events are a draft (draft.h), so their numbers and their verdicts may still change. */
    bool is_draft;
    bool settles_soon;   /* the final verdicts will come soon enough to wait for them */
    bool needs_revision; /* the run cannot go past `last` until SourceOps.revise is called */
} RunExtent;

/* What a source can do. Test the flag that you need, instead of the kind of source. */
typedef enum {
    SOURCE_IS_EDITABLE = 1 << 0,   /* the user can change the scene, and run it again */
    SOURCE_HAS_FORCES = 1 << 1,    /* simulation_forces() can be called */
    SOURCE_HAS_FINDINGS = 1 << 2,  /* its events were judged, and it has SourceOps.judged */
    SOURCE_HAS_END = 1 << 3,       /* it ends with its input, and has peek_next_tick and extent */
    SOURCE_HAS_OWN_CLOCK = 1 << 4, /* a tick's number and time are known only when it is reached */
    SOURCE_BALLS_CHANGE = 1 << 5,  /* balls come and go, and have ids of their own */
    SOURCE_IS_SAMPLED = 1 << 6,    /* its balls are known only at ticks, to the printed digits */
} SourceFlag;

/* The functions that each kind of source implements. Where there is a source_...() function with
 * the same name below, that function's comment applies. */
typedef struct {
    Source (*restart)(const Source *source); /* returns a new source of the same run, at tick 0 */
    void *(*clone)(const void *state);       /* returns a separate copy of Source.state */
    void (*destroy)(void *state);
    size_t (*bytes)(const void *state); /* returns the memory that one such copy needs */
    StopReason (*advance)(Source *source, const Moment *goal, Budget *budget);
    Moment (*moment_at)(const Source *source, double t);
    /* Copies `count` balls, from the index `first` on. They must all exist. */
    void (*balls)(const Source *source, size_t first, size_t count, Ball *balls);
    BallLabel (*label)(const Source *source, size_t index);

    /* Returns the message for the user after STOP_FAILED. `place` names the input. */
    Error (*explain_failure)(const Source *source, Place place);

    /* Only a simulation has is_resting and save_state. In a trace they are NULL. */
    bool (*is_resting)(const Source *source, size_t index);
    SavedState (*save_state)(const Source *source, const Ball *balls); /* see engine_save() */

    /* Returns the judge's full result for an event. NULL without SOURCE_HAS_FINDINGS. */
    JudgedHit (*judged)(const Source *source, const Event *event);

    /* Tells, without reading input, whether there is a next tick. Returns STOP_ENDED,
     * STOP_FAILED or STOP_WAITING if that is known to come next, and otherwise STOP_GOAL. NULL
     * without SOURCE_HAS_END. */
    StopReason (*peek_next_tick)(const Source *source);

    /* Returns the part of the run that has been read. NULL without SOURCE_HAS_END. */
    RunExtent (*extent)(const Source *source);

    /* Reads the next block of input, but does not move the source. NULL without SOURCE_HAS_END. */
    StopReason (*read_ahead)(const Source *source, Budget *budget);

    /* Judges the run again from its start, when RunExtent.needs_revision is set. All earlier events
     * of the run then have invalid causes, and its sources can only be restarted or freed. */
    void (*revise)(const Source *source);

    /* The words for messages: "run" and "tick", or "trace" and "frame". */
    const char *run_word, *tick_word;
} SourceOps;

struct Source {
    const SourceOps *ops;
    void *state;        /* private to the kind of source; owned */
    const char *name;   /* the engine's name or "trace", for the screen */
    const Scene *scene; /* borrowed; has the balls as they were at the start */
    const BallId *ids;  /* the balls' ids if the scene came from a trace; otherwise NULL */
    World world;
    size_t count; /* the number of balls now; their indices are in the order of their ids */
    Moment now;
    Event latest; /* the most recent event; latest.n is 0 before the first event */
    RunStats stats;
    const char *failure; /* NULL, or after STOP_FAILED a short label such as "JAM" */

    /* A trace has its own frame numbers and times. They need not start at 0 or be evenly spaced. */
    int64_t tick_offset; /* the trace's number for this frame, minus now.tick */
    /* This is now.t minus the total time of the balls' motion since the first frame. */
    double time_offset;

    unsigned flags;      /* SourceFlag values, combined with | */
    bool idle;           /* it is known that no more events will happen */
    bool box_guessed;    /* the trace states no box, so world.box is a guess */
    bool reads_no_input; /* this copy stops with STOP_WAITING instead of reading more input */
    /* Nobody needs the events. The source still counts them, but need not stop at them or update
     * `latest`. */
    bool may_skip_events;
};

typedef struct {
    double energy; /* kinetic and potential */
    Vec2 momentum;
} Totals;

/* Returns the strongest contact forces on the ball at `index`. Needs SOURCE_HAS_FORCES. */
BallForces simulation_forces(const Source *source, size_t index);

/* Returns true if the exact engine is simulating a pile of resting balls, which is slow. */
bool simulation_is_exact_pile(const Source *source);

/* The message for a user who is waiting for such a pile. */
#define PILE_ADVICE "Piles are slow in the exact engine; --engine solver is made for them."

/* Returns a source at tick 0 that simulates `scene` with `engine`. The scene must outlive the
 * source and its copies. */
Source simulation_start(const Scene *scene, EngineKind engine);

/* Returns an independent copy at the same moment. Free it with source_end(). */
Source source_copy(const Source *source);

/* Frees the source's state. It is safe to call this twice, or on a zeroed Source. */
void source_end(Source *source);

/* Advances toward `goal`, which is a tick or a time that the source has not passed. Returns
 * STOP_EVENT at each event on the way, with the event in `latest`; call it again to continue.
 * Subtracts its work from `budget`. */
static inline StopReason source_advance(Source *source, Moment goal, Budget *budget)
{
    return source->ops->advance(source, &goal, budget);
}

/* Returns the goal for time t. If the source can stop between ticks, the goal is t itself.
 * Otherwise the goal is the first tick at or after t. A trace does not know the times of distant
 * frames. So for a trace, the goal is the present tick, or the tick next to it in the direction of
 * t. */
static inline Moment source_moment_at(const Source *source, double t)
{
    return source->ops->moment_at(source, t);
}

/* Returns the moment of `source` that matches the present moment of `other`, for comparing two
 * runs. A simulation goes to the same time. A trace goes to the same count of frames. */
Moment source_matching_moment(const Source *source, const Source *other);

/* Replaces `event`, which is from before a revision, with the event of the same balls in the same
 * tick. Returns false if the revised run has no such event. */
bool source_find_revised_event(const Source *source, Event *event);

/* Returns the ball at `index`, as it is at the present moment. */
static inline Ball source_ball(const Source *source, size_t index)
{
    Ball ball;
    source->ops->balls(source, index, 1, &ball);
    return ball;
}

/* A good number of balls for one call of source_balls(). */
enum { BALLS_IN_A_BATCH = 64 };

/* Copies up to `most` balls, from the index `first` on, and returns their number. This is faster
 * than source_ball() for each. */
static inline size_t source_balls(const Source *source, size_t first, size_t most, Ball *balls)
{
    const size_t count = source->count - first < most ? source->count - first : most;
    source->ops->balls(source, first, count, balls);
    return count;
}

static inline BallLabel source_label(const Source *source, size_t index)
{
    return source->ops->label(source, index);
}

/* Returns true if the ball at `index` stays in one place. It may still have a tiny velocity. */
bool source_ball_is_resting(const Source *source, size_t index);

/* Returns the index of the ball with `id`, or NOT_PRESENT. */
size_t source_find(const Source *source, BallId id);

static inline bool source_has_flag(const Source *source, SourceFlag flag)
{
    return (source->flags & flag) != 0;
}

/* Returns the present tick as the user sees it. For a trace, that is the frame's own number. */
static inline int64_t source_shown_tick(const Source *source)
{
    return source->now.tick + source->tick_offset;
}

/* Returns the total energy and momentum of the balls. Fixed balls (infinite mass) are left out. */
Totals source_totals(const Source *source);

/* Returns the centre of mass as a Ball with a position, a velocity and the total mass. Balls
 * that are fixed, NaN or out of range are left out. If no ball is left, the position and
 * velocity are NaN. */
Ball source_centre_of_mass(const Source *source);

/* Returns a new scene that starts at the present moment. Free it with scene_destroy(). A trace's
 * ball is left out if it is NaN or out of range, and gets a usable radius or mass if it has
 * none. */
Scene *source_scene(const Source *source);

/* Writes the present moment as a scene file, with the engine's state, so that loading the file
 * continues the run. An engine that goes from tick to tick cannot be saved at a PARTWAY moment. The
 * function then saves the next collision or the end of the tick, whichever comes first. Returns
 * false and sets `error` on failure. */
bool source_save(FILE *out, const Source *source, Error *error);

/* Returns how much work a search may do before it gives up. The limit grows with the number of
 * balls. */
Budget source_work_limit(const Source *source);

/* Returns source_work_limit() for an endless run. A source with SOURCE_HAS_END gets no limit,
 * because every search stops at the end of the input. */
Budget source_search_limit(const Source *source);

#endif
