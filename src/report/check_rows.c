#include "report/check_rows.h"

#include "base/memory.h"
#include "report/check_report.h"
#include "report/untested.h"

/* Adds a word to a list such as "momentum|energy". */
static Phrase joined(Phrase list, const char *word)
{
    return phrase("%s%s%s", list.text, *list.text ? "|" : "", word);
}

RowWriter check_rows_start(FILE *out, RowStyle style)
{
    static const OutputColumn COLUMNS[] = {{"row", 0},       {"verdict", 0},   {"vx0_right", 0},
                                           {"vy0_right", 0}, {"vx1_right", 0}, {"vy1_right", 0},
                                           {"broken", 0},    {"tick", 0},      {"id0", 0},
                                           {"id1", 0},       {"wall", 0}};
    return writer_start(out, style, COLUMNS, COUNT_OF(COLUMNS));
}

void check_rows_add(RowWriter *rows, const JudgedHit *judged)
{
    const Hit *hit = &judged->hit;
    const bool solvable = hit_is_solvable(hit) && !judged->no_collision &&
                          cause_verdict(judged->judgement.cause) != VERDICT_UNJUDGED;
    const Collision right =
        solvable ? solve_hit(hit, judged->judgement.rewound) : (Collision){.t = 0};
    const int known = solvable ? hit_balls(hit) : 0;
    writer_whole(rows, (int64_t)judged->row);
    writer_text(rows, cause_verdicts(judged->judgement.cause).text);
    for (int i = 0; i < known; i++) {
        writer_number(rows, right.after[i].vel.x, 0);
        writer_number(rows, right.after[i].vel.y, 0);
    }
    writer_absent(rows, 4 - 2 * (size_t)known);
    Phrase broken = {""};
    for (Law law = 0; law < LAW_COUNT; law++)
        if (judged->judgement.broken & laws_of(law))
            broken = joined(broken, LAW_NAMES[law]);
    const bool at_wall = hit->partner.kind == PARTNER_WALL;
    writer_unquoted_text(rows, broken.text);
    writer_label(rows, hit->tick.text);
    writer_label(rows, hit->ids[0].text);
    writer_label(rows, at_wall ? "" : hit->ids[1].text);
    writer_text(rows, at_wall ? WALL_NAMES[hit->partner.wall] : "");
}

void check_rows_write_summary(FILE *out, RowStyle style, const Diagnosis *diagnosis)
{
    static const OutputColumn COLUMNS[] = {
        {"verdict", LAST_TEXT_COLUMN}, {"frame", NUMBER_COLUMN},    {"findings", NUMBER_COLUMN},
        {"frames", NUMBER_COLUMN},     {"balls", NUMBER_COLUMN},    {"hits", NUMBER_COLUMN},
        {"judged", NUMBER_COLUMN},     {"notes", LAST_TEXT_COLUMN}, {"staged", NUMBER_COLUMN},
        {"file", LAST_TEXT_COLUMN},    {"line", NUMBER_COLUMN}};
    const Summary *summary = diagnosis->summary;
    const JudgedHit *lead = summary->wrong > 0 ? &summary->groups[0].first : NULL;
    RowWriter row = writer_start_vertical(out, style, COLUMNS, COUNT_OF(COLUMNS));
    const Phrase verdict = untested_is_verdict(diagnosis)
                               ? phrase("untested")
                               : cause_verdicts(lead ? lead->judgement.cause : NULL);
    writer_unquoted_text(&row, verdict.text);
    if (lead && diagnosis->feed && !staged_has_row(diagnosis->staged, lead->row))
        writer_whole(&row, lead->frame);
    else
        writer_label(&row, lead ? lead->hit.tick.text : "");
    writer_whole(&row, (int64_t)summary->wrong);
    if (diagnosis->feed) {
        writer_whole(&row, (int64_t)diagnosis->feed->result.frames);
        writer_whole(&row, (int64_t)diagnosis->feed->most_balls);
    } else {
        writer_absent(&row, 2);
    }
    writer_whole(&row, (int64_t)summary->hits);
    writer_whole(&row, (int64_t)summary->judged);
    Phrase notes = {""};
    for (Note note = 0; note < NOTE_COUNT; note++)
        if (summary->notes[note].count > 0)
            notes = joined(notes, NOTE_NAMES[note]);
    if (untested_line(diagnosis))
        notes = joined(notes, "untested");
    if (diagnosis->has_uncaught_error || diagnosis_has_staged_error(diagnosis))
        notes = joined(notes, "uncaught-error");
    writer_unquoted_text(&row, notes.text);
    if (diagnosis->is_probed)
        writer_whole(&row, diagnosis->staged ? (int64_t)diagnosis->staged->judged : 0);
    else
        writer_absent(&row, 1);
    const ListedStep *blamed = listing_blamed(diagnosis->listing);
    if (blamed) {
        writer_text(&row, diagnosis->listing->files[blamed->file]);
        writer_whole(&row, (int64_t)blamed->line);
    } else {
        writer_absent(&row, 2);
    }
}
