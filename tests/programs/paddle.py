"""A ball and a paddle as sprites, behind a menu. The ball's velocity is in loose variables."""
import pygame

pygame.init()
screen = pygame.display.set_mode((400, 300))
label = pygame.font.Font(None, 30).render("Play", True, "white")
button = label.get_rect(center=(200, 40))

image = pygame.Surface((20, 20), pygame.SRCALPHA)
pygame.draw.circle(image, "red", (10, 10), 10)
bar = pygame.Surface((80, 10))
bar.fill("white")
ball = image.get_rect(center=(100, 100))
paddle = bar.get_rect(topleft=(50, 250))
speed_x, speed_y = 1, 2

while not any(event.type == pygame.MOUSEBUTTONDOWN and button.collidepoint(event.pos)
              for event in pygame.event.get()):
    screen.fill("black")
    screen.blit(label, button)
    pygame.display.flip()

while True:
    pygame.event.pump()
    if pygame.key.get_pressed()[pygame.K_RIGHT]:
        paddle.x += 70
    ball = ball.move(speed_x, speed_y)
    if ball.colliderect(paddle):
        speed_y = -abs(speed_y)
    screen.fill("black")
    screen.blit(image, ball)
    screen.blit(bar, paddle)
    pygame.display.flip()
