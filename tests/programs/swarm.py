"""Many small balls, for the benchmark. It changes COUNT, and can take out the collisions."""
import itertools
import random

import pygame

WIDTH, HEIGHT, CELL = 1000, 700, 16
COUNT = 100


class Ball:
    def __init__(self, x, y):
        self.pos = pygame.Vector2(x, y)
        self.vel = pygame.Vector2(random.uniform(-2, 2), random.uniform(-2, 2))
        self.radius = random.choice([6, 8])
        self.mass = self.radius**2
        self.color = random.choice(["orange", "white", "cyan"])

    def move(self):
        self.pos += self.vel
        if self.pos.x < self.radius:
            self.vel.x = abs(self.vel.x)
        if self.pos.x > WIDTH - self.radius:
            self.vel.x = -abs(self.vel.x)
        if self.pos.y < self.radius:
            self.vel.y = abs(self.vel.y)
        if self.pos.y > HEIGHT - self.radius:
            self.vel.y = -abs(self.vel.y)


def collide(one, two):
    apart = two.pos - one.pos
    if 0 < apart.length() < one.radius + two.radius:
        normal = apart.normalize()
        closing = (one.vel - two.vel).dot(normal)
        if closing > 0:
            impulse = 2 * closing / (1 / one.mass + 1 / two.mass) * normal
            one.vel -= impulse / one.mass
            two.vel += impulse / two.mass


def collide_all():
    cells = {}
    for ball in balls:
        column, row = ball.pos.x // CELL, ball.pos.y // CELL
        for cell in itertools.product((column - 1, column, column + 1), (row - 1, row, row + 1)):
            for other in cells.get(cell, ()):
                collide(ball, other)
        cells.setdefault((column, row), []).append(ball)


screen = pygame.display.set_mode((WIDTH, HEIGHT))
places = itertools.product(range(20, WIDTH - 10, 20), range(20, HEIGHT - 10, 20))
balls = [Ball(x, y) for x, y in random.sample(list(places), COUNT)]
for frame in itertools.count():
    pygame.event.get()
    for ball in balls:
        ball.move()
    collide_all()
    screen.fill("black")
    for ball in balls:
        pygame.draw.circle(screen, ball.color, ball.pos, ball.radius)
    pygame.display.flip()
