"""Random balls in numpy's arrays, drawn at the scale that the first argument gives."""
import sys

import numpy
import pygame

scale = float(sys.argv[1])
screen = pygame.display.set_mode((400, 400))
places = numpy.array([[50.0, 50], [100, 150], [150, 250]]) / scale
steps = numpy.array([[1, 0.5], [2, 0], [-0.5, -1]]) / scale
weights = 1 + numpy.random.default_rng().random(3)
while True:
    places = places + steps
    screen.fill("black")
    for x, y in places * scale:
        pygame.draw.circle(screen, "white", (x, y), 6)
    pygame.display.flip()
    pygame.time.wait(20)
