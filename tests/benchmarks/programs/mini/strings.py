def main() -> int:
    sevens = 0
    for turn in range(3000):
        line = ""
        for i in range(300):
            line += "item " + str(turn + i) + ", "
        for i in range(len(line)):
            if line[i] == "7":
                sevens += 1
    return sevens


print(main())
