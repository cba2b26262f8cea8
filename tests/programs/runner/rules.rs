//! What Mini programs mean under other rules, in every layout and however often garbage is collected.

use stackbook_ir::{Choice, Collector};
use stackbook_machine::Collection;
use stackbook_source::Language;

use crate::generator::Program;
use crate::harness::{Harness, Outcome, Setup};

fn setups() -> impl Iterator<Item = Setup> {
    Setup::all().filter(|setup| setup.layout.has_stack())
}

fn run(setup: Setup, rules: &str, text: &str) -> Outcome {
    let mut harness = Harness::new(Language::Mini, setup);
    let rules = harness.session.rules().with(Choice::list(rules).expect("the rules exist"));
    harness.session.set_rules(rules, true).expect("they go together");
    harness.run(text)
}

#[track_caller]
fn check(rules: &str, text: &str, expected: &str) {
    for setup in setups() {
        assert_eq!(run(setup, rules, text).ending(), expected, "{rules}, {setup}:\n{text}");
    }
}

/// By value, reference, value-result, name and need, however variables are reached.
#[track_caller]
fn check_passing(text: &str, expected: [&str; 5]) {
    let passings = ["value", "reference", "value-result", "name", "need"];
    for (passing, expected) in passings.into_iter().zip(expected) {
        for other in ["", "closures=static-link", "scope=dynamic"] {
            check(&format!("passing={passing} {other}"), text, expected);
        }
    }
}

#[test]
fn a_place_is_found_at_the_call_except_by_name() {
    check_passing(
        "function go() {
           var i = 0, a = [10, 20];
           function p(x) { i = i + 1; x = x + 5; a[0] = a[0] + 100; }
           p(a[i]);
           return a;
         } go()",
        ["[110, 20]", "[115, 20]", "[15, 20]", "[110, 25]", "[110, 20]"],
    );
    let both = "function f(x, y) { x += 1; y += 10; } function g(v) { f(v, v); return v; }";
    check_passing(&format!("{both} g(1)"), ["1", "12", "11", "12", "1"]);
    let out = "function set(x) { x = 7; } function f() { var r; set(r); return r; } f()";
    check_passing(out, ["Uninitialized", "7", "7", "7", "Uninitialized"]);
}

#[test]
fn arguments_are_evaluated_as_often_as_the_rule_says() {
    let next = "var n = 0; function next() { n += 1; return n; }";
    check_passing(&format!("{next} (proc (x) x + x)(next())"), ["2", "2", "2", "3", "2"]);
    let failed = "DivideByZero";
    check_passing("(proc (a, b) a)(0, 1 / 0)", [failed, failed, failed, "0", "0"]);
    check_passing(
        "function sum(k, term) { var s = 0; for (k = 1; k <= 3; k++) s += term; return s; }
         function f() { var k = 0, s = 1; return sum(k, k * k * s); } f()",
        ["0", "0", "0", "14", "0"],
    );
    let early = "function f() { var v = 1; return v + (proc (x) x)(v := 5); } f()";
    check_passing(early, ["6"; 5]);
    let jump = "function f() { (proc (x) x)(begin return 1 end); return 2; } f()";
    check_passing(jump, ["1", "1", "1", "Unsupported", "Unsupported"]);
}

#[test]
fn what_is_no_place_gets_one_and_built_ins_take_values() {
    check_passing("function f(x) { x = x + 1; return x; } f(2 + 3) * f(1)", ["12"; 5]);
    check_passing("function f(x) { var p = &x; *p += 1; return x; } f(2 + 3)", ["6"; 5]);
    check_passing(
        "const s = 'ab'; function same(x) { return x; } same(s) + same(s[1])",
        ["\"abb\""; 5],
    );
    check_passing("function apply(f, x) { return f(x); } apply(len, [1, 2])", ["2"; 5]);
    check_passing(
        "function f(x, y) { x = 1; y = 2; } var a = [0], r = {x: 0}; f <a[0], r.x>; a[0] + r.x",
        ["3"; 5],
    );
    let constant = "function f(x) { x = 2; } function g() { const c = 1; f(c); return c; } g()";
    check_passing(constant, ["1", "ReadOnly", "1", "ReadOnly", "1"]);
    check_passing(
        "function f(x) { x = 1; } f(nowhere); 0",
        ["NameError", "NameError", "NameError", "NameError", "0"],
    );
}

#[test]
fn a_thunk_may_outlive_its_call() {
    let stream = "function cons(h, t) { return {head: h, tail: function () { return t; }}; }
                  function from(n) { return cons(n, from(n + 1)); } from(1).tail().tail().head";
    check("passing=name", stream, "3");
    check("passing=need", stream, "3");
    check("passing=need closures=static-link", stream, "DanglingPointer");
}

#[test]
fn a_procedure_that_is_written_in_an_argument_outlives_the_thunk() {
    let text = "function apply(g) { return g(1); } function same(v) { return v; }
                function f(y) { return [apply(proc (q) y + q), apply(same(y > 0 ? proc (q) (proc () y * q)() : null)), same(let z = 4 in apply(proc (q) y + z))]; }
                f(2)";
    check("passing=name closures=static-link", text, "[3, 2, 6]");
    check("passing=need closures=static-link", text, "[3, 2, 6]");
}

#[test]
fn knuths_man_or_boy_test() {
    let text = "function a(k0, x1, x2, x3, x4, x5) {
                  var k = k0;
                  function b() { k = k - 1; return a(k, b(), x1, x2, x3, x4); }
                  return k <= 0 ? x4 + x5 : b();
                } a(7, 1, -1, -1, 1, 0)";
    check("passing=name", text, "-1");
    check("passing=name closures=static-link", text, "-1");
    check("passing=name closures=static-link tailcalls=on", text, "-1");
}

#[test]
fn dynamic_scope_finds_the_newest_binding() {
    let dynamic = |text: &str, expected| check("scope=dynamic", text, expected);
    dynamic("let x = 1 in let f = proc (y) x + y in let x = 10 in f(1)", "11");
    dynamic("let f = proc (n) if n = 0 then 1 else n * f(n - 1) in f(5)", "120");
    dynamic("let add = proc (n) proc (m) n + m in add(1)(2)", "NameError");
    let get = "var x = 1; function get() { return x; } function set() { x = 9; }";
    dynamic(&format!("{get} function f() {{ {{ var x = 2; }} return get(); }} f()"), "1");
    dynamic(&format!("{get} function f() {{ var x = get() + 1; return get(); }} f()"), "2");
    dynamic(&format!("{get} function f(x) {{ return x + (set(); x); }} [f(2), x]"), "[11, 1]");
    dynamic(&format!("{get} function f() {{ const x = 2; set(); }} f()"), "ReadOnly");
    dynamic("function set() { nowhere = 1; } set()", "NameError");
    let thunk = format!(
        "{get} function g(x, t) {{ return t; }} function f(x) {{ return g(3, get()); }} f(2)"
    );
    check("scope=dynamic passing=name", &thunk, "2");
}

#[test]
fn static_links_lead_to_the_frame_that_made_a_procedure() {
    let linked = |text: &str, expected| check("closures=static-link", text, expected);
    linked(
        "function f() { var x = 1; function g() { x += 1; return x; } g(); return g(); } f()",
        "3",
    );
    linked("let a = 1 in (proc (b) (proc (c) (proc () a + b + c)())(100))(10)", "111");
    linked(
        "function f(n, g) { return n == 0 ? g() : f(n - 1, n == 2 ? proc () n : g); } f(3, null)",
        "2",
    );
    linked("function f(x) { function g() { x = 5; } g(); } var v = 1; f <v>; v", "5");
    linked(
        "function f() { var x = 1; return function () { return x; }; } f()()",
        "DanglingPointer",
    );
    linked(
        "function f() { var g; { var x = 1; g = proc () x; } return g(); } f()",
        "DanglingPointer",
    );
    linked("function f() { g(); var x = 1; function g() { return x; } } f()", "Uninitialized");
}

#[test]
fn tail_calls_take_no_stack_unless_the_frame_is_pointed_into() {
    let text = "function even(n) { return n == 0 ? true : odd(n - 1, 2, 3, 4, 5, 6, 7, [8]); }
                function odd(n, a, b, c, d, e, f, g) { if (n == 0) return g; return even(n + f - g[0]); }
                [even(1000), even(1001)]";
    for setup in setups() {
        let mut harness = Harness::new(Language::Mini, setup);
        harness.change_settings(|settings| settings.stack_limit = 1024);
        assert_eq!(harness.run(text).ending(), "StackOverflow");
        let rules = harness.session.rules().with(Choice::list("tailcalls=on").unwrap());
        harness.session.set_rules(rules, true).unwrap();
        assert_eq!(harness.run(text).ending(), "[true, [8]]", "{setup}");
    }
    let pointed = "function get(p) { return *p; } function f() { var x = 4; return get(&x); } f()";
    check("tailcalls=on", pointed, "4");
    check("tailcalls=on closures=static-link", "function f(x) { return (proc () x)(); } f(4)", "4");
}

#[test]
fn generated_programs_do_the_same_with_tail_calls() {
    let setups: Vec<_> = setups().collect();
    for (seed, &setup) in (0..60).zip(setups.iter().cycle()) {
        let program = Program::generate(seed);
        for text in [program.text(), program.with_variables_on_the_heap()] {
            let [off, on] = ["", "tailcalls=on"].map(|rules| run(setup, rules, &text));
            let (off, on) = ((&off.printed, off.ending()), (&on.printed, on.ending()));
            assert_eq!(off, on, "seed {seed}, {setup}:\n{text}");
        }
    }
}

#[test]
fn generated_programs_lose_nothing_to_the_collector_under_any_rule() {
    let rules = [
        "passing=reference",
        "passing=value-result",
        "passing=name",
        "passing=need",
        "scope=dynamic",
        "closures=static-link passing=need",
    ];
    let eager = Setup { collection: Collection::AtEveryAllocation, ..Setup::DEFAULT };
    let collectors = [Collector::MarkSweep, Collector::Copying, Collector::Counting];
    for (seed, rules) in (0..36).zip(rules.into_iter().cycle()) {
        let eager = Setup { collector: collectors[seed as usize / 6 % 3], ..eager };
        let text = Program::generate(seed).text();
        let [seldom, always] = [Setup::DEFAULT, eager].map(|setup| run(setup, rules, &text));
        let (seldom, always) =
            ((&seldom.printed, seldom.ending()), (&always.printed, always.ending()));
        assert_eq!(seldom, always, "seed {seed}, {rules}:\n{text}");
    }
}
