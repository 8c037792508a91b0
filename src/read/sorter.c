#include "read/sorter.h"

#include "base/memory.h"
#include "base/spool.h"

#include <stddef.h>
#include <stdlib.h>
#include <string.h>

enum { BATCH = 200000, KEYS_AHEAD = 256 /* that are read from a batch at once */ };

typedef struct {
    double stamp;
    uint64_t id;     /* or the ball's place among the rows of its frame */
    uint64_t offset; /* of its entry */
} SortKey;

typedef struct {
    uint64_t start;
    size_t count, taken;
    SortKey ahead[KEYS_AHEAD];
} Batch;

struct Sorter {
    Spool entries, keys; /* an entry is kept up to the end of its name, after its size */
    SortKey *unsorted, last;
    size_t count, capacity;
    Batch *batches;
    size_t batch_count, batch_capacity;
    bool falls, merges;
    uint64_t next; /* entry, if they stay as they were */
};

Sorter *sorter_create(void)
{
    Sorter *sorter = memory_new(1, sizeof *sorter);
    sorter->last.stamp = -INFINITY;
    return sorter;
}

void sorter_destroy(Sorter *sorter)
{
    if (!sorter)
        return;
    spool_free(&sorter->entries);
    spool_free(&sorter->keys);
    free(sorter->unsorted);
    free(sorter->batches);
    free(sorter);
}

static int compare_keys(const void *a, const void *b)
{
    const SortKey *first = a, *second = b;
    if (first->stamp != second->stamp)
        return first->stamp < second->stamp ? -1 : 1;
    return (first->id > second->id) - (first->id < second->id);
}

static void end_batch(Sorter *sorter)
{
    if (sorter->count == 0)
        return;
    qsort(sorter->unsorted, sorter->count, sizeof(SortKey), compare_keys);
    sorter->batches = memory_reserve(sorter->batches, &sorter->batch_capacity,
                                     sorter->batch_count + 1, sizeof(Batch));
    sorter->batches[sorter->batch_count++] =
        (Batch){spool_size(&sorter->keys), .count = sorter->count};
    spool_append(&sorter->keys, sorter->unsorted, sorter->count * sizeof(SortKey));
    sorter->count = 0;
}

bool sorter_add(Sorter *sorter, const Entry *entry, Error *error)
{
    const SortKey last = sorter->last;
    const double stamp = isnan(stamp_value(entry->stamp)) ? last.stamp : stamp_value(entry->stamp);
    const uint64_t place = stamp == last.stamp ? last.id + 1 : 0;
    sorter->falls |= stamp < last.stamp;
    sorter->last = (SortKey){stamp, entry->id_kind == ID_NONE ? place : entry_id_key(entry),
                             spool_size(&sorter->entries)};
    sorter->unsorted =
        memory_reserve(sorter->unsorted, &sorter->capacity, sorter->count + 1, sizeof(SortKey));
    sorter->unsorted[sorter->count++] = sorter->last;
    const size_t size = offsetof(Entry, name) + strlen(entry->name) + 1;
    spool_append(&sorter->entries, &size, sizeof size);
    spool_append(&sorter->entries, entry, size);
    if (sorter->count == BATCH)
        end_batch(sorter);
    return spool_spill(&sorter->entries, error) && spool_spill(&sorter->keys, error);
}

static void read_ahead(const Sorter *sorter, Batch *batch)
{
    const size_t left = batch->count - batch->taken;
    spool_read(&sorter->keys, batch->start + batch->taken * sizeof(SortKey), batch->ahead,
               (left < KEYS_AHEAD ? left : KEYS_AHEAD) * sizeof(SortKey));
}

static void start_merge(Sorter *sorter)
{
    for (size_t i = 0; i < sorter->batch_count; i++) {
        sorter->batches[i].taken = 0;
        read_ahead(sorter, &sorter->batches[i]);
    }
}

static bool take_least(Sorter *sorter, SortKey *key)
{
    Batch *least = NULL;
    for (size_t i = 0; i < sorter->batch_count; i++) {
        Batch *batch = &sorter->batches[i];
        const SortKey *head = &batch->ahead[batch->taken % KEYS_AHEAD];
        if (batch->taken < batch->count && (!least || compare_keys(head, key) < 0)) {
            least = batch;
            *key = *head;
        }
    }
    if (least && ++least->taken % KEYS_AHEAD == 0)
        read_ahead(sorter, least);
    return least != NULL;
}

bool sorter_finish(Sorter *sorter)
{
    end_batch(sorter);
    start_merge(sorter);
    sorter->merges = sorter->falls;
    for (SortKey key, last = {.stamp = NAN}; sorter->merges && take_least(sorter, &key); last = key)
        sorter->merges = compare_keys(&key, &last) != 0;
    start_merge(sorter);
    return sorter->merges;
}

bool sorter_next(Sorter *sorter, Entry *entry)
{
    SortKey key = {.offset = sorter->next};
    if (sorter->merges ? !take_least(sorter, &key) : key.offset == spool_size(&sorter->entries))
        return false;
    size_t size = 0;
    spool_read(&sorter->entries, key.offset, &size, sizeof size);
    spool_read(&sorter->entries, key.offset + sizeof size, entry, size);
    sorter->next = key.offset + sizeof size + size;
    return true;
}
