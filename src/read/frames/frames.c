#include "read/frames/frames.h"

#include "base/memory.h"
#include "physics/obstacle_map.h"
#include "read/frames/ball_tracker.h"
#include "read/frames/layout_detector.h"
#include "read/frames/sorter.h"

#include <stdlib.h>

enum {
    COST_OF_OTHER_LINE = 10, /* extra budget units for a line of other text */
    /* The most bytes that the detector examines. They stay in memory, to be read again. */
    MOST_SAMPLED_BYTES = 2 * LINES_LONGEST,
    /* After this many frames in a row with an unexpected ball, TraceLayout.period is wrong. */
    MOST_UNEXPECTED_FRAMES = 3,
    MOST_WARNINGS = 5
};

/* The phases of reading, in order:
 *
 *     FINDING_FORM      the Reader looks for the form of the input
 *     DETECTING_LAYOUT  the first rows go to the LayoutDetector, and are read again later
 *     SORTING           all rows go to the Sorter (only if the file may be out of order)
 *     READING_SORTED    frames are built from the Sorter's output
 *     READING           frames are built directly from the rows (if there is no sorting) */
typedef enum { FINDING_FORM, DETECTING_LAYOUT, SORTING, READING_SORTED, READING } ReadPhase;

struct FrameReader {
    Reader *reader;
    FrameOptions options;
    ReadPhase phase;
    bool hurried;
    uint64_t stalled_at; /* the offset at which a hurried read last had to wait */
    LayoutDetector *detector;
    Bookmark start; /* where the detection of the layout began */
    TraceLayout layout;
    bool has_sources; /* the cached result of layout_has_sources() */
    Sorter *sorter;
    bool is_reordered; /* sorting changed the order of the rows */

    Item item; /* the latest item; `row` and `record` belong to it */
    Row row;
    BallRecord record;
    BallTracker tracker; /* each of its two frames holds a reference to its obstacles */
    Directives directives;
    size_t most_balls;
    FrameContents contents;
    bool has_balls;             /* at least one ball was read */
    bool has_blanks;            /* a blank line has ended a frame */
    bool in_list;               /* the current frame is a list that is still open */
    bool has_lists;             /* at least one list has ended */
    bool numbers_are_fractions; /* some frame number was not a whole number */
    bool has_described_columns; /* `columns` is set */
    double earlier_stamp;       /* the stamp of the frame before the last finished frame */
    size_t unexpected_frames;   /* how many frames in a row had a ball in an unexpected place */
    const Frame *ready;         /* the finished frame that frames_next() will return, or NULL */

    StopReason ending; /* STOP_GOAL while there is more to read */
    bool out_of_room;
    Error failure, end_warning, *warnings;
    Header first_header; /* the first row's header, kept until its list ends */
    Phrase columns;
};

FrameReader *frames_open(Reader *reader, FrameOptions options)
{
    FrameReader *frames = memory_new(1, sizeof *frames);
    frames->reader = reader;
    frames->options = options;
    frames->earlier_stamp = NAN;
    frames->warnings = memory_new(MOST_WARNINGS, sizeof(Error));
    return frames;
}

void frames_close(FrameReader *frames)
{
    if (frames->phase == DETECTING_LAYOUT)
        lines_release(reader_lines(frames->reader));
    detector_destroy(frames->detector);
    sorter_destroy(frames->sorter);
    obstacle_map_release(frames->tracker.current.frame.world.obstacles);
    obstacle_map_release(frames->tracker.previous.frame.world.obstacles);
    directives_free(&frames->directives);
    tracker_free(&frames->tracker);
    header_free(&frames->first_header);
    reader_close(frames->reader);
    free(frames->warnings);
    free(frames);
}

static Place place_at(const FrameReader *frames, size_t line)
{
    return (Place){lines_place(reader_lines(frames->reader)).origin, line};
}

/* ---- Where frames start ---- */

typedef enum { IN_SAME_FRAME, IN_NEXT_FRAME, IN_EITHER } WhichFrame;

static size_t balls_so_far(const FrameReader *frames)
{
    return frames->tracker.current.frame.count;
}

/* Returns the row's stamp. After one frame number was a fraction, that column is ignored: it
 * holds something else, such as the length of a step. */
static FrameStamp stamp_of(FrameReader *frames, const Row *row)
{
    FrameStamp stamp = row_stamp(row);
    frames->numbers_are_fractions |= isnan(stamp.number) && isfinite(row_number(row, COLUMN_FRAME));
    stamp.number = frames->numbers_are_fractions ? NAN : stamp.number;
    return stamp;
}

/* Returns the stamp from the values around a list. A number without a name before the list is
 * the frame number, or the time if it has a decimal point. */
static FrameStamp stamp_around_list(FrameReader *frames, const Row *outer)
{
    const FrameStamp stamp = stamp_of(frames, outer);
    const Numeral *unnamed = number_before_list(outer);
    if (!isnan(stamp_value(stamp)) || !unnamed)
        return stamp;
    frames->numbers_are_fractions |= !unnamed->integer;
    return frames->numbers_are_fractions ? (FrameStamp){NAN, unnamed->value}
                                         : (FrameStamp){unnamed->value, NAN};
}

/* Decides which frame a ball belongs to: by frame number, else by time, else by whether its id
 * is already in the current frame. */
static WhichFrame which_frame(const FrameReader *frames, const BallRecord *record)
{
    const FrameStamp stamp = record->stamp, current = frames->tracker.current.stamp;
    if (!isnan(stamp.number) && !isnan(current.number))
        return stamp.number == current.number ? IN_SAME_FRAME : IN_NEXT_FRAME;
    if (!isnan(stamp.t) && !isnan(current.t))
        return stamp.t == current.t ? IN_SAME_FRAME : IN_NEXT_FRAME;
    if (record->id_kind != ID_NONE)
        return tracker_has(&frames->tracker, record) ? IN_NEXT_FRAME : IN_SAME_FRAME;
    return IN_EITHER;
}

/* Whether the current frame has no list, id, number or time to mark its end. Only a blank line
 * or a count of rows can then end the frame. */
static bool lacks_frame_marker(const FrameReader *frames)
{
    const FrameStamp stamp = frames->tracker.current.stamp;
    return balls_so_far(frames) > 0 && !frames->in_list && !frames->contents.has_ids &&
           (isnan(stamp.number) || frames->numbers_are_fractions) && isnan(stamp.t);
}

/* Fails with a message that says how to mark the frames. `cause` is empty, or follows the first
 * words of that message. */
static bool refuse_unmarked_frames(FrameReader *frames, size_t line, const char *cause)
{
    return error_at(&frames->failure, place_at(frames, line),
                    "cannot tell where each frame starts%s; print a blank line after each frame, "
                    "or a whole frame number or the ball's id in each row. If the rows already "
                    "have one, name it with --columns frame=NAME or id=NAME",
                    cause);
}

/* Fails if a new frame shows that the rows are out of order. A stamp that goes back is usually
 * just a new run. But after such a stamp, the rows are out of order if:
 *
 *     - the last frame had a single ball, and the new frame starts with another ball; or
 *     - in a pipe, the stamp lies between the last two stamps, or goes back twice in a row.
 *
 * `first_row` is the first ball of the new frame, or NULL for a list. */
static bool check_order(FrameReader *frames, double stamp, size_t line, const BallRecord *first_row)
{
    const TrackedFrame *last = &frames->tracker.previous;
    if (frames->tracker.finished == 0 || !(stamp < stamp_value(last->stamp)))
        return true;
    const bool is_by_ball = last->frame.count == 1 && first_row && first_row->id_kind != ID_NONE &&
                            last->items[0].key != record_id_key(first_row);
    const bool is_shuffled = stamp > frames->earlier_stamp || last->frame.restarts;
    if (!is_by_ball && !(is_shuffled && frames->options.is_pipe))
        return true;
    return error_at(&frames->failure, place_at(frames, line), "the rows are %s, and %s",
                    is_by_ball ? "in order of ball" : "out of order",
                    frames->options.is_pipe
                        ? "a pipe cannot be sorted, because carom plays it as it arrives; save the "
                          "output to a file, and open the file"
                        : "cannot be sorted, because a ball appears twice in one frame or the "
                          "first frames were in order; sort the rows by frame");
}

static void start_frame(FrameReader *frames, FrameStamp stamp, size_t line)
{
    FrameWorld *world = &frames->tracker.current.frame.world;
    obstacle_map_release(world->obstacles);
    tracker_start(&frames->tracker, stamp, line);
    *world = directives_world(&frames->directives);
    if (frames->options.world.has_box)
        *world = frames->options.world;
    obstacle_map_retain(world->obstacles);
}

static void finish_frame(FrameReader *frames)
{
    BallTracker *tracker = &frames->tracker;
    frames->earlier_stamp = tracker->finished > 0 ? stamp_value(tracker->previous.stamp) : NAN;
    frames->ready = tracker_finish(tracker);
    if (frames->ready->count > frames->most_balls)
        frames->most_balls = frames->ready->count;
    frames->unexpected_frames =
        tracker->unexpected_balls > 0 && tracker->finished > 1 ? frames->unexpected_frames + 1 : 0;
    if (frames->layout.period > 0 && frames->unexpected_frames == MOST_UNEXPECTED_FRAMES) {
        refuse_unmarked_frames(frames, frames->ready->line,
                               ", because the number of balls changes");
        frames->ending = STOP_FAILED;
    }
}

/* ---- The end ---- */

/* Stops reading. The current frame is still delivered, unless some of its balls may be missing. */
static void end_with(FrameReader *frames, StopReason ending, bool lacks_balls)
{
    const bool is_partial = !frames->is_reordered && tracker_is_partial(&frames->tracker);
    if (balls_so_far(frames) > 0 && !lacks_balls && !frames->in_list && !is_partial &&
        (!lacks_frame_marker(frames) || frames->has_blanks))
        finish_frame(frames);
    frames->ending = ending;
}

/* Whether the latest row, which cannot be used, belongs to the current frame. If `is_cut` is
 * true, the row's last value is incomplete and is ignored. */
static bool is_in_current_frame(FrameReader *frames, bool is_cut)
{
    Row row = frames->row;
    if (row.count == 0 || balls_so_far(frames) == 0)
        return false;
    row.count -= is_cut;
    record_read_labels(&row, &frames->record);
    frames->record.stamp = stamp_of(frames, &row);
    const WhichFrame where = which_frame(frames, &frames->record);
    return where == IN_SAME_FRAME || (where == IN_EITHER && lacks_frame_marker(frames));
}

/* Stops reading because the input ends in the middle of a row or a list. */
static void end_at_cut(FrameReader *frames)
{
    const Place place = frames->row.place;
    end_with(frames, STOP_ENDED, is_in_current_frame(frames, true));
    if (frames->tracker.finished > 0) {
        error_at(&frames->end_warning, place,
                 "warning: the row or list that begins here is cut short, so the last frame may be "
                 "left out");
    } else {
        frames->ending = STOP_FAILED;
        error_at(&frames->failure, place,
                 "the only frame looks cut short; if it is whole, close its brackets and end it "
                 "with a newline");
    }
}

static void end_of_input(FrameReader *frames)
{
    const BallTracker *tracker = &frames->tracker;
    const size_t line = tracker->current.frame.line;
    const bool is_unmarked =
        lacks_frame_marker(frames) && !frames->has_blanks && frames->layout.period == 0;
    if (!is_unmarked && balls_so_far(frames) > 0 && !frames->is_reordered &&
        tracker_is_partial(tracker))
        error_at(&frames->end_warning, place_at(frames, line),
                 "warning: the last frame looks cut short, with %zu of %zu balls, and is left out",
                 balls_so_far(frames), tracker->previous.frame.count);
    end_with(frames, STOP_ENDED, false);
    if (is_unmarked)
        refuse_unmarked_frames(frames, line, "");
    else if (tracker->finished == 0)
        error_at(&frames->failure, place_at(frames, 0), "there is no whole frame%s",
                 reader_is_table(frames->reader) ? " under the header" : "");
    if (is_unmarked || tracker->finished == 0)
        frames->ending = STOP_FAILED;
}

/* Stops reading after a final item: ITEM_ENDED, ITEM_CUT or ITEM_BAD. */
static void end(FrameReader *frames)
{
    if (frames->item == ITEM_ENDED)
        end_of_input(frames);
    else if (frames->item == ITEM_CUT)
        end_at_cut(frames);
    else
        end_with(frames, STOP_FAILED, is_in_current_frame(frames, false));
}

/* ---- Rows ---- */

/* Records which columns are used, and checks the names in --columns. Those may name values in a
 * row or values around its list. `outer` has the latter, and is NULL if there is no list. */
static bool describe_columns(FrameReader *frames, const Row *row, const Row *outer)
{
    const ProgramNames *names = &frames->directives.names;
    frames->columns = *names->list.text
                          ? layout_list_program_names(&frames->layout, row, names)
                          : layout_describe(&frames->layout, row, outer ? outer : row);
    frames->has_described_columns = true;
    return header_check_sources(row->header, outer ? outer->header : NULL,
                                reader_renaming(frames->reader), row->place, &frames->failure);
}

static bool check_first_ball(FrameReader *frames, const Row *row)
{
    const Renaming *renaming = reader_renaming(frames->reader);
    frames->has_balls = true;
    if (!layout_check_first_row(&frames->layout, row, renaming, isnan(frames->options.radius),
                                &frames->failure)) {
        header_check_sources(row->header, NULL, renaming, row->place, &frames->failure);
        return false;
    }
    if (!row->in_list)
        return describe_columns(frames, row, NULL);
    header_copy(&frames->first_header, row->header);
    return true;
}

/* Fails if the column of the frame number or the time holds text, although the row before had a
 * number there. */
static bool check_stamp(FrameReader *frames, const Row *row, size_t column, double before)
{
    return row->in_list || !frames->has_balls || isnan(before) ||
           row_value(row, column)->kind != VALUE_TEXT || row_reject(row, column, &frames->failure);
}

/* Makes the BallRecord of the latest row. Returns ITEM_ROW, or ITEM_CUT or ITEM_BAD if the row
 * cannot be used. */
static Item make_record(FrameReader *frames)
{
    const Row *row = &frames->row;
    const TrackedFrame *previous = &frames->tracker.previous;
    const size_t at = balls_so_far(frames) % (previous->frame.count + !previous->frame.count);
    const Ball *before = previous->frame.count > 0 ? &previous->items[at].ball.ball
                         : frames->has_balls       ? &frames->record.ball.ball
                                                   : NULL;
    if (row->may_be_cut && row_looks_cut(row, &frames->contents, before))
        return ITEM_CUT;
    if (!check_stamp(frames, row, COLUMN_FRAME, frames->record.stamp.number) ||
        !check_stamp(frames, row, COLUMN_TIME, frames->record.stamp.t) ||
        (!frames->has_balls && !check_first_ball(frames, row)))
        return ITEM_BAD;
    record_read_labels(row, &frames->record);
    frames->record.stamp = row->in_list ? NO_STAMP : stamp_of(frames, row);
    return record_read_numbers(row, &frames->layout.formula, frames->options.radius,
                               &frames->contents, &frames->record, &frames->failure)
               ? ITEM_ROW
               : ITEM_BAD;
}

/* Reads the latest line if it is a directive. A last line without a newline is ignored: it may
 * be incomplete, and no frame follows it. */
static bool read_directive(FrameReader *frames)
{
    const Lines *lines = reader_lines(frames->reader);
    frames->row.count = 0;
    return lines_unended(lines) || directives_read(&frames->directives, lines_latest(lines).text,
                                                   lines_place(lines), &frames->failure);
}

static void read_item(FrameReader *frames)
{
    Row *row = &frames->row;
    frames->item = reader_next(frames->reader, row);
    row->in_list &= !frames->layout.list_is_run;
    if (frames->has_sources && row->count > 0 && frames->item != ITEM_LIST_END)
        layout_apply(&frames->layout, row);
    if (frames->item == ITEM_BAD)
        frames->failure = *reader_failure(frames->reader);
    else if (frames->item == ITEM_ROW)
        frames->item = make_record(frames);
    else if (frames->item == ITEM_COMMENT && !read_directive(frames))
        frames->item = ITEM_BAD;
}

/* Adds a ball to the current frame. If the ball starts a new frame, the current frame is
 * finished first. */
static void add_record(FrameReader *frames, const BallRecord *record, bool in_list)
{
    BallTracker *tracker = &frames->tracker;
    if (balls_so_far(frames) > 0 && !in_list && which_frame(frames, record) == IN_NEXT_FRAME)
        finish_frame(frames);
    bool valid = true;
    if (balls_so_far(frames) == 0) {
        valid = check_order(frames, stamp_value(record->stamp), record->line, record);
        start_frame(frames, record->stamp, record->line);
    }
    frames->in_list = in_list;
    if (balls_so_far(frames) == FRAMES_MOST_UNMARKED_ROWS && lacks_frame_marker(frames) &&
        !frames->has_blanks)
        valid = refuse_unmarked_frames(frames, tracker->current.frame.line, "");
    if (!valid || !tracker_add(tracker, record, frames->row.place.origin, &frames->failure))
        frames->ending = STOP_FAILED;
    else if (balls_so_far(frames) == frames->layout.period && !frames->ready)
        finish_frame(frames);
}

/* Describes the columns when the first list with balls ends. Only then are the values around the
 * list known. */
static bool note_end_of_list(FrameReader *frames, const Row *outer)
{
    const Row first = {&frames->first_header, .place = outer->place};
    frames->has_lists = true;
    return !frames->has_balls || frames->has_described_columns ||
           describe_columns(frames, &first, outer);
}

static void end_list(FrameReader *frames, const Row *outer)
{
    if (balls_so_far(frames) == 0)
        start_frame(frames, NO_STAMP, outer->place.line);
    frames->tracker.current.stamp = stamp_around_list(frames, outer);
    frames->in_list = false;
    if (note_end_of_list(frames, outer) &&
        check_order(frames, list_sort_value(outer), outer->place.line, NULL))
        finish_frame(frames);
    else
        frames->ending = STOP_FAILED;
}

/* Gives the latest row, or the end of its list, to the sorter. */
static void sort_item(FrameReader *frames)
{
    const Row *row = &frames->row;
    if (frames->item == ITEM_ROW) {
        frames->out_of_room =
            !sorter_add(frames->sorter, &frames->record, row->in_list, &frames->failure);
        frames->ending = frames->out_of_room ? STOP_FAILED : STOP_GOAL;
    } else {
        sorter_end_list(frames->sorter, stamp_around_list(frames, row));
        frames->ending = note_end_of_list(frames, row) ? STOP_GOAL : STOP_FAILED;
    }
}

/* ---- The phases ---- */

/* Reads and handles one item in the phase READING or SORTING. */
static StopReason read_step(FrameReader *frames, Budget *budget)
{
    read_item(frames);
    const Item item = frames->item;
    const bool ends_list = item == ITEM_LIST_END && !frames->layout.list_is_run;
    if ((item == ITEM_ROW || ends_list) && frames->phase == SORTING) {
        sort_item(frames);
    } else if (item == ITEM_ROW) {
        add_record(frames, &frames->record, frames->row.in_list);
    } else if (ends_list) {
        end_list(frames, &frames->row);
    } else if (item == ITEM_BLANK && lacks_frame_marker(frames) && frames->layout.period == 0) {
        frames->has_blanks = true;
        finish_frame(frames);
    } else if (item >= ITEM_ENDED && frames->phase == SORTING) {
        frames->is_reordered = sorter_finish(frames->sorter);
        frames->phase = READING_SORTED;
    } else if (item >= ITEM_ENDED) {
        end(frames);
    }
    *budget -= item == ITEM_OTHER_TEXT ? COST_OF_OTHER_LINE : 0;
    return item == ITEM_WAITING ? STOP_WAITING : STOP_GOAL;
}

/* Gives one item to the detector. When the detector has seen enough, sets the layout and goes
 * back to the first row. */
static StopReason detect_step(FrameReader *frames)
{
    Lines *lines = reader_lines(frames->reader);
    const Item item = reader_next(frames->reader, &frames->row);
    if (item == ITEM_WAITING &&
        !(frames->hurried && detector_conclude(frames->detector, &frames->layout)))
        return STOP_WAITING;
    if (item < ITEM_WAITING && detector_add(frames->detector, item, &frames->row) &&
        lines_offset(lines) - frames->start.offset < MOST_SAMPLED_BYTES)
        return STOP_GOAL;
    if (item != ITEM_WAITING)
        detector_conclude(frames->detector, &frames->layout);
    detector_destroy(frames->detector);
    frames->detector = NULL;
    reader_start_over(frames->reader, frames->start);
    lines_release(lines);
    frames->has_sources = layout_has_sources(&frames->layout);
    frames->sorter = frames->layout.may_be_unsorted ? sorter_create() : NULL;
    frames->phase = frames->sorter ? SORTING : READING;
    return STOP_GOAL;
}

static StopReason find_form(FrameReader *frames, Budget *budget)
{
    const StopReason stop = reader_find_form(frames->reader, budget, frames->hurried);
    if (stop == STOP_GOAL) {
        frames->detector = detector_create(frames->options.is_watched && frames->options.is_pipe,
                                           !frames->options.is_pipe);
        frames->start = lines_bookmark(reader_lines(frames->reader));
        frames->phase = DETECTING_LAYOUT;
    } else if (stop == STOP_ENDED || stop == STOP_FAILED) {
        frames->failure = *reader_failure(frames->reader);
        frames->ending = STOP_FAILED;
    }
    return stop;
}

StopReason frames_next(FrameReader *frames, Budget *budget, const Frame **frame)
{
    for (frames->ready = NULL; !frames->ready && frames->ending == STOP_GOAL; --*budget) {
        StopReason stop = STOP_GOAL;
        if (*budget <= 0)
            return STOP_BUDGET;
        if (frames->phase == FINDING_FORM)
            stop = find_form(frames, budget);
        else if (frames->phase == DETECTING_LAYOUT)
            stop = detect_step(frames);
        else if (frames->phase != READING_SORTED)
            stop = read_step(frames, budget);
        else if (sorter_next(frames->sorter, &frames->record))
            add_record(frames, &frames->record, false);
        else
            end(frames);
        if (stop == STOP_WAITING && frames->hurried)
            frames->stalled_at = lines_offset(reader_lines(frames->reader));
        if (stop == STOP_WAITING)
            return stop;
    }
    *frame = frames->ready;
    return frames->ready ? STOP_GOAL : frames->ending;
}

void frames_hurry(FrameReader *frames, bool hurried)
{
    frames->hurried = hurried;
}

bool frames_has_held_rows(const FrameReader *frames)
{
    return frames->phase <= DETECTING_LAYOUT &&
           lines_offset(reader_lines(frames->reader)) != frames->stalled_at;
}

/* ---- Results ---- */

const FrameContents *frames_contents(const FrameReader *frames)
{
    return &frames->contents;
}

const Error *frames_failure(const FrameReader *frames)
{
    return &frames->failure;
}

bool frames_ran_out_of_room(const FrameReader *frames)
{
    return frames->out_of_room;
}

bool frames_writer_failed(const FrameReader *frames)
{
    return lines_writer_failed(reader_lines(frames->reader));
}

size_t frames_warnings(const FrameReader *frames, const Error **warnings)
{
    Error *next = frames->warnings;
    const Error *cut = reader_cut_advice(frames->reader);
    if (*frames->columns.text &&
        (frames->has_sources || frames->layout.period > 0 || *frames->directives.names.list.text))
        error_at(next++, place_at(frames, 0), "note: took %s", frames_columns(frames).text);
    if (*frames->layout.unused_columns.text && frames->tracker.finished > 0)
        error_at(next++, place_at(frames, 0),
                 "warning: each row was read as one ball, without %s; name the numbers with "
                 "--columns, or print one ball in each row",
                 frames->layout.unused_columns.text);
    if (cut && frames->tracker.finished > 0 && !frames->contents.has_velocities)
        *next++ = *cut;
    if (frames->tracker.finished > 0) /* otherwise the error message describes the lines */
        next +=
            reader_warn_of_skipped_lines(frames->reader, frames->has_lists ? "frame" : "row", next);
    if (*frames->end_warning.message)
        *next++ = frames->end_warning;
    *warnings = frames->warnings;
    return (size_t)(next - frames->warnings);
}

Phrase frames_columns(const FrameReader *frames)
{
    const char *list = frames->directives.names.list.text;
    if (!*list || !*frames->columns.text)
        return frames->columns;
    const Phrase balls = counted(frames->most_balls, "ball");
    if (names_are_variables(&frames->directives.names))
        return phrase("%s, in the variables %s", balls.text, frames->columns.text);
    return phrase("%s from %.80s: %s", balls.text, list, frames->columns.text);
}
