/* An instrumented program does the same as the original, whether it is recorded or not. */
#include "read/code/code.h"
#include "read/code/instrument.h"
#include "support/page.h"
#include "support/python.h"
#include "support/shell.h"

/* Returns whether the file could be parsed, and writes it to `out_path`, instrumented. */
static bool instrument(const char *path, const char *out_path)
{
    Code code = {.count = 0};
    size_t size = 0;
    char *text = code_read_bytes(path, SIZE_MAX, &size);
    const CodeFile *file = code_add(&code, path, text, size);
    FILE *out = fopen(out_path, "w");
    const bool is_parsed = file->tokens != NULL;
    if (is_parsed)
        instrument_write(out, file);
    fclose(out);
    code_free(&code);
    return is_parsed;
}

TEST(python_does_the_same)
{
    need_python("sys");
    assert_true(instrument(in_tree("tests/programs/syntax.py").text, "instrumented.py"));
    printed("\"$CAROM_PYTHON\" " PROGRAMS "syntax.py >expected");
    write_file("run.py", "import builtins, sys\n"
                         "sites = []\n"
                         "vars(builtins).update(carom_on=sys.argv[1] == 'on',\n"
                         " carom_begin=lambda site: sites.append(site) or site,\n"
                         " carom_value=lambda site, value: value, carom_end=lambda _, v: v)\n"
                         "import instrumented\n"
                         "assert (len(sites) > 20) == carom_on\n");
    printed("\"$CAROM_PYTHON\" run.py on >on && cmp on expected");
    printed("\"$CAROM_PYTHON\" run.py off >off && cmp off expected");
}

/* A page that throws an error makes carom show what the page has printed. */
static Phrase printed_by_script(const char *name, bool is_on)
{
    write_file("page.html",
               phrase("<script>carom_on = %d; carom_begin = site => site;"
                      "carom_value = carom_end = (site, value) => value;"
                      "console.log = text => { throw text; }</script><script src=%s></script>",
                      is_on, name)
                   .text);
    const char *start = strstr(shell("carom --offline --check page.html").err, "[[");
    assert_non_null(start);
    return phrase("%.*s", (int)(strrchr(start, ']') - start), start);
}

TEST(javascript_does_the_same)
{
    need_browser();
    shell("cp " PROGRAMS "syntax.js .");
    assert_true(instrument("syntax.js", "instrumented.js"));
    expect_contains(read_file("instrumented.js"), "carom_value(");
    const Phrase expected = printed_by_script("syntax.js", false);
    expect_contains(expected.text, "[[\"k\",1,10,false,1],{\"a1\":null},9,0,");
    assert_string_equal(printed_by_script("instrumented.js", true).text, expected.text);
    assert_string_equal(printed_by_script("instrumented.js", false).text, expected.text);
}

/* A file that is cut anywhere is either refused or instrumented, without harm to carom. */
TEST(a_broken_file_does_no_harm)
{
    const char *const names[] = {"syntax.py", "syntax.js", "marbles.html"};
    size_t parsed = 0, refused = 0;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        char *text = strdup(read_file(in_tree(phrase("tests/programs/%s", names[i]).text).text));
        for (size_t length = strlen(text); length-- > 0;) {
            text[length] = '\0';
            write_file(names[i], text);
            *(instrument(names[i], "out") ? &parsed : &refused) += 1;
        }
        free(text);
    }
    assert_true(parsed > 1000 && refused > 1000);
}

TEST(deep_nesting_and_minified_code_are_refused)
{
    shell("(yes '(' | head -n 50000; yes ')' | head -n 50000) >deep.js;"
          "yes 'a=b+c;' | head -n 500 | tr -d '\\n' >minified.js;"
          "(echo x=; yes '1+' | head -n 30000; echo 1) >long.js");
    assert_false(instrument("deep.js", "out"));
    assert_false(instrument("minified.js", "out"));
    assert_true(instrument("long.js", "out"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(python_does_the_same),
        cmocka_unit_test(javascript_does_the_same),
        cmocka_unit_test(a_broken_file_does_no_harm),
        cmocka_unit_test(deep_nesting_and_minified_code_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
