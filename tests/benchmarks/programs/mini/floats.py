def product(size: int) -> float:
    a = [[(i + j) * 0.5 for j in range(size)] for i in range(size)]
    b = [[(i - j) * 0.25 for j in range(size)] for i in range(size)]
    trace = 0.0
    for i in range(size):
        for j in range(size):
            total = 0.0
            for k in range(size):
                total += a[i][k] * b[k][j]
            if total > 0.0:
                trace += total
    return trace


print(product(250))
