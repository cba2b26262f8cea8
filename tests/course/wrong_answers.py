"""Plausible wrong answers to the course's exercises, by the name of the function to be written.

Each is a list of edits to the printed solution, or else a whole definition.
"""

Edit = tuple[str, str]

WRONG_ANSWERS: dict[str, list[str | list[Edit]]] = {
    "count_stops": [
        "function count_stops(route) { return route == null ? 0 : 2; }",
        [("1 + count_stops(route.next)", "route.next == null ? 1 : 2")],
        [("route == null) return 0", "route.next == null) return 1")],
        [("route == null)", "route == null || route.next == null)")],
    ],
    "swap": [
        "function swap(a, b) { var kept = a; a = b; b = kept; }",
        "function swap(a, b) { *a = *b; *b = *a; }",
        "function swap(a, b) { *a = 42; *b = 17; }",
        "function swap(a, b) { *a = *a + *b; *b = *a - *b; *a = *a - *b; }",
    ],
    "pile": [
        [("row <= rows", "row < rows")],
        [("total += row;", "total += rows;")],
        "function pile(rows) { return (rows + 1) / 2 * rows; }",
        "function pile(rows) { return rows == 1 ? 1 : pile(rows - 1) + rows; }",
    ],
    "binary": [
        [("n > 0", "n > 1")],
        [("text += waiting[top]", "text = waiting[top] + text")],
        [("top--; text += waiting[top];", "text += waiting[top]; top--;")],
        [("n > 0", "n > 0 && top < 8")],
    ],
    "coins": [
        [("change < 20", "change <= 10")],
        [("change < 20", "change <= 20")],
        [("change < 20", "change <= 0")],
        [("change < 20", "change == 0 || change == 10")],
    ],
    "takings": [
        [("i = from", "i = 0")],
        [("i = from", "i = from + 1")],
        [("i < len", "i <= len")],
        [("total += orders[i]", "total += orders[from]")],
    ],
    "copy": [
        [("copy(list.next)", "list.next")],
        [("copy(list.next)", "add(list.next.title, list.next.next)")],
        [("list = null then null", "list.next = null then list")],
        [("list = null then null", "list = null || list.next = null then null")],
    ],
    "mark": [
        [(" && not node.marked", ""), ("mark(node.left);", "")],
        [(" && not node.marked", "")],
        [("mark(node.left);", "")],
        [("mark(node.right)", "()")],
        [("node.marked := true;", ""), ("(node.right)", "(node.right); node.marked := true")],
    ],
    "prepaid": [
        [("var balance = hours;", "left = hours;"), ("balance", "left")],
        [("var balance = hours;", ""), ("(used) {", "(used) { var balance = hours;")],
        [("if (used <= balance) ", "")],
        [("used <= balance", "used < balance")],
    ],
    "lockers": [
        [("var number = i + 1", "number = i + 1"), ("var doors", "var number, doors")],
        [("number = i + 1", "number = i")],
        [("return number", "return number := number + 1"), ("number = i + 1", "number = i")],
        [("function () { return number; }", "number")],
    ],
    "clamp": [
        [("return now", "return heat")],
        [("now > 35", "heat > 35")],
        [("var now = heat", "heat = heat"), ("return 5", "heat = 5"), ("now", "heat")],
        "function clamp(heat) { return heat; }",
    ],
    "sum_over": [
        [("for (index", "for (var index")],
        [("index <= last", "index < last")],
        [("var sum = 0", "var sum = 0, each = term"), ("+= term", "+= each")],
        [("+= term", "+= index * index")],
    ],
    "next_serial": [
        [("static", "register")],
        [("serial = 0;", "serial; serial = 0;")],
        [("++serial", "serial + 1")],
        [("int serial", "_Bool serial"), ("++serial", "serial++")],
    ],
    "range": [
        [("*pair = malloc(2 * sizeof *pair)", "pair[2]")],
        [("2 * sizeof *pair", "2")],
        [("int *pair =", "static int *pair; if (!pair) pair =")],
        [("return pair", "free(pair); return pair")],
    ],
    "leave": [
        "void leave(struct cpu *cpu) { cpu->fp = cpu->memory[cpu->fp]; cpu->sp = cpu->fp; }",
        "void leave(struct cpu *cpu) { cpu->sp = cpu->fp; }",
        [("cpu->sp = cpu->fp", "cpu->sp -= 1")],
        [("cpu->memory[cpu->sp]", "cpu->memory[cpu->sp - 1]")],
    ],
    "depth": [
        [("frames = 1", "frames = 0")],
        [("fp != 0", "cpu->memory[fp] != 0")],
        "int depth(const struct cpu *cpu) { return (cpu->sp + 1) / 3; }",
        "int depth(const struct cpu *cpu) { return cpu->fp == 0 ? 1 : 4; }",
    ],
    "return_all": [
        [("loan = next", "loan = loan->next")],
        [("loan != NULL", "loan != NULL && loan->next != NULL")],
        [("free(loan);", "free(next);")],
    ],
    "label": [
        [("strcpy", "strcat")],
        [("+ 1 + strlen", "+ strlen")],
        [("strlen(shelf) + 1 + strlen(title) + 1", "sizeof shelf + 1 + sizeof title + 1")],
        [("char *text = malloc(strlen(shelf) + 1 + strlen(title) + 1)", "static char text[99]")],
    ],
    "append": [
        [("*books = larger", "books = &larger")],
        [("*books = larger", "free(*books); *books = larger")],
        [("*books = larger", "**books = *larger")],
        [("(count + 1) * sizeof *larger", "count + 1 * sizeof larger")],
    ],
    "let_go": [
        [("if (block.count > 0) return;", "")],
        [("let_go(block.right);", "")],
        [
            (
                "if (block.count > 0) return;\n  block.freed = true;",
                "block.freed = block.count == 0;",
            )
        ],
        [("block.count--;\n  if (block.count > 0)", "if (block.count > 1)")],
    ],
    "evacuate": [
        [("if (block.forward != null) return block.forward;", "")],
        [("block.forward = copy;", ""), ("return copy;", "block.forward = copy; return copy;")],
        [("evacuate(block.right)", "block.right")],
        [("return block.forward", "return block")],
    ],
    "split": [
        [("words - 1", "words")],
        [("if (rest < 1) return;", "")],
        [("rest < 1", "rest <= 1")],
        [("*next_header(header) = rest", "header[words] = rest")],
    ],
    "join_free": [
        [("1 + *next", "*next")],
        [("else header = next", "header = next_header(header)")],
        [("next < end && ", "")],
        [("*header > 0 && ", "")],
    ],
    "best_fit": [
        [("(best == NULL || *header < *best)", "best == NULL")],
        [("*header >= words", "*header > words")],
        [("*header >= words", "labs(*header) >= words")],
        [("header = next_header(header)", "header++")],
    ],
}
