def turns(real: float, imaginary: float) -> int:
    x = y = 0.0
    count = 0
    while count < 200 and x * x + y * y <= 4:
        x, y = x * x - y * y + real, 2 * x * y + imaginary
        count += 1
    return count


inside = longest = 0
for row in range(400):
    line = ""
    for column in range(400):
        if turns(column / 160.0 - 2, row / 160.0 - 1.25) == 200:
            line += "#"
            inside += 1
    longest = max(longest, len(line))
print(inside, longest)
