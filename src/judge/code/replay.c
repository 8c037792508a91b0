#include "judge/code/replay.h"

#include "base/memory.h"
#include "judge/code/cursor.h"

#include <stdlib.h>

void replay_run(Replay *replay, Edits edits)
{
    const Excerpt *excerpt = replay->excerpt;
    heap_reset(&replay->heap);
    replay->edits = edits;
    replay->shown_count = replay->differences = replay->undefined = replay->unknown = 0;
    replay->twins = 0;
    replay->turned_step = NO_INDEX;
    for (size_t i = 0; i < excerpt->count; i = excerpt->steps[i].end)
        evaluate_step(replay, i);
}

Slot replay_slot_on_path(const Replay *replay, size_t index, size_t depth)
{
    const WatchedField *field = &replay->excerpt->frame->watched[index];
    const CodeKey *keys = replay->paths[index];
    Slot slot = {field->start, keys[0], .value = UNKNOWN};
    if (!replay->is_reached[index])
        slot = (Slot){ANY_CALL, (CodeKey)field->path[0], .value = UNKNOWN};
    for (size_t i = 1; i <= depth; i++) {
        const Slot *found = heap_find(&replay->heap, slot.owner, slot.key);
        slot = (Slot){found && found->value.kind == DATUM_OBJECT ? found->value.id : 0, keys[i],
                      .value = UNKNOWN};
    }
    return slot;
}

static Slot slot_of_field(const Replay *replay, size_t index)
{
    return replay_slot_on_path(replay, index, replay->excerpt->frame->watched[index].length - 1);
}

static bool has_object(const Slots *slots, int64_t id)
{
    for (size_t i = 0; i < slots->count; i++)
        if (slots->items[i].owner == id)
            return true;
    return false;
}

/* Finds the balls' fields in the heap. A field that the program did not read becomes a fact too,
 * because an edit may read it. */
static void find_balls(Replay *replay)
{
    const RecordedFrame *frame = replay->excerpt->frame;
    for (size_t i = 0; i < frame->watched_count; i++) {
        const WatchedField *field = &frame->watched[i];
        for (size_t k = 0; k < field->length; k++)
            replay->paths[i][k] = store_key(replay->store, field->path[k]);
        replay->is_reached[i] = has_object(&replay->heap.facts, field->start) ||
                                has_object(&replay->heap.writes, field->start);
    }
    heap_reset(&replay->heap);
    for (size_t i = 0; i < frame->watched_count; i++) {
        Slot slot = slot_of_field(replay, i);
        slot.value = datum_of(replay->excerpt->before->numbers[i]);
        if (slot.owner > 0)
            heap_learn(&replay->heap, slot);
    }
}

BallsState replay_state(const Replay *replay)
{
    const Excerpt *excerpt = replay->excerpt;
    BallsState state = replay->start;
    for (int ball = 0; ball < 2; ball++) {
        for (Role role = 0; role < ROLE_COUNT; role++) {
            const size_t i = excerpt->roles[ball][role];
            if (i == NO_INDEX)
                continue;
            const Slot slot = slot_of_field(replay, i);
            const Slot *found = heap_find(&replay->heap, slot.owner, slot.key);
            if (found)
                state.numbers[i] = datum_is_number(found->value) ? found->value.number : NAN;
            else if (!is_same_number(excerpt->before->numbers[i], excerpt->after->numbers[i]))
                state.numbers[i] = NAN;
        }
    }
    return state;
}

bool replay_start_from(Replay *replay, const BallsState *start)
{
    bool reaches_all = true;
    heap_reset(&replay->heap);
    for (size_t i = 0; i < replay->excerpt->frame->watched_count; i++) {
        if (is_same_number(start->numbers[i], replay->start.numbers[i]))
            continue;
        const Slot slot = slot_of_field(replay, i);
        Slot *fact = slots_find(&replay->heap.facts, slot.owner, slot.key);
        if (fact)
            fact->value = datum_of(start->numbers[i]);
        reaches_all &= fact != NULL;
    }
    replay->start = *start;
    return reaches_all;
}

Replay *replay_create(const Excerpt *excerpt, CodeStore *store)
{
    Replay *replay = memory_new(1, sizeof *replay);
    replay->excerpt = excerpt;
    replay->store = store;
    replay->start = *excerpt->before;
    replay->this = (CodeKey)store_word(store, "this", strlen("this"));
    for (size_t i = 0; i < excerpt->count; i++) {
        const Step *step = excerpt->steps[i].step;
        replay->gettings[i] = memory_new(step->count + 1, sizeof(Getting));
        for (const Reading *each = step->readings; each < step->readings + step->count; each++)
            if (each->field_count > 0)
                heap_learn_vectors(&replay->heap, &excerpt->frame->fields.items[each->first_field],
                                   each->field_count);
    }
    replay->is_first = true;
    replay_run(replay, (Edits){.count = 0});
    replay->is_first = false;
    find_balls(replay);
    replay_run(replay, (Edits){.count = 0});
    return replay;
}

void replay_destroy(Replay *replay)
{
    for (size_t i = 0; i < replay->excerpt->count; i++)
        free(replay->gettings[i]);
    heap_free(&replay->heap);
    free(replay->shown);
    free(replay);
}
