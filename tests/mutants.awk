# Lists the one-line changes that can be made to C files, as "RANK FILE LINE NEW-TEXT". To sort them
# by rank is to shuffle them. `seed` gives the same ranks in every awk, which rand() would not.
BEGIN {
    count = split("< >= <= > > <= >= < == != != == && || || &&", words)
    for (i = 1; i < count; i += 2)
        opposite[words[i]] = words[i + 1]
    rank = seed % 2147483646 + 1
    for (i = 0; i < 3; i++) # or a small seed would put the first change first
        next_rank()
}

function next_rank() {
    return rank = rank * 48271 % 2147483647
}

function offer(text) {
    printf "%d %s %d %s\n", next_rank(), FILENAME, FNR, text
}

# The line with its comments and strings blanked out, and all else in its place.
function code_of(line,    blanks) {
    if (in_comment)
        line = "/*" substr(line, 3)
    while (match(line, /\/\*([^*]|\*+[^*\/])*(\*+\/|\**$)|"([^"\\]|\\.)*"|'([^'\\]|\\.)*'/)) {
        in_comment = substr(line, RSTART, 2) == "/*" && substr(line, RSTART + RLENGTH - 2, 2) != "*/"
        blanks = sprintf("%" RLENGTH "s", "")
        line = substr(line, 1, RSTART - 1) blanks substr(line, RSTART + RLENGTH)
    }
    return line
}

{ code = code_of($0) }

# Without an assertion, a right program does the same.
code ~ /^ *#|assert\(/ { next }

# The formatter puts a space on each side of an operator, which tells > from ->.
{
    for (done = 0; match(substr(code, done + 1) " ", / ([<>]=?|[=!]=|&&|\|\|) /); done += RSTART) {
        operator = substr(code, done + RSTART + 1, RLENGTH - 2)
        offer(substr($0, 1, done + RSTART) opposite[operator] substr($0, done + RSTART + RLENGTH - 1))
    }
}

# A call, an assignment or a jump on a line of its own. To drop a free() shows only under ASan.
code ~ /^ +(break|continue|return|[*a-z_][^ (]*(\(.*\)|\+\+|--| [-+*\/|&^]?= .*)); *$/ && code !~ /^ +free\(/ {
    offer(";")
}
