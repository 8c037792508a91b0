#!/bin/sh
# Prints the C table of built-in scenes (builtin.h) for the scene files given as arguments.
set -eu

echo '#include "scene/builtin.h"'
for file in "$@"; do
    echo "static const unsigned char TEXT_$(basename "$file" .scene)[] = {"
    od -An -v -tu1 "$file" | sed 's/[0-9][0-9]*/&,/g'
    echo '};'
done
echo 'const Builtin BUILTINS[] = {'
for file in "$@"; do
    name=$(basename "$file" .scene)
    echo "    {\"$name\", TEXT_$name, sizeof TEXT_$name},"
done
echo '};'
echo "const size_t BUILTIN_COUNT = $#;"
