//! Mini at and past its limits, and as people paste it.

use stackbook_mini::{MAX_NESTING, MAX_PROCEDURE_NESTING};
use stackbook_source::Language;

use crate::harness::on_large_stack;
use crate::limits::{Cells, HUGE};

/// What goes before and after `1` to nest it one level deeper, keeping its value.
const NESTINGS: [(&str, &str); 14] = [
    ("(", ")"),
    ("begin ", " end"),
    ("[", "][0]"),
    ("{a := ", "}.a"),
    ("- - ", ""),
    ("*new ", ""),
    ("id(", ")"),
    ("v := ", ""),
    ("let a = ", " in a"),
    ("if true then ", " else 0"),
    ("false ? 0 : ", ""),
    ("(false || true && 1 == 0 + 1 * ", " ? 1 : 0)"),
    ("(for i := 1 to 1 do v := ", "; v)"),
    ("(while (true) { v = ", "; break } v)"),
];

const CELLS: Cells = Cells {
    language: Language::Mini,
    first: "var v = 0, r = {r := 0, v := 1}; r.r = r; function id(n) { return n; }",
    innermost: "1",
};

#[test]
fn deep_nesting_runs_up_to_the_limit_and_is_refused_past_it() {
    on_large_stack(|| {
        CELLS.assert_nesting_limit(&NESTINGS, MAX_NESTING);
        for opener in [
            "(",
            "[",
            "{",
            "if (true) ",
            "not ",
            "write ",
            "proc x ",
            "function f() {",
            "for (",
            "var a = proc x if (a) ",
        ] {
            assert_eq!(CELLS.ending(&opener.repeat(HUGE)), "LimitExceeded", "{opener}");
        }
        assert_eq!(CELLS.ending(&format!("r{}.v", ".r".repeat(HUGE))), "LimitExceeded");
    });
}

#[test]
fn suffixes_count_towards_the_nesting_of_what_they_follow() {
    on_large_stack(|| {
        let suffixes = format!("){}", ".r".repeat(MAX_NESTING / 4));
        let depth = MAX_NESTING / 10;
        let text = format!("{}r{}.v", "(".repeat(depth), suffixes.repeat(depth));
        assert_eq!(CELLS.ending(&text), "LimitExceeded");
    });
}

#[test]
fn procedures_nest_up_to_their_own_limit() {
    on_large_stack(|| {
        let nested =
            |depth| format!("let a = 1 in {}", CELLS.nest(("(proc (b) a * ", ")(0)"), depth));
        assert_eq!(CELLS.ending(&nested(MAX_PROCEDURE_NESTING)), "1");
        assert_eq!(CELLS.ending(&nested(MAX_PROCEDURE_NESTING + 1)), "LimitExceeded");
    });
}

#[test]
fn chains_may_be_of_any_length() {
    on_large_stack(|| {
        let long = HUGE / 5;
        assert_eq!(CELLS.ending(&format!("0{}", " + 1".repeat(HUGE))), HUGE.to_string());
        for text in [
            format!("{}v", "v++; ".repeat(long)),
            format!("let a = 0 in {}a", "let a = a + 1 in ".repeat(long)),
            format!("{}{long}", "if v = 1 then 0 else ".repeat(long)),
            format!("{}v = {long}; v", "if (v == 1) v = 0; else ".repeat(long)),
            format!("{}true ? {long} : 0", "v == 0 && ".repeat(long)),
            format!("len([{}])", "id(v), ".repeat(long)),
        ] {
            assert_eq!(CELLS.ending(&text), long.to_string(), "{}", &text[..40]);
        }
    });
}

#[test]
fn pasted_text_runs_like_clean_text() {
    let clean = "var sum = 0 // so far\nfor (var i = 1; i <= 3; i++) {\n  sum += i (* more *)\n}\nsum\n  * 2";
    for (plain, pasted) in
        [("\n", "\r\n"), ("\n", "\r"), (" ", "\u{A0}"), (" ", "\u{3000}"), (" ", " \u{200B}")]
    {
        assert_eq!(
            CELLS.ending(&format!("\u{FEFF}{}", clean.replace(plain, pasted))),
            "12",
            "{pasted:?}"
        );
    }
}
