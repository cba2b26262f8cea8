"""What one cell leaves for the next, in both languages. A step is code and what comes of it."""

import pytest

ERRORS = {
    *("SyntaxError", "NameError", "TypeError", "UseAfterFree", "DoubleFree", "InvalidFree"),
    *("DanglingPointer", "OutOfBounds", "Uninitialized", "ReadOnly", "Overflow", "StackOverflow"),
}

MINI = {
    "a scope ends with its cell": [
        ("let step = 3 in let next = proc (n) (n + step) in let step = 50 in next 1", "4"),
        ("step", "NameError"),
    ],
    "a function outlasts its cell": [
        ("function doubled(n, times) { return times == 0 ? n : doubled(n * 2, times - 1); }", None),
        ("doubled(3, 4)", "48"),
        ("doubled(1, 63)", "Overflow"),
    ],
    "a name keeps its location": [
        ("let score = 1\nlet alias = &score", None),
        ("*alias := 6; score", "6"),
        ("let score = 30", None),
        ("*alias", "30"),
    ],
    "a record is shared between names": [
        ('let first = {size := 1, label := "a"}\nlet second = first', None),
        ("second.size := 2; first", '{size := 2, label := "a"}'),
    ],
    "a call by reference changes a lasting variable": [
        ("let proc clear(n) = n := 0\nlet level = 9", None),
        ("clear(level); level", "9"),
        ("clear <level>; level", "0"),
    ],
    "captured variables outlive a call, and others do not": [
        ("function bank(sum) { return function (n) { sum += n; return sum; }; }", None),
        ("var pay = bank(10); pay(1); gc(); pay(2)", "13"),
        ("function escape() { var here = 1; return &here; }\nvar gone = escape();", None),
        ("*gone", "DanglingPointer"),
    ],
    "freed memory stays freed when its address is used again": [
        ("let old = new 1; free(old); let fresh = new 2", None),
        ("*old", "UseAfterFree"),
        ("free(old)", "DoubleFree"),
        ("free(&fresh)", "InvalidFree"),
        ("*fresh", "2"),
    ],
    "a full stack is emptied": [
        ("var depth = 0; function dig() { depth += 1; dig(); }\ndig()", "StackOverflow"),
        ("depth > 100000", "true"),
    ],
    "an assignment is never lost silently": [
        ("let lives = 3", None),
        ("lives = 4", "SyntaxError"),
        ("while lives > 0 do lives = lives - 1", "SyntaxError"),
        ("lives = 5;\nlives", "5"),
    ],
    "pasted white space is white space": [
        ("\ufeffvar\u00a0개수 = 1;\r\n\u3000개수 += 2;\r\n...\r\n개수", "3"),
    ],
}

C = {
    "a pointer outlasts its cell": [
        ("long score = 4;", None),
        ("long *alias = &score;", None),
        ("*alias + sizeof alias", "12"),
    ],
    "a definition can be run again": [
        ("struct box { int n; } box = {2};\nint peek(void) { return box.n; }", None),
        ("struct box *held = &box;\nint above(void) { return peek() + 100; }", None),
        ("struct box { int n; } box = {3};\nint peek(void) { return 10 * box.n; }", None),
        ("above() + held->n", "133"),
    ],
    "main runs, in any style": [
        ("int seen;\nmain() { ... seen = cube(2); }\nint cube(int n) { return n * n * n; }", None),
        ("seen", "8"),
    ],
    "neighbours and reuse hide nothing": [
        ("char *old = malloc(8); free(old); char *fresh = calloc(8, 1);", None),
        ("old[0]", "UseAfterFree"),
        ("struct { char name[2]; char age; } who = {{1, 2}, 3}; int k = 2;", None),
        ("who.name[k]", "OutOfBounds"),
        ('strcpy(fresh, "12345678");', "OutOfBounds"),
        ('char *word = "no"; *word = 0;', "ReadOnly"),
        ("int unset(void) { int pair[2]; pair[0] = 1; return pair[1]; }\nunset()", "Uninitialized"),
        ("int *escape(void) { int here = 1; return &here; }\n*escape()", "DanglingPointer"),
        ("who.age + 0", "3"),
    ],
    "what is allowed raises nothing": [
        ("short both = 0x0102; (int)*(char *)&both", "2"),
        ("int copy(void) { struct { int a, b; } s, t; s.b = 4; t = s; return t.b; }\ncopy()", "4"),
        ("int cells[2] = {5, 6}, *end = cells + 2; end[-1]", "6"),
    ],
    "each language has its own names": [
        ("int shared = 1;", None),
        ("%%mini\nshared", "NameError"),
        ("%%mini\nlet shared = 2\nshared", "2"),
        ("shared", "1"),
    ],
}

STORIES = [
    pytest.param(language, steps, id=f"{language}: {name}")
    for language, stories in (("mini", MINI), ("c", C))
    for name, steps in stories.items()
]


@pytest.mark.parametrize(("language", "steps"), STORIES)
def test_story(start_kernel, language, steps):
    kernel = start_kernel(language)
    kernel.run("%formats text")
    for code, expected in steps:
        outcome = kernel.execute(code)
        wanted = (expected, None) if expected in ERRORS else (None, expected)
        assert (outcome.error, outcome.value) == wanted, f"{code}\n{outcome.report}"


def test_one_answer_serves_a_cell_and_no_later_one(c):
    read_two = 'int a, b; scanf("%d", &a); scanf("%d", &b); a - b'
    assert c.run(read_two, inputs=["9 4 100"]).value == "5"
    assert c.run(read_two, inputs=["3", "1"]).value == "2"
