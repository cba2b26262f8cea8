total = 0
seed = 1
for i in range(1, 4000001):
    seed = (seed * 75 + 74) % 65537
    if seed > 30000:
        total += i
    else:
        total -= 1
print(total)
