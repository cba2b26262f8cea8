//! However its definitions were edited and run again, a notebook means its final text.

use fastrand::Rng;
use stackbook_source::Language;

use crate::harness::{Harness, Setup};

/// The versions of each cell, in the order of a notebook that runs from top to bottom. Most go with
/// every version of the cells above, and the rest break some of those below.
const C_CELLS: &[&[&str]] = &[
    &["#define N 2", "#define N 3", "#undef N\n#define N (4 + 1)"],
    &["#define FANCY 0", "#define FANCY 1"],
    &["#if FANCY\n#define BONUS (N * 100)\n#else\n#define BONUS 0\n#endif"],
    &[
        "typedef int Number;",
        "typedef double Number;",
        "typedef char Number;",
        "#define WIDE long\ntypedef WIDE Number;",
    ],
    &[
        "enum kind { A, B };",
        "enum kind { Z, B, A };",
        "enum kind { A = N, B };",
        "enum kind { B };",
    ],
    &["typedef struct node Node;"],
    &[
        "struct node { Number value; Node *next; };",
        "struct node { char pad[N]; Node *next; Number value; };",
        "struct node { struct box *owner; enum kind kind; Number value; Node *next; };",
        "struct node { Number renamed; Node *next; };",
    ],
    &[
        "struct box { Node first; Number items[N]; };",
        "struct box { Number items[B + 2]; Node first; };",
        "typedef struct { int n[N]; } Extra;\nstruct box { Extra extra; Node first; int items[2]; };",
    ],
    &["const int limit = N + B;", "const int limit = 1;", "enum { limit = sizeof(Node) };"],
    &["Number rate = N * 1.5;", "double rate = 2.5;", "long rate = limit, unused;"],
    &["int table[limit] = {BONUS};", "Number table[] = {1, 2, N};", "char table[N];"],
    &["struct box box = {.first = {.value = B + 1}, .items = {N}};", "struct box box;"],
    &["Node *head = &box.first;", "Node spare = {.value = 9}, *head = &spare;"],
    &[
        "Number scale(Number n) { return n * rate; }",
        "double scale(double n) { static int offset = N; return n / 2 + offset; }",
        "int scale(int n) { return n + A + BONUS; }",
    ],
    &[
        "double sum(Node *list) { return list ? scale(list->value) + sum(list->next) : 0; }",
        "int sum(const Node *list) { return sizeof *list + scale(3); }",
    ],
    &[
        "int pick(void) { return sizeof table + table[0]; }",
        "int pick(void) { return sum(head) + limit; }",
    ],
    &[
        "int (*picked)(void) = pick;",
        "int (*picks[N])(void) = {pick};\nint picked(void) { return picks[0](); }",
    ],
];

const C_QUESTIONS: &[&str] = &[
    "sizeof(Node) * 1000 + sizeof box",
    "box.items[0] + B + limit + BONUS",
    "rate",
    "table",
    "scale(7)",
    "sum(head)",
    "picked()",
];

const MINI_CELLS: &[&[&str]] = &[
    &["const n = 2;", "var n = 3;", "let n = 4"],
    &[
        "function scale(x) { return x * n; }",
        "var scale = proc (x) (x + n);",
        "letrec scale(x) = x - n",
    ],
    &[
        "function pair(x) { return scale(scale(x)); }",
        "function pair(x, y) { return scale(x) + y; }",
    ],
    &["function pick() { return pair(5); }", "function pick() { return pair(5, n); }"],
];

const MINI_QUESTIONS: &[&str] = &["n", "scale(7)", "pair(1)", "pick()"];

#[test]
fn edited_c_gives_what_a_fresh_kernel_gives() {
    compare_with_fresh_kernels(Language::C, C_CELLS, C_QUESTIONS);
}

#[test]
fn edited_mini_gives_what_a_fresh_kernel_gives() {
    compare_with_fresh_kernels(Language::Mini, MINI_CELLS, MINI_QUESTIONS);
}

/// Set `SEEDS` to try more.
fn compare_with_fresh_kernels(language: Language, cells: &[&[&str]], questions: &[&str]) {
    let seeds = std::env::var("SEEDS").map_or(12, |it| it.parse().expect("a count"));
    let mut compared = 0;
    for seed in 0..seeds {
        let mut random = Rng::with_seed(seed);
        let mut text: Vec<_> = cells.iter().map(|versions| versions[0]).collect();
        let mut edited = run_all(language, &text).expect("the first versions go together");
        let mut history = Vec::new();
        for _ in 0..8 {
            for _ in 0..random.usize(1..6) {
                let cell = random.usize(..cells.len());
                let version = cells[cell][random.usize(..cells[cell].len())];
                history.push(version);
                // An edit that is refused changes nothing, as if the user had taken it back.
                if edited.run(version).result.is_ok() {
                    text[cell] = version;
                }
            }
            let Some(mut fresh) = run_all(language, &text) else { continue };
            for question in questions {
                let (found, expected) = (edited.run(question), fresh.run(question));
                assert_eq!(
                    found.ending(),
                    expected.ending(),
                    "seed {seed}, {question}: {history:#?}"
                );
            }
            compared += 1;
        }
    }
    assert!(compared >= seeds * 3, "only {compared} final texts compiled");
}

fn run_all(language: Language, cells: &[&str]) -> Option<Harness> {
    let mut harness = Harness::new(language, Setup::DEFAULT);
    cells.iter().all(|cell| harness.run(cell).result.is_ok()).then_some(harness)
}

#[test]
fn a_program_with_a_large_table_runs_any_number_of_times() {
    let mut harness = Harness::new(Language::C, Setup::DEFAULT);
    // Twice the same size, and then a larger one, which cannot take the old one's place.
    for size in (0..16).map(|run| 3001 + run / 2) {
        let program = format!(
            "int main(void) {{ static int dp[{size}][3001]; printf(\"%d\", ++dp[3000][3000]); }}"
        );
        let outcome = harness.run(&program);
        assert_eq!((outcome.ending(), &*outcome.printed), ("", "1"));
    }
}

#[test]
fn a_redefinition_compiles_only_its_dependants() {
    let added_code = |bystanders: usize| {
        let mut harness = Harness::new(Language::C, Setup::DEFAULT);
        let functions =
            (0..bystanders).map(|n| format!("int f{n}(int limit) {{ return limit + {n}; }}\n"));
        let functions: String = functions.collect();
        harness.run(&format!("int limit = 1;\n{functions}int get(void) {{ return limit; }}\n"));
        let before = harness.session.program().size().code;
        assert_eq!(harness.run("long limit = 7; get()").ending(), "7");
        harness.session.program().size().code - before
    };
    assert_eq!(added_code(0), added_code(200));
}
