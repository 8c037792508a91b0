"""Prints the sizes of widgets in several layouts, and the Configure events of a canvas."""
import tkinter

root = tkinter.Tk()
canvas = tkinter.Canvas(root, width=300, height=200)
bar = tkinter.Frame(root, width=50, height=30)
canvas.bind("<Configure>", lambda event: print("configure", event.width, event.height))


def report():
    root.update()
    print(root.winfo_width(), root.winfo_height(), canvas.winfo_geometry(), bar.winfo_geometry())


canvas.pack()
bar.pack(pady=(2, 5))
print(canvas.winfo_width(), canvas.winfo_reqwidth(), repr(canvas["width"]))
root.after(0, print, "timer")
root.update_idletasks()
print(canvas.winfo_width())
report()
root.geometry("500x400")
report()
canvas.pack(fill="both", expand=True, padx=10)
report()
bar.pack(side="right", fill="y", before=canvas)
report()
canvas.pack_forget()
bar.pack_forget()
canvas.grid(row=0, column=0, sticky="nsew")
bar.grid(row=0, column=1, padx=4)
root.columnconfigure(0, weight=1)
root.rowconfigure(0, weight=1)
report()
canvas.place(relx=0.5, y=10, relwidth=0.5, height=120, anchor="n")
root.update()
print(canvas.winfo_geometry())

canvas.configure(scrollregion=(0, 0, 1000, 1000))
canvas.xview_moveto(0.25)
canvas.yview_moveto(1)
print(canvas.canvasx(10), canvas.canvasy(10))
ball = canvas.create_oval(30, 30, 10, 10, tags="ball")
canvas.moveto(ball, 50, 60)
print(canvas.coords(ball), canvas.itemcget(ball, "width"), canvas.type("ball"), canvas.type(9))
photo = tkinter.PhotoImage(width=25, height=10)
print(photo.zoom(2).width(), photo.subsample(2, 3).width(), photo.subsample(2, 3).height())
