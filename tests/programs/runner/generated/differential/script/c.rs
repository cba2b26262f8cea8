//! Random C, in which pointers alias variables and one another, and now and then go astray.
//!
//! Each of the scope's other places leads to at least eight `int`s, unless something has gone wrong.

use super::author::{Author, Dice, FUNCTIONS, Scope};

const INTEGERS: [&str; 9] = [
    "int",
    "int",
    "unsigned",
    "long long",
    "unsigned long",
    "short",
    "unsigned char",
    "signed char",
    "_Bool",
];
const CONSTANTS: [&str; 20] = [
    "0",
    "1",
    "2",
    "3",
    "7",
    "8",
    "-1",
    "-5",
    "31",
    "63",
    "255",
    "1000",
    "65536",
    "46341",
    "2147483647",
    "(-2147483647 - 1)",
    "4294967295u",
    "9223372036854775807LL",
    "(-9223372036854775807LL - 1)",
    "3000000000LL",
];

pub struct Writer {
    dice: Dice,
    scope: Scope,
}

impl Writer {
    pub fn new(dice: Dice) -> Writer {
        Writer { dice, scope: Scope::default() }
    }

    fn index(&mut self) -> String {
        match self.dice.below(4) {
            _ if self.dice.errs() => format!("({}) % 11", self.integer(1)),
            0 => self.dice.below(8).to_string(),
            1 if !self.scope.counters.is_empty() => {
                format!("{} % 8", self.dice.pick(&self.scope.counters))
            }
            _ => format!("({}) & 7", self.integer(1)),
        }
    }

    fn array(&mut self) -> String {
        match self.dice.below(13) {
            _ if self.dice.errs() => self
                .dice
                .pick(&["(row + 3)", "((int *)0)", "((int *)fixed)", "((int *)(text + 1))"])
                .into(),
            0 => format!("((int *)(unsigned long){})", self.dice.pick(&self.scope.others)),
            1 => format!("({} ? {} : heap)", self.condition(0), self.dice.pick(&self.scope.others)),
            2 => format!("((int *){})", self.address()),
            _ => self.dice.pick(&self.scope.others),
        }
    }

    /// An integer that has been moved from an array's address, perhaps far, and is back there.
    fn address(&mut self) -> String {
        let address = format!("(unsigned long){}", self.dice.pick(&self.scope.others));
        let step = self.dice.pick(&["1", "255", "256", "65536", "65537", "1000000", "(g & 7)"]);
        match self.dice.below(4) {
            0 => format!("({address} + {step} - {step})"),
            1 => format!("({step} + ({address} - {step}))"),
            2 => format!("(({address} | 1) & ~3ul)"),
            _ => format!("({address} + {address} % 4 + (3 & {address}))"),
        }
    }

    /// A statement that writes many bytes at once.
    fn stretch(&mut self) -> String {
        let mut sheet = || self.dice.pick(&["sheets[0]", "sheets[g & 1]", "*sheet", "*loose"]);
        let (to, from) = (sheet(), sheet());
        match self.dice.below(5) {
            0 => format!("{to} = {from};"),
            1 => format!("({to}).top = ({from}).bottom;"),
            2 => format!("({to}).top = turned(({from}).top, {});", self.integer(1)),
            3 => format!("{to} = (struct sheet){{.top.items = {{{}}}}};", self.integer(1)),
            _ => "sheet = sheet == loose ? &sheets[1] : loose;".into(),
        }
    }

    fn lvalue(&mut self) -> String {
        match self.dice.below(14) {
            0..=2 => format!("{}[{}]", self.array(), self.index()),
            3 => format!("grid[{}][{}]", self.index(), self.index()),
            4 => format!("large[({}) & 2047]", self.integer(1)),
            5 => format!("((unsigned char *){})[{}]", self.array(), self.index()),
            6 => format!("({} + 4)[({}) - 4]", self.array(), self.index()),
            // The newest are the likeliest.
            7..=10 => self.dice.newest(&self.scope.integers),
            _ => self.dice.pick(&self.scope.integers),
        }
    }

    fn call(&mut self, argument: &str) -> String {
        match self.scope.function.unwrap_or(FUNCTIONS) {
            0 => "(int)strlen(text)".into(),
            before => format!(
                "f{}({}, {argument}, {})",
                self.dice.below(before),
                self.dice.below(3),
                self.array()
            ),
        }
    }

    /// Forty bytes that hold a string.
    fn string(&mut self) -> &'static str {
        self.dice.pick(&["text", "text", "letters", "person.name", "people[g & 3].name"])
    }

    fn library(&mut self, a: &str) -> String {
        let (string, other) = (self.string(), self.string());
        match self.dice.below(7) {
            0 => format!("{}({a})", self.dice.pick(&["abs", "labs", "llabs"])),
            1 if self.dice.errs() => format!("toupper({a})"),
            1 | 2 => format!("{}({a} & 127)", self.dice.pick(&["isalpha", "isdigit", "toupper"])),
            3 => format!("(int)strlen({string})"),
            4 => format!("strcmp({string}, {other})"),
            5 => format!("(strchr({string}, 'a' + ({a} & 7)) != 0)"),
            _ => format!("{}({a})", self.dice.pick(&["caught", "spread", "pushed"])),
        }
    }

    /// A loop whose condition asks about a string that its body may change.
    fn over_string(&mut self) -> String {
        let (at, asked, changed) = (self.scope.name(), self.string(), self.string());
        let goes_on = match self.dice.below(3) {
            0 => format!("strchr({asked}, 'e')"),
            1 => format!("strcmp({asked}, {changed}) <= 0"),
            _ => format!("{at} < strlen({asked})"),
        };
        let change = match self.dice.below(5) {
            0 => format!("if {} {changed}[{at}] = 0;", self.condition(0)),
            1 => format!("{changed}[{at}] = 'a' + ({} & 7);", self.integer(0)),
            2 => format!("if ({at} == 3) strcpy({changed}, g & 1 ? \"be\" : \"a few more\");"),
            3 => format!("u += {changed}[{at}];"),
            _ => format!("g ^= {};", self.integer(1)),
        };
        format!("for (int {at} = 0; {at} < 12 && {goes_on}; {at}++) {change}")
    }

    fn float(&mut self, depth: usize) -> String {
        match (self.dice.below(7), depth.checked_sub(1)) {
            (0, _) => {
                self.dice.pick(&["0.5", "-2.25f", "1e300", "0.0", "3e9", "-0.0", "1e-3f"]).into()
            }
            (1, Some(less)) => {
                format!("(({}){})", self.dice.pick(&["float", "double"]), self.integer(less))
            }
            (2, Some(less)) => format!(
                "({}({}))",
                self.dice.pick(&["-", "-", "fabs", "sqrt", "sqrtf"]),
                self.float(less)
            ),
            (3..=5, Some(less)) => {
                format!(
                    "({} {} {})",
                    self.float(less),
                    self.dice.pick(&["+", "-", "*", "/"]),
                    self.float(less)
                )
            }
            _ => self.dice.pick(&self.scope.reals),
        }
    }
}

impl Author for Writer {
    const GLOBALS: &str = "#include <alloca.h>
        #include <ctype.h>
        #include <math.h>
        #include <setjmp.h>
        struct all { char tag; int count; unsigned bits : 5; long long wide; double real; int items[8]; };
        struct __attribute__((packed)) { char before; int n; } pk;
        union { int n; float f; } mix;
        int g = 3, row[8] = {1, 2, 3}, grid[8][8], large[2048], *alias = &g, *roving = row;
        const int fixed[8] = {5, 6};
        unsigned u = 7; long long w = -9; char ch = 'a', text[40] = \"some text\"; double d = 1.5; float fl = 2;
        struct all s, *sp = &s, *spare = calloc(1, sizeof *spare);
        int *heap = calloc(8, sizeof *heap);
        int twice(int n) { return (n & 0xFFFF) * 2; }
        int digits(int n) { int count = 0; for (; n != 0; n /= 10) count++; return count; }
        int peek(int n) { int *at = &n; return *at; }
        int (*chosen)(int) = twice;
        int *dangling(void) { int gone[8] = {0}, *at = gone; return at; }
        struct all made(int n) { struct all it = {1, n, .items = {n, 4}}; return it; }
        char *letters = text;
        struct person { int age; char name[40]; } person = {1, \"somebody\"}, people[4];
        struct link { int value; struct link *next; } *chain;
        void push(int n) { struct link *it = malloc(sizeof *it); it->value = n; it->next = chain; chain = it; }
        int pop(void) { struct link *it = chain; if (!it) return 0; int n = it->value; chain = it->next; free(it); return n; }
        struct sheet { struct half { int items[50]; } top; int middle[500]; struct half bottom; };
        struct sheet sheets[2], *sheet = sheets, *loose = calloc(1, sizeof *loose);
        struct half turned(struct half it, int n) { int zeros[80] = {0}; it.items[n & 7] = n + zeros[n & 63]; return it; }
        jmp_buf back;
        int thrown(int n) { if (n % 5 == 0) longjmp(back, 1); return n / 2; }
        int caught(int n) { if (setjmp(back)) return -1; return thrown(n) & 255; }
        int spread(int n) { int some[1 + (n & 3)]; some[0] = twice(n); return peek(some[0]); }
        int pushed(int n) { int *some = n & 1 ? alloca(8) : &n; *some = 5; return twice(*some) + digits(n); }\n";
    const PLACES: [&[&str]; 3] = [
        &[
            "g",
            "u",
            "w",
            "ch",
            "s.tag",
            "s.count",
            "s.bits",
            "sp->count",
            "sp->wide",
            "pk.n",
            "mix.n",
            "*alias",
            "sheet->bottom.items[1]",
        ],
        &["d", "fl", "sp->real", "mix.f"],
        &["row", "heap", "roving", "s.items", "sp->items", "grid[1]", "sheet->top.items"],
    ];
    const WATCHED: &[&str] = &["g", "row[2]", "heap[1]", "s.count", "d"];
    const CROWD: &str = "for (int i = 0; i < 4000; i++) { push(i); if (i % 16) pop(); }";
    const OPENING: &str = "{";
    const VARIABLE: &str = "int";
    const PARAMETER: &str = "int";
    const FUNCTION: &str = "int";

    fn parts(&mut self) -> (&mut Dice, &mut Scope) {
        (&mut self.dice, &mut self.scope)
    }

    fn integer(&mut self, depth: usize) -> String {
        let Some(less) = depth.checked_sub(1) else {
            return match self.dice.below(8) {
                0 => self.dice.pick(&CONSTANTS).into(),
                1 => self.dice.below(20).to_string(),
                2 | 3 if !self.scope.counters.is_empty() => self.dice.pick(&self.scope.counters),
                4 | 5 => self.dice.newest(&self.scope.integers),
                _ => self.dice.pick(&self.scope.integers),
            };
        };
        let (a, b) = (self.integer(less), self.integer(less));
        match self.dice.below(26) {
            0..=4 => format!("({a} {} {b})", self.dice.pick(&["+", "+", "-", "*", "&", "|", "^"])),
            5 if self.dice.errs() => format!("({a} / {b})"),
            5 => format!("({a} {} (({b} & 127) + 1))", self.dice.pick(&["/", "%"])),
            6 => format!(
                "({a} {} {})",
                self.dice.pick(&["/", "%"]),
                self.dice.pick(&["2", "3", "8", "10", "-7", "1000003"])
            ),
            7 => format!(
                "({a} {} ({b} & {}))",
                self.dice.pick(&["<<", ">>"]),
                self.dice.pick(&[3, 31, 63])
            ),
            8 => format!("({} {a})", self.dice.pick(&["-", "~", "!"])),
            9 => format!("(({}){a})", self.dice.pick(&INTEGERS)),
            10 => format!("(({}){})", self.dice.pick(&INTEGERS), self.float(less)),
            11 => format!("({} ? {a} : {b})", self.condition(less)),
            12 => self.condition(less),
            13 => self.call(&a),
            14 => format!("(&row[{}] - &row[{}])", self.index(), self.index()),
            15 => format!("(fixed[{}] + \"abcdefgh\"[{}])", self.index(), self.index()),
            16 => format!(
                "{}({a})",
                self.dice.pick(&["twice", "chosen", "digits", "(g & 1 ? twice : digits)"])
            ),
            17 => format!("made({a}).items[{}]", self.index()),
            18 => format!("(peek({a}) ^ peek({b}))"),
            19 | 20 => self.leaf_calls(&a, &b),
            21 | 22 => self.library(&a),
            _ => self.lvalue(),
        }
    }

    fn condition(&mut self, depth: usize) -> String {
        let relation = self.dice.pick(&["<", "<=", ">", ">=", "==", "!="]);
        match self.dice.below(8) {
            0 => format!("({} {relation} {})", self.float(depth), self.float(0)),
            1 => format!(
                "({} {} {})",
                self.condition(0),
                self.dice.pick(&["&&", "||"]),
                self.integer(0)
            ),
            2 | 3 => format!("({} & {})", self.integer(depth), self.dice.pick(&[1, 2, 15])),
            _ => format!("({} {relation} {})", self.integer(depth), self.integer(0)),
        }
    }

    fn declaration(&mut self) -> String {
        let (name, value) = (self.scope.name(), self.integer(2));
        let (text, list) = match self.dice.below(9) {
            _ if self.dice.errs() => (
                format!("int {name}; if {} {name} = 1;", self.condition(0)),
                &mut self.scope.integers,
            ),
            0 => (format!("double {name} = {};", self.float(2)), &mut self.scope.reals),
            1 => (
                format!("int {name}[{}] = {{{value}, 2}};", self.dice.pick(&[8, 8, 70])),
                &mut self.scope.others,
            ),
            2 => (format!("int *{name} = {};", self.array()), &mut self.scope.others),
            3 if self.dice.below(3) == 0 => (
                format!("int {name}[8 + (g & 3)]; memset({name}, 1, sizeof {name});"),
                &mut self.scope.others,
            ),
            4 => {
                self.scope.integers.push(format!("*p{name}"));
                (format!("int {name} = {value}, *p{name} = &{name};"), &mut self.scope.integers)
            }
            _ => (
                format!("{} {name} = {value};", self.dice.pick(&INTEGERS)),
                &mut self.scope.integers,
            ),
        };
        list.push(name);
        text
    }

    fn counting(&mut self, counter: &str, turns: usize, body: &str) -> String {
        match self.dice.below(6) {
            0 => format!("{{ int {counter} = 0; do {body} while (++{counter} < {turns}); }}"),
            1 => format!("for (long {counter} = {turns}; {counter}-- > 0;) {body}"),
            2 => format!(
                "{{ int {counter} = 0; if {} goto in{counter}; for (; {counter} < {turns}; {counter}++) {{ g++; in{counter}: {body} }} }}",
                self.condition(0)
            ),
            _ => format!("for (int {counter} = 0; {counter} < {turns}; {counter}++) {body}"),
        }
    }

    fn mistake(&mut self) -> &'static str {
        self.dice.pick(&[
            "free(heap);",
            "alias = &row[8];",
            "roving = dangling();",
            "heap = malloc(32);",
            "sp = malloc(sizeof *sp);",
            "letters = person.name + 36;",
        ])
    }

    fn own_statement(&mut self, depth: usize) -> String {
        match (self.dice.below(19), depth.checked_sub(1)) {
            (0, Some(less)) => format!(
                "switch ({} % 7) {{ case 0: {} case 1: break; case -2: case 3: {} break; case 5: g--; default: u++; }}",
                self.integer(1),
                self.block(less),
                self.block(less)
            ),
            (1, _) => self.over_string(),
            (2 | 3, _) => format!(
                "{} {} {};",
                self.dice.pick(&self.scope.reals),
                self.dice.pick(&["=", "+="]),
                self.float(2)
            ),
            (4 | 5, _) => self
                .dice
                .pick(&[
                    "s = *sp;",
                    "*sp = made(g);",
                    "sp = sp == &s ? spare : &s;",
                    "roving = roving == row ? heap : row;",
                    "alias = alias == &g ? &row[2] : &g;",
                    "chosen = chosen == twice ? digits : twice;",
                    "{ int *old = heap; heap = calloc(8, 4); if (roving == old) roving = heap; }",
                    "{ int *brief = malloc(8); *brief = g; u += *brief; free(brief); }",
                    "roving = sp->items;",
                    "memcpy(row, grid[2], sizeof row);",
                    "letters = letters == text ? people[u & 3].name : text;",
                    "push(g);",
                    "u += pop();",
                ])
                .into(),
            (6, _) => format!("if (({} & 63) == 1) printf(\"%d %g\", g, d);", self.integer(1)),
            (7, _) => format!("({}){};", self.lvalue(), self.dice.pick(&["++", "--"])),
            (8, _) => self.stretch(),
            _ => format!(
                "{} {} {};",
                self.lvalue(),
                self.dice.pick(&["=", "=", "+=", "^=", "-="]),
                self.integer(2)
            ),
        }
    }

    fn function(&mut self, number: usize) -> String {
        self.enter(Some(number));
        self.scope.integers.push("n".into());
        self.scope.others.extend(["given".into(), "given".into()]);
        let (depth, array) = (self.dice.below(3), self.array());
        let recursion = match self.dice.below(3) {
            _ if self.dice.errs() => format!("if (n & 1) n += f{number}(depth, n, given);"),
            0 => format!("if (depth > 0) n ^= f{number}(depth - 1, {}, {array});", self.integer(1)),
            _ => String::new(),
        };
        let body = self.block(depth);
        let ending =
            if self.dice.errs() { String::new() } else { format!("return {};", self.integer(1)) };
        format!(
            "int f{number}(int depth, int n, int *given) {{\n{recursion}\n{body}\n{ending} }}\n"
        )
    }
}
