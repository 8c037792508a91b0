"""Prints the results of many forms of syntax. Instrumenting must not change them."""
calls = []


def noted(value):
    calls.append(value)
    return value


class Counter:
    """A docstring stays a docstring."""
    step: int = 2

    def __init__(self, start=noted(1), *more, **named):
        self.count, *self.rest = start, *more
        self.__named = named

    @property
    def doubled(self):
        return self.count * 2 if self.count else -1


class Child(Counter):
    def __init__(self):
        super().__init__(5, 6, 7, a=1)


def squares(limit):
    total = 0
    while (total := total + 1) < limit:
        got = yield total ** 2
        assert got is None, "nothing is sent"


table = {noted("k"): [1, 2, 3]}
table[noted("k")][noted(1)] += noted(10)
first = second = table["k"][::-1]
x, y = y, x = 1, 2
text = f"{x!r:>{y}} " 'joined' """ and
long"""
for index, (left, right) in enumerate(zip(first, squares(4))):
    if not left < right <= 9 and noted(index):
        continue
    elif left is not None:
        x -= -left \
            % 5
try:
    del table["missing"]
except KeyError as error:
    y = [n for n in range(4) if n % 2 for _ in error.args]
print(calls, table, first is second, x, y, text, Child().doubled, Child().rest, Counter.__doc__,
      (lambda a, b=2: a @ b if a is None else a // b)(9), sep="\n")
