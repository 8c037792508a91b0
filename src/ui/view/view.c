/* This file keeps the state of the view, and turns the player's results into notices. */
#include "ui/view/view.h"

#include "base/memory.h"
#include "base/palette.h"
#include "report/code_report.h"
#include "report/describe.h"
#include "report/finding.h"
#include "report/finding_name.h"

#include <stdlib.h>

static const double NOTICE_SECONDS = 5;

View *view_create(Player *player, EventFilter listed)
{
    View *view = memory_new(1, sizeof *view);
    *view = (View){.player = player,
                   .play = player_state(player),
                   .listed = listed,
                   .table = true,
                   .columns = 80, /* a default until view_resize() */
                   .rows = 24,
                   .selected = NO_BALL,
                   .aiming = NO_BALL,
                   .camera.zoom = 1,
                   .sought.kind = WHEN_START};
    view_load(view, false);
    return view;
}

void view_destroy(View *view)
{
    event_list_close(&view->list);
    free(view);
}

void view_load(View *view, bool edited)
{
    const bool resume = edited && view->screen == &INSPECTOR_SCREEN;
    view_show(view, &BOX_SCREEN);
    const Scene *scene = view->scene = view_source(view)->scene;
    view->scales = scales_of(scene);
    view->overlay = NULL;
    view->progress.is_under_way = false;
    view->selected =
        source_find(view_source(view), view->selected) != NOT_PRESENT ? view->selected : NO_BALL;
    view->camera.y_down = scene->settings.y_down;
    camera_aim(&view->camera, view_box(view), view->camera.centre);
    if (scene->warning_count > 0)
        view_notify(view, STYLE_ALERT, scene->warnings[scene->warning_count - 1].message);

    if (resume) {
        const uint64_t n = view->inspected.n;
        const EventQuery query = {EVERY_EVENT, n, UINT64_MAX, .wanted = 1,
                                  .work_limit =
                                      source_work_limit(view_source(view)) + 100 * (Budget)n};
        view_look_for(view, query, true, "After that edit, the run has fewer collisions.");
        view->stage_wanted = view->inspector.stage;
    }
}

void view_resize(View *view, int columns, int rows)
{
    view->columns = columns;
    view->rows = rows;
}

void view_show(View *view, const Screen *screen)
{
    event_list_close(&view->list);
    view->screen = screen;
}

void view_notify(View *view, Style style, const char *text)
{
    error_at(&view->notice, NOWHERE, "%s", text);
    view->notice_lines = NULL;
    view->notice_style = style;
    view->notice_seconds = NOTICE_SECONDS;
}

bool view_selected_ball(const View *view, const Source *source, Ball *ball)
{
    const size_t index =
        view->selected == NO_BALL ? NOT_PRESENT : source_find(source, view->selected);
    if (index != NOT_PRESENT)
        *ball = source_ball(source, index);
    return index != NOT_PRESENT;
}

Camera view_camera(const View *view, const Source *source)
{
    Camera camera = view->camera;
    Ball ball;
    const bool follows =
        view->following && view_selected_ball(view, source, &ball) && ball_is_in_range(&ball);
    camera_aim(&camera, source->world.box, follows ? ball.pos : camera.centre);
    return camera;
}

Style ball_style_by_label(const Source *source, BallLabel label)
{
    return STYLE_OF(label.colour != COLOUR_NONE || source->count > FEW_BALLS
                        ? palette_visible(label.colour)
                        : palette_of_id(label.id));
}

Style ball_style(const Source *source, BallId id)
{
    const size_t index = source_find(source, id);
    return ball_style_by_label(source, index == NOT_PRESENT ? (BallLabel){.id = id}
                                                            : source_label(source, index));
}

void view_ask(View *view, PromptKind prompt_kind)
{
    view->prompt_kind = prompt_kind;
    view->overlay = &PROMPT_SCREEN;
    view->edit[0] = '\0';
}

void view_pass_keys(View *view, int64_t tick)
{
    view->overlay = &GAME_SCREEN;
    view_notify(view, STYLE_PLAIN, "");
    player_go_to(view->player, moment_at_tick(tick));
}

void view_go_to_event(View *view, uint64_t n)
{
    view_look_for(view, (EventQuery){EVERY_EVENT, n, UINT64_MAX, .wanted = 1}, true,
                  "The run has fewer events.");
    view->stage_wanted = STAY_IN_THE_BOX;
}

void view_look_for(View *view, EventQuery query, bool jump, const char *not_found)
{
    player_find(view->player, query, jump);
    view->not_found = phrase("%s", not_found);
    view->progress.is_under_way = false;
    view->stage_wanted = 0;
}

static void open_code(View *view, const Event *event)
{
    view->overlay = &CODE_SCREEN;
    view->recorded = *event;
    view->recorded_frames = 0;
    view->stepper = (Stepper){.y_down = view->camera.y_down};
    for (int i = 0; i < collision_balls(&event->collision); i++)
        view->stepper.styles[i] = ball_style(view_source(view), collision_id(&event->collision, i));
    player_pause(view->player);
}

void view_show_listing(View *view, const Listing *listing)
{
    if (listing->step_count == 0) {
        view->overlay = NULL;
        view_notify(view, STYLE_STRONG, code_report_hindrance(listing).text);
        return;
    }
    view->stepper.listing = listing;
    view->stepper.step = listing_blamed(listing) ? listing->blamed : 0;
}

void view_inspect(View *view, const Event *event, int stage)
{
    Inspector *inspector = &view->inspector;
    const Collision *collision = &event->collision;
    if (stage == SHOW_THE_CODE) {
        open_code(view, event);
        return;
    }
    if (stage == STAY_IN_THE_BOX || event->no_collision) {
        view_show(view, &BOX_SCREEN);
        return;
    }
    view->inspected = *event;
    *inspector = (Inspector){
        .explanation = finding_explain_event(view_source(view), event, view->camera.y_down)};
    if (event->counts)
        inspector->explanation.observed.verdict =
            finding_name(event->cause, collision->partner.kind);
    inspector->explanation.observed.is_draft = view_has_draft(view);
    for (int i = 0; i < collision_balls(collision); i++)
        inspector->styles[i] = ball_style(view_source(view), collision_id(collision, i));
    inspector_turn_to(inspector, stage);
    view_show(view, &INSPECTOR_SCREEN);
}

const Event *view_main_event(const View *view)
{
    const Lane *lane = view->play->lanes[0];
    const Moment now = lane_source(lane)->now;
    const Event *best = NULL, *hit = NULL;
    int best_rank = -1;
    for (size_t back = 0; (hit = lane_recent(lane, back)) && hit->tick == now.tick; back++) {
        const int rank = 4 * hit->counts + 2 * collision_involves(&hit->collision, view->selected) +
                         collision_is_pair(&hit->collision);
        if (now.kind == AT_EVENT && back == 0)
            return hit;
        if (rank > best_rank && view_shows(hit)) {
            best = hit;
            best_rank = rank;
        }
    }
    return best;
}

const Event *view_present_fault(const View *view)
{
    const Event *event = view->screen == &INSPECTOR_SCREEN ? &view->inspected
                         : view->screen == &BOX_SCREEN     ? view_main_event(view)
                                                           : NULL;
    return event && event->counts ? event : NULL;
}

void view_open_list(View *view)
{
    view_show(view, &LIST_SCREEN);
    EventFilter filter = view->listed;
    filter.events = COLLISIONS_AND_FINDINGS;
    event_list_open(&view->list, view->play->lanes[0]->timeline, filter);
}

void view_aim_at_fault(View *view)
{
    const Event *event = view_main_event(view);
    if (!event || !event->counts)
        return;
    const Vec2 place = event_place(event);
    if (isfinite(place.x + place.y))
        camera_aim(&view->camera, view_box(view), place);
}

/* ---- Time and work ---- */

void view_elapse(View *view, double seconds)
{
    player_elapse(view->player, seconds);
    if (!view->play->paused && (view->notice_seconds -= seconds) < 0)
        view->notice.message[0] = '\0';
    if (view->play->achieved_speed < 1 && !view->told_of_solver &&
        simulation_is_exact_pile(view_source(view))) {
        view->told_of_solver = true;
        view_notify(view, STYLE_STRONG, PILE_ADVICE);
    }
}

/* Returns the notice that says which breakpoint has paused play. */
static Phrase break_notice(const View *view)
{
    const Source *source = view_source(view);
    const Event *event = &source->latest;
    const Trigger *met = view->play->met;
    if (met && met->when.kind == WHEN_CONDITION)
        return phrase("Break at %s: %s. Press space to continue.", when_write(&met->when).text,
                      trigger_describe(met).text);
    if (met)
        return phrase("Break at the tick that you set. Press space to continue.");
    if (source->now.kind != AT_EVENT)
        return phrase("Break at the time that you set. Press space to continue.");
    if (event->starts_finding)
        return phrase("Break at a finding (%s). Press x for the next, or space to continue.",
                      finding_name(event->cause, event->collision.partner.kind).text);
    return phrase("Break at %s. Press i to inspect, or space to continue.",
                  describe_participants(&event->collision, view->camera.y_down).text);
}

static const char *gave_up_notice(const View *view)
{
    if (view->progress.is_under_way)
        return "The search reached its limit and found no such moment.";
    return view->play->stops.kinds == KINDS_BALL
               ? "The search found no hit of two balls within its limit. Press k to add walls."
               : "The search reached its limit and found no collision.";
}

/* Shows a result of the player's work, as a notice or in the inspector. */
static void show_news(View *view, PlayerNews news)
{
    const Source *source = view_source(view);
    switch (news) {
    case NEWS_NONE:
        break;
    case NEWS_FOUND:
        view_inspect(view, &view->play->found, view->stage_wanted);
        view_aim_at_fault(view);
        break;
    case NEWS_NOT_FOUND:
        view_miss_goal(view, view->not_found.text);
        break;
    case NEWS_GAVE_UP:
        view_miss_goal(view, gave_up_notice(view));
        break;
    case NEWS_MET:
        view_notify(view, STYLE_STRONG,
                    phrase("%s: %s. Press n for the next, or N for the previous.",
                           when_write(&view->play->met->when).text,
                           trigger_describe(view->play->met).text)
                        .text);
        break;
    case NEWS_BREAK:
        view_notify(view, STYLE_STRONG, break_notice(view).text);
        view_aim_at_fault(view);
        break;
    case NEWS_AT_REST:
        view_notify(view, STYLE_STRONG,
                    "All the balls have come to rest. Press , to step back, or r to start again.");
        break;
    case NEWS_ENDED:
        view->missed_goal = !view->goal_is_end;
        view_notify(view, STYLE_STRONG,
                    phrase("The %s ends here. Press , to step back, or r to start again.",
                           source->ops->run_word)
                        .text);
        break;
    case NEWS_FAILED:
        view_show(view, &BOX_SCREEN);
        view_notify(view, STYLE_ALERT, source->ops->explain_failure(source, NOWHERE).message);
        view->notice_lines = view->prints;
        break;
    }
}

/* Updates the screen after the run was judged again, because the old events are then invalid. */
static void show_revision(View *view)
{
    if (view->screen == &LIST_SCREEN)
        view_open_list(view);
    if (view->screen != &INSPECTOR_SCREEN ||
        !source_has_flag(view_source(view), SOURCE_HAS_FINDINGS))
        return;
    Event event = view->inspected;
    if (source_find_revised_event(view_source(view), &event) && !event.no_collision) {
        view_inspect(view, &event, view->inspector.stage);
    } else {
        view_show(view, &BOX_SCREEN);
        view_notify(view, STYLE_STRONG, "More frames have shown that this was not a collision.");
    }
}

void view_work(View *view, Budget budget)
{
    event_list_work(&view->list, &budget);
    const uint64_t revisions = view->play->revisions;
    const PlayerNews news = player_work(view->player, view->selected, &budget);
    if (view->play->revisions != revisions)
        show_revision(view);
    show_news(view, news);
    if (view->overlay == &REMEDY_SCREEN && !view_present_fault(view)) {
        view->overlay = NULL;
        view_notify(view, STYLE_STRONG, "More frames have shown that this was not a finding.");
    }
    view->progress.is_under_way &= player_is_busy(view->player);
    if (view_passes_keys(view) && news != NEWS_NONE)
        view->overlay = NULL;
    if (view_passes_keys(view) && view->play->paused && !player_is_busy(view->player))
        /* The run has reached the tick from which the user wants to play. */
        player_toggle_pause(view->player);
}

bool view_is_busy(const View *view)
{
    return player_is_busy(view->player) || view->list.refill;
}

double view_idle_seconds(const View *view)
{
    return view->list.refill ? 0 : player_idle_seconds(view->player);
}
