def is_safe(columns: list[int], row: int, column: int) -> bool:
    for earlier in range(row):
        apart = columns[earlier] - column
        if apart == 0 or apart == row - earlier or apart == earlier - row:
            return False
    return True


def place(columns: list[int], row: int) -> int:
    if row == len(columns):
        return 1
    found = 0
    for column in range(len(columns)):
        if is_safe(columns, row, column):
            columns[row] = column
            found += place(columns, row + 1)
    return found


print(place([0] * 11, 0))
