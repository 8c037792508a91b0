/* The packed frames of the Python probe. The hexadecimal digits are those of IEEE doubles. */
#include "read/packed_frame.h"

#include "base/memory.h"
#include "support/expect.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Returns the bytes of a double as this machine stores them. */
static Phrase hex(double value)
{
    unsigned char bytes[sizeof value];
    memcpy(bytes, &value, sizeof value);
    Phrase text = {""};
    for (size_t i = 0; i < sizeof bytes; i++)
        snprintf(text.text + 2 * i, 3, "%02x", bytes[i]);
    return text;
}

static void expect_json(const char *packed, const char *expected)
{
    char *json = NULL;
    assert_true(packed_frame_expand(packed, &json, &(size_t){0}));
    assert_string_equal(json, expected);
    free(json);
}

TEST(columns_become_the_fields_of_each_ball)
{
    expect_json("#packed 7", "{\"frame\":7,\"balls\":[]}");
    expect_json(phrase("#packed 0\t\"id\"\t[4,9]\t\"x\"\t%s%s\t\"y\"\t%s%s", hex(0.1).text,
                       hex(-3).text, hex(1e300).text, hex(1.0 / 3).text)
                    .text,
                "{\"frame\":0,\"balls\":[{\"id\":4,\"x\":0.1,\"y\":1e+300},"
                "{\"id\":9,\"x\":-3.0,\"y\":0.3333333333333333}]}");
}

TEST(a_list_has_texts_and_missing_values)
{
    expect_json("#packed 1\t\"id\"\t[0,1]\t\"color\"\t[\"a,\\\"]\",null]\t\"m\"\t[null,NaN]"
                "\t\"id\"\t[2]\t\"v\"\t[1.5]",
                "{\"frame\":1,\"balls\":[{\"id\":0,\"color\":\"a,\\\"]\"},{\"id\":1,\"m\":NaN},"
                "{\"id\":2,\"v\":1.5}]}");
}

TEST(other_lines_stay_as_they_are)
{
    assert_false(packed_frame_expand("#world size 4 3", &(char *){NULL}, &(size_t){0}));
}

/* A program that is killed leaves a part of a line. ASan reports any read past its end. */
TEST(a_line_may_be_cut_anywhere)
{
    const Phrase whole =
        phrase("#packed 0\t\"id\"\t[4,9]\t\"x\"\t%s%s\t\"color\"\t[\"a\\\\\",null]", hex(1).text,
               hex(2).text);
    char *json = NULL;
    size_t capacity = 0;
    for (size_t size = strlen("#packed "); size <= strlen(whole.text); size++) {
        char *cut = memory_require(strndup(whole.text, size));
        assert_true(packed_frame_expand(cut, &json, &capacity));
        assert_string_equal(json + strlen(json) - strlen("]}"), "]}");
        free(cut);
    }
    free(json);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(columns_become_the_fields_of_each_ball),
        cmocka_unit_test(a_list_has_texts_and_missing_values),
        cmocka_unit_test(other_lines_stay_as_they_are),
        cmocka_unit_test(a_line_may_be_cut_anywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
