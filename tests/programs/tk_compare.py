"""Runs a program, and exits with the first line that it prints differently from real.txt."""
import contextlib
import io
import itertools
import runpy
import sys

with open("real.txt") as file:
    expected = file.read().splitlines()
del sys.argv[0]
with contextlib.redirect_stdout(io.StringIO()) as output:
    runpy.run_path(sys.argv[0], run_name="__main__")
pairs = itertools.zip_longest(expected, output.getvalue().splitlines())
for number, (real, fake) in enumerate(pairs, 1):
    if real != fake:
        sys.exit(f"Line {number} is {fake}, but real Tk gives {real}")
sys.exit("All lines are the same." if expected else "The program printed nothing.")
