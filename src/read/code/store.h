/* A CodeStore owns the memory of a program's words, nodes and statements, and frees it all at once.
 * A store that is filled with zeros is empty. */
#ifndef CAROM_READ_CODE_STORE_H
#define CAROM_READ_CODE_STORE_H

#include "read/code/syntax.h"

typedef struct {
    void *words; /* a tree of tsearch() */
    char **word_list;
    size_t word_count, word_capacity;
    Node **nodes; /* a node's site is its index + 1 */
    size_t node_count, node_capacity;
    void **blocks;
    size_t block_count, block_capacity;
} CodeStore;

void store_free(CodeStore *store);

/* Returns the word (see syntax.h) for `length` bytes of text. */
const char *store_word(CodeStore *store, const char *text, size_t length);

/* Returns the key of a field or an index. Underscores at the start of a name do not count. */
CodeKey store_key(CodeStore *store, const char *name);

/* Returns memory that is filled with zeros. */
void *store_allocate(CodeStore *store, size_t size);

/* Returns a new node with no parts, whose first and last token is `token`. */
Node *store_node(CodeStore *store, NodeKind kind, CodeToken *token);

/* Appends a part to a node. */
void node_add(Node *node, Node *part);

/* Returns the node with this site, or NULL. */
static inline const Node *store_site(const CodeStore *store, size_t site)
{
    return site >= 1 && site <= store->node_count ? store->nodes[site - 1] : NULL;
}

#endif
