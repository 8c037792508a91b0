#include "term/painter.h"

#include "base/memory.h"
#include "base/utf8.h"
#include "term/fallback.h"
#include "term/inks.h"

#include <curses.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <term.h>
#include <unistd.h>

#undef columns /* term.h makes a macro of every capability's name */

struct Painter {
    FILE *spool;
    SCREEN *screen;
    bool unicode, painted;
    int colours;
};

void bytes_append(Bytes *bytes, const char *data, size_t size)
{
    bytes->data = memory_reserve(bytes->data, &bytes->capacity, bytes->size + size, 1);
    memcpy(bytes->data + bytes->size, data, size);
    bytes->size += size;
}

static FILE *open_spool(void)
{
#ifdef __linux__
    const int fd = memfd_create("carom", MFD_CLOEXEC); /* needs no writable /tmp */
    if (fd >= 0)
        return fdopen(fd, "w+");
#endif
    return tmpfile();
}

/* The length of the REP sequence that `text` starts with, or 0. */
static size_t repeat_at(const char *text, size_t *times)
{
    if (text[0] != '\033' || text[1] != '[')
        return 0;
    char *end = NULL;
    *times = strtoul(text + 2, &end, 10);
    return *end == 'b' ? (size_t)(end + 1 - text) : 0;
}

/* Outside a UTF-8 locale ncurses shortens runs with REP, which mosh and others that call themselves
 * xterm lack. It cannot be told not to, so the runs are spelt out again. `text` ends with a NUL. */
static void append_without_repeats(Bytes *out, const char *text, size_t size)
{
    size_t start = 0;
    for (size_t i = 1; i < size; i++) {
        size_t times = 0;
        const size_t length = repeat_at(text + i, &times);
        if (length == 0)
            continue;
        bytes_append(out, text + start, i - start);
        while (times-- > 0)
            bytes_append(out, text + i - 1, 1);
        start = i + length;
    }
    bytes_append(out, text + start, size - start);
}

/* Moves what ncurses has written to `out`, or discards it. */
static void unspool(Painter *painter, Bytes *out)
{
    fflush(painter->spool);
    const int fd = fileno(painter->spool);
    const off_t size = lseek(fd, 0, SEEK_CUR);
    if (out && size > 0) {
        char *text = memory_new((size_t)size + 1, 1);
        const ssize_t got = pread(fd, text, (size_t)size, 0);
        if (got > 0)
            append_without_repeats(out, text, (size_t)got);
        free(text);
    }
    lseek(fd, 0, SEEK_SET);
}

/* NULL if the type is unknown. Asking first spares newterm() a failure, in which it leaks. */
static SCREEN *open_as(const char *type, FILE *spool)
{
    NCURSES_CONST char *name = (NCURSES_CONST char *)type; /* old versions take no const */
    int found = 0;
    if (setupterm(name, fileno(spool), &found) == ERR)
        return NULL;
    del_curterm(cur_term);
    return newterm(name, spool, spool);
}

/* A server often lacks the entry for a new terminal, which can nonetheless do what these can. */
static SCREEN *open_screen(const char *type, FILE *spool)
{
    /* These would overrule the size that is painted. use_env(FALSE) would hide them too, but then
     * ncurses refuses a terminal whose description gives no size, such as the Linux console. */
    unsetenv("LINES");
    unsetenv("COLUMNS");
    SCREEN *screen = open_as(type, spool);
    if (screen || strcmp(type, "dumb") == 0)
        return screen;
    const char *const types[] = {fallback_install(), "xterm-256color", "xterm", "vt100"};
    for (size_t i = 0; i < COUNT_OF(types) && !screen; i++)
        screen = open_as(types[i], spool);
    return screen;
}

static char *capability(const char *name)
{
    char *sequence = tigetstr((NCURSES_CONST char *)name);
    return (intptr_t)sequence == -1 ? NULL : sequence;
}

/* ncurses resets the palette whenever it takes the screen back, though carom never changes it. */
static void spare_the_palette(void)
{
    char *reset = capability("oc");
    if (reset)
        *reset = '\0';
}

Painter *painter_create(bool colour, Error *error)
{
    Painter *painter = memory_new(1, sizeof *painter);
    const char *type = getenv("TERM");
    painter->spool = open_spool();
    if (!painter->spool) {
        error_at(error, NOWHERE, "cannot make a temporary file: %s", strerror(errno));
        free(painter);
        return NULL;
    }
    painter->screen = type && *type ? open_screen(type, painter->spool) : NULL;
    if (!painter->screen || !capability("cup")) {
        error_at(error, NOWHERE,
                 "the view needs a terminal that can place its cursor, but TERM is %s; "
                 "set TERM=xterm, or use --print",
                 type && *type ? quoted(type).text : "not set");
        painter_destroy(painter);
        return NULL;
    }
    spare_the_palette();
    painter->unicode = utf8_is_locale();
    painter->colours = colour ? inks_start() : 0;
    typeahead(-1);
    leaveok(stdscr, TRUE);
    curs_set(0);
    return painter;
}

int painter_colours(const Painter *painter)
{
    return painter->colours;
}

void painter_destroy(Painter *painter)
{
    if (painter->screen) {
        endwin();
        delscreen(painter->screen);
    }
    fclose(painter->spool);
    free(painter);
}

static void paint_cell(const Painter *painter, const Cell *cell, int row, int column)
{
    wchar_t text[CELL_MARKS + 2] = {(wchar_t)cell->code};
    if (painter->unicode && cell->width == 0)
        return;
    if (!painter->unicode && (cell->code >= 0x80 || cell->width == 0))
        text[0] = L'?';
    for (size_t i = 0; painter->unicode && i < CELL_MARKS; i++)
        text[i + 1] = (wchar_t)cell->marks[i];
    /* A coloured space looks like any other, but would cost two escape sequences. */
    const Style style =
        cell->code == ' ' && !cell->style.reverse && cell->style.background == COLOUR_NONE
            ? STYLE_PLAIN
            : cell->style;
    const short pair = (short)(painter->colours > 0 ? inks_pair(style) : 0);
    cchar_t character;
    setcchar(&character, text, (style.bold ? A_BOLD : 0) | (style.reverse ? A_REVERSE : 0), pair,
             NULL);
    mvadd_wch(row, column, &character);
}

void painter_paint(Painter *painter, Cells cells, Bytes *out)
{
    if (cells.rows != LINES || cells.columns != COLS) {
        resize_term(cells.rows, cells.columns);
        painter_forget(painter);
    }
    for (int row = 0; row < cells.rows; row++)
        for (int column = 0; column < cells.columns; column++)
            paint_cell(painter, cells_at(cells, column, row), row, column);
    refresh();
    painter->painted = true;
    unspool(painter, out);
}

void painter_leave(Painter *painter, Bytes *out)
{
    unspool(painter, NULL);
    /* The picture may stay, whatever terminfo says, as under mosh. Clear a row for the prompt. */
    if (painter->painted) {
        move(LINES - 1, 0);
        clrtoeol();
        refresh();
    }
    painter->painted = false;
    endwin();
    unspool(painter, out);
}

void painter_forget(Painter *painter)
{
    (void)painter;
    clearok(curscr, TRUE);
}
