#!/bin/sh
# Checks the direction of includes in src/, which docs/architecture.md describes.
set -eu

# A file may include files of its own line in this list, and of the lines below it.
layers='
app/cli
app app/check
app/rerun
app/input
app/output
ui/term
ui/view/screens
ui/view/panels
ui/view
ui/view/inspector
ui/draw
report
replay/playback
replay/timeline
replay/source
judge/mend
judge/code
judge/staged
judge/log
judge/trace
judge
run
run/browser
run/probes
scene
read/code
read/frames
read
read/parse
physics/exact
physics/solver
physics
base/text
base
'

cd src
status=0

# Each line is a file and a header that it includes.
includes=$(grep -r --include='*.[ch]' '^#include "' -- */ | sed 's/:#include "\(.*\)".*/ \1/')

echo "$includes" | LAYERS=$layers awk '
    function folder_of(path) {
        sub(/\/[^\/]*$/, "", path)
        return path
    }
    BEGIN {
        for (line = split(ENVIRON["LAYERS"], lines, "\n"); line > 0; line--)
            for (i = split(lines[line], folders, " "); i > 0; i--)
                depth[folders[i]] = line
    }
    !(folder_of($1) in depth) {
        print "src/" $1 ": its folder is not listed in tests/layers.sh"
        failed = 1
    }
    folder_of($1) in depth && depth[folder_of($2)] < depth[folder_of($1)] {
        print "src/" $1 " includes " $2 ", which is in a higher layer"
        failed = 1
    }
    END { exit failed }' || status=1

if grep -rn '#include <.*curses\.h>' . | grep -v '^\./ui/term/painter\.c:'; then
    echo 'Only ui/term/painter.c may include curses.'
    status=1
fi

# tsort complains of any loop. A header that has no .c file is private to the files that share it,
# and does not count.
loops=$(echo "$includes" | while read -r file header; do
    [ ! -f "${header%.h}.c" ] || echo "${file%.?} ${header%.h}"
done | tsort 2>&1 >/dev/null) || true
if [ -n "$loops" ]; then
    printf 'These files include each other:\n%s\n' "$loops"
    status=1
fi
exit $status
