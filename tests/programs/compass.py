"""Discs with a speed and a compass angle. A hit wrongly swaps their speeds and turns them."""
import math
import random

import pygame


class Disc:
    def __init__(self, x, y):
        self.x, self.y, self.size = x, y, 25
        self.speed, self.angle = random.uniform(2, 5), random.uniform(0, 2 * math.pi)

    def move(self):
        self.x += math.sin(self.angle) * self.speed
        self.y -= math.cos(self.angle) * self.speed
        if abs(self.x - 210) > 185 and (self.x - 210) * math.sin(self.angle) > 0:
            self.angle = -self.angle
        if abs(self.y - 150) > 125 and (self.y - 150) * math.cos(self.angle) < 0:
            self.angle = math.pi - self.angle


def collide(one, two):
    if math.hypot(one.x - two.x, one.y - two.y) < one.size + two.size:
        tangent = math.atan2(one.y - two.y, one.x - two.x)
        one.angle = 2 * tangent - one.angle
        two.angle = 2 * tangent - two.angle
        one.speed, two.speed = two.speed, one.speed
        one.was_hit = True


if __name__ == "__main__":
    screen = pygame.display.set_mode((420, 300))
    discs = [Disc(70 + 140 * (i % 3), 80 + 140 * (i // 3)) for i in range(5)]
    while not pygame.event.get(pygame.QUIT):
        screen.fill("black")
        for disc in discs:
            disc.move()
        for i, disc in enumerate(discs):
            for other in discs[i + 1:]:
                collide(disc, other)
            pygame.draw.circle(screen, "white", (disc.x, disc.y), disc.size)
        pygame.display.flip()
