#include "run/script.h"

#include "base/text/number.h"
#include "base/text/words.h"
#include "base/utf8.h"

#include <stdio.h>
#include <string.h>

enum { LAST_FRAME = 1000000000 };

static const struct {
    const char *name;
    Key key;
} NAMED_KEYS[] = {
    {"space", ' '},     {"enter", ENTER_KEY}, {"escape", ESCAPE_KEY}, {"backspace", BACKSPACE_KEY},
    {"tab", TAB_KEY},   {"left", LEFT_KEY},   {"right", RIGHT_KEY},   {"up", UP_KEY},
    {"down", DOWN_KEY}, {"shift", NO_KEY},    {"ctrl", NO_KEY},       {"alt", NO_KEY},
};

void script_add(Script *script, int64_t frame, Phrase text)
{
    script->actions =
        memory_reserve(script->actions, &script->capacity, script->count + 1, sizeof(Action));
    Action *action = &script->actions[script->count++];
    action->frame = frame;
    utf8_make_safe(text.text, action->text, sizeof action->text);
}

int64_t script_last_frame(const Script *script)
{
    int64_t last = 0;
    for (size_t i = 0; i < script->count; i++)
        last = script->actions[i].frame > last ? script->actions[i].frame : last;
    return last;
}

Phrase script_key_name(Key key)
{
    for (size_t i = 0; i < COUNT_OF(NAMED_KEYS); i++)
        if (NAMED_KEYS[i].key == key)
            return phrase("%s", NAMED_KEYS[i].name);
    Phrase name = {""};
    if (key < FIRST_NAMED_KEY && !utf8_is_control(key))
        utf8_put(key, name.text);
    return name;
}

/* ---- Reading --do ---- */

/* One item of --do, such as 30:click:40,25. */
typedef struct {
    int64_t from, to;  /* the frame of the press, and the frame after the item's last frame */
    const char *value; /* the text after the second colon */
    Place place;
} DoItem;

static void add_mouse(Script *script, int64_t frame, const char *verb, const double point[2])
{
    script_add(script, frame,
               phrase("%s %s %s", verb, number_exact(point[0]).text, number_exact(point[1]).text));
}

/* Reads a click. A value that is not two numbers is the label of a button. */
static bool read_click(Script *script, DoItem item, Error *error)
{
    NumberList point;
    if (number_read_list(item.value, "it", item.place, &point, error) && point.count == 2) {
        add_mouse(script, item.from, "down", point.values);
        add_mouse(script, item.to, "up", point.values);
    } else {
        script_add(script, item.from, phrase("press %s", item.value));
    }
    return true;
}

static bool read_drag(Script *script, DoItem item, Error *error)
{
    NumberList ends;
    if (!number_read_list(item.value, "it", item.place, &ends, error) || ends.count != 4)
        return error_at(error, item.place, "a drag needs four numbers, X0,Y0,X1,Y1; not %s",
                        quoted(item.value).text);
    add_mouse(script, item.from, "down", ends.values);
    add_mouse(script, item.to, "move", ends.values + 2);
    add_mouse(script, item.to + 1, "up", ends.values + 2);
    return true;
}

static bool read_key(Script *script, DoItem item, Error *error)
{
    const char *name = item.value, *rest = name;
    utf8_next(&rest);
    if (*rest) {
        const int index = words_choose(WORDS(NAMED_KEYS), name, "key", item.place, error);
        if (index < 0)
            return false;
        name = NAMED_KEYS[index].name;
    }
    script_add(script, item.from, phrase("keydown %s", name));
    script_add(script, item.to, phrase("keyup %s", name));
    return true;
}

static const struct {
    const char *name;
    bool (*read)(Script *script, DoItem item, Error *error);
} VERBS[] = {{"click", read_click}, {"drag", read_drag}, {"key", read_key}};

static bool read_item(Script *script, char *text, Place place, Error *error)
{
    char *verb = strchr(text, ':'), *value = verb ? strchr(verb + 1, ':') : NULL;
    if (!value || !*utf8_trim(value + 1))
        return error_at(error, place,
                        "%s is not an action; write FRAME:click:X,Y, FRAME:click:BUTTON, "
                        "FRAME:key:NAME or FRAME:drag:X0,Y0,X1,Y1",
                        quoted(text).text);
    *verb++ = *value++ = '\0';
    char *last = *text ? strchr(text + 1, '-') : NULL;
    if (last)
        *last++ = '\0';
    uint64_t from = 0, to = 0;
    if (!number_read_whole(text, "the frame", 0, LAST_FRAME, place, &from, error) ||
        !number_read_whole(last ? last : text, "the last frame", from, LAST_FRAME, place, &to,
                           error))
        return false;
    const int index = words_choose(WORDS(VERBS), verb, "action", place, error);
    const DoItem item = {(int64_t)from, (int64_t)to + 1, utf8_trim(value), place};
    return index >= 0 && VERBS[index].read(script, item, error);
}

/* Returns the length of the first item. A button's label may hold spaces, so an item ends only at a
 * space that is followed by a frame and a colon. */
static size_t item_length(const char *text)
{
    const char *end = text;
    for (; *end; end++) {
        const char *next = utf8_skip_spaces(end);
        const size_t digits = strspn(next, "0123456789-");
        if (next > end && digits > 0 && next[digits] == ':')
            break;
    }
    return (size_t)(end - text);
}

bool script_read(Script *script, const char *text, Place place, Error *error)
{
    do {
        text = utf8_skip_spaces(text);
        const size_t length = item_length(text);
        if (!read_item(script, phrase("%.*s", (int)length, text).text, place, error))
            return false;
        text += length;
    } while (*text);
    return true;
}
