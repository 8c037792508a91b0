#include "text/words.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_COMPARED = 32, MOST_LISTED = 14 };

static const char *word_at(Words words, size_t index)
{
    return *(const char *const *)((const char *)words.table + index * words.stride);
}

static int fold(char c)
{
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c == '_' ? '-' : c;
}

static bool same_word(const char *a, const char *b)
{
    for (; *a && fold(*a) == fold(*b); a++)
        b++;
    return !*a && !*b;
}

int words_find(Words words, const char *word)
{
    for (size_t i = 0; i < words.count; i++)
        if (same_word(word_at(words, i), word))
            return (int)i;
    return -1;
}

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* The fewest insertions, deletions, changes and swaps of neighbours that turn `a` into `b`. */
static size_t edit_distance(const char *a, const char *b)
{
    const size_t rows = strnlen(a, LONGEST_COMPARED), columns = strnlen(b, LONGEST_COMPARED);
    size_t cost[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1] = {{0}};
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            cost[i][j] = i + j;
            if (i == 0 || j == 0)
                continue;
            const size_t change = cost[i - 1][j - 1] + (fold(a[i - 1]) != fold(b[j - 1]));
            cost[i][j] = least(change, least(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && fold(a[i - 1]) == fold(b[j - 2]) &&
                fold(a[i - 2]) == fold(b[j - 1]))
                cost[i][j] = least(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[rows][columns];
}

const char *words_nearest(Words words, const char *word)
{
    const char *nearest = word_at(words, 0);
    for (size_t i = 1; i < words.count; i++)
        if (edit_distance(word, word_at(words, i)) < edit_distance(word, nearest))
            nearest = word_at(words, i);
    return nearest;
}

static Phrase choices(Words words)
{
    if (words.count > MOST_LISTED)
        return phrase("%s", "");
    Phrase list = phrase(" (one of: %s", word_at(words, 0));
    for (size_t i = 1; i < words.count; i++)
        list = phrase("%s, %s", list.text, word_at(words, i));
    return phrase("%s)", list.text);
}

int words_choose(Words words, const char *word, const char *what, Place place, Error *error)
{
    const int index = words_find(words, word);
    if (index < 0)
        error_at(error, place, "unknown %s %s; did you mean '%s'?%s", what, quoted(word).text,
                 words_nearest(words, word), choices(words).text);
    return index;
}
