#include "cli/completion.h"

#include "scene/builtin.h"

#include <string.h>

const char *const SHELL_NAMES[SHELL_COUNT] = {"zsh", "fish"};

static void write_choices(FILE *out, Words choices)
{
    for (size_t i = 0; i < choices.count; i++)
        fprintf(out, "%s%s", i > 0 ? " " : "", words_at(choices, i));
}

/* For use in double quotes. `special` are the characters that need a backslash there. */
static void write_help(FILE *out, const char *help, const char *special)
{
    for (; *help; help++)
        fprintf(out, strchr(special, *help) ? "\\%c" : "%c", *help);
}

static void write_zsh(FILE *out)
{
    fputs("#compdef carom\n\n_arguments -S \\\n", out);
    for (const Option *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++) {
        fprintf(out, "  \"%s--%s%s[", strstr(option->help, "repeatable") ? "*" : "", option->name,
                option->value ? "=" : "");
        write_help(out, option->help, "\"$`[]");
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

/* completion.bash reads these lines too. */
static void write_fish(FILE *out)
{
    for (const Option *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++) {
        fprintf(out, "complete -c carom -l %s%s -d \"", option->name,
                option->kind == AS_PATH ? " -r"
                : option->value         ? " -x"
                                        : "");
        write_help(out, option->help, "\"$");
        fputs(option->choices.count > 0 ? "\" -a \"" : "", out);
        write_choices(out, option->choices);
        fputs("\"\n", out);
    }
    fputs("complete -c carom -a \"", out);
    write_choices(out, builtin_names());
    fputs("\"\n", out);
}

void completion_write(FILE *out, Shell shell)
{
    if (shell == SHELL_ZSH)
        write_zsh(out);
    else
        write_fish(out);
}
