#!/bin/sh
# Fails if a folder of src/ includes one that comes before it here (docs/architecture.md), or if
# any file but term/painter.c includes curses, or if files include each other.
set -eu

above=curses.h
status=0
for folder in cli app run term view draw playback report timeline source check scene read physics text base; do
    if grep -rnE "#include [\"<]($above)" "src/$folder" | grep -v 'painter\.c.*curses\.h'; then
        status=1
    fi
    above="$above|$folder/"
done

# Each line is a file and one that it includes, both without .c or .h; tsort complains of any loop.
# A header that has no .c file is private to the files that share it, and does not count.
loops=$(cd src && grep -r --include='*.[ch]' '^#include "' -- * |
    sed 's/\.[ch]:#include "\(.*\)\.h".*/ \1/' |
    while read -r file included; do
        [ ! -f "$included.c" ] || echo "$file $included"
    done | tsort 2>&1 >/dev/null) || true
if [ -n "$loops" ]; then
    printf 'These files include each other:\n%s\n' "$loops"
    status=1
fi
exit $status
