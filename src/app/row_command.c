#include "app/row_command.h"

#include "base/file_name.h"
#include "base/memory.h"
#include "base/spool.h"
#include "base/utf8.h"
#include "report/check_report.h"
#include "report/prose.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* In bytes. This is enough for about ten minutes of a game with ten balls, and small enough to
 * leave in the temporary folder. */
enum { LARGEST_COPY = 32 << 20 };

/* Whether a name can be printed unchanged. A name with a control character, for example, is
 * printed in another form, and that form would not open the file. */
static bool prints_unchanged(const char *name)
{
    char shown[PATH_MAX];
    return utf8_make_safe(name, shown, sizeof shown) && strcmp(shown, name) == 0;
}

RowCommand row_command_start(const Config *config, const Stream *stream)
{
    const Launch *launch = &config->input.launch;
    const bool is_file = !stream->live && !file_name_is_stdin(config->input.path) &&
                         !file_name_is_descriptor(config->input.path);
    const bool is_repeatable = launch_probe_for(launch->program) != PROBE_NONE &&
                               !(launch->arguments && *launch->arguments);
    RowCommand command = {config, .can_read_again = (is_file || is_repeatable) &&
                                                    prints_unchanged(config->input.path)};
    if (command.can_read_again || config->check.row > 0 || config->print.kind != PRINT_NOTHING ||
        config->rows.style.format != FORMAT_TABLE)
        return command;
    command.copy_buffer = malloc(LARGEST_COPY); /* the check also works without a copy */
    command.copy = command.copy_buffer ? fmemopen(command.copy_buffer, LARGEST_COPY, "w") : NULL;
    lines_copy_to(stream->lines, command.copy);
    return command;
}

void row_command_end(RowCommand *command)
{
    if (command->copy)
        fclose(command->copy);
    free(command->copy_buffer);
    free(command->text);
}

/* Writes the copy to a new temporary file, and puts its name in `path`. Returns false if the
 * input was too long to copy, or the file cannot be written. */
static bool save_copy(const RowCommand *command, char path[static PATH_MAX])
{
    if (!command->copy || fflush(command->copy) != 0 || ferror(command->copy))
        return false;
    FILE *file = spool_create_temporary(path);
    if (!file)
        return false;
    const size_t size = (size_t)ftell(command->copy);
    const bool written = fwrite(command->copy_buffer, 1, size, file) == size;
    if (fclose(file) == 0 && written)
        return true;
    remove(path);
    return false;
}

/* Writes " --name value", with quotes if a shell needs them. Writes nothing if `value` is
 * NULL. */
static void write_option(FILE *out, const char *name, const char *value)
{
    if (!value)
        return;
    fprintf(out, " --%s ", name);
    prose_write_shell_word(out, value);
}

static void write_number(FILE *out, const char *name, double value)
{
    write_option(out, name, isnan(value) ? NULL : number_exact(value).text);
}

/* Writes the option once for each bit of `set`. Bit i has the value words[i]. */
static void write_set(FILE *out, const char *name, uint32_t set, const char *const *words)
{
    for (; set; set >>= 1, words++)
        write_option(out, name, set & 1 ? *words : NULL);
}

/* Writes the options that make a probed program run in the same way again. */
static void write_launch(FILE *out, const Config *config)
{
    const Launch *launch = &config->input.launch;
    write_option(out, "do", config->actions);
    write_option(out, "seed", config->changes.settings[SETTING_SEED]);
    write_option(out, "balls-in", launch->balls_in);
    write_option(out, "root", launch->root);
    fputs(launch->offline ? " --offline" : "", out);
    fputs(launch->online ? " --online" : "", out);
    fputs(config->check.no_staging ? " --no-staging" : "", out);
}

/* The command repeats every option that can change the numbering of the rows. */
const char *row_command_text(RowCommand *command, bool is_trace)
{
    const Config *config = command->config;
    const Changes *changes = &config->changes;
    size_t size = 0;
    FILE *out = memory_require(open_memstream(&command->text, &size));
    char path[PATH_MAX];
    const char *name = command->can_read_again    ? config->input.path
                       : save_copy(command, path) ? path
                                                  : NULL;
    fputs(name ? "carom" : "YOUR_PROGRAM | carom", out);
    write_option(out, "check", name ? name : "-");
    if (command->can_read_again && config->input.launch.program)
        write_launch(out, config);
    write_option(out, "world", is_trace ? config->world : NULL);
    write_option(out, "columns", changes->columns);
    write_option(out, "canvas", changes->canvas);
    for (Setting setting = 0; setting < SETTING_COUNT; setting++)
        if (setting == SETTING_DT ||
            (is_trace &&
             (setting == SETTING_BOX || setting == SETTING_GRAVITY || setting == SETTING_Y_AXIS)))
            write_option(out, SETTING_NAMES[setting], changes->settings[setting]);
    write_number(out, "radius", is_trace && changes->radius > 0 ? changes->radius : NAN);
    write_number(out, "restitution", config->judge.restitution);
    write_number(out, "wall-restitution", config->judge.wall_restitution);
    write_set(out, "expect", config->judge.expected, EXPECTATION_NAMES);
    write_set(out, "ignore", config->judge.ignored, VERDICT_NAMES);
    write_number(out, "ticks", config->stop.tick == NOT_GIVEN ? NAN : (double)config->stop.tick);
    write_number(out, "until", config->stop.time);
    fputs(config->check.fails_fast ? " --fail-fast" : "", out);
    fclose(out);
    return command->text;
}
