//! C at and past its limits, and what a console and completion ask of it.

use stackbook_c::{C, MAX_NESTING, MAX_OPERATORS, MAX_TYPE_PARTS};
use stackbook_ir::{Completeness, FrontEnd};
use stackbook_source::Language;

use crate::harness::{Harness, Setup, on_large_stack};
use crate::limits::{Cells, HUGE};

/// What goes before and after `v` to nest it one level deeper, keeping its value.
const NESTINGS: [(&str, &str); 10] = [
    ("(", ")"),
    ("- - ", ""),
    ("(int)", ""),
    ("id(", ")"),
    ("v = ", ""),
    ("same[", "]"),
    ("!v ? 0 : ", ""),
    ("(int[]){", "}[0]"),
    ("({ if (v) v = ", "; v; })"),
    ("(!v || v && v == 0 + v * ", ")"),
];

const CELLS: Cells = Cells {
    language: Language::C,
    first: "int v = 1, same[] = {0, 1}; int id(int n) { return n; }
        struct ring { struct ring *r; int v; } ring = {&ring, 1};",
    innermost: "v",
};

fn numbered(count: usize, line: impl Fn(usize) -> String) -> String {
    (1..=count).map(line).collect()
}

#[test]
fn deep_nesting_runs_up_to_the_limit_and_is_refused_past_it() {
    on_large_stack(|| {
        CELLS.assert_nesting_limit(&NESTINGS, MAX_NESTING);
        for opener in
            ["{", "if (v) ", "do ", "for (;;) ", "sizeof ", "struct { ", "typeof(", "int f("]
        {
            assert_eq!(CELLS.ending(&opener.repeat(MAX_NESTING * 2)), "LimitExceeded", "{opener}");
        }
        for (start, repeated) in [("", "("), ("int ", "("), ("int a = ", "{")] {
            let text = format!("{start}{}", repeated.repeat(HUGE));
            assert_eq!(CELLS.ending(&text), "LimitExceeded", "{start}{repeated}");
        }
    });
}

#[test]
fn long_expressions_run_up_to_the_limit_and_are_refused_past_it() {
    on_large_stack(|| {
        for (start, link, end) in
            [("v", " * v", ""), ("v", " && v", ""), ("v", ", v", ""), ("ring.r", "->r", "->v")]
        {
            let chain = |links: usize| CELLS.ending(&format!("{start}{}{end}", link.repeat(links)));
            assert_eq!(chain(MAX_OPERATORS - 2), "1", "{link}");
            assert_eq!(chain(MAX_OPERATORS + 1), "LimitExceeded", "{link}");
        }
    });
}

#[test]
fn lists_that_do_not_nest_have_no_such_limit() {
    on_large_stack(|| {
        let count = MAX_OPERATORS + 1;
        let chain = numbered(count, |n| format!("if (v == -{n}) v = 0; else "));
        let cases = numbered(count, |n| format!("case {n}: "));
        let values = numbered(count, |n| format!("{n} * 1, "));
        assert_eq!(CELLS.ending(&format!("{chain} v++; v")), "2");
        assert_eq!(CELLS.ending(&format!("switch (v) {{ {cases} v++; }} v")), "2");
        assert_eq!(CELLS.ending(&format!("int list[] = {{ {values} }}; list[1]")), "2");
    });
}

#[test]
fn enormous_types_and_objects_are_refused() {
    on_large_stack(|| {
        let deep = MAX_TYPE_PARTS as usize + 1;
        for text in [
            "char a[1ULL << 63];".to_string(),
            "int a[100000][100000][100000][100000];".into(),
            "char a[1 << 29];".into(),
            "void f(void) { char a[1 << 30], b[1 << 30], c[1 << 30], d[1 << 30]; }".into(),
            "int a[] = {[1 << 29] = 1};".into(),
            "struct { char a[1 << 30], b[1 << 30]; } s;".into(),
            "switch (v) { case 0 ... 2000000000: ; }".repeat(4_000),
            format!(
                "void end(int *); void f(void) {{ __attribute__((cleanup(end))) int {}z; }}",
                (0..2_000).map(|it| format!("a{it}, ")).collect::<String>()
            ),
            format!(
                "void f(void) {{ {}1{}; }}",
                "sizeof ({ static __auto_type a = ".repeat(40),
                "; 1; })".repeat(40)
            ),
            "char m[9000][9000][2] = {[0 ... 8999][0 ... 8999][1] = 1};".into(),
            format!("int {}p;", "*".repeat(HUGE)),
            format!("int a{};", "[1]".repeat(deep)),
            "typedef int t0;".to_string()
                + &numbered(60, |n| format!("typedef void t{n}(t{0}, t{0});", n - 1)),
            "typedef int t0;".to_string()
                + &numbered(deep, |n| format!("typedef struct {{ t{} m; }} t{n};", n - 1)),
        ] {
            assert_eq!(CELLS.ending(&text), "LimitExceeded", "{text:.80}");
        }
        assert_eq!(CELLS.ending("{ char a[(1LL << 40) * v]; }"), "StackOverflow");
    });
}

#[test]
fn a_long_chain_of_changed_types_is_still_redefined() {
    let chain = |last: &str| {
        let links = numbered(20, |n| format!("struct s{n} {{ struct s{} *next; }};", n + 1));
        format!(
            "{links} struct s21 {{ {last} }}; struct s1 first; sizeof *first{}",
            ".next[0]".repeat(19) + ".next"
        )
    };
    let mut harness = Harness::new(Language::C, Setup::DEFAULT);
    assert_eq!(harness.run(&chain("char a;")).ending(), "1");
    assert_eq!(harness.run(&chain("char a, b;")).ending(), "2");
}

#[test]
fn a_console_waits_only_for_text_that_stops_too_soon() {
    let verdicts = [
        (Completeness::Complete, &["", "1 + 2", "int n = 1;", "int f(void) { return 1; }"][..]),
        (Completeness::Incomplete, &["1 +", "int f(void)", "int f(void) {", "if (1)", "/* note"]),
        (Completeness::Invalid, &["1 + ;", "int 5;", "else", "1 2", "@"]),
    ];
    for (verdict, texts) in verdicts {
        for text in texts {
            assert_eq!(C::default().completeness(text), verdict, "{text}");
        }
    }
}

#[test]
fn completion_offers_each_word_once_with_its_newest_meaning() {
    let mut harness = Harness::new(Language::C, Setup::DEFAULT);
    harness.run(
        "#define sw_limit 3\ntypedef int sw_row[2]; enum { sw_on = 4 }; int (*sw_pick)(char);",
    );
    harness.run("#define sw_log(to, ...) fprintf(to, __VA_ARGS__)\ndouble strlen;");
    let details = |prefix| -> Vec<String> {
        harness
            .words(prefix)
            .into_iter()
            .map(|word| format!("{}: {}", word.text, word.detail))
            .collect()
    };
    let own = [
        "sw_limit: #define sw_limit 3",
        "sw_log: #define sw_log(to, ...) fprintf(to, __VA_ARGS__)",
        "sw_on: sw_on = 4",
        "sw_pick: int (*sw_pick)(char)",
        "sw_row: typedef int sw_row[2]",
        "switch: ",
    ];
    assert_eq!(details("sw"), own);
    assert_eq!(details("strle"), ["strlen: double strlen"]);
    assert!(details("mallo")[0].starts_with("malloc: void *malloc(size_t"));
}
