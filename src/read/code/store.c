#include "read/code/store.h"

#include "base/memory.h"

#include <search.h>
#include <stdlib.h>

static int compare_words(const void *a, const void *b)
{
    return strcmp(a, b);
}

void store_free(CodeStore *store)
{
    for (size_t i = 0; i < store->word_count; i++) {
        tdelete(store->word_list[i], &store->words, compare_words);
        free(store->word_list[i]);
    }
    for (size_t i = 0; i < store->node_count; i++)
        free(store->nodes[i]->parts);
    for (size_t i = 0; i < store->block_count; i++)
        free(store->blocks[i]);
    free(store->word_list);
    free(store->nodes);
    free(store->blocks);
    *store = (CodeStore){.words = NULL};
}

const char *store_word(CodeStore *store, const char *text, size_t length)
{
    char *copy = memory_require(strndup(text, length));
    char *const *found = memory_require(tsearch(copy, &store->words, compare_words));
    if (*found != copy) {
        free(copy);
        return *found;
    }
    store->word_list = memory_reserve(store->word_list, &store->word_capacity,
                                      store->word_count + 1, sizeof *store->word_list);
    return store->word_list[store->word_count++] = copy;
}

CodeKey store_key(CodeStore *store, const char *name)
{
    name += strspn(name, "_");
    if (strcmp(name, "x") == 0 || strcmp(name, "y") == 0)
        return *name == 'y';
    if (*name && !name[strspn(name, "0123456789")])
        return strtoul(name, NULL, 10);
    return (CodeKey)store_word(store, name, strlen(name));
}

void *store_allocate(CodeStore *store, size_t size)
{
    store->blocks = memory_reserve(store->blocks, &store->block_capacity, store->block_count + 1,
                                   sizeof *store->blocks);
    return store->blocks[store->block_count++] = memory_new(1, size);
}

Node *store_node(CodeStore *store, NodeKind kind, CodeToken *token)
{
    Node *node = store_allocate(store, sizeof *node);
    store->nodes =
        memory_reserve(store->nodes, &store->node_capacity, store->node_count + 1, sizeof(Node *));
    store->nodes[store->node_count++] = node;
    *node = (Node){kind, "", .first = token, .last = token, .site = store->node_count};
    return node;
}

void node_add(Node *node, Node *part)
{
    node->parts = memory_reserve(node->parts, &node->capacity, node->count + 1, sizeof(Node *));
    node->parts[node->count++] = part;
    node->height = part->height >= node->height ? part->height + 1 : node->height;
}
