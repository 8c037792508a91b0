#include "read/parse/flat.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

static const char AXES[] = "xyzw";

void flat_free(Flat *flat)
{
    for (size_t i = 0; i < FLAT_KNOWN_HEADERS; i++)
        header_free(&flat->headers[i]);
    free(flat->values);
    free(flat->names);
    free(flat->texts);
}

void flat_clear(Flat *flat)
{
    flat->stack[0] = (Bracket){.closer = '\0'};
    flat->used = (FlatSize){.count = 0};
    flat->depth = flat->collapsed = 0;
    flat->is_too_wide = false;
}

/* Makes room for one more value. The buffer of texts may move, so the values' pointers are set
 * again. That is possible because the texts are stored one after another. */
static void make_room(Flat *flat, size_t name_size, size_t text_size)
{
    const FlatSize used = flat->used;
    flat->values = memory_reserve(flat->values, &flat->capacity, used.count + 1, sizeof(Value));
    flat->names = memory_reserve(flat->names, &flat->names_capacity, used.names + name_size, 1);
    flat->texts = memory_reserve(flat->texts, &flat->texts_capacity, used.texts + text_size, 1);
    for (size_t i = 0, at = 0; i < used.count; at += strlen(flat->texts + at) + 1)
        flat->values[i++].text = flat->texts + at;
}

/* Adds a value, and reserves room for its text, which the caller writes. The value's name is the
 * dotted name of `bracket` followed by `last`. */
static inline Value *push_name(Flat *flat, const Bracket *bracket, const char *last,
                               size_t last_length, size_t text_length)
{
    FlatSize *used = &flat->used;
    const size_t length = bracket->name_end - bracket->name_start;
    const size_t name_size = length + last_length + 2, text_size = text_length + 1;
    if (used->count == flat->capacity || used->names + name_size > flat->names_capacity ||
        used->texts + text_size > flat->texts_capacity)
        make_room(flat, name_size, text_size);
    char *name = flat->names + used->names;
    if (length > 0) {
        name = (char *)memcpy(name, flat->name + bracket->name_start, length) + length;
        *name = '.';
        name += last_length > 0;
    }
    name = (char *)memcpy(name, last, last_length) + last_length;
    *name = '\0';
    Value *value = &flat->values[used->count++];
    value->text = flat->texts + used->texts;
    used->names = (size_t)(name + 1 - flat->names);
    return value;
}

/* Adds a token as a value, unless FLAT_MOST_VALUES is reached. */
static void push(Flat *flat, const Bracket *bracket, const char *last, const Token *token)
{
    flat->is_too_wide |= flat->used.count == FLAT_MOST_VALUES;
    if (flat->used.count == FLAT_MOST_VALUES)
        return;
    Value *value = push_name(flat, bracket, last, strlen(last), token->length);
    char *end = token_put(token, flat->texts + flat->used.texts);
    *end = '\0';
    flat->used.texts = (size_t)(end + 1 - flat->texts);
    *value = token->kind == TOKEN_NUMBER
                 ? (Value){VALUE_NUMBER, value->text, .numeral = token->numeral}
                 : value_of(value->text, !token->is_quoted);
    if (token->is_quoted && value->kind == VALUE_NULL)
        value->kind = VALUE_TEXT;
}

/* Replaces all values of the list at depth `owner` with the single value "[...]". */
static void collapse(Flat *flat, size_t owner)
{
    flat->used = flat->stack[owner].start;
    push(flat, &flat->stack[owner], "", &(Token){TOKEN_WORD, "[...]", .length = 5});
    flat->collapsed = owner;
}

void flat_open(Flat *flat, char opener, const char *key, bool is_separate)
{
    Bracket *outer = &flat->stack[flat->depth++], *bracket = outer + 1;
    outer->has_keys |= *key != '\0';
    outer->inner_lists += !*key;
    *bracket =
        (Bracket){strchr("[]{}()<>", opener)[1], flat->used,
                  is_separate && !*key ? outer->name_end : outer->name_start, outer->name_end,
                  .owner = is_separate ? 0
                           : *key      ? flat->depth
                                       : outer->owner};
    if (!*key && bracket->owner > 0 && outer->inner_lists > 1 && flat->collapsed == 0)
        collapse(flat, bracket->owner);
    if (!*key || bracket->name_end >= FLAT_LONGEST_NAME)
        return;
    if (bracket->name_end > bracket->name_start)
        flat->name[bracket->name_end++] = '.';
    bracket->name_end = (size_t)(stpcpy(flat->name + bracket->name_end, key) - flat->name);
}

void flat_close(Flat *flat)
{
    Bracket *bracket = &flat->stack[flat->depth];
    if (flat->collapsed == flat->depth) {
        flat->collapsed = 0;
    } else if (bracket->owner == flat->depth && bracket->keyless_values == 1 &&
               flat->collapsed == 0 && flat->used.count == bracket->start.count + 1) {
        /* A single item, as in Some(1.5), takes the name of the key itself. */
        flat->used.names -= strlen(".x");
        flat->names[flat->used.names - 1] = '\0';
    }
    if (bracket->owner == 0)
        bracket[-1].objects += bracket->objects + bracket->has_keys;
    flat->depth--;
}

void flat_add(Flat *flat, const char *key, const Token *token)
{
    flat->stack[flat->depth].has_keys = true;
    if (flat->collapsed == 0)
        push(flat, &flat->stack[flat->depth], key, token);
}

const char *flat_add_plain_pairs(Flat *flat, const char *at)
{
    Bracket *bracket = &flat->stack[flat->depth];
    while (flat->collapsed == 0 && flat->used.count < FLAT_MOST_VALUES) {
        const char *key = at + (*at == ',');
        key += *key == ' ';
        if (*key++ != '"')
            return at;
        const char *key_end = key;
        while (*key_end > '"' && *key_end != '\\')
            key_end++;
        if (key_end[0] != '"' || key_end[1] != ':' || key_end - key >= (ptrdiff_t)sizeof(Snippet))
            return at;
        Numeral numeral;
        const char *text = key_end + 2 + (key_end[2] == ' '), *end = numeral_scan(text, &numeral);
        if (!end || (*end != ',' && *end != '}'))
            return at;
        const size_t length = (size_t)(end - text);
        Value *value = push_name(flat, bracket, key, (size_t)(key_end - key), length);
        *((char *)memcpy(flat->texts + flat->used.texts, text, length) + length) = '\0';
        flat->used.texts += length + 1;
        value->kind = VALUE_NUMBER;
        value->numeral = numeral;
        bracket->has_keys = true;
        at = end;
    }
    return at;
}

void flat_add_keyless(Flat *flat, const Token *token, const Bracket *row)
{
    Bracket *bracket = &flat->stack[flat->depth], *owner = &flat->stack[bracket->owner];
    if (flat->collapsed > 0)
        return;
    if (bracket->owner == 0) {
        Digits name;
        *number_put_whole(name.text, (int64_t)(flat->used.count - row->start.count + 1)) = '\0';
        bracket->keyless_values++;
        push(flat, bracket, name.text, token);
    } else if (owner->keyless_values < strlen(AXES)) {
        push(flat, bracket, (const char[]){AXES[owner->keyless_values++], '\0'}, token);
    } else {
        collapse(flat, bracket->owner);
    }
}

/* Returns the header for a set of names. Finding the columns is slow, so the latest headers are
 * cached. */
static const Header *header_of(Flat *flat, const char *names, size_t size, size_t own_count,
                               const Schema *schema, const Renaming *renaming)
{
    for (size_t tried = 0; tried < FLAT_KNOWN_HEADERS; tried++) {
        const Header *known = &flat->headers[flat->latest_header];
        if (known->schema == schema && known->size == size && !memcmp(known->text, names, size))
            return known;
        flat->latest_header = (flat->latest_header + 1) % FLAT_KNOWN_HEADERS;
    }
    flat->latest_header = flat->oldest_header++ % FLAT_KNOWN_HEADERS;
    Header *header = &flat->headers[flat->latest_header];
    header_set_names(header, names, size, own_count, renaming);
    header_find_columns(header, schema, renaming);
    return header;
}

Row flat_row(Flat *flat, const Bracket *from, size_t own_count, const Schema *schema,
             const Renaming *renaming)
{
    if (!flat->values)
        make_room(flat, 1, 1);
    const FlatSize start = from->start;
    return (Row){header_of(flat, flat->names + start.names, flat->used.names - start.names,
                           own_count, schema, renaming),
                 flat->values + start.count, .count = flat->used.count - start.count};
}
