//! What the front end tells a session. What programs do is tested by the files in `tests/programs`.

use stackbook_ir::{
    Compiled, Completeness, FrontEnd, Home, Layout, Mode, Program, Request, WordKind,
};
use stackbook_mini::Mini;
use stackbook_source::{Diagnostic, ErrorKind, Source};

struct Notebook {
    mini: Mini,
    program: Program,
}

impl Notebook {
    fn new() -> Notebook {
        Notebook { mini: Mini::default(), program: Program::new(Layout::DEFAULT) }
    }

    fn compile(&mut self, text: &str, mode: Mode) -> Result<Compiled, Diagnostic> {
        let span = self.program.sources.add(Source::new("test", text));
        let read_file = &mut |path: &str| Err(path.to_string());
        self.mini.compile(
            &mut self.program,
            Request { span, later: &[], mode, read_file, arguments: &[] },
        )
    }

    fn words(&self, prefix: &str) -> Vec<String> {
        self.mini.words(prefix).into_iter().map(|word| word.text).collect()
    }
}

#[test]
fn each_variable_lives_where_the_manual_says() {
    for (text, home) in [
        ("let v = 1", None),
        ("let v = 1 in v", Some(Home::Frame)),
        ("let v = 1 in &v", Some(Home::Addressed)),
        ("let v = 1 in f<v>", Some(Home::Addressed)),
        ("let v = 1 in proc () v", Some(Home::Captured)),
        ("proc (v) &v", Some(Home::Addressed)),
        ("function f(v) { return &v; }", Some(Home::Frame)),
        ("function f() { var v; return &v; }", Some(Home::Frame)),
        ("function f() { var v; return proc () v; }", Some(Home::Captured)),
        ("letrec v(n) = v(n) in v", Some(Home::Frame)),
        ("let k = 1 in letrec v(n) = v(k) in v", Some(Home::Captured)),
        ("letrec v(n) = v(n) in v := 0", Some(Home::Captured)),
    ] {
        let mut notebook = Notebook::new();
        notebook.compile(text, Mode::Cell).unwrap();
        let name = notebook.program.find_name("v");
        let mut locals = notebook.program.functions().iter().flat_map(|function| &function.locals);
        assert_eq!(locals.find(|local| local.name == name).map(|local| local.home), home, "{text}");
    }
}

#[test]
fn a_console_waits_only_for_text_that_more_lines_could_mend() {
    let check = |texts: &[&str], expected| {
        for text in texts {
            assert_eq!(Mini::default().completeness(text), expected, "{text}");
        }
    };
    check(
        &["", "1", "let x = 1", "function f() {}", "if (a) b", "x // (", "\"(\""],
        Completeness::Complete,
    );
    check(
        &[
            "1 +",
            "f(1,",
            "let x = 1 in",
            "function f() {\n",
            "if a then",
            "if (a)",
            "begin 1",
            "(* a",
            "/* a",
            "{a :=",
        ],
        Completeness::Incomplete,
    );
    check(&["1 + )", "\"open", "var 1", "goto a", "“"], Completeness::Invalid);
}

#[test]
fn completion_offers_defined_names_built_ins_and_keywords() {
    let mut notebook = Notebook::new();
    notebook.compile("var level = 1; function leap(a, b) { return later; }", Mode::Cell).unwrap();
    assert_eq!(notebook.words("l"), ["leap", "level", "len", "let", "letrec"]);
    let leap = &notebook.mini.words("leap")[0];
    assert_eq!((leap.kind, leap.detail.as_str()), (WordKind::Function, "leap(a, b)"));
}

#[test]
fn a_change_of_layout_keeps_only_procedures() {
    let mut notebook = Notebook::new();
    let text = "var zData = 1; function zA() {} let zB = proc () 1; letrec zC() = 2; print(zData)";
    let compiled = notebook.compile(text, Mode::Definitions).unwrap();
    assert_eq!(notebook.words("z"), ["zA", "zB", "zC"]);
    assert_eq!(compiled.result, None);
}

#[test]
fn inspecting_defines_nothing_and_an_address_needs_a_place() {
    let mut notebook = Notebook::new();
    assert!(notebook.compile("var zed = 1; zed", Mode::Value(&[])).unwrap().result.is_some());
    assert!(notebook.words("z").is_empty());
    assert!(notebook.compile("r.next[0]", Mode::Address(&[])).is_ok());
    let refusal = notebook.compile("1 + 1", Mode::Address(&[])).unwrap_err();
    assert_eq!(refusal.kind, ErrorKind::UsageError);
}

#[test]
fn only_a_let_in_at_the_top_level_opens_scopes() {
    let opens = |text| Notebook::new().compile(text, Mode::Cell).unwrap().opens_scopes;
    assert!(opens("let a = 1 in a") && opens("letrec f() = 1 in f"));
    assert!(!opens("let a = 1") && !opens("proc () let a = 1 in a"));
}

#[test]
fn the_guards_that_a_constant_puts_in_older_functions_come_and_go_with_its_cell() {
    let mut notebook = Notebook::new();
    notebook.compile("var limit = 1; function raise() { limit = 2; }", Mode::Cell).unwrap();
    let size = notebook.program.size();
    let older_code = |program: &Program| {
        (0..size.code as u32).map(|pc| format!("{:?}", program.op(pc))).collect::<Vec<_>>()
    };
    let unguarded = older_code(&notebook.program);
    notebook.compile("const limit = 3;", Mode::Cell).unwrap();
    let guarded = older_code(&notebook.program);
    assert_ne!(guarded, unguarded);

    let tail = notebook.program.truncate(size);
    assert_eq!(older_code(&notebook.program), unguarded);
    notebook.program.restore(tail);
    assert_eq!(older_code(&notebook.program), guarded);
}

/// Every short run of these words is either compiled or refused, and never panics.
#[test]
fn no_jumble_of_words_panics() {
    let words: Vec<_> = "let letrec proc in and function var const if then else while do for to begin \
        end break continue return read write new not x f x f 1 \"s\" ( ) ( ) [ ] { } < > >= = := += ++ \
        -- - * & ? : . , ; ; ... (* *) \n é"
        .split(' ')
        .collect();
    let (mut random, mut compiled) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..20_000 {
        let mut next_word = || words[random.usize(..words.len())];
        // Keeping a word only while more could follow reaches far deeper than pure chance would.
        let mut text = String::new();
        for _ in 0..12 {
            let longer = format!("{text} {}", next_word());
            if Mini::default().completeness(&longer) != Completeness::Invalid {
                text = longer;
            }
        }
        compiled += usize::from(Notebook::new().compile(&text, Mode::Cell).is_ok());
    }
    assert!(compiled > 1_000, "only {compiled} jumbles were programs");
}
