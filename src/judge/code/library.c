#include "judge/code/library.h"

#include "base/memory.h"
#include "physics/world.h"

#include <stdlib.h>

static const Operand UNKNOWN = {.kind = OPERAND_UNKNOWN};

/* The operands of a function, as one list of numbers in which a vector takes two places. */
typedef struct {
    Vec2 first, second; /* the numbers 0 and 1, and the numbers 2 and 3 */
    size_t count;
    Language language;
} Numbers;

static Operand vector_of(Vec2 value)
{
    return (Operand){OPERAND_VECTOR, value};
}

/* ---- Operators ---- */

static double apply(const char *symbol, double a, double b)
{
    switch (symbol[0]) {
    case '+':
        return a + b;
    case '-':
        return a - b;
    case '*':
        return symbol[1] == '*' ? pow(a, b) : a * b;
    case '/':
        return symbol[1] == '/' ? floor(a / b) : a / b;
    case '%':
        return a - b * floor(a / b);
    case '<':
        return symbol[1] == '=' ? a <= b : a < b;
    case '>':
        return symbol[1] == '=' ? a >= b : a > b;
    default:
        return (a == b) == (symbol[0] == '=');
    }
}

Operand library_operate(const char *symbol, Operand left, Operand right)
{
    if (left.kind == OPERAND_UNKNOWN || right.kind == OPERAND_UNKNOWN ||
        !strchr("+-*/%<>=!@", *symbol))
        return UNKNOWN;
    if (*symbol == '@')
        return operand_of(vec2_dot(left.value, right.value));
    return (Operand){
        left.kind > right.kind ? left.kind : right.kind,
        {apply(symbol, left.value.x, right.value.x), apply(symbol, left.value.y, right.value.y)}};
}

/* ---- Functions ---- */

static double square(double a)
{
    return a * a;
}

static double to_radians(double a)
{
    return a * PI / 180;
}

static double to_degrees(double a)
{
    return a * 180 / PI;
}

static double sign_of(double a)
{
    return (a > 0) - (a < 0);
}

static Operand length(Numbers of)
{
    return operand_of(hypot(of.first.x, of.first.y));
}

static Operand squared_length(Numbers of)
{
    return operand_of(vec2_dot(of.first, of.first));
}

static Operand distance(Numbers of)
{
    return operand_of(vec2_length(vec2_sub(of.first, of.second)));
}

static Operand squared_distance(Numbers of)
{
    return operand_of(square(distance(of).value.x));
}

static Operand dot(Numbers of)
{
    return operand_of(vec2_dot(of.first, of.second));
}

static Operand cross(Numbers of)
{
    return operand_of(vec2_cross(of.first, of.second));
}

static Operand sum(Numbers of)
{
    return operand_of(of.first.x + of.first.y);
}

static Operand heading(Numbers of)
{
    return operand_of(atan2(of.first.y, of.first.x));
}

static Operand with_length(Numbers of)
{
    return vector_of(
        vec2_scale(of.first, (of.count > 2 ? of.second.x : 1) / vec2_length(of.first)));
}

static Operand turned_by_radians(Numbers of)
{
    return vector_of(vec2_rotate_back(of.first, (Vec2){cos(of.second.x), sin(of.second.x)}));
}

/* pygame turns by degrees, and p5.js by radians. */
static Operand turned(Numbers of)
{
    of.second.x = of.language == LANGUAGE_PYTHON ? to_radians(of.second.x) : of.second.x;
    return turned_by_radians(of);
}

static Operand reflected(Numbers of)
{
    const double share = vec2_dot(of.first, of.second) / vec2_dot(of.second, of.second);
    return vector_of(vec2_step(of.first, of.second, -2 * share));
}

static Operand second_vector(Numbers of)
{
    return vector_of(of.second);
}

/* Exactly one of the last four members is set. */
typedef struct {
    const char *name;
    double (*of_each)(double); /* applies to a number, or to each part of a vector */
    double (*of_two)(double, double);
    const char *symbol; /* the function is this operator */
    Operand (*of_all)(Numbers);
} LibraryFunction;

/* In the order of strcmp(). */
static const LibraryFunction FUNCTIONS[] = {
    {"abs", .of_each = fabs},
    {"acos", .of_each = acos},
    {"add", .symbol = "+"},
    {"arctan2", .of_two = atan2},
    {"asin", .of_each = asin},
    {"atan", .of_each = atan},
    {"atan2", .of_two = atan2},
    {"copysign", .of_two = copysign},
    {"cos", .of_each = cos},
    {"cross", .of_all = cross},
    {"degrees", .of_each = to_degrees},
    {"dist", .of_all = distance},
    {"distance_squared_to", .of_all = squared_distance},
    {"distance_to", .of_all = distance},
    {"div", .symbol = "/"},
    {"divide", .symbol = "/"},
    {"dot", .of_all = dot},
    {"fabs", .of_each = fabs},
    {"floor", .of_each = floor},
    {"heading", .of_all = heading},
    {"hypot", .of_all = length},
    {"inner", .of_all = dot},
    {"int", .of_each = trunc},
    {"length", .of_all = length},
    {"length_squared", .of_all = squared_length},
    {"mag", .of_all = length},
    {"magSq", .of_all = squared_length},
    {"magnitude", .of_all = length},
    {"magnitude_squared", .of_all = squared_length},
    {"max", .of_two = fmax},
    {"min", .of_two = fmin},
    {"minus", .symbol = "-"},
    {"mul", .symbol = "*"},
    {"mult", .symbol = "*"},
    {"multiply", .symbol = "*"},
    {"norm", .of_all = length},
    {"normalize", .of_all = with_length},
    {"normalize_ip", .of_all = with_length},
    {"plus", .symbol = "+"},
    {"pow", .symbol = "**"},
    {"radians", .of_each = to_radians},
    {"reflect", .of_all = reflected},
    {"reflect_ip", .of_all = reflected},
    {"rotate", .of_all = turned},
    {"rotate_ip", .of_all = turned},
    {"rotate_rad", .of_all = turned_by_radians},
    {"round", .of_each = round},
    {"scale", .symbol = "*"},
    {"scale_to_length", .of_all = with_length},
    {"set", .of_all = second_vector},
    {"setMag", .of_all = with_length},
    {"sign", .of_each = sign_of},
    {"sin", .of_each = sin},
    {"sq", .of_each = square},
    {"sqrt", .of_each = sqrt},
    {"square", .of_each = square},
    {"sub", .symbol = "-"},
    {"subtract", .symbol = "-"},
    {"sum", .of_all = sum},
    {"tan", .of_each = tan},
    {"times", .symbol = "*"},
    {"trunc", .of_each = trunc},
    {"unit", .of_all = with_length},
    {"update", .of_all = second_vector},
};

static int compare_names(const void *name, const void *function)
{
    return strcmp(name, ((const LibraryFunction *)function)->name);
}

static const LibraryFunction *find(const char *name)
{
    return bsearch(name, FUNCTIONS, COUNT_OF(FUNCTIONS), sizeof *FUNCTIONS, compare_names);
}

bool library_has(const char *name)
{
    return find(name) != NULL;
}

const char *library_opposite(const char *name)
{
    static const char *const PAIRS[][2] = {{"sin", "cos"},
                                           {"add", "sub"},
                                           {"add", "subtract"},
                                           {"plus", "minus"},
                                           {"mult", "div"},
                                           {"mag", "magSq"},
                                           {"multiply", "divide"},
                                           {"length", "length_squared"},
                                           {"radians", "degrees"},
                                           {"dot", "cross"},
                                           {"magnitude", "magnitude_squared"}};
    for (size_t i = 0; i < COUNT_OF(PAIRS); i++)
        for (int side = 0; side < 2; side++)
            if (strcmp(PAIRS[i][side], name) == 0)
                return PAIRS[i][1 - side];
    return NULL;
}

Operand library_call(const char *name, Language language, const Operand *operands, size_t count)
{
    double list[4] = {0};
    size_t used = 0;
    for (const Operand *each = operands; each < operands + count; each++) {
        if (each->kind == OPERAND_UNKNOWN && each == operands)
            return UNKNOWN;
        for (int part = 0; part < (int)each->kind && used < COUNT_OF(list); part++)
            list[used++] = vec2_part(each->value, part);
    }
    const Numbers numbers = {{list[0], list[1]}, {list[2], list[3]}, used, language};
    const LibraryFunction *function = find(name);
    if (!function || count == 0)
        return used == 1 ? operands[0] : vector_of(numbers.first);
    if (function->of_each)
        return (Operand){
            operands[0].kind,
            {function->of_each(operands[0].value.x), function->of_each(operands[0].value.y)}};
    if (function->of_two)
        return operand_of(function->of_two(list[0], list[1]));
    if (function->symbol && count >= 2)
        return library_operate(function->symbol, operands[0],
                               count == 2 ? operands[1] : vector_of(numbers.second));
    return function->of_all ? function->of_all(numbers) : UNKNOWN;
}
