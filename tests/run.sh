#!/bin/sh
# Usage: run.sh BUILD PROGRAM...
#
# Runs each test program in an empty directory of its own, with BUILD/carom first on the PATH and
# the source tree in $CAROM_ROOT. Shows the output of those that fail, names any test that was
# skipped, and ends with the totals. A program fails if it runs for over $CAROM_TEST_SECONDS.
set -u

CAROM_ROOT=$(pwd)
PATH=$(cd "$1" && pwd):$PATH
CMOCKA_MESSAGE_OUTPUT=TAP
export CAROM_ROOT PATH CMOCKA_MESSAGE_OUTPUT
unset NO_COLOR TMUX MAKEFLAGS MAKELEVEL MFLAGS
shift
limit=${CAROM_TEST_SECONDS:-1200}
running=

scratch=$(mktemp -d /tmp/carom-test.XXXXXX) || exit 1 # short, as tmux's socket goes here
trap 'rm -rf "$scratch"' EXIT
trap '[ -z "$running" ] || kill "$running"; exit 130' HUP INT TERM
export TMPDIR="$scratch"
passed=0
failed=0
skipped=0

for program in "$@"; do
    name=${program##*/tests/}
    case $program in /*) ;; *) program=$CAROM_ROOT/$program ;; esac
    mkdir -p "$scratch/$name"
    # timeout ends the whole process group that it makes. Ctrl-C does not reach that group, so
    # this script waits in a way that lets its trap run.
    (cd "$scratch/$name" && exec timeout -k 10 "$limit" "$program") >"$scratch/output" 2>&1 </dev/null &
    running=$!
    wait "$running"
    status=$?
    running=
    [ "$status" -ne 124 ] || echo "not ok - it did not end within $limit s" >>"$scratch/output"
    left=$(grep -ac '^\(not \)*ok .*# SKIP' "$scratch/output")
    good=$(grep -av '# SKIP' "$scratch/output" | grep -ac '^ok ')
    bad=$(grep -av '# SKIP' "$scratch/output" | grep -ac '^not ok ')
    if [ "$bad" -eq 0 ] && { [ "$status" -ne 0 ] || [ $((good + left)) -eq 0 ]; }; then
        bad=1 # it crashed, or leaked
    fi
    if [ "$bad" -eq 0 ]; then
        printf 'ok    %-22s %3d\n' "$name" "$good"
    else
        printf 'FAIL  %s\n' "$name"
        grep -av '^ok ' "$scratch/output"
    fi
    sed -n 's/^.*ok .*# SKIP */      skipped /p' "$scratch/output"
    skipped=$((skipped + left))
    passed=$((passed + good))
    failed=$((failed + bad))
done

[ "$skipped" -eq 0 ] ||
    echo "$skipped skipped, for want of a program or a library: sh .ci/need probes gets all but pygame-ce"
echo "$passed passed, $failed failed"
[ "$failed" -eq 0 ]
