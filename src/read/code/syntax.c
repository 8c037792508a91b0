#include "read/code/syntax.h"

bool node_is_path(const Node *node)
{
    switch (node->kind) {
    case NODE_NAME:
        return true;
    case NODE_MEMBER:
        return node_is_path(node->parts[0]);
    case NODE_INDEX:
        return node_is_path(node->parts[0]) &&
               (node->parts[1]->kind <= NODE_STRING || node_is_path(node->parts[1]));
    default:
        return false;
    }
}
