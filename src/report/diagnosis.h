/* The results of --check on a log or on a trace, from which each kind of output is written. */
#ifndef CAROM_REPORT_DIAGNOSIS_H
#define CAROM_REPORT_DIAGNOSIS_H

#include "judge/code/listing.h"
#include "judge/staged/staged_judge.h"
#include "replay/source/feed.h"
#include "report/patch_report.h"

/* Everything that a report is made from. A Diagnosis owns none of its pointers. */
typedef struct {
    const Summary *summary; /* already sorted by summary_sort() */
    const Feed *feed;       /* the trace that was judged; NULL for a log */
    const char *command;    /* a command line that reads the input again; NULL to suggest none */
    /* The verdicts given to --ignore. */
    Verdicts ignored;
    bool refused;            /* the input ended at a line that could not be read */
    bool has_uncaught_error; /* a page's own code threw an error, and the page went on */
    bool is_probed;          /* the trace comes from a probe, so --do can give the program input */
    /* The staged hits; or NULL. If they are given, `summary` is their joined summary. */
    const StagedResult *staged;
    const Listing *listing;   /* the program's code in a hit with the main fault; or NULL */
    const PatchResult *patch; /* NULL if no patch was searched for */
    Language language;        /* of the examples */

    /* The remaining fields are only for a log. */
    int digits; /* significant digits in the table of the first wrong row; 0 for the default */
    uint64_t ignored_rows; /* the number of wrong rows whose verdict is ignored */
    bool rounded;          /* the judge allowed for positions that were rounded to whole numbers */
} Diagnosis;

/* Whether the program's own code threw an error in a staged hit. */
static inline bool diagnosis_has_staged_error(const Diagnosis *diagnosis)
{
    return diagnosis->staged && diagnosis->staged->run->failed_shot > 0;
}

#endif
