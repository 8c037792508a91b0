#include "app/cli/cli.h"

#include "app/app.h"
#include "scene/builtin.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

/* getopt_long() returns OPERAND_CODE for an argument that is not an option, and
 * FIRST_OPTION_CODE + i for OPTIONS[i]. */
enum { OPERAND_CODE = 1, FIRST_OPTION_CODE = 256 };

#define OPTION_NAMES ((Words){OPTIONS, OPTION_COUNT, sizeof *OPTIONS})

/* ---- Help, and completion for zsh and fish ---- */

static void write_help(void)
{
    fputs("Usage: carom [OPTIONS] [SCENE | GAME.py | PAGE.html | --run COMMAND...]\n"
          "Watch, pause and step through colliding balls. Press ? in the view for the keys.\n"
          "SCENE is a file, - for standard input, or a name from --list (default billiard).\n"
          "\n"
          "Examples\n"
          "  carom pair --paused                 then press c to inspect the collision\n"
          "  carom sticky --compare guarded      see why balls stick, beside the fix\n"
          "  carom pair --print explain          print the arithmetic of a collision\n"
          "  carom gas --print states --ticks 60 --format csv\n"
          "  carom game.py                       step through your own game or web page\n"
          "  carom --run node game.js            or any program that prints its balls\n"
          "  carom --check game.py               find the faults in your game's physics\n",
          output_stdout());
    for (const Option *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++) {
        if (option->heading)
            fprintf(output_stdout(), "\n%s\n", option->heading);
        fprintf(output_stdout(), "  %-24s%s\n",
                phrase("--%s %s", option->name, option->value ? option->value : "").text,
                option->help);
    }
    fputs("\nExit status: 0 done, 1 the run failed or --check found a fault, 2 bad input.\n",
          output_stdout());
}

static void write_choices(FILE *out, Words choices)
{
    for (size_t i = 0; i < choices.count; i++)
        fprintf(out, "%s%s", i > 0 ? " " : "", words_at(choices, i));
}

/* Writes text that will stand inside double quotes. Each character in `special` gets a
 * backslash. */
static void write_escaped(FILE *out, const char *text, const char *special)
{
    for (; *text; text++)
        fprintf(out, strchr(special, *text) ? "\\%c" : "%c", *text);
}

static void write_zsh(FILE *out)
{
    fputs("#compdef carom\n\n_arguments -S \\\n", out);
    for (const Option *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++) {
        fprintf(out, "  \"%s--%s%s[", strstr(option->help, "repeatable") ? "*" : "", option->name,
                option->value ? "=" : "");
        write_escaped(out, option->help, "\"$`[]");
        fprintf(out, "]%s%s", option->value ? ":value:" : "",
                option->kind == AS_PATH     ? "_files"
                : option->choices.count > 0 ? "("
                : option->value             ? " "
                                            : "");
        write_choices(out, option->choices);
        fprintf(out, "%s\" \\\n", option->choices.count > 0 ? ")" : "");
    }
    fputs("  ':scene:{compadd -- ", out);
    write_choices(out, builtin_names());
    fputs("; _files}'\n", out);
}

/* completion.bash also parses this output, so keep the form of its lines. */
static void write_fish(FILE *out)
{
    for (const Option *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++) {
        fprintf(out, "complete -c carom -l %s%s -d \"", option->name,
                option->kind == AS_PATH ? " -r"
                : option->value         ? " -x"
                                        : "");
        write_escaped(out, option->help, "\"$");
        fputs(option->choices.count > 0 ? "\" -a \"" : "", out);
        write_choices(out, option->choices);
        fputs("\"\n", out);
    }
    fputs("complete -c carom -a \"", out);
    write_choices(out, builtin_names());
    fputs("\"\n", out);
}

/* ---- Reading the command line ---- */

/* Fills in the error for an argument that getopt_long() refused. Always returns false. */
static bool reject_option(int code, const char *argument, Error *error)
{
    if (optopt >= FIRST_OPTION_CODE) {
        const Option *option = &OPTIONS[optopt - FIRST_OPTION_CODE];
        if (code == ':')
            return error_at(error, NOWHERE, "--%s needs a value: --%s %s", option->name,
                            option->name, option->value);
        return error_at(error, NOWHERE, "--%s takes no value", option->name);
    }
    if (optopt != 0)
        return error_at(error, NOWHERE, "unknown option -%c; options start with --, see --help",
                        optopt);
    const Phrase dashed = phrase("%.*s", (int)strcspn(argument, "="), argument);
    const Phrase candidates = words_list(OPTION_NAMES, dashed.text + 2, "--");
    if (dashed.text[2] && *candidates.text)
        return error_at(error, NOWHERE, "%s could mean any of %s", dashed.text, candidates.text);
    return settings_check_word(dashed.text + 2, (Place){dashed.text, 0}, error) &&
           error_at(error, NOWHERE, "unknown option %s%s (--help lists them all)",
                    quoted(dashed.text).text, words_hint(OPTION_NAMES, dashed.text + 2, "--").text);
}

/* Converts OPTIONS to the table that getopt_long() takes. */
static void list_options(struct option known[static MOST_OPTIONS + 1])
{
    for (size_t i = 0; i < OPTION_COUNT; i++)
        known[i] =
            (struct option){OPTIONS[i].name, OPTIONS[i].value ? required_argument : no_argument,
                            NULL, FIRST_OPTION_CODE + (int)i};
    known[words_find(OPTION_NAMES, "check")].has_arg = optional_argument; /* see read_found() */
}

static bool read_operand(InputArguments *arguments, const char *word, Error *error)
{
    const char *earlier = arguments->scene;
    arguments->scene = word;
    return !earlier ||
           error_at(error, NOWHERE, "there can be only one scene, but %s follows %s%s",
                    quoted(word).text, quoted(earlier).text,
                    launch_probe_for(earlier) == PROBE_NONE
                        ? ""
                        : "; to give a program arguments, end the line with --run PROGRAM ARGS");
}

/* Stores the option or operand that getopt_long() has just found. --check needs extra code,
 * because its value is optional: --check --run COMMAND gives it none. */
static bool read_found(int code, char *argv[], Command *command, Error *error)
{
    if (code == OPERAND_CODE)
        return read_operand(&command->arguments, optarg, error);
    const int index = code == 'h' ? words_find(OPTION_NAMES, "help") : code - FIRST_OPTION_CODE;
    if (index < 0)
        return reject_option(code, argv[optind - 1], error);
    if (index != words_find(OPTION_NAMES, "check") || optarg)
        return options_read(&OPTIONS[index], optarg, command, error);
    if (argv[optind] && strncmp(argv[optind], "--", 2) != 0)
        return options_read(&OPTIONS[index], argv[optind++], command, error);
    command->arguments.has_bare_check = true;
    return true;
}

/* Reads the arguments in order. All arguments after --run COMMAND belong to that command. */
static bool read_options(int argc, char *argv[], Command *command, Error *error)
{
    struct option known[MOST_OPTIONS + 1] = {{.name = NULL}};
    list_options(known);
    Config *config = &command->config;
    for (int code; !config->input.launch.program &&
                   (code = getopt_long(argc, argv, "-:h", known, NULL)) != -1;)
        if (!read_found(code, argv, command, error))
            return false;
    config->input.launch.arguments = config->input.launch.program ? argv + optind : NULL;
    for (; !config->input.launch.program && optind < argc; optind++)
        if (!read_operand(&command->arguments, argv[optind], error))
            return false;
    return true;
}

/* Returns what to do with a file that holds code, but that no probe can run. Returns NULL for any
 * other name. */
static const char *advice_for_code(const char *name)
{
    static const struct {
        const char *endings, *advice;
    } KINDS[] = {
        {" .ipynb ", "carom cannot watch a notebook. Make a .py file of it, with: jupyter "
                     "nbconvert --to script"},
        {" .js .mjs ", "a script needs a page. For a canvas or a p5.js sketch, give carom the "
                       ".html file that loads it "
                       "(and p5.js). If it prints its balls, use: carom --run node FILE"},
        {" .ts .tsx .jsx ",
         "this code needs a build. Build it, and give carom the .html file of the result"},
        {" .java .lua .c .cc .cpp .cs .go .rs .rb .kt .swift .pde .jl ",
         "carom watches only .py and .html files by itself. Make this program print its balls in "
         "each frame, "
         "and use: carom --run COMMAND. If it opens a window, use: xvfb-run carom --run COMMAND"}};
    const char *ending = name ? strrchr(name, '.') : NULL;
    for (size_t i = 0; ending && i < COUNT_OF(KINDS); i++)
        if (strcasestr(KINDS[i].endings, phrase(" %s ", ending).text))
            return KINDS[i].advice;
    return NULL;
}

/* Moves the name of a program to run into `trace` or `check`, so that the program counts as the
 * value of that option. A bare --check takes its value in the same way. This is the only place
 * that decides that a name on the command line is a program. */
static bool resolve_arguments(InputArguments *arguments, Launch *launch, Error *error)
{
    const char *command = launch->program;
    const char *named = arguments->scene   ? arguments->scene
                        : arguments->check ? arguments->check
                                           : arguments->trace;
    const bool bare_check = arguments->has_bare_check;
    if (command && named)
        return error_at(error, NOWHERE, "--run gives the frames, so there is no use for %s",
                        quoted(named).text);
    if (bare_check && !command && !named)
        return error_at(error, NOWHERE, "--check needs a value: --check FILE");
    if (advice_for_code(named))
        return error_at(error, (Place){named, 0}, "%s", advice_for_code(named));
    if (launch_probe_for(named) != PROBE_NONE)
        launch->program = named;
    const char **target = bare_check ? &arguments->check : &arguments->trace;
    if ((bare_check || launch->program) && !arguments->check && !*target) {
        *target = command ? command : named;
        arguments->scene = NULL;
    }
    return true;
}

static void choose_mode_and_input(Config *config, const InputArguments *arguments)
{
    if (arguments->check) {
        config->mode = MODE_CHECK;
        config->input.kind = INPUT_TO_CHECK;
        config->input.path = arguments->check;
    } else {
        config->mode = config->print.kind == PRINT_NOTHING ? MODE_VIEW : MODE_PRINT;
        config->input.kind = arguments->trace ? INPUT_TRACE : INPUT_SCENE;
        config->input.path = arguments->trace ? arguments->trace : arguments->scene;
    }
}

/* Returns a message if two options cannot be used together, and otherwise NULL. */
static const char *find_conflict(const Config *config, const InputArguments *arguments)
{
    const bool prints = config->print.kind != PRINT_NOTHING, checks = config->mode == MODE_CHECK;
    if (config->changes.settings[SETTING_DRAG] && config->changes.settings[SETTING_DAMPING])
        return "--drag and --damping both set how balls slow down; give only one";
    if (config->input.launch.offline && config->input.launch.online)
        return "--offline and --online are opposites; give only one";
    if (config->check.row > 0 && !checks)
        return "--row needs --check FILE";
    if (checks && arguments->scene)
        return "--check judges your program or its output, and takes no scene";
    if (arguments->trace && (arguments->scene || checks))
        return arguments->scene
                   ? "--trace plays your program's frames and takes no scene"
                   : "--check takes the trace itself, as in --check FILE; leave out --trace";
    const bool prints_code = config->print.kind == PRINT_LINES || config->print.kind == PRINT_PATCH;
    if (prints_code && (!checks || launch_probe_for(config->input.launch.program) == PROBE_NONE))
        return "--print lines and --print patch need --check and a .py program or a .html page, "
               "since a trace or a scene has no source code";
    if (config->print.kind == PRINT_PATCH && config->check.no_staging)
        return "--print patch needs staged hits to prove a patch; leave out --no-staging";
    if (checks && prints &&
        (config->check.row > 0 ? config->print.kind != PRINT_EXPLAIN
                               : config->print.kind != PRINT_SUMMARY && !prints_code))
        return "with --check, only --print summary, lines or patch, or --row N --print explain, "
               "can be printed; for rows use --format csv";
    if (config->mode == MODE_VIEW &&
        (config->stop.tick != NOT_GIVEN || config->print.collisions != NOT_GIVEN ||
         !isnan(config->stop.time)))
        return "--until, --ticks and --collisions need --print; in the view use --goto or --break";
    return NULL;
}

bool cli_read(int argc, char *argv[], Command *command, Error *error)
{
    *command =
        (Command){.config = {
                      .view.go_to = {WHEN_START, .ids = {NO_BALL, NO_BALL}},
                      .print = {PRINT_NOTHING, .collisions = NOT_GIVEN, .columns = 80, .rows = 24},
                      .display.fps = 60,
                      .stop = {.time = NAN, .tick = NOT_GIVEN},
                      .rows.every = 1,
                      .judge = {.restitution = NAN, .wall_restitution = NAN},
                  }};
    Config *config = &command->config;
    if (!read_options(argc, argv, command, error) ||
        !resolve_arguments(&command->arguments, &config->input.launch, error))
        return false;
    choose_mode_and_input(config, &command->arguments);
    /* For another program, the restitutions are facts for the judge, and may be above 1. */
    if (config->input.kind != INPUT_SCENE) {
        config->changes.settings[SETTING_RESTITUTION] = NULL;
        config->changes.settings[SETTING_WALL_RESTITUTION] = NULL;
    }
    config->rows.format_given = command->given[words_find(OPTION_NAMES, "format")];
    config->filter.kinds_given = command->given[words_find(OPTION_NAMES, "kind")];
    const char *conflict = command->about ? NULL : find_conflict(config, &command->arguments);
    return !conflict || error_at(error, NOWHERE, "%s", conflict);
}

/* ---- Running the command ---- */

static void warn_of_ignored(const void *command, bool is_trace)
{
    options_warn_of_ignored(command, is_trace);
}

static Status run_mode(const Command *command)
{
    const Config *config = &command->config;
    if (config->mode == MODE_CHECK)
        return app_check(config, warn_of_ignored, command);
    options_warn_of_ignored(command, config->input.kind == INPUT_TRACE);
    return config->mode == MODE_VIEW ? app_watch(config) : app_print(config);
}

static Status list_scenes(void)
{
    for (size_t i = 0; i < BUILTINS_COUNT; i++) {
        Error error;
        Scene *scene = builtin_load(&BUILTINS[i], &(Changes){.canvas = NULL}, &error);
        if (!scene)
            return output_message(&error, STATUS_FAILED);
        fprintf(output_stdout(), "%-10s %s\n", BUILTINS[i].name, scene_title(scene));
        scene_destroy(scene);
    }
    return output_finish(STATUS_DONE);
}

/* Answers --list, --help, --completion or --version. */
static Status print_about(const Command *command)
{
    if (strcmp(command->about, "list") == 0)
        return list_scenes();
    if (strcmp(command->about, "help") == 0)
        write_help();
    else if (strcmp(command->about, "completion") == 0 && command->about_choice == SHELL_ZSH)
        write_zsh(output_stdout());
    else if (strcmp(command->about, "completion") == 0)
        write_fish(output_stdout());
    else
        fputs("carom " CAROM_VERSION "\n", output_stdout());
    return output_finish(STATUS_DONE);
}

void cli_free(Command *command)
{
    free(command->config.changes.edits);
    free(command->config.view.breakpoints);
    free(command->config.filter.only);
    free(command->config.input.comparison.settings);
    free(command->config.actions);
    free(command->config.input.launch.script.actions);
}

Status cli_run(int argc, char *argv[])
{
    Command command;
    Error error;
    Status status;
    if (cli_read(argc, argv, &command, &error))
        status = command.about ? print_about(&command) : run_mode(&command);
    else
        status = output_message(&error, STATUS_BAD_INPUT);
    cli_free(&command);
    return status;
}
