"""A tkinter program whose balls keep only an oval's id. A button starts them."""
import tkinter

root = tkinter.Tk()
canvas = tkinter.Canvas(root, width=300, height=200)
canvas.pack()
gear = tkinter.IntVar(value=1)


class Mover:
    def __init__(self, x, y, dx, dy):
        self.item = canvas.create_oval(x - 10, y - 10, x + 10, y + 10, fill="red")
        self.dx, self.dy = dx, dy

    def move(self):
        canvas.move(self.item, self.dx * gear.get(), self.dy * gear.get())
        if canvas.coords(self.item)[2] >= canvas.winfo_width():
            self.dx = -self.dx


def animate(movers):
    for mover in movers:
        mover.move()
    root.after(20, animate, movers)


def start():
    animate([Mover(250, 50, 4, 0), Mover(50, 50, 1, 2)])


tkinter.Button(root, text="Start", command=start).pack()
root.bind("<Up>", lambda event: gear.set(2))
root.mainloop()
