use stackbook_snapshot::{Aim, Content};
use stackbook_source::Language;

use crate::harness::{c, mini};

#[test]
fn values_read_as_their_language_writes_them() {
    let mut c = c("x86-64");
    c.run(
        r#"struct point { int x, y; } p = {1, 2}; enum colour { RED, GREEN } hue = GREEN;
        int a[3] = {4, 5, 6}; char word[8] = "hi"; int twice(int n) { return 2 * n; }"#,
    );
    for (code, text) in [
        ("3 + 4", "7"),
        ("word[0]", "'h'"),
        (r#""a\"b""#, r#""a\"b""#),
        ("word", r#""hi""#),
        ("p", "{x = 1, y = 2}"),
        ("hue", "GREEN"),
        ("a + 2", "&a[2]"),
        ("&p.y", "&p.y"),
        ("&twice", "twice"),
        ("(int *)0", "NULL"),
        ("1.5f", "1.5"),
        ("-1UL", "18446744073709551615"),
    ] {
        assert_eq!(c.value(code).as_deref(), Some(text), "{code}");
    }
    let mut mini = mini("x86-64");
    assert_eq!(mini.value("{a := [1, \"b\"]}").as_deref(), Some(r#"{a := [1, "b"]}"#));
    assert_eq!(mini.value("()"), None);
}

#[test]
fn structs_show_padding_unions_and_bit_fields() {
    let lines = c("x86-64").outline(
        "struct { char tag; struct { short n; double d; } in; } s = {'k', {1, 2.5}};
         union { int word; unsigned char low; } u = {0x141};
         struct { unsigned on : 1; int level : 3; } flags = {1, -2};",
    );
    let expected =
        "static: s={tag='k' pad 7 in={n=1 pad 6 d=2.5}} u={word=321 low='A'} flags={on=1 level=-2}";
    assert_eq!(lines, [expected]);
}

#[test]
fn arrays_nest_and_strings_keep_their_terminator() {
    let lines =
        c("x86").outline(r#"int m[2][2] = {{1, 2}, {3, 4}}; char s[] = "ok"; char *t = "no";"#);
    assert_eq!(
        lines,
        [r#"static: m={{1 2} {3 4}} s={'o' 'k' '\0'} t=->"no""#, r"literals: {'n' 'o' '\0'}"]
    );
}

#[test]
fn pointers_name_their_exact_target() {
    let mut c = c("x86-64");
    c.run("struct pair { int a[2], b; } s; int f(void) { return 0; }
        struct pair *whole = &s; int *first = s.a, *middle = &s.b, *past = s.a + 2, *wild = &s.b + 9;
        int (*code)(void) = f;");
    let targets: Vec<_> = (c.snapshot().statics.into_iter())
        .filter_map(|slot| match slot.content {
            Content::Pointer(it) => Some((it.target, it.aim == Aim::PastEnd)),
            _ => None,
        })
        .collect();
    let expected = [
        ("s", false),
        ("s.a[0]", false),
        ("s.b", false),
        ("end of s.a", true),
        ("s + 44 bytes", false),
        ("f", false),
    ];
    assert_eq!(targets, expected.map(|(name, is_past)| (name.to_owned(), is_past)));
}

#[test]
fn a_malloc_block_has_the_type_of_its_first_typed_pointer() {
    let lines = c("x86-64").outline(
        "void *raw = malloc(5); int *three = malloc(3 * sizeof(int)); three[1] = 7; char *view = (char *)three;
         struct big { long a, b; } *small = malloc(8);
         struct text { int size; char bytes[]; } *open = calloc(1, 8);",
    );
    assert_eq!(
        lines[1..],
        [
            "H1 : ?",
            "H2 int[3]: {? 7 ?}",
            "H3 struct big: a=?",
            r"H4 struct text: size=0 bytes={'\0' '\0' '\0' '\0'}"
        ]
    );
}

#[test]
fn a_pointer_to_a_variable_that_a_newer_one_has_replaced_dangles() {
    let mut c = c("x86-64");
    c.run("int x = 1, y = 2; int *p; p = &y; int count(void) { static int n; return ++n; }");
    assert_eq!(
        c.outline("double x = 0.5, y = 1.5; count();"),
        ["static: p=~>y count.n=1 x=0.5 y=1.5"]
    );
    let mut mini = mini("x86-64");
    assert_eq!(mini.outline("function f() { return missing; } let g = f"), ["static: g=->f"]);
}

#[test]
fn children_lead_through_pointers_and_records() {
    let mut c = c("x86-64");
    c.run("struct node { int v; union { struct node *next; }; } *head = calloc(1, 16), *none; int *row = calloc(4, 4);");
    let (look, global) = (c.look(), |name| c.look().global(name, Language::C).unwrap());
    assert_eq!(look.field_names(&global("none")), ["v", "next"]);
    assert_eq!(look.text(&look.children(&global("head"), 1..2)[0], 20), "{next = NULL}");
    assert_eq!([look.child_count(&global("row")), look.child_count(&global("none"))], [4, 0]);
    assert_eq!(
        look.children(&global("row"), 2..9).iter().map(|it| &it.name).collect::<Vec<_>>(),
        ["[2]", "[3]"]
    );

    let mut mini = mini("x86-64");
    mini.run("let r = {left := 1, right := 2}");
    let record = mini.look().global("r", Language::Mini).unwrap();
    assert_eq!(mini.look().field_names(&record), ["left", "right"]);
    assert_eq!(mini.look().type_name(&record), "record");
}

#[test]
fn what_is_defined_again_leaves_no_old_variable_behind() {
    let mut c = c("x86-64");
    c.run("int f = 1; void g(void) { static int old; }");
    assert_eq!(
        c.outline("int f(void) { return 0; } void g(void) { static int n; }"),
        ["static: g.n=0"]
    );
}
