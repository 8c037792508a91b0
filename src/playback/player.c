#include "playback/player.h"

#include "base/memory.h"

#include <stdlib.h>

static const double MOST_ARREARS = 0.25, MEASURING_TIME = 0.5; /* seconds */
static const Budget FINISH_BUDGET = 400000;

enum { MOST_FORECAST_IN_PLAY = 5000 }; /* balls; a forecast doubles the work */

typedef enum {
    TASK_NONE,
    TASK_PLAY,   /* one tick of play, in which breakpoints count */
    TASK_FINISH, /* the tick that a pause fell in, if that is soon done */
    TASK_SEEK,
    TASK_SEARCH,
} Task;

struct Player {
    PlayState state;
    double owed;                /* ticks that the clock has asked for */
    double seconds, ticks_done; /* since the pace was last measured */
    bool fell_behind;
    Breakpoint *breakpoints;
    size_t breakpoint_count, breakpoint_capacity;

    Task task;
    Moment goal;
    Budget finish_budget;
    Search *search;
    bool jump_to_found;
    News on_arrival;
};

static void drop_task(Player *player)
{
    search_destroy(player->search);
    player->search = NULL;
    player->task = TASK_NONE;
    player->on_arrival = NEWS_NONE;
    player->state.waiting = false;
}

static void drop_lanes(Player *player)
{
    drop_task(player);
    search_destroy(player->state.forecast);
    player->state.forecast = NULL;
    for (size_t i = 0; i < player->state.lane_count; i++)
        lane_destroy(player->state.lanes[i]);
}

static void forget_pace(Player *player)
{
    player->owed = player->seconds = player->ticks_done = 0;
    player->fell_behind = false;
    player->state.achieved_speed = NAN;
}

Player *player_create(bool paused, double speed, Filter stops)
{
    Player *player = memory_new(1, sizeof *player);
    player->state = (PlayState){.paused = paused, .speed = speed, .stops = stops};
    return player;
}

void player_destroy(Player *player)
{
    drop_lanes(player);
    free(player->breakpoints);
    free(player);
}

static bool is_at_a_break(const Player *player)
{
    const Source *source = player_source(player);
    for (size_t i = 0; i < player->breakpoint_count; i++)
        if (player->breakpoints[i].at_time &&
            moment_is_at(source->now, source_moment_at(source, player->breakpoints[i].t)))
            return true;
    return false;
}

void player_load(Player *player, Lane *first, Lane *second)
{
    drop_lanes(player);
    forget_pace(player);
    player->state.lanes[0] = first;
    player->state.lanes[1] = second;
    player->state.lane_count = second ? 2 : 1;
    player->state.paused |= is_at_a_break(player); /* play never arrives at tick 0 */
}

const PlayState *player_state(const Player *player)
{
    return &player->state;
}

const Source *player_source(const Player *player)
{
    return lane_source(player->state.lanes[0]);
}

/* ---- Breakpoints ---- */

void player_add_breakpoint(Player *player, Breakpoint breakpoint)
{
    player->breakpoints = memory_reserve(player->breakpoints, &player->breakpoint_capacity,
                                         player->breakpoint_count + 1, sizeof breakpoint);
    player->breakpoints[player->breakpoint_count++] = breakpoint;
}

static Breakpoint *find_break(const Player *player, BallId ball)
{
    for (size_t i = 0; i < player->breakpoint_count; i++) {
        Breakpoint *breakpoint = &player->breakpoints[i];
        if (!breakpoint->at_time && !breakpoint->at_fault && breakpoint->ids[0] == ball &&
            breakpoint->ids[1] == NO_BALL)
            return breakpoint;
    }
    return NULL;
}

bool player_breaks_on(const Player *player, BallId ball)
{
    return find_break(player, ball) != NULL;
}

void player_toggle_break(Player *player, BallId ball)
{
    if (!player_breaks_on(player, ball)) {
        player_add_breakpoint(player, (Breakpoint){.ids = {ball, NO_BALL}});
        return;
    }
    for (Breakpoint *breakpoint; (breakpoint = find_break(player, ball));)
        *breakpoint = player->breakpoints[--player->breakpoint_count];
}

static bool breaks_at(const Player *player, const Event *event)
{
    for (size_t i = 0; i < player->breakpoint_count; i++)
        if (breakpoint_catches(&player->breakpoints[i], &player->state.stops, event))
            return true;
    return false;
}

/* ---- Commands ---- */

void player_stop_at(Player *player, Kinds kinds)
{
    player->state.stops.kinds = kinds;
}

void player_hold(Player *player, Hold hold)
{
    player->state.hold = hold;
}

void player_scale_speed(Player *player, double factor)
{
    player->state.speed = smaller(larger(player->state.speed * factor, SLOWEST_PLAY), FASTEST_PLAY);
}

static void stop_playing(Player *player)
{
    player->state.paused = true;
    forget_pace(player);
}

void player_go_to(Player *player, Moment goal)
{
    drop_task(player);
    stop_playing(player);
    player->task = TASK_SEEK;
    player->goal = goal;
}

void player_pause(Player *player)
{
    const bool in_a_tick = player->task == TASK_PLAY && !player->state.waiting;
    player_go_to(player, in_a_tick ? player->goal : player_source(player)->now);
    player->task = in_a_tick ? TASK_FINISH : TASK_SEEK;
    player->finish_budget = FINISH_BUDGET;
}

void player_toggle_pause(Player *player)
{
    if (!player->state.paused || player->task == TASK_SEEK || player->task == TASK_SEARCH) {
        player_pause(player);
        return;
    }
    drop_task(player);
    player->state.paused = false;
    player->owed = 1;
}

void player_step(Player *player, int direction)
{
    const Moment from = player->task == TASK_SEEK && !player->state.waiting
                            ? player->goal
                            : player_source(player)->now;
    int64_t tick = from.tick - 1;
    if (direction > 0) { /* to finish a tick whose time has come would look like no step at all */
        const Moment by_the_clock = source_moment_at(player_source(player), from.t);
        const bool time_has_come =
            from.kind != PARTWAY && moment_is_at(by_the_clock, moment_at_tick(from.tick));
        tick = from.tick + (from.kind == AT_TICK || time_has_come);
    }
    player_go_to(player, moment_at_tick(tick < 0 ? 0 : tick));
}

void player_find(Player *player, Query query, bool jump)
{
    drop_task(player);
    stop_playing(player);
    player->task = TASK_SEARCH;
    player->search = search_start(player->state.lanes[0]->timeline, query);
    player->jump_to_found = jump;
}

/* ---- The clock ---- */

void player_elapse(Player *player, double seconds)
{
    if (player->state.paused ||
        ((player->state.waiting || player->state.hold != HOLD_NOTHING) && player->owed >= 1))
        return;
    const double rate = player->state.speed * TICKS_A_SECOND, most = 2 + rate * MOST_ARREARS;
    player->owed += seconds * rate;
    player->fell_behind |= player->owed > most;
    player->owed = smaller(player->owed, most);

    player->seconds += seconds;
    if (player->seconds < MEASURING_TIME)
        return;
    const double achieved = player->ticks_done / player->seconds / TICKS_A_SECOND;
    player->state.achieved_speed =
        player->fell_behind && achieved < 0.9 * player->state.speed ? achieved : NAN;
    player->seconds = player->ticks_done = 0;
    player->fell_behind = false;
}

/* ---- Work ---- */

static bool has_work(const Player *player)
{
    if (player->task != TASK_NONE)
        return player->state.hold != HOLD_ALL;
    return !player->state.paused && player->owed >= 1 && player->state.hold == HOLD_NOTHING;
}

bool player_is_busy(const Player *player)
{
    return player->state.paused && has_work(player);
}

double player_idle_seconds(const Player *player)
{
    if (player->state.waiting)
        return INFINITY;
    if (has_work(player) ||
        (player->state.forecast && player->state.forecast->state == SEARCH_GOING))
        return 0;
    return player->state.paused || player->state.hold != HOLD_NOTHING
               ? INFINITY
               : (1 - player->owed) / (player->state.speed * TICKS_A_SECOND);
}

static void begin_tick(Player *player)
{
    const Source *source = player_source(player);
    player->task = TASK_PLAY;
    player->goal = moment_at_tick(moment_next_tick(source->now));
    player->owed--;
    for (size_t i = 0; i < player->breakpoint_count; i++) {
        if (!player->breakpoints[i].at_time)
            continue;
        const Moment moment = source_moment_at(source, player->breakpoints[i].t);
        if (moment.tick == player->goal.tick && !moment_is_past(moment, player->goal) &&
            !moment_is_at(source->now, moment) && !moment_is_past(source->now, moment))
            player->goal = moment;
    }
}

/* Stops the first lane where it is. The second still has to join it there. */
static void halt(Player *player, News news)
{
    player_go_to(player, player_source(player)->now);
    player->on_arrival = news;
}

static bool second_lane_is_in_step(Player *player, Budget *budget)
{
    if (player->state.lane_count < 2)
        return true;
    const Source *first = player_source(player);
    const Moment goal = source_moment_at(lane_source(player->state.lanes[1]),
                                         larger(first->now.t - first->time_offset, 0));
    const Stop stop = lane_seek(player->state.lanes[1], goal, budget);
    return stop == STOP_GOAL || stop == STOP_ENDED || stop == STOP_FAILED;
}

static bool is_at_rest(const Player *player)
{
    for (size_t i = 0; i < player->state.lane_count; i++)
        if (!lane_source(player->state.lanes[i])->tally.at_rest)
            return false;
    return true;
}

static News arrive(Player *player)
{
    const bool playing = player->task == TASK_PLAY;
    const News news = playing && is_at_a_break(player) ? NEWS_BREAK
                      : playing && is_at_rest(player)  ? NEWS_AT_REST
                                                       : player->on_arrival;
    player->ticks_done += playing;
    drop_task(player);
    if (news == NEWS_BREAK || news == NEWS_AT_REST)
        stop_playing(player);
    return news;
}

static News move(Player *player, Budget *budget)
{
    const Budget before = *budget;
    const Stop stop = lane_seek(player->state.lanes[0], player->goal, budget);
    player->finish_budget -= before - *budget;
    if (stop == STOP_GOAL)
        return second_lane_is_in_step(player, budget) ? arrive(player) : NEWS_NONE;
    player->state.waiting = stop == STOP_WAITING;
    if (stop == STOP_FAILED || stop == STOP_ENDED)
        halt(player, stop == STOP_FAILED ? NEWS_FAILED : NEWS_ENDED);
    else if (stop == STOP_EVENT && player->task == TASK_PLAY &&
             breaks_at(player, &player_source(player)->latest))
        halt(player, NEWS_BREAK);
    else if (player->task == TASK_FINISH && player->finish_budget <= 0)
        halt(player, NEWS_NONE);
    return NEWS_NONE;
}

static News look(Player *player, Budget *budget)
{
    const Search *search = player->search;
    const SearchState state = search_continue(player->search, budget);
    player->state.waiting = state == SEARCH_WAITING;
    if (state == SEARCH_GOING || state == SEARCH_WAITING)
        return NEWS_NONE;
    if (state == SEARCH_FAILED) { /* go there, for the user to see */
        player_go_to(player, moment_at_tick(moment_next_tick(search->source.now)));
        return NEWS_NONE;
    }
    if (search->count == 0) {
        drop_task(player);
        return state == SEARCH_GAVE_UP ? NEWS_GAVE_UP : NEWS_NOT_FOUND;
    }
    player->state.found = search->found[0];
    player_go_to(player, player->jump_to_found ? moment_after(&player->state.found)
                                               : player_source(player)->now);
    player->on_arrival = NEWS_FOUND;
    return NEWS_NONE;
}

static bool forecast_holds(const Search *search, Moment now, BallId ball)
{
    if (search->query.filter.ball != ball || now.events + 1 < search->query.first)
        return false;
    if (search->count > 0)
        return now.events < search->found[0].n;
    return search->state != SEARCH_GAVE_UP || now.t <= search->source.now.t;
}

/* Returns the search for a ball's next hit from the present moment, or NULL for NO_BALL. The search
 * runs the whole scene ahead, so it allows for other balls that get in the way. `known` is the
 * previous search, or NULL. It is returned if it still holds, and destroyed otherwise. */
static Search *forecast_update(Search *known, const Timeline *timeline, BallId ball)
{
    const Source *source = timeline_source(timeline);
    if (known && forecast_holds(known, source->now, ball))
        return known;
    search_destroy(known);
    const Query query = {
        {.kinds = KINDS_ALL, .ball = ball},       source->now.events + 1, UINT64_MAX, .wanted = 1,
        .patience = source_patience(source) / 20, .holds_back = true};
    return ball == NO_BALL ? NULL : search_start(timeline, query);
}

News player_work(Player *player, BallId watched, Budget *budget)
{
    for (size_t i = 0; i < player->state.lane_count; i++)
        lane_watch(player->state.lanes[i], watched);
    News news = NEWS_NONE;
    player->state.waiting = false;
    while (news == NEWS_NONE && *budget > 0 && has_work(player) && !player->state.waiting) {
        if (player->task == TASK_NONE)
            begin_tick(player);
        news = player->task == TASK_SEARCH ? look(player, budget) : move(player, budget);
    }
    const bool affordable =
        player->state.paused || player_source(player)->count <= MOST_FORECAST_IN_PLAY;
    player->state.forecast = forecast_update(
        player->state.forecast, player->state.lanes[0]->timeline, affordable ? watched : NO_BALL);
    if (player->state.forecast && *budget > 0)
        search_continue(player->state.forecast, budget);
    return news;
}
