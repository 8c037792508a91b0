class TkinterHooks:
    def __init__(self, s): pass
    def alter_tkinter(self, m): pass
    def alter_turtle(self, m): pass
