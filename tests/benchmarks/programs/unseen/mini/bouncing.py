class Ball:
    __slots__ = ("drift", "rise", "x", "y")

    def __init__(self, x: float, y: float, drift: float) -> None:
        self.x, self.y, self.drift, self.rise = x, y, drift, 0.0


def advance(ball: Ball, time: float) -> int:
    ball.rise -= 9.8 * time
    ball.x += ball.drift * time
    ball.y += ball.rise * time
    if ball.x < 0.0 or ball.x > 100.0:
        ball.drift = -ball.drift
    if ball.y >= 0.0:
        return 0
    ball.y = -ball.y
    ball.rise = -ball.rise * 0.9
    return 1


def main() -> int:
    balls, bounces = [Ball(i * 0.5, 10.0 + i, 3.0 + i % 7) for i in range(200)], 0
    for _ in range(15000):
        for ball in balls:
            bounces += advance(ball, 0.002)
    return bounces


print(main())
