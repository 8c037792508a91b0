"""Two balls that meet head on, in real time, among things that move but are no balls."""
import pygame


class Body:
    def __init__(self, x, speed, mass, color):
        self.pos = pygame.Vector2(x, 100.25)
        self.vel = pygame.Vector2(speed, 0)
        self.diameter = 20
        self.mass = mass
        self.color = color
        self.trail = []

    def draw(self, screen):
        self.trail = self.trail[-20:] + [(self.pos.x, self.pos.y)]
        for point in self.trail:
            pygame.draw.circle(screen, "gray", point, 2)
        x, y = int(self.pos.x), int(self.pos.y)
        pygame.draw.circle(screen, self.color, (x, y), self.diameter // 2)
        pygame.draw.circle(screen, "white", (x - 3, y - 3), 2)
        pygame.draw.line(screen, "white", self.pos, self.pos + self.vel)


class Game:
    def __init__(self):
        self.things = [Body(100, 100, 3, "#ff8800"), Body(201, -100, 1, (0, 0, 255))]

    def step(self, seconds):
        a, b = self.things
        for body in self.things:
            body.pos += body.vel * seconds
        closing = a.vel.x - b.vel.x
        if b.pos.x - a.pos.x < a.diameter and closing > 0:
            a.vel.x -= 2 * b.mass / (a.mass + b.mass) * closing
            b.vel.x += 2 * a.mass / (a.mass + b.mass) * closing


def main():
    pygame.init()
    screen = pygame.display.set_mode((640, 200))
    clock = pygame.time.Clock()
    game = Game()
    while not pygame.event.get(pygame.QUIT):
        game.step(clock.tick(50) / 1000)
        screen.fill("black")
        for body in game.things:
            body.draw(screen)
        pygame.draw.circle(screen, "green", pygame.mouse.get_pos(), 5)
        pygame.display.flip()


if __name__ == "__main__":
    main()
