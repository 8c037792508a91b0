#!/bin/sh
# Usage: embed.sh TABLE FILE...
#
# Prints C for an array of that name, which holds the files (embedded.h), and for TABLE_COUNT.
# A scene is named without its ending.
set -eu

table=$1
shift
echo '#include "base/embedded.h"'
number=0
for file in "$@"; do
    echo "static const unsigned char ${table}_$((number += 1))[] = {"
    od -An -v -tu1 "$file" | sed 's/[0-9][0-9]*/&,/g'
    echo '};'
done
echo "const Embedded ${table}[] = {"
number=0
for file in "$@"; do
    text=${table}_$((number += 1))
    echo "    {\"$(basename "$file" .scene)\", $text, sizeof $text},"
done
echo '};'
echo "const size_t ${table}_COUNT = $#;"
