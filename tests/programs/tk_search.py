"""Prints a canvas's answers about random items. The argument is the seed."""
import random
import sys
import tkinter

dice = random.Random(int(sys.argv[1]))
root = tkinter.Tk()
canvas = tkinter.Canvas(root, width=200, height=200)
canvas.pack()
photo = tkinter.PhotoImage(width=21, height=14)


def numbers(count, whole):
    """Whole numbers are multiples of 5, so that edges often touch exactly."""
    return [5 * dice.randint(-4, 20) if whole else dice.uniform(-20, 100) for _ in range(count)]


def create(whole):
    kind = dice.choice(["oval", "rectangle", "line", "polygon", "image"])
    options = {"tags": dice.choice(["a", "b", ("a", "b"), ""]),
               "state": dice.choice(["normal"] * 9 + ["hidden"])}
    count = {"image": 2, "line": dice.choice([4, 4, 8]), "polygon": dice.choice([6, 10])}
    if kind == "image":
        options.update(image=photo, anchor=dice.choice(["center", "nw", "s", "e"]))
    else:
        options.update(width=dice.choice([0, 1, 1, 2, 5, 10]), fill=dice.choice(["", "red"]))
    if kind in ("oval", "rectangle", "polygon"):
        options.update(outline=dice.choice(["", "blue", "blue"]))
    if kind == "line":
        options.update(capstyle=dice.choice(["butt", "round", "projecting"]))
    if kind == "line" and not whole and options["width"]:
        options.update(arrow=dice.choice(["none", "none", "last", "both"]))
    if kind in ("line", "polygon") and not whole:
        options.update(smooth=dice.random() < 0.3)
    points = numbers(count.get(kind, 4), whole)
    item = getattr(canvas, f"create_{kind}")(points, **options)
    print(item, kind, points, options.get("width"), canvas.bbox(item))


def change():
    tag = dice.choice(["a", "b", "a&&!b", "a||b", dice.choice(canvas.find_all())])
    other = dice.choice(canvas.find_all())
    dice.choice([lambda: canvas.tag_raise(tag), lambda: canvas.tag_lower(tag),
                 lambda: canvas.tag_raise(tag, other), lambda: canvas.tag_lower(tag, other),
                 lambda: canvas.move(tag, 5, -10), lambda: canvas.scale(other, 10, 20, 2, -0.5),
                 lambda: canvas.addtag_above("b", other), lambda: canvas.dtag(tag, "a"),
                 lambda: canvas.addtag_withtag("a", tag)])()
    print(canvas.find_all(), canvas.find_withtag(tag), canvas.find_below(tag),
          sorted(canvas.gettags(other)))


for scene in range(60):
    whole = scene % 2 == 0
    canvas.delete("all")
    for _ in range(5):
        create(whole)
    for _ in range(30):
        x, y = numbers(2, whole)
        area = x, y, x + dice.choice([0, 5, 20, -60]), y + dice.choice([0, 5, 20, 60])
        print(area, canvas.find_overlapping(*area), canvas.find_enclosed(-20, -20, x + 60, y + 60))
        # Exact ties between slanted lines depend on the last bit, so the point is never whole.
        point = numbers(2, False)
        print(point, canvas.find_closest(*point),
              canvas.find_closest(*point, 8, dice.choice(canvas.find_all())))
    for _ in range(6):
        change()
    print([[round(value, 6) for value in canvas.coords(item)] for item in canvas.find_all()])
