"""Prints the positions of a turtle that bounces off the edges of its window."""
import turtle

screen = turtle.Screen()
print(screen.window_width(), screen.window_height())
screen.setup(300, 200)
screen.title("Bounce")
screen.bgcolor("light blue")
screen.tracer(0)
screen.listen()
screen.onkey(None, "a")
turtle.Turtle(visible=False).write("Score", font=("Courier", 20, "bold"))

ball = turtle.Turtle("circle")
ball.penup()
ball.onclick(None)
dx, dy = 7, -5
for _ in range(100):
    ball.goto(ball.xcor() + dx, ball.ycor() + dy)
    if abs(ball.xcor()) > screen.window_width() / 2 - 10:
        dx = -dx
    if abs(ball.ycor()) > screen.window_height() / 2 - 10:
        dy = -dy
    screen.update()
    print(ball.pos())
