#include "physics/solver/contact_set.h"

#include "base/memory.h"
#include "physics/obstacle_map.h"
#include "physics/packed.h"

#include <stdlib.h>
#include <string.h>

enum {
    KEPT_GROUP = 8,        /* ContactSet.kept is read in groups of this many ids */
    MOST_CANDIDATES = 512, /* the search tests this many pairs in a batch */
};

/* ---- Making and copying ---- */

/* Returns the largest radius that is at most twice the mean, so that a few very large balls do not
 * make the cells large. */
static double common_radius(const Ball *balls, size_t count)
{
    double sum = 0, common = 0;
    for (size_t i = 0; i < count; i++)
        sum += balls[i].r;
    for (size_t i = 0; i < count; i++)
        common = balls[i].r <= 2 * sum / (double)count ? larger(common, balls[i].r) : common;
    return common;
}

ContactSet contact_set_create(const World *world, const Ball *balls, size_t count)
{
    ContactSet contacts = {
        .count = count, .common_r = common_radius(balls, count), .columns = 1, .rows = 1};
    contacts.cell_width = 2 * (1 + BOUNDS_MARGIN) * contacts.common_r;
    Vec2 wraps = vec2_scale(box_size(world->box), 1 / contacts.cell_width);
    while (contacts.columns * contacts.rows < 2 * count && larger(wraps.x, wraps.y) > 1) {
        const bool is_wide = wraps.x > wraps.y;
        *(is_wide ? &contacts.columns : &contacts.rows) *= 2;
        *(is_wide ? &wraps.x : &wraps.y) /= 2;
    }
    /* An empty list is not NULL, because C allows no arithmetic on a null pointer. */
    contacts.pairs.items = memory_new(0, sizeof(Contact));
    contacts.surfaces.items = memory_new(0, sizeof(Contact));
    contacts.fat_bounds = memory_new(count, sizeof *contacts.fat_bounds);
    contacts.is_new = memory_new(count, sizeof *contacts.is_new);
    contacts.starts = memory_new(contacts.columns * contacts.rows + 1, sizeof *contacts.starts);
    contacts.proxies = memory_new(count, sizeof *contacts.proxies);
    contacts.kept_starts = memory_new(count + 1, sizeof *contacts.kept_starts);
    return contacts;
}

static ContactList copy_list(ContactList list)
{
    return (ContactList){memory_copy(list.items, list.count, sizeof(Contact)), list.count,
                         list.count};
}

ContactSet contact_set_copy(const ContactSet *contacts)
{
    ContactSet copy = *contacts;
    copy.pairs = copy_list(copy.pairs);
    copy.surfaces = copy_list(copy.surfaces);
    copy.fat_bounds = memory_copy(copy.fat_bounds, copy.count, sizeof *copy.fat_bounds);
    copy.is_new = memory_copy(copy.is_new, copy.count, sizeof *copy.is_new);
    copy.starts = memory_copy(copy.starts, copy.columns * copy.rows + 1, sizeof *copy.starts);
    copy.proxies = memory_copy(copy.proxies, copy.count, sizeof *copy.proxies);
    copy.kept_starts = memory_copy(copy.kept_starts, copy.count + 1, sizeof *copy.kept_starts);
    copy.kept = memory_copy(copy.kept, copy.kept_capacity, sizeof *copy.kept);
    copy.scratch = NULL;
    copy.scratch_capacity = 0;
    return copy;
}

void contact_set_free(ContactSet *contacts)
{
    free(contacts->pairs.items);
    free(contacts->surfaces.items);
    free(contacts->fat_bounds);
    free(contacts->is_new);
    free(contacts->starts);
    free(contacts->proxies);
    free(contacts->kept_starts);
    free(contacts->kept);
    free(contacts->scratch);
}

size_t contact_set_bytes(const ContactSet *contacts)
{
    const size_t numbers =
        contacts->columns * contacts->rows + contacts->count + contacts->kept_capacity;
    return (contacts->pairs.count + contacts->surfaces.count) * sizeof(Contact) +
           contacts->count * (sizeof(FatBounds) + sizeof(Proxy) + sizeof(bool)) +
           numbers * sizeof(uint32_t);
}

/* ---- Fat bounds ---- */

static double square(Vec2 a)
{
    return vec2_dot(a, a);
}

/* Gives a ball new fat bounds if it needs them for its next step. Returns false if the old bounds
 * are kept. */
static bool renew_bounds(FatBounds *bounds, const Ball *ball, double dt, double common_r)
{
    const double max_offset = BOUNDS_MAX_OFFSET * ball->r, r = (1 + BOUNDS_MARGIN) * ball->r;
    const Vec2 start = vec2_sub(ball->pos, bounds->centre);
    if (larger(square(start), square(vec2_step(start, ball->vel, dt))) <= max_offset * max_offset &&
        bounds->extent == r && ball->r <= common_r)
        return false;
    const Vec2 half_step = vec2_scale(ball->vel, dt / 2), centre = vec2_add(ball->pos, half_step);
    *bounds = square(half_step) <= max_offset * max_offset
                  ? (FatBounds){centre, {0, 0}, r, r}
                  : (FatBounds){centre, half_step, r, r + vec2_length(half_step)};
    return true;
}

/* Returns whether two fat bounds overlap at the same moment of the tick. Two balls that fall one
 * behind the other cross the same places, but they get no contact.
 *
 * With d the vector between the centres, and u the difference of the half steps, the test is
 *
 *     min over -1 <= s <= 1 of |d + s u|^2  <  (r_a + r_b)^2
 *
 * The minimum is at an end if |d.u| >= u.u, and otherwise at s = -d.u / u.u. */
static inline bool bounds_overlap(const FatBounds *a, const FatBounds *b)
{
    const Vec2 gap = vec2_sub(b->centre, a->centre), drift = vec2_sub(b->half_step, a->half_step);
    const double along = fabs(vec2_dot(gap, drift)), length = square(drift), reach = a->r + b->r;
    const double excess = square(gap) - reach * reach;
    const bool at_end = along >= length; /* hard to predict, so both tests are made */
    return (at_end & (excess - 2 * along + length < 0)) |
           (!at_end & (excess * length < along * along));
}

static bool bounds_overlap_surface(const FatBounds *bounds, const World *world, uint32_t surface)
{
    if (surface < WALL_COUNT)
        return wall_toward(surface, bounds->centre) +
                   fabs(wall_toward(surface, bounds->half_step)) + bounds->r >
               wall_offset(surface, world->box);
    const Obstacle *obstacle = obstacle_map_get(world->obstacles, surface - WALL_COUNT);
    const Obstacle step = obstacle_between(vec2_sub(bounds->centre, bounds->half_step),
                                           vec2_add(bounds->centre, bounds->half_step), 0);
    return obstacle_distance(obstacle, &step) < bounds->r + obstacle->r;
}

/* ---- The cells ---- */

/* Returns the column or row of a coordinate. The count starts far outside the box, so that the
 * number is positive and the cast rounds down. */
static size_t cell_index(const ContactSet *contacts, double offset)
{
    return (size_t)(int64_t)smaller(larger(offset * (1 / contacts->cell_width) + 0x1p20, 0),
                                    0x1p60);
}

static size_t cell_of(const ContactSet *contacts, Vec2 offset)
{
    return (cell_index(contacts, offset.y) & (contacts->rows - 1)) * contacts->columns +
           (cell_index(contacts, offset.x) & (contacts->columns - 1));
}

/* A rectangle of cells. Its columns and rows may pass the edge of the table, and then wrap
 * around. */
typedef struct {
    size_t first, end; /* the first column, and one past the last column */
    /* The first row, and the number of rows. */
    size_t low, rows;
} CellRange;

static inline CellRange cells_around(const ContactSet *contacts, Vec2 at, double reach)
{
    const size_t left = cell_index(contacts, at.x - reach),
                 low = cell_index(contacts, at.y - reach);
    const size_t across = cell_index(contacts, at.x + reach) - left + 1;
    const size_t up = cell_index(contacts, at.y + reach) - low + 1;
    const size_t columns = contacts->columns, first = left & (columns - 1);
    return (CellRange){first, first + (across < columns ? across : columns), low,
                       up < contacts->rows ? up : contacts->rows};
}

size_t contact_set_visit(const ContactSet *contacts, Vec2 at, double reach,
                         void (*visit)(void *context, BallId id), void *context)
{
    const CellRange range = cells_around(contacts, at, reach);
    size_t work = range.rows * (range.end - range.first);
    for (size_t i = 0; i < range.rows; i++) {
        const size_t row = ((range.low + i) & (contacts->rows - 1)) * contacts->columns;
        for (size_t column = range.first; column < range.end; column++) {
            const size_t cell = row + (column & (contacts->columns - 1));
            for (size_t k = contacts->starts[cell]; k < contacts->starts[cell + 1]; k++, work++)
                visit(context, contacts->proxies[k].id);
        }
    }
    return work;
}

/* Rebuilds `starts` and `proxies` with a counting sort. */
static void sort_into_cells(ContactSet *contacts, Vec2 origin)
{
    const size_t cells = contacts->columns * contacts->rows;
    /* kept_starts is not in use yet, so it serves as scratch space here. */
    uint32_t *starts = contacts->starts, *cell_of_ball = contacts->kept_starts;
    memset(starts, 0, (cells + 1) * sizeof *starts);
    for (size_t i = 0; i < contacts->count; i++) {
        cell_of_ball[i] =
            (uint32_t)cell_of(contacts, vec2_sub(contacts->fat_bounds[i].centre, origin));
        starts[cell_of_ball[i]]++;
    }
    for (size_t cell = 1; cell <= cells; cell++)
        starts[cell] += starts[cell - 1];
    for (BallId id = 0; id < contacts->count; id++)
        contacts->proxies[--starts[cell_of_ball[id]]] =
            (Proxy){contacts->fat_bounds[id].centre, contacts->fat_bounds[id].extent, id,
                    contacts->is_new[id]};
}

/* ---- The lists ---- */

static Contact *append(ContactList *list, BallId a, uint32_t b)
{
    /* Grow in small steps, because these lists take most of the solver's memory. */
    if (list->count == list->capacity) {
        list->capacity += list->capacity / 8 + 16;
        list->items = memory_require(realloc(list->items, list->capacity * sizeof(Contact)));
    }
    list->items[list->count] = (Contact){.mass_shares = {1, 0}, .a = a, .b = b};
    return &list->items[list->count++];
}

/* Removes the pairs whose fat bounds no longer overlap. Lists the other pairs that have a ball with
 * new bounds in `kept`, because the search will find these pairs again. */
static void remove_separated_pairs(ContactSet *contacts)
{
    ContactList *list = &contacts->pairs;
    BallPair *found = contacts->scratch =
        memory_reserve(contacts->scratch, &contacts->scratch_capacity, list->count, sizeof *found);
    uint32_t *starts = contacts->kept_starts;
    memset(starts, 0, (contacts->count + 1) * sizeof *starts);
    size_t count = 0;
    for (size_t i = 0; i < list->count;) {
        prefetch_pair(*list, i, PAIR_LEAD, contacts->fat_bounds, sizeof(FatBounds));
        const BallId a = list->items[i].a, b = list->items[i].b;
        if (!(contacts->is_new[a] | contacts->is_new[b])) {
            i++;
        } else if (bounds_overlap(&contacts->fat_bounds[a], &contacts->fat_bounds[b])) {
            found[count++] = (BallPair){a, b};
            starts[a]++;
            i++;
        } else {
            list->items[i] = list->items[--list->count];
        }
    }
    for (size_t a = 0, sum = 0; a <= contacts->count; a++)
        starts[a] = (uint32_t)(sum += starts[a]);
    contacts->kept = memory_reserve(contacts->kept, &contacts->kept_capacity, count + KEPT_GROUP,
                                    sizeof(BallId));
    for (size_t i = 0; i < count; i++)
        contacts->kept[--starts[found[i].a]] = found[i].b;
    memset(contacts->kept + count, 0, KEPT_GROUP * sizeof(BallId));
}

static void set_mass_shares(Contact *pair, const Ball *balls)
{
    const double m_a = balls[pair->a].m, m_b = balls[pair->b].m;
    pair->mass_shares[0] = m_b / (m_a + m_b);
    pair->mass_shares[1] = m_a / (m_a + m_b);
}

/* Returns true if the pair a < b is in ContactSet.kept. A ball has few partners, and the processor
 * cannot predict how many. So a whole group of ids is compared at once. */
static inline bool is_kept(const ContactSet *contacts, BallId a, BallId b)
{
    typedef int32_t Four __attribute__((vector_size(4 * sizeof(int32_t))));
    const int32_t end = (int32_t)contacts->kept_starts[a + 1];
    int32_t first = (int32_t)contacts->kept_starts[a];
    Four matches = {0};
    do {
        Four ids[2];
        memcpy(ids, contacts->kept + first, sizeof ids);
        matches |= ((ids[0] == (int32_t)b) & ((Four){0, 1, 2, 3} < end - first)) |
                   ((ids[1] == (int32_t)b) & ((Four){4, 5, 6, 7} < end - first));
        first += KEPT_GROUP;
    } while (first < end);
    return (((PackedMask)matches)[0] | ((PackedMask)matches)[1]) != 0;
}

/* Pairs of proxies that may need a contact, in the order in which they were found. The processor
 * cannot predict which pairs pass a test. So each test is a loop of its own, in which only the
 * count depends on the results. */
typedef struct {
    BallPair *items; /* places in ContactSet.proxies; proxy a searched, and found proxy b */
    size_t count;
} Candidates;

/* If both balls have new fat bounds, the larger one adds the contact. So a ball's own size limits
 * how far it must search. */
static inline bool is_adder(const Proxy *own, const Proxy *other)
{
    return !other->is_new | (own->extent > other->extent) |
           ((own->extent >= other->extent) & (own->id < other->id));
}

/* Adds a contact for each candidate whose fat bounds overlap, unless it exists. Then empties the
 * batch. */
static void add_pairs(ContactSet *contacts, const Ball *balls, Candidates *batch)
{
    const FatBounds *bounds = contacts->fat_bounds;
    BallPair pairs[MOST_CANDIDATES];
    size_t count = 0, fresh = 0;
    for (size_t i = 0; i < batch->count; i++) {
        const Proxy *own = &contacts->proxies[batch->items[i].a],
                    *other = &contacts->proxies[batch->items[i].b];
        const BallId a = own->id, b = other->id;
        pairs[count] = (BallPair){a < b ? a : b, a < b ? b : a};
        count += is_adder(own, other);
    }
    for (size_t i = 0; i < count; i++) {
        pairs[fresh] = pairs[i];
        fresh += !is_kept(contacts, pairs[i].a, pairs[i].b);
    }
    count = 0;
    for (size_t i = 0; i < fresh; i++) {
        pairs[count] = pairs[i];
        count += bounds_overlap(&bounds[pairs[i].a], &bounds[pairs[i].b]);
    }
    for (size_t i = 0; i < count; i++)
        set_mass_shares(append(&contacts->pairs, pairs[i].a, pairs[i].b), balls);
    batch->count = 0;
}

/* Collects the balls in cells `first` to `end` - 1 whose extents meet that of `own`. */
static inline void look_in_cells(ContactSet *contacts, const Ball *balls, uint32_t own,
                                 size_t first, size_t end, Candidates *batch)
{
    const Proxy *proxies = contacts->proxies;
    const Packed centre = packed_load(&proxies[own].centre);
    const double extent = proxies[own].extent;
    size_t count = batch->count;
    for (uint32_t other = contacts->starts[first], last = contacts->starts[end]; other < last;
         other++) {
        if (RARELY(count == MOST_CANDIDATES)) {
            batch->count = count;
            add_pairs(contacts, balls, batch);
            count = 0;
        }
        const Packed gap = packed_load(&proxies[other].centre) - centre, squares = gap * gap;
        const double reach = extent + proxies[other].extent;
        batch->items[count] = (BallPair){own, other};
        count += squares[0] + squares[1] < reach * reach;
    }
    batch->count = count;
}

/* Collects the candidates among the neighbours of `own`. Returns the number of cells searched. */
static size_t find_pairs(ContactSet *contacts, Vec2 origin, const Ball *balls, uint32_t own,
                         Candidates *batch)
{
    const Vec2 at = vec2_sub(contacts->proxies[own].centre, origin);
    const double extent = contacts->proxies[own].extent,
                 reach = extent + larger(extent, contacts->cell_width / 2);
    const CellRange range = cells_around(contacts, at, reach);
    const size_t columns = contacts->columns, first = range.first, end = range.end;
    for (size_t i = 0; i < range.rows; i++) {
        const size_t row = ((range.low + i) & (contacts->rows - 1)) * columns;
        look_in_cells(contacts, balls, own, row + first, row + (end < columns ? end : columns),
                      batch);
        if (end > columns)
            look_in_cells(contacts, balls, own, row, row + end - columns, batch);
    }
    return range.rows * (end - first);
}

/* The search for one ball's contacts with surfaces. The whole list of these contacts is rebuilt, in
 * the order of the balls. */
typedef struct {
    const World *world;
    const FatBounds *bounds;
    BallId id;
    ContactList *list;
    size_t first;                 /* the index in `list` of this ball's first contact */
    const Contact *old, *old_end; /* this ball's contacts in the last tick */
} SurfaceSearch;

/* Adds a contact if the fat bounds overlap the surface. The contact keeps its normal impulse from
 * the last tick, if it had one. */
static void try_surface(SurfaceSearch *search, uint32_t surface)
{
    if (!bounds_overlap_surface(search->bounds, search->world, surface))
        return;
    for (size_t i = search->first; i < search->list->count; i++)
        if (search->list->items[i].b == surface)
            return;
    Contact *contact = append(search->list, search->id, surface);
    for (const Contact *old = search->old; old < search->old_end; old++)
        contact->normal_impulse = old->b == surface ? old->normal_impulse : contact->normal_impulse;
}

static void try_obstacle(void *search, ObstacleId id, const Obstacle *obstacle)
{
    (void)obstacle;
    try_surface(search, WALL_COUNT + id);
}

static void find_surface_contacts(ContactSet *contacts, const World *world, Budget *budget)
{
    const ContactList old = contacts->surfaces;
    ContactList *list = &contacts->surfaces;
    *list = (ContactList){memory_new(old.count, sizeof(Contact)), .capacity = old.count};
    SurfaceSearch search = {world, .list = list, .old_end = old.items};
    for (BallId id = 0; id < contacts->count; id++) {
        search.old = search.old_end;
        while (search.old_end < old.items + old.count && search.old_end->a == id)
            search.old_end++;
        if (!contacts->is_new[id]) {
            for (const Contact *kept = search.old; kept < search.old_end; kept++)
                *append(list, id, kept->b) = *kept;
            continue;
        }
        const FatBounds *bounds = search.bounds = &contacts->fat_bounds[id];
        const Vec2 size = {fabs(bounds->half_step.x) + bounds->r,
                           fabs(bounds->half_step.y) + bounds->r};
        const Box aabb = {vec2_sub(bounds->centre, size), vec2_add(bounds->centre, size)};
        search.id = id;
        search.first = list->count;
        if (aabb.min.x < world->box.min.x || aabb.max.x > world->box.max.x ||
            aabb.min.y < world->box.min.y || aabb.max.y > world->box.max.y)
            for (Wall wall = 0; wall < WALL_COUNT; wall++)
                try_surface(&search, wall);
        if (world->obstacles)
            *budget -= (Budget)obstacle_map_visit(world->obstacles, aabb, SIZE_MAX, try_obstacle,
                                                  &search) /
                       8;
    }
    free(old.items);
}

void contact_set_begin_update(ContactSet *contacts, const World *world, const Ball *balls,
                              Budget *budget)
{
    const size_t renewals = contacts->renewals;
    for (size_t i = 0; i < contacts->count; i++) {
        contacts->is_new[i] =
            renew_bounds(&contacts->fat_bounds[i], &balls[i], world->dt, contacts->common_r);
        contacts->renewals += contacts->is_new[i];
    }
    const bool has_new = contacts->renewals > renewals;
    contacts->next = has_new ? 0 : contacts->count;
    if (!has_new)
        return;
    sort_into_cells(contacts, world->box.min);
    remove_separated_pairs(contacts);
    find_surface_contacts(contacts, world, budget);
}

bool contact_set_continue_update(ContactSet *contacts, const World *world, const Ball *balls,
                                 Budget *budget)
{
    contacts->scratch = memory_reserve(contacts->scratch, &contacts->scratch_capacity,
                                       MOST_CANDIDATES, sizeof(BallPair));
    Candidates batch = {contacts->scratch, 0};
    for (; *budget > 0 && contacts->next < contacts->count; contacts->next++)
        if (contacts->proxies[contacts->next].is_new)
            *budget -= 1 + (Budget)find_pairs(contacts, world->box.min, balls,
                                              (uint32_t)contacts->next, &batch) /
                               64;
    add_pairs(contacts, balls, &batch);
    return contacts->next == contacts->count;
}

/* ---- The order in memory ---- */

/* Puts an array with one item for each ball in the order of the proxies. */
static void permute(const ContactSet *contacts, void *items, size_t size)
{
    char *old = memory_copy(items, contacts->count, size);
    for (size_t i = 0; i < contacts->count; i++)
        memcpy((char *)items + i * size, old + contacts->proxies[i].id * size, size);
    free(old);
}

/* Sorts contacts by ball a. Contacts of the same ball keep their order. */
static void sort_list(ContactList *list, size_t balls)
{
    uint32_t *starts = memory_new(balls + 1, sizeof *starts);
    Contact *old = memory_copy(list->items, list->count, sizeof *old);
    for (size_t i = 0; i < list->count; i++)
        starts[old[i].a + 1]++;
    for (size_t i = 1; i < balls; i++)
        starts[i] += starts[i - 1];
    for (size_t i = 0; i < list->count; i++)
        list->items[starts[old[i].a]++] = old[i];
    free(old);
    free(starts);
}

void contact_set_reorder(ContactSet *contacts, const World *world, Ball *balls, BallId *ids)
{
    contacts->renewals = 0;
    permute(contacts, balls, sizeof *balls);
    permute(contacts, ids, sizeof *ids);
    permute(contacts, contacts->fat_bounds, sizeof *contacts->fat_bounds);
    /* kept_starts is not in use between ticks, so it serves as scratch space here. */
    uint32_t *indices = contacts->kept_starts;
    for (BallId i = 0; i < contacts->count; i++)
        indices[contacts->proxies[i].id] = i;
    for (size_t i = 0; i < contacts->pairs.count; i++) {
        Contact *contact = &contacts->pairs.items[i];
        const BallId a = indices[contact->a], b = indices[contact->b];
        *contact =
            (Contact){.mass_shares = {contact->mass_shares[a > b], contact->mass_shares[a < b]},
                      .normal_impulse = contact->normal_impulse,
                      .a = a < b ? a : b,
                      .b = a < b ? b : a};
    }
    for (size_t i = 0; i < contacts->surfaces.count; i++)
        contacts->surfaces.items[i].a = indices[contacts->surfaces.items[i].a];
    sort_list(&contacts->pairs, contacts->count);
    sort_list(&contacts->surfaces, contacts->count);
    sort_into_cells(contacts, world->box.min);
}

void contact_set_restore(ContactSet *contacts, const World *world, const Ball *balls)
{
    for (size_t i = 0; i < contacts->pairs.count; i++)
        set_mass_shares(&contacts->pairs.items[i], balls);
    for (size_t i = 0; i < contacts->surfaces.count; i++)
        contacts->surfaces.items[i].mass_shares[0] = 1;
    sort_into_cells(contacts, world->box.min);
}
