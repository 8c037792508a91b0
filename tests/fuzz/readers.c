/* make fuzz: any bytes, given to every reader. Besides not crashing, a scene that loads must run,
 * draw, and save as a file that loads to the same. */
#include "base/memory.h"
#include "judge/log/hit_reader.h"
#include "judge/log/log_judge.h"
#include "read/frames/frames.h"
#include "replay/source/trace.h"
#include "report/check_report.h"
#include "report/check_rows.h"
#include "report/finding.h"
#include "scene/load.h"
#include "ui/draw/encoders.h"
#include "ui/view/view.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MOST_BALLS_RUN = 300 };

static FILE *open_bytes(const void *data, size_t size)
{
    return memory_require(fmemopen((void *)data, size, "r"));
}

/* NULL if it cannot be saved. */
static char *saved(const Scene *scene)
{
    char *text = NULL;
    size_t size = 0;
    Error error;
    FILE *out = memory_require(open_memstream(&text, &size));
    Source run = simulation_start(scene, ENGINE_GUARDED);
    const bool done = source_save(out, &run, &error);
    source_end(&run);
    fclose(out);
    if (done)
        return text;
    free(text);
    return NULL;
}

static Scene *loaded(const void *data, size_t size, const char *columns)
{
    Error error;
    FILE *file = open_bytes(data, size);
    Scene *scene = scene_load(file, "fuzz", &(Changes){.columns = columns}, &error);
    fclose(file);
    return scene;
}

static void watch_briefly(const Scene *scene)
{
    Player *player = player_create(false, 1, EVERY_EVENT);
    player_load(player,
                lane_create(simulation_start(scene, scene->settings.world.engine), HISTORY_CAP,
                            NO_RECORDER),
                lane_create(simulation_start(scene, ENGINE_OVERLAP), 0, NO_RECORDER));
    View *view = view_create(player, EVERY_EVENT);
    const Cells screen = cells_create(120, 24);
    for (const char *key = "a.t\tzgci4"; *key; key++) {
        view_key(view, (Key)*key);
        view_work(view, 300);
        view_draw(view, screen, (DrawOptions){&ASCII_ENCODER, .figures = true});
    }
    cells_destroy(screen);
    view_destroy(view);
    player_destroy(player);
}

/* Scattering a million balls is right, but would slow the search to a crawl. */
static bool asks_for_a_crowd(const uint8_t *data, size_t size)
{
    for (size_t i = 0; i + 2 < size; i++)
        if (strncasecmp((const char *)data + i, "nt", 2) == 0 &&
            strtod(phrase("%.*s", (int)(size - i - 3), (const char *)data + i + 3).text, NULL) >
                MOST_BALLS_RUN)
            return true;
    return false;
}

static void try_as_scene(const uint8_t *data, size_t size, const char *columns)
{
    Scene *scene = asks_for_a_crowd(data, size) ? NULL : loaded(data, size, columns);
    char *text = scene && scene->count <= MOST_BALLS_RUN ? saved(scene) : NULL;
    if (text) {
        Scene *again = loaded(text, strlen(text), NULL);
        assert(again);
        char *text_again = saved(again);
        assert(text_again && strcmp(text, text_again) == 0);
        watch_briefly(scene);
        free(text_again);
        scene_destroy(again);
    }
    free(text);
    scene_destroy(scene);
}

static void report_on(const JudgedHit *judged, Summary *summary, RowWriter *rows)
{
    const Hit *hit = &judged->hit;
    assert(hit->max_error.before[0].pos.x >= 0 && hit->max_error.after[0].vel.y >= 0);
    assert(hit->not_finite ||
           (hit->logged.before[0].m > 0 && isfinite(hit->logged.after[0].vel.y)));
    summary_add(summary, judged);
    check_rows_add(rows, judged);
    if (hit_is_solvable(&judged->hit)) {
        const Explanation explanation = finding_explain(judged, false);
        explanation_write(rows->out, &explanation);
    }
}

static void write_report(FILE *out, Diagnosis diagnosis)
{
    check_report_write_findings(out, &diagnosis);
    check_report_write_rest(out, &diagnosis);
}

static void try_as_hits(const uint8_t *data, size_t size, const char *columns)
{
    enum { BATCH = 7 };
    FILE *file = open_bytes(data, size), *out = memory_require(fopen("/dev/null", "w"));
    Lines *lines = lines_open(file, "fuzz");
    Reader *source = reader_open(lines, FOR_CHECK, columns);
    const bool is_log = reader_find_form(source, &(Budget){INT64_MAX}, false) == STOP_GOAL &&
                        schema_is_of_hits(reader_schema(source));
    HitReader *reader = hits_open(source, (HitDefaults){1, 0.5, 0});
    LogJudge *judge = memory_new(1, sizeof *judge);
    Summary *summary = summary_create();
    RowWriter rows = check_rows_start(out, (RowStyle){FORMAT_JSONL, 0});
    Hit hits[BATCH];
    Judgement judgements[BATCH];
    for (size_t count = 0; is_log && (count = hits_next(reader, hits, BATCH)) > 0;) {
        log_judge_hits(judge, hits, count, judgements);
        for (size_t i = 0; i < count; i++)
            report_on(&(JudgedHit){summary->count + 1, hits[i], .judgement = judgements[i],
                                   .counts = cause_is_fault(judgements[i].cause)},
                      summary, &rows);
    }
    summary_sort(summary);
    write_report(out, (Diagnosis){summary, .rounded = judge->rounded});
    hits_close(reader);
    free(summary);
    free(judge);
    lines_close(lines);
    fclose(out);
    fclose(file);
}

static void check_frame(const Frame *frame)
{
    assert(frame->names_size > 0 && !frame->names[0] && !frame->names[frame->names_size - 1]);
    for (size_t i = 0; i < frame->count; i++) {
        const FrameBall *ball = &frame->balls[i];
        assert(ball->id < 0x80000000 && (i == 0 || ball[-1].id < ball->id));
        assert(ball->name < frame->names_size && !strchr(frame->names + ball->name, '\x1B'));
    }
}

static void try_as_trace(const uint8_t *data, size_t size, const char *columns)
{
    FILE *file = open_bytes(data, size);
    Lines *lines = lines_open(file, "fuzz");
    FrameReader *reader = frames_open(reader_open(lines, FOR_TRACE, columns),
                                      (FrameOptions){size % 3 ? NAN : 1, .is_pipe = size % 2});
    size_t count = 0;
    StopReason stop = STOP_BUDGET;
    while (stop == STOP_GOAL || stop == STOP_BUDGET) {
        const Frame *frame = NULL;
        stop = frames_next(reader, &(Budget){3}, &frame);
        count += stop == STOP_GOAL;
        if (stop == STOP_GOAL)
            check_frame(frame);
    }
    assert(stop == STOP_ENDED ? count > 0 : *frames_failure(reader)->message);
    frames_warnings(reader, &(const Error *){NULL});
    frames_close(reader);
    lines_close(lines);
    fclose(file);
}

/* Judged, reported on, and played to its end, with each event put into words. */
static void try_as_played_trace(const uint8_t *data, size_t size)
{
    FILE *file = open_bytes(data, size), *out = memory_require(fopen("/dev/null", "w"));
    Lines *lines = lines_open(file, "fuzz");
    StatedFacts stated = {
        settings_default(), {NAN, NAN}, .last_frame = INT64_MAX, .last_time = INFINITY};
    stated.settings.world.box.max = (Vec2){100, 100};
    stated.settings.given[SETTING_BOX] = size % 2;
    Trace *trace = trace_create(
        feed_create(reader_open(lines, FOR_TRACE, NULL), (FrameOptions){.radius = NAN}, &stated),
        "fuzz", true);
    Budget budget = INT64_MAX;
    if (trace_read(trace, &budget) == STOP_GOAL) {
        Source source = trace_start(trace);
        while (source_advance(&source, moment_at_tick(LAST_TICK), &budget) == STOP_EVENT) {
            if (source.latest.no_collision)
                continue;
            const Explanation explanation = finding_explain_event(&source, &source.latest, false);
            explanation_write(out, &explanation);
        }
        const Feed *feed = trace_feed(trace);
        write_report(out, (Diagnosis){feed->result.summary, .feed = feed});
        source_end(&source);
    }
    trace_destroy(trace);
    lines_close(lines);
    fclose(out);
    fclose(file);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const COLUMNS[] = {"frame,id,x,y", "x,y,,name", "x=a,vx=b.x,t=c",
                                          "x0=a,y0=b", "x0,y0,vx0,vy0,vx0_after,vy0_after,wall"};
    const char *columns = COLUMNS[size % COUNT_OF(COLUMNS)], *seldom = size % 4 ? NULL : columns;
    if (size > 0) {
        try_as_scene(data, size, seldom);
        try_as_hits(data, size, seldom);
        try_as_trace(data, size, NULL);
        try_as_played_trace(data, size);
        try_as_trace(data, size, columns);
    }
    return 0;
}
