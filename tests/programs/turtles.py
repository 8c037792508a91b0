"""A turtle that falls as a ball, beside one that is a paddle. A click moves the ball."""
import turtle

screen = turtle.Screen()
screen.setup(400, 300)
screen.tracer(0)

paddle = turtle.Turtle("square")
paddle.shapesize(1, 4)
paddle.penup()
paddle.goto(100, -120)

ball = turtle.Turtle("circle")
ball.penup()
ball.goto(0, 100)
ball.dx, ball.dy = 1, 0
screen.onclick(ball.goto)

while True:
    ball.dy -= 0.5
    ball.goto(ball.xcor() + ball.dx, ball.ycor() + ball.dy)
    screen.update()
