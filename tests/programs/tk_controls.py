"""Prints the values of controls and of their variables, as the program changes them."""
import tkinter
from tkinter import font, ttk

root = tkinter.Tk()
root.title("Controls")
root.resizable(False, False)
ttk.Style().theme_use("clam")
ttk.Style().configure("TButton", padding=3)
font.nametofont("TkDefaultFont").configure(size=12)
bold = font.Font(family="Times", size=14, weight="bold")

for module in tkinter, ttk:
    speed = tkinter.DoubleVar(value=7.26)
    options = {"resolution": 0.1} if module is tkinter else {}
    scale = module.Scale(root, from_=1, to=9, variable=speed, **options,
                         command=lambda text: print("moved", float(text)))
    plain = module.Scale(root, from_=3, to=20, command=lambda text: print("plain", float(text)))
    scale.pack()
    plain.pack()
    print(scale.get(), speed.get(), plain.get())
    root.update()
    for change, value in (scale.set, 2.34), (speed.set, 50), (speed.set, 3.33), (scale.set, -4):
        change(value)
        print(float(scale.get()), speed.get())
        root.update()
    plain.set(4.5)
    print(plain.get())
    root.update()

    text = tkinter.StringVar(value="12")
    entry = module.Entry(root, textvariable=text)
    label = module.Label(root, textvariable=text, font=bold)
    entry.insert(0, 3)
    entry.insert("end", ".5")
    entry.delete(1)
    print(entry.get(), text.get(), label.cget("text"))
    text.set("wide")
    entry.configure(state="readonly")
    entry.delete(0, "end")
    print(entry.get(), label["text"], repr(module.Entry(root).get()))

    flag = tkinter.BooleanVar()
    check = module.Checkbutton(root, variable=flag, command=lambda: print("check", flag.get()))
    check.invoke()
    check.invoke()
    choice = tkinter.IntVar(value=1)
    radios = [module.Radiobutton(root, variable=choice, value=value) for value in (1, 2)]
    radios[1].invoke()
    print(choice.get())
    button = module.Button(root, text="Go", command=lambda: print("pressed"))
    button.invoke()
    button.configure(state="disabled")
    button.invoke()

    count = tkinter.IntVar(value=50)
    spinboxes = [module.Spinbox(root, from_=2, to=9, textvariable=count),
                 module.Spinbox(root, from_=0.5, to=2, increment=0.25),
                 module.Spinbox(root, values=("slow", "very fast"))]
    print([spinbox.get() for spinbox in spinboxes], count.get())

combobox = ttk.Combobox(root, values=["low", "very high"])
print(combobox.current())
combobox.current(1)
print(combobox.get(), combobox.current())
mode = tkinter.StringVar(value="a")
tkinter.OptionMenu(root, mode, "a", "b").pack()
ttk.OptionMenu(root, mode, "b", "a", "b").pack()
print(mode.get())
listbox = tkinter.Listbox(root)
listbox.insert("end", "a", "b", "c")
listbox.delete(0)
listbox.selection_set(1)
print(listbox.size(), listbox.get(0, "end"), listbox.get(listbox.curselection()[0]))
