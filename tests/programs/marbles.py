"""Marbles that bounce rightly, by an impulse. Tests put slips into a copy of this file."""
import math
import random

import pygame

WIDTH, HEIGHT = 420, 300
BOUNCINESS = 0.9


class Marble:
    def __init__(self, x, y, radius):
        self.x, self.y = x, y
        self.vx, self.vy = random.uniform(-5, 5), random.uniform(-5, 5)
        self.radius, self.mass = radius, radius * radius / 100

    def move(self):
        self.x += self.vx
        self.y += self.vy
        if self.x < self.radius and self.vx < 0 or self.x > WIDTH - self.radius and self.vx > 0:
            self.vx = -self.vx
        if self.y < self.radius and self.vy < 0 or self.y > HEIGHT - self.radius and self.vy > 0:
            self.vy = -self.vy


def collide(one, two):
    dx = two.x - one.x
    dy = two.y - one.y
    distance = math.hypot(dx, dy)
    if distance >= one.radius + two.radius or distance == 0:
        return
    nx = dx / distance
    ny = dy / distance
    closing = (one.vx - two.vx) * nx + (one.vy - two.vy) * ny
    if closing <= 0:
        return
    impulse = (1 + BOUNCINESS) * closing / (1 / one.mass + 1 / two.mass)
    one.vx -= impulse * nx / one.mass
    one.vy -= impulse * ny / one.mass
    two.vx += impulse * nx / two.mass
    two.vy += impulse * ny / two.mass


def main():
    screen = pygame.display.set_mode((WIDTH, HEIGHT))
    marbles = [Marble(70 + 140 * (i % 3), 80 + 140 * (i // 3), 22 + 3 * i) for i in range(6)]
    while not pygame.event.get(pygame.QUIT):
        screen.fill("black")
        for marble in marbles:
            marble.move()
        for i, marble in enumerate(marbles):
            for other in marbles[i + 1:]:
                collide(marble, other)
            pygame.draw.circle(screen, "white", (marble.x, marble.y), marble.radius)
        pygame.display.flip()


if __name__ == "__main__":
    main()
