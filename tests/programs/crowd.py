"""A hundred balls of two sizes, which collide elastically."""
import random

import pygame

WIDTH, HEIGHT = 800, 600


class Ball:
    def __init__(self, x, y):
        self.pos = pygame.Vector2(x, y)
        self.vel = pygame.Vector2(random.uniform(-2, 2), random.uniform(-2, 2))
        self.size = random.choice([8, 12])
        self.mass = self.size**2

    def move(self):
        self.pos += self.vel
        for axis, limit in enumerate((WIDTH, HEIGHT)):
            if self.pos[axis] < self.size:
                self.vel[axis] = abs(self.vel[axis])
            if self.pos[axis] > limit - self.size:
                self.vel[axis] = -abs(self.vel[axis])

    def collide(self, other):
        normal = (other.pos - self.pos).normalize()
        closing = (self.vel - other.vel).dot(normal)
        if closing > 0:
            impulse = 2 * closing / (1 / self.mass + 1 / other.mass) * normal
            self.vel -= impulse / self.mass
            other.vel += impulse / other.mass


screen = pygame.display.set_mode((WIDTH, HEIGHT))
clock = pygame.time.Clock()
balls = [Ball(40 + 80 * column, 30 + 60 * row) for row in range(10) for column in range(10)]
while not pygame.event.get(pygame.QUIT):
    for ball in balls:
        ball.move()
    for i, ball in enumerate(balls):
        for other in balls[:i]:
            if ball.pos.distance_to(other.pos) < ball.size + other.size:
                ball.collide(other)
    screen.fill("black")
    for ball in balls:
        pygame.draw.circle(screen, "orange", ball.pos, ball.size)
    pygame.display.flip()
    clock.tick(60)
