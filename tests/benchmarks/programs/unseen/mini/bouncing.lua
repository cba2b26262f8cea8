local function advance(ball, time)
  ball.rise = ball.rise - 9.8 * time
  ball.x = ball.x + ball.drift * time
  ball.y = ball.y + ball.rise * time
  if ball.x < 0.0 or ball.x > 100.0 then ball.drift = -ball.drift end
  if ball.y >= 0.0 then return 0 end
  ball.y = -ball.y
  ball.rise = -ball.rise * 0.9
  return 1
end
local balls, bounces = {}, 0
for i = 0, 199 do balls[i + 1] = {x = i * 0.5, y = 10.0 + i, drift = 3.0 + i % 7, rise = 0.0} end
for _ = 1, 15000 do
  for at = 1, #balls do bounces = bounces + advance(balls[at], 0.002) end
end
print(bounces)
