//! Random C, in which pointers alias variables and one another, and now and then go astray.

use super::{Author, Dice, FUNCTIONS};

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
    /// The variables in scope that may be assigned, and the counters, which may not.
    integers: Vec<String>,
    floats: Vec<String>,
    counters: Vec<String>,
    /// Each leads to at least eight `int`s, unless something has gone wrong.
    arrays: Vec<String>,
    named: usize,
    /// The function being written.
    function: Option<usize>,
}

impl Writer {
    pub fn new(dice: Dice) -> Writer {
        let (integers, floats, counters, arrays) = Default::default();
        Writer { dice, integers, floats, counters, arrays, named: 0, function: None }
    }

    fn enter(&mut self, function: Option<usize>) {
        let names = |names: &[&str]| names.iter().map(|&name| name.to_string()).collect();
        self.integers = names(&[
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
        ]);
        self.floats = names(&["d", "fl", "sp->real", "mix.f"]);
        self.arrays = names(&["row", "heap", "roving", "s.items", "sp->items", "grid[1]"]);
        (self.counters, self.function) = (Vec::new(), function);
    }

    fn name(&mut self) -> String {
        self.named += 1;
        format!("v{}", self.named)
    }

    fn index(&mut self) -> String {
        match self.dice.below(4) {
            _ if self.dice.errs() => format!("({}) % 11", self.integer(1)),
            0 => self.dice.below(8).to_string(),
            1 if !self.counters.is_empty() => format!("{} % 8", self.dice.pick(&self.counters)),
            _ => format!("({}) & 7", self.integer(1)),
        }
    }

    fn array(&mut self) -> String {
        match self.dice.below(12) {
            _ if self.dice.errs() => self
                .dice
                .pick(&["(row + 3)", "((int *)0)", "((int *)fixed)", "((int *)(text + 1))"])
                .into(),
            0 => format!("((int *)(unsigned long){})", self.dice.pick(&self.arrays)),
            1 => format!("({} ? {} : heap)", self.condition(0), self.dice.pick(&self.arrays)),
            _ => self.dice.pick(&self.arrays),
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
            7..=10 => self.dice.pick(&self.integers[self.integers.len() - 4..]),
            _ => self.dice.pick(&self.integers),
        }
    }

    fn integer(&mut self, depth: usize) -> String {
        let Some(less) = depth.checked_sub(1) else {
            return match self.dice.below(8) {
                0 => self.dice.pick(&CONSTANTS).into(),
                1 => self.dice.below(20).to_string(),
                2 | 3 if !self.counters.is_empty() => self.dice.pick(&self.counters),
                4 | 5 => self.dice.pick(&self.integers[self.integers.len() - 4..]),
                _ => self.dice.pick(&self.integers),
            };
        };
        let (a, b) = (self.integer(less), self.integer(less));
        match self.dice.below(22) {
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
            _ => self.lvalue(),
        }
    }

    fn call(&mut self, argument: &str) -> String {
        match self.function.unwrap_or(FUNCTIONS) {
            0 => "(int)strlen(text)".into(),
            before => format!(
                "f{}({}, {argument}, {})",
                self.dice.below(before),
                self.dice.below(3),
                self.array()
            ),
        }
    }

    fn float(&mut self, depth: usize) -> String {
        match (self.dice.below(7), depth.checked_sub(1)) {
            (0, _) => {
                self.dice.pick(&["0.5", "-2.25f", "1e300", "0.0", "3e9", "-0.0", "1e-3f"]).into()
            }
            (1, Some(less)) => {
                format!("(({}){})", self.dice.pick(&["float", "double"]), self.integer(less))
            }
            (2, Some(less)) => format!("(- {})", self.float(less)),
            (3..=5, Some(less)) => {
                format!(
                    "({} {} {})",
                    self.float(less),
                    self.dice.pick(&["+", "-", "*", "/"]),
                    self.float(less)
                )
            }
            _ => self.dice.pick(&self.floats),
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

    fn block(&mut self, depth: usize) -> String {
        let kept = (self.integers.len(), self.floats.len(), self.arrays.len());
        let statements: String =
            (0..1 + self.dice.below(4)).map(|_| self.statement(depth) + "\n").collect();
        self.integers.truncate(kept.0);
        self.floats.truncate(kept.1);
        self.arrays.truncate(kept.2);
        format!("{{\n{statements}}}")
    }

    fn declaration(&mut self) -> String {
        let (name, value) = (self.name(), self.integer(2));
        let (text, list) = match self.dice.below(9) {
            _ if self.dice.errs() => {
                (format!("int {name}; if {} {name} = 1;", self.condition(0)), &mut self.integers)
            }
            0 => (format!("double {name} = {};", self.float(2)), &mut self.floats),
            1 => (
                format!("int {name}[{}] = {{{value}, 2}};", self.dice.pick(&[8, 8, 70])),
                &mut self.arrays,
            ),
            2 => (format!("int *{name} = {};", self.array()), &mut self.arrays),
            3 if self.dice.below(3) == 0 => (
                format!("int {name}[8 + (g & 3)]; memset({name}, 1, sizeof {name});"),
                &mut self.arrays,
            ),
            4 => {
                self.integers.push(format!("*p{name}"));
                (format!("int {name} = {value}, *p{name} = &{name};"), &mut self.integers)
            }
            _ => (format!("{} {name} = {value};", self.dice.pick(&INTEGERS)), &mut self.integers),
        };
        list.push(name);
        text
    }

    fn repetition(&mut self, depth: usize, most: usize) -> String {
        let (counter, turns) = (self.name(), 1 + self.dice.below(most));
        self.counters.push(counter.clone());
        let body = self.block(depth);
        self.counters.pop();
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

    fn statement(&mut self, depth: usize) -> String {
        match (self.dice.below(26), depth.checked_sub(1)) {
            _ if self.dice.errs() => self
                .dice
                .pick(&[
                    "free(heap);",
                    "alias = &row[8];",
                    "roving = dangling();",
                    "heap = malloc(32);",
                    "sp = malloc(sizeof *sp);",
                ])
                .into(),
            (0..=2, Some(less)) => self.repetition(less, 9),
            (3 | 4, Some(less)) => {
                format!("if {} {} else {}", self.condition(1), self.block(less), self.block(less))
            }
            (5, Some(less)) => format!(
                "switch ({} % 7) {{ case 0: {} case 1: break; case -2: case 3: {} break; case 5: g--; default: u++; }}",
                self.integer(1),
                self.block(less),
                self.block(less)
            ),
            (6..=9, _) => self.declaration(),
            (10, _) if !self.counters.is_empty() => {
                format!("if {} {};", self.condition(1), self.dice.pick(&["break", "continue"]))
            }
            (11, _) if self.function.is_some() => {
                format!("if {} return {};", self.condition(1), self.integer(1))
            }
            (12 | 13, _) => format!(
                "{} {} {};",
                self.dice.pick(&self.floats),
                self.dice.pick(&["=", "+="]),
                self.float(2)
            ),
            (14, _) => self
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
                ])
                .into(),
            (15, _) if self.dice.below(3) == 0 => format!(
                "if (({} & 31) == 1) {};",
                self.integer(1),
                self.dice.pick(&["show()", "printf(\"%d %g\", g, d)"])
            ),
            (16, _) => format!("({}){};", self.lvalue(), self.dice.pick(&["++", "--"])),
            _ => format!(
                "{} {} {};",
                self.lvalue(),
                self.dice.pick(&["=", "=", "+=", "^=", "-="]),
                self.integer(2)
            ),
        }
    }
}

impl Author for Writer {
    fn globals(&mut self) -> String {
        "struct all { char tag; int count; unsigned bits : 5; long long wide; double real; int items[8]; };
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
        struct all made(int n) { struct all it = {1, n, .items = {n, 4}}; return it; }\n"
            .into()
    }

    fn function(&mut self, number: usize) -> String {
        self.enter(Some(number));
        self.integers.push("n".into());
        self.arrays.extend(["given".into(), "given".into()]);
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

    fn work(&mut self) -> String {
        self.enter(None);
        let (first, depth) = (self.declaration(), self.dice.below(3));
        format!("{{ {first}\n{} }}\ng", self.repetition(depth, 150))
    }

    fn place(&mut self) -> &'static str {
        self.dice.pick(&["g", "row[2]", "heap[1]", "s.count", "d"])
    }
}
