//! Text in, tokens out. Each case gives the same program with and without its macros.

use stackbook_preprocessor::{
    Encoding, HeaderMacro, Headers, Macros, Mode, Token, TokenKind, is_unfinished, preprocess,
};
use stackbook_source::{Diagnostic, ErrorKind, Source, Sources};

struct OneHeader;

impl Headers for OneHeader {
    fn names(&self) -> Vec<&'static str> {
        vec!["tiny.h"]
    }

    fn find_macro(&self, name: &str, macros: &Macros) -> Option<HeaderMacro> {
        let definition = ["TEN 10", "twice(x) 2*x"]
            .into_iter()
            .find(|text| text.split(['(', ' ']).next() == Some(name))?;
        let included = macros.included("tiny.h");
        (included || macros.mode() == Mode::Notebook).then_some(HeaderMacro {
            definition,
            included,
            constant: name == "TEN",
        })
    }
}

fn run(text: &str, macros: &mut Macros) -> Result<Vec<Token>, Diagnostic> {
    let mut sources = Sources::default();
    let span = sources.add(Source::new("main.c", text));
    let mut include = |path: &str| match path {
        "lib/outer.h" => Ok("#include \"inner.h\"\n#include \"../lib/./inner.h\"\nouter".into()),
        "lib/inner.h" => Ok("\u{feff}#pragma once\r\n__FILE__,".into()),
        "loop.h" => Ok("#include \"loop.h\"".into()),
        _ => Err("There is no such file.".to_owned()),
    };
    Ok(preprocess(span, &mut sources, macros, &OneHeader, &mut include)?.tokens)
}

fn kinds_with(text: &str, macros: &mut Macros) -> Vec<TokenKind> {
    run(text, macros).expect(text).into_iter().map(|token| token.kind).collect()
}

fn kinds(text: &str) -> Vec<TokenKind> {
    kinds_with(text, &mut Macros::new(Mode::File, 8))
}

#[track_caller]
fn check(text: &str, expected: &str) {
    assert_eq!(kinds(text), kinds(expected));
}

#[track_caller]
fn refused(text: &str, kind: ErrorKind, words: &str) {
    let error = run(text, &mut Macros::new(Mode::File, 8)).expect_err(words);
    let all = format!("{} {}", error.message, error.help.join(" "));
    assert!(error.kind == kind && all.contains(words), "{error:?}");
}

#[test]
fn macros_are_rescanned_but_never_recurse() {
    check("#define N 4\n#define SQ(x) ((x)*(x))\nSQ(N+1) SQ", "((4+1)*(4+1)) SQ");
    check("#define a b+a\n#define b a\na b", "a+a b+a");
    check("#define f(x) x*g\n#define g(x) f(x)\nf(2)(9)", "2*9*g");
    check("#define id(x) x\n#define me id(me)\nid(id(me))", "me");
    check("#define call(f) f(1,\n#define add(a,b) a+b\ncall(add) 2)", "1+2");
    check("#define P (x)\n#define none() 0\nP none()\n#undef P\nP", "(x) 0 P");
    check("#define f(x) [x]\nf(\n#ifdef A\n1\n#else\n2\n#endif\n)", "[2]");
}

#[test]
fn hash_quotes_and_double_hash_joins() {
    let quoting = "#define S(x) #x\n#define X(x) S(x)\n#define N 5\n";
    check(&format!("{quoting}S(N), X(N), S(), X(-N  +1)"), r#""N", "5", "", "-5 +1""#);
    check(&format!(r#"{quoting}S( a  /**/ "\n" '"')"#), r#""a \"\\n\" '\"'""#);
    check("#define J(a,b,c) a##b##c\nJ(x,1,2) J(,,) J(,y,) J(1 2,,3 4) J(+,=,)", "x12 y 1 23 4 +=");
    check("#define N 1\n#define N2 7\n#define J(a) a##2 a\nJ(N)", "7 1");
    refused("#define J(a,b) a##b\nJ(+,/)", ErrorKind::SyntaxError, "not one token");
}

#[test]
fn variadic_macros_take_the_rest() {
    check("#define V(f,...) f(__VA_ARGS__) #__VA_ARGS__\nV(g,1, (2,3))", "g(1,(2,3)) \"1, (2,3)\"");
    check("#define L(f,...) p(f,##__VA_ARGS__)\nL(a) L(a,b,c)", "p(a) p(a,b,c)");
    check("#define O(f,r...) p(f __VA_OPT__(,(0),) r)\nO(a) O(a,b)", "p(a) p(a,(0),b)");
    check("#define E\n#define O(...) p(0 __VA_OPT__(,) __VA_ARGS__)\nO(E) O(E 1)", "p(0) p(0,1)");
    check("#define Q(a,...) #__VA_OPT__(a##a  (a)) a\nQ(x) Q(x,1)", r#""" x "xx (x)" x"#);
    refused("#define F(a,b) a\nF(1)", ErrorKind::SyntaxError, "takes 2 arguments, not 1");
}

#[test]
fn conditions_choose_one_branch() {
    let truths = [
        "1 + 2 * 3 == 7 && -7 / 2 == -3 && 1 << 4 == 16",
        "-1 > 0u && -1 < 0 && 'a' == 97",
        "!unknown && !defined X && defined(__STDC__)",
        "1 || 1 / 0",
        "0 ? 1 % 0 : 5 - 3 - 1 == 1",
    ];
    for truth in truths {
        check(&format!("#if !({truth})\nno\n#elif {truth}\nyes\n#else\nno\n#endif"), "yes");
    }
    check("#if 0\nit's @\n#if (\n#else\n#error\n#endif\n#nonsense\n#endif\nx", "x");
    refused("#if 1\n", ErrorKind::SyntaxError, "no `#endif`");
    refused("#if 1/0\n#endif", ErrorKind::SyntaxError, "divides by zero");
    refused("#error too old", ErrorKind::SyntaxError, "too old");
}

#[test]
fn files_are_found_beside_their_includer() {
    check("#include \"lib/outer.h\"\n__LINE__", "\"lib/inner.h\", outer 2");
    check("TEN\n#include \"tiny.h\"\ntwice(TEN)", "TEN 2*10");
    check("#line 40 \"x.y\"\n__LINE__ __FILE__", "40 \"x.y\"");
    check("#line 1 \"a/x.y\"\n__FILE_NAME__", "\"x.y\"");
    refused("#include <tmie.h>", ErrorKind::Unsupported, "`<time.h>`");
    refused("#include <loop.h>", ErrorKind::Unsupported, "a file of your own");
    refused("#include \"gone.h\"", ErrorKind::NameError, "no such file");
}

#[test]
fn a_notebook_keeps_macros_and_lets_users_take_library_names() {
    let mut macros = Macros::new(Mode::Notebook, 8);
    let before = macros.clone();
    assert_eq!(kinds_with("#define N 3\ntwice(TEN)", &mut macros), kinds("2*TEN"));
    assert_eq!(kinds_with("#if TEN == 10\nN\n#endif", &mut macros), kinds("3"));
    assert_eq!(kinds_with("int twice(int n);", &mut macros), kinds("int twice(int n);"));
    assert_eq!(kinds_with("twice(1)", &mut macros), kinds("twice(1)"));
    assert_eq!((macros.names().collect::<Vec<_>>(), before.names().count()), (vec!["N"], 0));
}

#[test]
fn literals_are_decoded() {
    check("0x1p-2 0x1.8p3f 1e2 .5L 017 0b11 1lu", "0.25 12.0f 100. 0.5l 0xf 03 1UL");
    check(r#""a" "\x62" "\143\u00e9", L"a" "b""#, r#""abcé", L"ab""#);
    let values = [-1, 10, 0x6162].map(|value| TokenKind::Character(value, Encoding::Plain));
    assert_eq!(kinds(r"'\xff' '\n' 'ab'")[..3], values);
    for (text, words) in [("09", "octal"), ("2x", "not a number"), ("1lL", "not a number")] {
        refused(text, ErrorKind::SyntaxError, words);
    }
    refused("\"open\nx", ErrorKind::SyntaxError, "no closing");
}

#[test]
fn pasted_text_is_read_as_clean_text_or_named() {
    let pasted = "\u{feff}#define\u{a0}N \\ \r\n 1\\\r\n2\r\nint\u{3000}x\u{2003}=N; // c\r\ny";
    check(pasted, "int x = 12; y");
    refused("puts(“hi”);", ErrorKind::SyntaxError, "curly quote");
    refused("puts(\"hi”);", ErrorKind::SyntaxError, "curly quote");
    refused("#include “a.h”", ErrorKind::SyntaxError, "curly quote");
    refused("x − 1", ErrorKind::SyntaxError, "typographic minus");
}

#[test]
fn spans_point_at_the_use_and_survive_splices() {
    let text = "#define F(x) x+\\\n1\nF(arg) z\\\nz";
    let tokens = run(text, &mut Macros::new(Mode::File, 8)).unwrap();
    let spans: Vec<_> = tokens.iter().map(|token| &text[token.span.range()]).collect();
    assert_eq!(spans, ["arg", "F(arg)", "F(arg)", "z\\\nz", ""]);
}

#[test]
fn runaway_input_meets_a_limit() {
    let doubling = |first: &str| {
        let steps = (1..=50).map(|n| format!("#define M{n} M{0} M{0}\n", n - 1));
        format!("#define M0 {first}\n{}M50", steps.collect::<String>())
    };
    let nest = |open: &str, count| format!("{}1{}", open.repeat(count), ")".repeat(count));
    let programs = [
        doubling("x"),
        doubling(""),
        format!("#define J(x) x##x\n#define D(x) J(x)\n{}", nest("D(", 50)),
        format!("#define F(x) x\n{}", nest("F(", 100_000)),
        format!("#define F(x) x\n{}", nest("F(", 200)),
        format!("#if {}\n#endif", nest("(", 100_000)),
        format!("#if {}1\n#endif", "1?1:".repeat(100_000)),
        "#include \"loop.h\"".to_owned(),
    ];
    for program in programs {
        refused(&program, ErrorKind::LimitExceeded, "more than");
    }
}

#[test]
fn open_constructs_ask_for_more_lines() {
    for text in ["int f() {", "/* a", "#ifdef A", "#define A \\"] {
        assert!(is_unfinished(text), "{text}");
    }
    for text in ["int f() {}", "#define OPEN {", "'{' // (", ")"] {
        assert!(!is_unfinished(text), "{text}");
    }
}
