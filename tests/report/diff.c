/* The program `patch` turns the old text into the new one with carom's diff. */
#include "report/diff.h"
#include "support/expect.h"
#include "support/shell.h"

static void expect_diff_applies(const char *name, const char *old_text, const char *new_text)
{
    write_file(name, old_text);
    FILE *out = fopen("changes", "w");
    diff_write(out, name, old_text, new_text);
    fclose(out);
    printed("patch -s -p1 --fuzz=0 <changes");
    assert_string_equal(read_file(name), new_text);
}

TEST(random_changes_apply)
{
    static const char *const LINES[] = {"a\n", "b\r\n", "\n", "}\n", "--- c\n", "\t\xe9\n", "d"};
    unsigned short seed[3] = {1, 2, 3};
    for (int round = 0; round < 150; round++) {
        char texts[2][400] = {"first\n", "new first\n"};
        for (int line = 0; line < 40; line++) {
            const char *text = LINES[(size_t)nrand48(seed) % COUNT_OF(LINES)];
            const long fate = nrand48(seed) % 14;
            for (int i = 0; i < 2; i++)
                snprintf(texts[i] + strlen(texts[i]), 10, "%s", fate == i ? "" : text);
        }
        expect_diff_applies("text", texts[0], texts[1]);
    }
}

TEST(a_change_has_three_lines_of_context)
{
    expect_diff_applies("text", "1\n2\n3\n4\n5\n6\n7\n8\n9\n", "1\n2\n3\n4\nfive\n6\n7\n8\n9\n");
    assert_string_equal(
        read_file("changes"),
        "--- a/text\n+++ b/text\n@@ -2,7 +2,7 @@\n 2\n 3\n 4\n-5\n+five\n 6\n 7\n 8\n");
}

TEST(any_file_name_stays_a_name)
{
    expect_diff_applies("my game.py", "a\n", "b\n");
    expect_diff_applies("a \"b\"\nc\\.py", "a\n", "b\n");
    expect_diff_applies("b\xc3\xa4lle.py", "a", "b");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_changes_apply),
        cmocka_unit_test(a_change_has_three_lines_of_context),
        cmocka_unit_test(any_file_name_stays_a_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
