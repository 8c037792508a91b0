/* The types that describe a user's source code: files, tokens, expressions and statements. Python
 * and JavaScript share them. They keep only the structure that carom needs to record a calculation
 * and to repeat it. code.h reads a file into these types, and owns all their memory.
 *
 * A *word* is a text that is stored only once, so two words are equal if their pointers are. */
#ifndef CAROM_READ_CODE_SYNTAX_H
#define CAROM_READ_CODE_SYNTAX_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* carom does not read C, but writes examples in it. */
typedef enum { LANGUAGE_PYTHON, LANGUAGE_JAVASCRIPT, LANGUAGE_C } Language;

/* Names a field or an item. An item's key is its index, and a field's key is the address of a
 * word. The fields x and y have the keys 0 and 1, because v.x and v[0] often mean the same. */
typedef uintptr_t CodeKey;

typedef struct CodeToken CodeToken;
typedef struct Statement Statement;
typedef struct Node Node;

typedef struct {
    char *path; /* the real path */
    char *text; /* the bytes of the file, and a final NUL */
    size_t size;
    Language language;
    /* NULL if the file could not be split into tokens. Otherwise the first and the last token are
     * CODE_END, and another CODE_END follows each script of a page. */
    CodeToken *tokens;
    size_t token_count;
} CodeFile;

typedef enum { CODE_END, CODE_NAME, CODE_NUMBER, CODE_STRING, CODE_SYMBOL } CodeTokenKind;

struct CodeToken {
    CodeTokenKind kind;
    const char *start, *end; /* in the file's text */
    const char *word;        /* the text of a name or a symbol; otherwise "" */
    size_t line;             /* counted from 1 */
    /* The token is the first of its line. In Python, a line inside brackets does not count. */
    bool starts_line;
    size_t indent;              /* the bytes before the token on its line */
    CodeToken *partner;         /* for a bracket, the bracket that matches it; otherwise NULL */
    const Statement *statement; /* the statement whose expression starts here; or NULL */
};

static inline bool token_is(const CodeToken *token, const char *word)
{
    return strcmp(token->word, word) == 0;
}

/* Each comment gives the node's `word`, and then its parts. */
typedef enum {
    NODE_NUMBER, /* true and false are the numbers 1 and 0 */
    NODE_STRING, /* the text between the quotes */
    NODE_NAME,   /* the name */
    NODE_MEMBER, /* the name after the dot; the object */
    NODE_INDEX,  /* the object and the index */
    NODE_CALL,   /* the function's last name, or "new"; the function and the arguments */
    NODE_UNARY,  /* the operator; the operand */
    NODE_BINARY, /* the operator; both operands */
    NODE_CHOICE, /* "?" or "if"; the three operands of c ? a : b, or of a if c else b */
    NODE_ASSIGN, /* the operator, such as "=" or "+="; the target and the value */
    NODE_GROUP,  /* the expression in round brackets */
    NODE_LIST,   /* the items of a list or a tuple */
    NODE_OBJECT, /* a NODE_PAIR for each entry */
    NODE_PAIR,   /* the key, or the name of an argument; the value */
    NODE_SPREAD, /* the list in ...list or *list. A method in an object has no parts */
    NODE_FUNCTION,
    NODE_OTHER /* any other expression; no parts */
} NodeKind;

/* An expression. Its parts are in the order of the source. */
struct Node {
    NodeKind kind;
    const char *word;
    CodeKey key;   /* for a member, a string or a pair, store_key() of `word` */
    double number; /* for NODE_NUMBER */
    Node **parts;
    size_t count, capacity;
    CodeToken *first, *last;
    const CodeToken *word_token; /* the token that gave `word`; or NULL */
    size_t site;                 /* a number from 1 that no other node of the program has */
    size_t height;               /* the number of levels below this node */
    bool declares;               /* the assignment follows var, let or const */
};

/* Statements that run again and again: the body of a function or of a loop, or else a whole file.
 */
typedef struct CodeBody {
    const struct CodeBody *outer; /* for a loop, the body that holds the loop; otherwise NULL */
    const Node *parameters;       /* for a function, a NODE_LIST; otherwise NULL */
} CodeBody;

typedef enum {
    STATEMENT_PLAIN,  /* an assignment or a call */
    STATEMENT_TEST,   /* the condition of an if or a while */
    STATEMENT_RETURN, /* also the expression of an arrow function */
    STATEMENT_LOOP    /* the start of a for loop */
} StatementKind;

typedef enum {
    CLAUSE_SIMPLE,
    CLAUSE_BRANCH, /* if, elif or else. An else is the next clause after its if */
    CLAUSE_LOOP,
    CLAUSE_FUNCTION, /* also a whole file */
    CLAUSE_OTHER     /* such as try or with */
} ClauseKind;

/* A *clause* is a whole statement as it is written, with any clauses that it controls. A patch adds
 * and removes clauses. */
typedef struct Clause {
    ClauseKind kind;
    const CodeToken *first, *last;
    struct Clause *parent, *first_child, *last_child, *previous, *next;
    const Statement *test; /* of an if or a while; otherwise NULL */
} Clause;

/* One expression that the program evaluates as a whole. `a = 1, b = 2` is two statements. */
struct Statement {
    StatementKind kind;
    const Node *root;
    const CodeFile *file;
    const CodeBody *body;
    const Clause *clause;
    const CodeToken *first, *last; /* the text to show, with words such as "if" and "const" */
};

/* Whether the node compares with <, <=, > or >=. */
static inline bool node_is_inequality(const Node *node)
{
    return node->kind == NODE_BINARY && strchr("<>", node->word[0]) &&
           node->word[1] != node->word[0];
}

/* Whether the node is a name, a member or an index. */
static inline bool node_is_place(const Node *node)
{
    return node->kind >= NODE_NAME && node->kind <= NODE_INDEX;
}

/* Whether the node is a name with any fields and indices, such as balls[i].pos.x. Reading such a
 * node twice does no harm. */
bool node_is_path(const Node *node);

/* Returns the expression inside any round brackets. */
static inline const Node *node_without_brackets(const Node *node)
{
    while (node->kind == NODE_GROUP)
        node = node->parts[0];
    return node;
}

#endif
