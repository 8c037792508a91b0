"""A click drops a ball, which bounces straight off any peg below it. Pegs share the balls' list."""
import math

import pygame

pygame.init()
screen = pygame.display.set_mode((300, 400))
discs = [{"x": x, "y": 200, "vx": 0, "vy": 0, "size": 5} for x in (100, 200)]
while True:
    for event in pygame.event.get():
        if event.type == pygame.MOUSEBUTTONDOWN:
            discs.append({"x": event.pos[0], "y": event.pos[1], "vx": 0, "vy": 2, "size": 10})
    screen.fill("black")
    pygame.draw.line(screen, "white", (0, 350), (150, 390))
    for disc in discs:
        pygame.draw.circle(screen, "white", (disc["x"], disc["y"]), disc["size"])
        disc["y"] += disc["vy"]
        if any(math.hypot(disc["x"] - peg["x"], disc["y"] - peg["y"]) <= 15 for peg in discs[:2]):
            disc["vy"] = -abs(disc["vy"])
    pygame.display.update()
    pygame.time.delay(10)
