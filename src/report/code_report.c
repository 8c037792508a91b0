#include "report/code_report.h"

#include "base/memory.h"
#include "base/utf8.h"
#include "physics/obstacle.h"
#include "report/describe.h"
#include "report/prose.h"

#include <inttypes.h>

enum {
    SHOWN_DIGITS = 5,
    VALUE_INDENT = 10,
    STEPS_BEFORE = 2,     /* the report shows so many steps before the one that is to blame */
    MOST_OTHER_STEPS = 5, /* and at most so many later steps that are wrong too */
};

/* ---- Words ---- */

static Phrase datum_text(const Listing *listing, Datum datum)
{
    const bool is_python = listing->language == LANGUAGE_PYTHON;
    if (datum.kind == DATUM_NONE)
        return phrase("%s", is_python ? "None" : "undefined");
    if (datum.kind == DATUM_TRUTH)
        return phrase("%s", datum.number != 0 ? (is_python ? "True" : "true")
                            : is_python       ? "False"
                                              : "false");
    if (!isfinite(datum.number))
        return phrase("%s", isnan(datum.number) ? "NaN"
                            : datum.number > 0  ? "infinity"
                                                : "-infinity");
    return phrase("%s",
                  number_rounded(fabs(datum.number) < 1e-11 ? 0 : datum.number, SHOWN_DIGITS).text);
}

static Datum right_datum(const ListedValue *value)
{
    return (Datum){value->value.kind == DATUM_TRUTH ? DATUM_TRUTH : DATUM_NUMBER,
                   .number = value->right};
}

Phrase code_report_value(const Listing *listing, const ListedValue *value)
{
    return datum_text(listing, value->value);
}

Phrase code_report_equation(const Listing *listing, const ListedValue *value)
{
    const Phrase equation = phrase("%s%s%s", value->name, *value->name ? " = " : "",
                                   code_report_value(listing, value).text);
    if (!value->is_wrong || isnan(value->right))
        return phrase("%s%s", equation.text, value->is_wrong ? ", which is wrong" : "");
    return phrase("%s, should be %s", equation.text, datum_text(listing, right_datum(value)).text);
}

Phrase code_report_hit(const Listing *listing, bool y_down)
{
    const HitFacts *facts = &listing->facts;
    const PartnerKind kind = facts->partner.kind;
    const Phrase partner =
        kind == PARTNER_BALL   ? phrase(" and ball %" PRIu32, facts->ids[1])
        : kind == PARTNER_WALL ? phrase(" and the %s", describe_wall(facts->partner.wall, y_down))
        : kind == PARTNER_OBSTACLE
            ? phrase(" and a %s", obstacle_is_peg(&facts->obstacle) ? "peg" : "segment")
            : (Phrase){""};
    if (facts->is_staged)
        return phrase("ball %" PRIu32 "%s, in a staged hit", facts->ids[0], partner.text);
    return phrase("ball %" PRIu32 "%s, in frame %" PRId64, facts->ids[0], partner.text,
                  facts->frame);
}

Phrase code_report_claim(const Listing *listing)
{
    return phrase("the %s is in this line", listing->is_sure ? "mistake" : "first wrong value");
}

Phrase code_report_hindrance(const Listing *listing)
{
    return phrase("carom cannot show your code, since %s.", listing->hindrance.text);
}

/* ---- The report ---- */

static bool has_wrong_value(const Listing *listing, const ListedStep *step)
{
    for (size_t i = 0; i < step->value_count; i++)
        if (listing->values[step->first_value + i].is_wrong)
            return true;
    return false;
}

/* A meaning that does not fit beside its value gets a line of its own. */
static void write_value(FILE *out, const Listing *listing, const ListedValue *value)
{
    const Phrase equation = code_report_equation(listing, value);
    const int width = VALUE_INDENT + utf8_width(equation.text) + utf8_width(value->meaning);
    fprintf(out, "%*s%s", VALUE_INDENT, "", equation.text);
    if (*value->meaning && width + 4 > PROSE_WIDTH)
        fprintf(out, "\n%*s", VALUE_INDENT, "");
    fprintf(out, *value->meaning ? "  (%s)\n" : "%s\n", value->meaning);
}

typedef enum { NO_VALUES, WRONG_VALUES, ALL_VALUES } ShownValues;

static void write_step(FILE *out, const Listing *listing, const ListedStep *step, ShownValues shown)
{
    const ListedStep *blamed = listing_blamed(listing);
    fprintf(out, "%c %4zu  %s", step == blamed ? '>' : ' ', step->line, step->text);
    fprintf(out, step->file == blamed->file ? "\n" : "  (in %s)\n", listing->files[step->file]);
    for (size_t i = 0; i < step->value_count && shown != NO_VALUES; i++) {
        const ListedValue *value = &listing->values[step->first_value + i];
        if (shown == ALL_VALUES || value->is_wrong)
            write_value(out, listing, value);
    }
    if (*step->mended)
        fprintf(out, "  %s  %s\n", listing->has_guessed_edits ? " try" : " fix", step->mended);
}

/* Writes the call that leads to a step. Its values come later than the step, so they are left out.
 */
static void write_caller(FILE *out, const Listing *listing, const ListedStep *step)
{
    const ListedStep *caller = step;
    while (caller > listing->steps && caller->depth >= step->depth)
        caller--;
    if (caller->depth < step->depth)
        write_step(out, listing, caller, NO_VALUES);
}

/* Writes the last steps of the same call before `step`. */
static void write_steps_before(FILE *out, const Listing *listing, const ListedStep *step, int most)
{
    const ListedStep *earlier = step;
    while (earlier > listing->steps && (--earlier)->depth > step->depth)
        continue;
    if (earlier == step || earlier->depth != step->depth || most == 0)
        return;
    write_steps_before(out, listing, earlier, most - 1);
    if (earlier->value_count > 0 && *listing->values[earlier->first_value].meaning &&
        !*earlier->mended)
        write_step(out, listing, earlier, ALL_VALUES);
}

static bool is_same_statement(const ListedStep *a, const ListedStep *b)
{
    return a->line == b->line && strcmp(a->text, b->text) == 0;
}

static bool is_repeat(const Listing *listing, const ListedStep *step)
{
    const ListedStep *first = listing->steps;
    while (!is_same_statement(first, step))
        first++;
    return first != step;
}

/* With edits, the other steps that matter are the edited ones. Otherwise they are the later steps
 * with a wrong value. */
static void write_other_steps(FILE *out, const Listing *listing, const ListedStep *blamed)
{
    bool has_edits = false;
    for (size_t i = 0; i < listing->step_count; i++)
        has_edits |= *listing->steps[i].mended != '\0';
    int count = 0;
    for (const ListedStep *step = has_edits ? listing->steps : blamed + 1;
         step < listing->steps + listing->step_count && count < MOST_OTHER_STEPS; step++) {
        const bool matters = has_edits ? *step->mended : has_wrong_value(listing, step);
        if (!matters || is_repeat(listing, step) || is_same_statement(step, blamed))
            continue;
        if (count++ == 0 && has_edits)
            fputs("  The hit is right only with these changes too:\n", out);
        write_step(out, listing, step, has_edits ? NO_VALUES : WRONG_VALUES);
    }
}

void code_report_write(FILE *out, const Listing *listing, bool y_down)
{
    const ListedStep *blamed = listing_blamed(listing);
    if (*listing->hindrance.text && listing->facts.suspicion == SUSPECT_FAULT)
        prose_write(out, 0, "\n%s", code_report_hindrance(listing).text);
    if (!blamed)
        return;
    fprintf(out, "\n%s:%zu: %s\n", listing->files[blamed->file], blamed->line,
            code_report_claim(listing).text);
    prose_write(out, 2, "%s%sThe values are of %s.", listing->reason.text,
                *listing->reason.text ? " " : "", code_report_hit(listing, y_down).text);
    write_caller(out, listing, blamed);
    write_steps_before(out, listing, blamed, STEPS_BEFORE);
    write_step(out, listing, blamed, ALL_VALUES);
    write_other_steps(out, listing, blamed);
}

/* ---- Rows ---- */

static void write_datum(RowWriter *rows, const Listing *listing, Datum datum)
{
    if (datum.kind == DATUM_NUMBER && isfinite(datum.number))
        writer_number(rows, datum.number, fabs(datum.number));
    else
        writer_text(rows, datum_text(listing, datum).text);
}

static void write_row(RowWriter *rows, const Listing *listing, const ListedStep *step,
                      const ListedValue *value)
{
    writer_text(rows, listing->files[step->file]);
    writer_whole(rows, (int64_t)step->line);
    writer_whole(rows, step->depth);
    writer_text(rows, step->text);
    if (!value) {
        writer_absent(rows, 4);
        return;
    }
    writer_text(rows, value->name);
    write_datum(rows, listing, value->value);
    writer_text(rows, value->meaning);
    if (isnan(value->right))
        writer_absent(rows, 1);
    else
        write_datum(rows, listing, right_datum(value));
}

static int widest(int width, const char *text)
{
    return utf8_width(text) > width ? utf8_width(text) : width;
}

void code_report_write_rows(FILE *out, RowStyle style, const Listing *listing)
{
    int file = widest(0, "file"), text = file, name = file, meaning = widest(0, "meaning");
    for (size_t i = 0; i < listing->file_count; i++)
        file = widest(file, listing->files[i]);
    for (size_t i = 0; i < listing->step_count; i++)
        text = widest(text, listing->steps[i].text);
    for (size_t i = 0; i < listing->value_count; i++) {
        name = widest(name, listing->values[i].name);
        meaning = widest(meaning, listing->values[i].meaning);
    }
    const OutputColumn columns[] = {{"file", left_column(file)},
                                    {"line", 5},
                                    {"depth", 5},
                                    {"text", left_column(text)},
                                    {"name", left_column(name)},
                                    {"value", NUMBER_COLUMN},
                                    {"meaning", left_column(meaning)},
                                    {"right", NUMBER_COLUMN}};
    RowWriter rows = writer_start(out, style, columns, COUNT_OF(columns));
    for (const ListedStep *step = listing->steps; step < listing->steps + listing->step_count;
         step++)
        for (size_t i = 0; i < step->value_count || i == 0; i++)
            write_row(&rows, listing, step,
                      step->value_count > 0 ? &listing->values[step->first_value + i] : NULL);
}
