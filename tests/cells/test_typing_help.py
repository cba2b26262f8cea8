"""Completion, inspection and `is_complete`. In the code here, `^` marks the cursor."""


def at_cursor(code):
    return {"code": code.replace("^", ""), "cursor_pos": code.index("^")}


def completed(kernel, code):
    """Each way in which the text before the cursor could go on."""
    request = at_cursor(code)
    reply = kernel.request("complete_request", request)
    assert reply["cursor_end"] == request["cursor_pos"]
    return [request["code"][: reply["cursor_start"]] + match for match in reply["matches"]]


def inspected(kernel, code):
    return kernel.request("inspect_request", at_cursor(code))["data"].get("text/plain")


def test_names_and_fields_in_mini(mini):
    mini.run("let tree = {left := {leaf := 1}, level := 2, rows := [{width := 3}]}\nlet p = &tree")
    assert completed(mini, "1 + tre^") == ["1 + tree"]
    assert completed(mini, "f(tree.le^)") == ["f(tree.left", "f(tree.level"]
    assert completed(mini, "tree.left.^") == ["tree.left.leaf"]
    assert completed(mini, "tree.rows[tree.level - 2].w^") == ["tree.rows[tree.level - 2].width"]
    assert completed(mini, "(*p).r^") == ["(*p).rows"]
    assert completed(mini, "function f(amount) { amo^") == ["function f(amount) { amount"]
    for nothing in ("// tre^", '"tre^', "1.^"):
        assert completed(mini, nothing) == []


def test_names_and_fields_in_c(c):
    c.run("#define LENGTH 2\nstruct node { int value; struct node *next; } nodes[LENGTH], *none;")
    assert completed(c, "LENG^") == ["LENGTH"]
    assert completed(c, "strle^") == ["strlen"]
    assert completed(c, "nodes[1].v^") == ["nodes[1].value"]
    assert completed(c, "none->^") == ["none->next", "none->value"]
    assert completed(c, "none->next->v^") == ["none->next->value"]
    typing = "int f(struct other *p) { return p->vertex + p->v"
    assert completed(c, f"{typing}^") == [f"{typing}alue", f"{typing}ertex"]
    assert completed(c, "%%mini\nletr^") == ["%%mini\nletrec"]


def fields(kernel, code):
    return kernel.request("complete_request", at_cursor(code))["matches"]


def test_tab_goes_by_the_types_in_the_cell_being_typed(c):
    c.run("struct student { int grade; } s, *p;\ntypedef struct n { int v; struct n *next; } Node;")
    node = ["next", "v"]
    for code, expected in [
        ("void f(Node *s) { s->^", node),
        ("struct car { int wheels; }; struct car c; c.^", ["wheels"]),
        ("void f(Node *s) { s->next->^\n  return;\n}", node),
        ("void f(Node *s) { }\ns.^", ["grade"]),
        ("void f(void) { { Node *p; } p->^", ["grade"]),
        ("void f(Node *h) {\n  for (Node *p = h; p; p = p->^) {\n  }\n}", node),
        ("int f(Node *h) { for (Node *p = h; p; p = p->next) sum += p->^", node),
        ("void f(void) { Node *p = later(1); oops(; do { if (p->^", node),
        ("void f(void) {\n  int n = 1\n  Node *p = 0;\n  p->^", node),
        (
            '%%try\n#define T \\\n  Node\n%heap\n/* { */ T rows[2] = {{1}}; puts("}"); rows[1].^',
            node,
        ),
        ("struct u { union { int a, b; }; } one; one.^", ["a", "b"]),
        ("struct student { int id, year; };\nstruct student s; s.^", ["id", "year"]),
        ("void f(int s) { s.^", []),
    ]:
        assert fields(c, code) == expected, code
    assert fields(c, "#define WIDTH 3\nint a[WID^") == ["WIDTH"]
    assert c.run("sizeof s").value == "4"
    assert c.execute("sizeof(struct car)").error


def test_shift_tab_goes_by_the_cell_being_typed(c):
    c.run("int count = 4321;\nint add(int left,\n  int right) { return left + right; }")
    c.run("typedef struct point { char tag; double x; } Point; enum day { MON = 3 };")
    for code, words in [
        ("double half(double count) { return count^", ["double", "a parameter of `half`"]),
        ("double half(double cou^nt) { return count / 2; }", ["a parameter of `half`"]),
        ("void f(void) { static long count; count^++; }", ["long", "a static variable of `f`"]),
        ("void f(Point *count) { count->x^", ["count->x", "double"]),
        ("char count[3]; count^", ["char[3]", "no value yet"]),
        ("add^", ["int add(int left, int right)"]),
        ("long twice(long n) { return 2 * n; }\ntwice(^", ["long twice(long n)"]),
        ("struct poi^nt", ["struct point", "tag", "double"]),
        ("Point^", ["typedef struct point Point", "tag", "double"]),
        ("enum day^", ["MON", "3"]),
        ("#define SIDE 17\nSIDE^", ["17"]),
    ]:
        page = inspected(c, code)
        assert "4321" not in page and all(word in page for word in words), f"{code}\n{page}"
    assert "count = 4321" in inspected(c, "int count = 1;\nvoid f(double count) { }\ncount^")


def test_a_local_in_mini_hides_the_global(mini):
    mini.run("var count = 4321, item = {price := 1}, other = {weight := 2};")
    assert "a parameter" in inspected(mini, "function half(count) { return count^")
    assert "a local variable" in inspected(mini, "let count = 1 in count^")
    assert "4321" in inspected(mini, "function half(count) { }\ncount^")
    assert fields(mini, "item.^") == ["price"]
    assert fields(mini, "function f(item) { item.^") == ["price", "weight"]


def test_completing_changes_nothing(mini):
    mini.run("var made = 0; function make() { made += 1; return {size := 1}; }")
    mini.run("function spin() { while (true) {} }")
    assert completed(mini, "make().s^") == ["make().size"]
    assert completed(mini, "spin().x^") == []
    assert mini.run("made").value == "0"


def test_commands_and_their_arguments(mini):
    mini.run("let pair = {first := 1}\nfunction parse() {}")
    for code, expected in [
        ("1\n%st^", ["1\n%stack", "1\n%stdin", "1\n%storage"]),
        ("%%tr^", ["%%trace", "%%try"]),
        ("%exp^", ["%%expect"]),
        ("%layout x86-^", ["%layout x86-64"]),
        ("%%expect Dou^", ["%%expect DoubleFree"]),
        ("%%trace --by=in^", ["%%trace --by=instruction"]),
        ("%formats html j^", ["%formats html json"]),
        ("%code pa^", ["%code parse"]),
        ("%memory pa^", ["%memory pair"]),
        ("%why pair.^", ["%why pair.first"]),
        ("%reset ^", []),
    ]:
        assert completed(mini, code) == expected


def test_inspection_gives_value_address_and_home(mini):
    mini.run("let pair = {first := 4321}")
    variable, field = inspected(mini, "pa^ir.first"), inspected(mini, "pair.fi^rst + 1")
    assert "{first := 4321}" in variable and "static" in variable and "0x" in variable
    assert "pair.first = 4321" in field and "heap" in field
    assert inspected(mini, "absen^t") is None


def test_inspection_of_functions_and_commands(c):
    c.run("int triple(int n) { return 3 * n; }\nshort row[3] = {1, 2, 3};")
    assert "size_t strlen(" in inspected(c, "strl^en")
    assert "printf(" in inspected(c, 'printf("%d", abs(1), ^')
    assert "int triple(int" in inspected(c, "triple(^)")
    assert "short[3]" in inspected(c, "row^")
    assert "%undo [N]" in inspected(c, "%un^do")
    assert "%layout [NAME]" in inspected(c, "%layout ^")


def test_completeness_takes_commands_into_account(mini):
    for code, expected in [
        ("%heap", {"status": "complete"}),
        ("%%trace", {"status": "incomplete", "indent": ""}),
        ("%%trace\n1", {"status": "complete"}),
        ("%%c\nint f(void) {\n  if (1) {", {"status": "incomplete", "indent": "    "}),
        ("%heap\n[1,", {"status": "incomplete", "indent": "  "}),
        ("%nonsense", {"status": "invalid"}),
    ]:
        assert mini.request("is_complete_request", {"code": code}) == expected, code


def test_a_user_expression_changes_nothing(mini):
    outcome = mini.run("var n = 1;", user_expressions={"next": "n := n + 1"})
    assert outcome.reply["user_expressions"]["next"]["data"] == {"text/plain": "2"}
    assert mini.run("n").value == "1"


def test_the_files_that_can_be_loaded(mini, tmp_path):
    (tmp_path / "week 1").mkdir()
    (tmp_path / "week 1/lists.mini").touch()
    (tmp_path / "week 1/.hidden").touch()
    assert completed(mini, "1\n%load we^") == ["1\n%load week 1/"]
    assert completed(mini, "%load week 1/^") == ["%load week 1/lists.mini"]
    assert completed(mini, "%load week 1/lists.m^") == ["%load week 1/lists.mini"]
    assert completed(mini, "%load ../^") == []
