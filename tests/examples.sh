#!/bin/sh
# Usage: examples.sh CAROM    Runs the manual's JavaScript, Python and C for real (make examples).
set -eu

carom=$(cd "$(dirname "$1")" && pwd)/$(basename "$1")
docs=$(cd "$(dirname "$0")/../docs" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# The first block of that language in a page, or the one with that number.
block() {
    awk -v fence="\`\`\`$2" -v n="${3:-1}" \
        '$0 == fence && --n == 0 { on = 1; next } on && /^```/ { exit } on' "$docs/$1"
}

expect() {
    wanted=$1
    shift
    "$@" | "$carom" --check - >"$work/report" || true
    grep -q "$wanted" "$work/report" || { echo "$*: no '$wanted' in:"; cat "$work/report"; exit 1; }
}

block trace.md python >"$work/game.py"
(cd "$work" && "$carom" --check game.py >report) || true
if ! grep -q '^game.py:16: the mistake' "$work/report" || ! grep -qF "$(sed 1q "$work/report")" "$docs/trace.md"; then
    echo "trace.md is stale"
    exit 1
fi
(cd "$work" && { "$carom" --check game.py --print patch || true; } | patch -s -p1)
"$carom" --check "$work/game.py" | grep '^No fault' >/dev/null

cat >"$work/hit.js" <<END
const a = {x: 0, y: 0, vx: 2, vy: 0, m: 1, r: 5}, b = {...a, x: 9, vx: 0};
function collide(a, b) { [a.vx, b.vx] = [b.vx, a.vx]; a.x = b.x; }
$(block check.md js)
END
expect '^position' node "$work/hit.js"

cat >"$work/both.py" <<END
import copy, json, sys, types
a, b = balls = [types.SimpleNamespace(x=x, y=0, vx=2 * (x == 0), vy=0, m=1, r=5) for x in (0, 9)]
def collide(a: types.SimpleNamespace, b: types.SimpleNamespace) -> None: a.vx, b.vx = b.vx, a.vx
if sys.argv[1] == "hit":
$(block check.md python | sed 's/^/    /')
for frame in range(20 * (sys.argv[1] == "trace")):
    a.x -= 2; a.vx = -2
$(block trace.md python 2 | sed 's/^/    /')
END
expect 'collision is right' python3 "$work/both.py" hit
expect ' 20 frames of 2 balls' python3 "$work/both.py" trace

cat >"$work/both.c" <<END
#include <stdio.h>
typedef struct { double x, y, vx, vy, m, r; } Ball;
static void collide(Ball *a, Ball *b) { b->vx = a->vx, a->vx = 0; }
int main(int argc, char *argv[]) {
    Ball balls[] = {{0, 0, 2, 0, 1, 5}, {9, 0, 0, 0, 1, 5}}, *a = balls, *b = balls + 1;
    const int count = 2;
    if (argc == 1) {
$(block check.md c)
        return 0;
    }
    puts("frame,id,x,y,vx,vy,r,m");
    for (int frame = 0; frame < 20; frame++) {
        a->x += a->vx = -2;
$(block trace.md c)
    }
}
END
"${CC:-cc}" -o "$work/both" "$work/both.c"
expect 'collision is right' "$work/both"
expect ' 20 frames of 2 balls' "$work/both" trace
echo "The manual's examples run."
