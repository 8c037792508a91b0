#!/bin/sh
# Fails if a folder of src/ includes one that comes before it here (docs/architecture.md), or if
# any file but term/painter.c includes curses.
set -eu

above=curses.h
status=0
for folder in cli app term view draw playback report timeline source check scene physics text base; do
    if grep -rnE "#include [\"<]($above)" "src/$folder" | grep -v 'painter\.c.*curses\.h'; then
        status=1
    fi
    above="$above|$folder/"
done
exit $status
