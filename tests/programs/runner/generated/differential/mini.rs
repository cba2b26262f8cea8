//! Random Mini, in which variables change their types, and now and then have the wrong one.

use super::{Author, Dice, FUNCTIONS};

pub struct Writer {
    dice: Dice,
    /// The places in scope that hold an integer, any number, and anything at all.
    integers: Vec<String>,
    numbers: Vec<String>,
    anything: Vec<String>,
    /// They may not be assigned.
    counters: Vec<String>,
    named: usize,
    function: Option<usize>,
}

impl Writer {
    pub fn new(dice: Dice) -> Writer {
        let (integers, numbers, anything, counters) = Default::default();
        Writer { dice, integers, numbers, anything, counters, named: 0, function: None }
    }

    fn enter(&mut self, function: Option<usize>) {
        let names = |names: &[&str]| names.iter().map(|&name| name.to_string()).collect();
        self.integers = names(&["(*alias)", "(*cell)", "point.x", "other.x", "g", "h"]);
        self.numbers = names(&["real", "point.y", "mixed[0]"]);
        self.anything = names(&["any", "mixed[1]", "point.rest"]);
        (self.counters, self.function) = (Vec::new(), function);
    }

    fn name(&mut self) -> String {
        self.named += 1;
        format!("v{}", self.named)
    }

    fn index(&mut self, length: usize) -> String {
        match self.dice.below(3) {
            _ if self.dice.errs() => format!("{} % {}", self.integer(1), length + 1),
            0 if !self.counters.is_empty() => {
                format!("{} % {length}", self.dice.pick(&self.counters))
            }
            1 => self.dice.below(length).to_string(),
            _ => format!("({} % {length} + {length}) % {length}", self.integer(0)),
        }
    }

    fn place(&mut self) -> String {
        match self.dice.below(8) {
            0 | 1 => format!("{}[{}]", self.dice.pick(&["row", "roving"]), self.index(8)),
            2 => format!("large[{}]", self.index(700)),
            3..=5 => self.dice.pick(&self.integers[self.integers.len() - 3..]),
            _ => self.dice.pick(&self.integers),
        }
    }

    fn integer(&mut self, depth: usize) -> String {
        let Some(less) = depth.checked_sub(1) else {
            return match self.dice.below(6) {
                _ if self.dice.errs() => self
                    .dice
                    .pick(&[
                        "any",
                        "real",
                        "9223372036854775807",
                        "(-9223372036854775807)",
                        "3037000500",
                        "missing",
                    ])
                    .into(),
                0 => self.dice.pick(&["0", "1", "2", "(-1)", "7", "1000"]).into(),
                1 | 2 if !self.counters.is_empty() => self.dice.pick(&self.counters),
                3 => self.dice.pick(&self.integers[self.integers.len() - 3..]),
                _ => self.dice.pick(&self.integers),
            };
        };
        let (a, b) = (self.integer(less), self.integer(less));
        match self.dice.below(16) {
            0..=2 => format!("({a} {} {b})", self.dice.pick(&["+", "-"])),
            3 => format!("({a} * {b} % 10007)"),
            4 if self.dice.errs() => format!("({a} / {b})"),
            4 => format!("({a} {} ({b} % 5 + 6))", self.dice.pick(&["/", "%"])),
            5 => format!(
                "({a} {} {})",
                self.dice.pick(&["/", "%"]),
                self.dice.pick(&["2", "3", "8", "(-1)", "(-4)"])
            ),
            6 => format!("(- {a})"),
            7 => format!("({} ? {a} : {b})", self.condition(less)),
            8 => format!("len({})", self.dice.pick(&["row", "roving", "text", "word", "[]"])),
            9 => match self.function.unwrap_or(FUNCTIONS) {
                0 => format!("twice({a})"),
                before => format!(
                    "f{}({}, {a}, &{})",
                    self.dice.below(before),
                    self.dice.below(3),
                    self.dice.pick(&self.integers)
                ),
            },
            10 => format!("{}({a})", self.dice.pick(&["twice", "chosen", "adder(g)", "tally"])),
            11 => format!("(proc (z) z + {a})({b})"),
            _ => self.place(),
        }
    }

    fn number(&mut self, depth: usize) -> String {
        match (self.dice.below(8), depth.checked_sub(1)) {
            (0, _) => {
                self.dice.pick(&["0.5", "(-2.25)", "1e300", "0.0", "9007199254740992.0"]).into()
            }
            (1, _) => format!("({} * 1.5)", self.integer(0)),
            (2, _) => self.integer(0),
            (3, Some(less)) => {
                format!("({} {} 3.0)", self.number(less), self.dice.pick(&["/", "%", "*"]))
            }
            (4, Some(less)) => format!("(- {})", self.number(less)),
            (5 | 6, Some(less)) => format!(
                "({} {} {})",
                self.number(less),
                self.dice.pick(&["+", "-", "* 0.5 *"]),
                self.number(less)
            ),
            _ => self.dice.pick(&self.numbers),
        }
    }

    fn value(&mut self) -> String {
        match self.dice.below(12) {
            0 => self
                .dice
                .pick(&[
                    "null",
                    "true",
                    "()",
                    "{}",
                    "\"a\"",
                    "\"a long string\"",
                    "9007199254740993",
                ])
                .into(),
            1 => self.dice.pick(&["row", "point", "alias", "twice", "word", "text"]).into(),
            2 => format!("text[{}]", self.index(8)),
            3 => format!("word[{}]", self.index(2)),
            4 => format!("{{x: {}, rest: {}}}", self.integer(0), self.dice.pick(&self.anything)),
            5 => format!("[{}, {}]", self.integer(0), self.number(0)),
            6 => self.number(1),
            7 => format!("(word + {})", self.integer(0)),
            _ => self.dice.pick(&self.anything),
        }
    }

    fn condition(&mut self, depth: usize) -> String {
        let relation = self.dice.pick(&["<", "<=", ">", ">=", "==", "!="]);
        match self.dice.below(10) {
            _ if self.dice.errs() => "(any)".into(),
            0 => format!("({} {relation} {})", self.number(depth), self.number(0)),
            1 | 2 => {
                format!("({} {} {})", self.value(), self.dice.pick(&["==", "!="]), self.value())
            }
            3 => format!(
                "({} {} !{})",
                self.condition(0),
                self.dice.pick(&["&&", "||"]),
                self.condition(0)
            ),
            4 => format!("(iszero ({} % 3))", self.number(0)),
            5 => format!("(text[{}] {relation} word)", self.index(8)),
            _ => format!("({} {relation} {})", self.integer(depth), self.integer(0)),
        }
    }

    fn block(&mut self, depth: usize) -> String {
        let kept = (self.integers.len(), self.numbers.len(), self.anything.len());
        let statements: String =
            (0..1 + self.dice.below(4)).map(|_| self.statement(depth) + "\n").collect();
        self.integers.truncate(kept.0);
        self.numbers.truncate(kept.1);
        self.anything.truncate(kept.2);
        format!("{{ ...\n{statements}}}")
    }

    fn declaration(&mut self) -> String {
        let name = self.name();
        let (text, list) = match self.dice.below(6) {
            _ if self.dice.errs() => {
                (format!("var {name}; if {} {name} = 1;", self.condition(0)), &mut self.integers)
            }
            0 => (format!("var {name} = {};", self.number(1)), &mut self.numbers),
            1 => (format!("var {name} = {};", self.value()), &mut self.anything),
            _ => (format!("var {name} = {};", self.integer(2)), &mut self.integers),
        };
        list.push(name);
        text
    }

    fn repetition(&mut self, depth: usize, most: usize) -> String {
        let (counter, turns) = (self.name(), 1 + self.dice.below(most));
        self.counters.push(counter.clone());
        let body = self.block(depth);
        self.counters.pop();
        match self.dice.below(3) {
            0 => format!(
                "{{ var {counter} = {turns}; while ({counter} > 0) {{ {counter}--; {body} }} }}"
            ),
            _ => format!("for (var {counter} = 0; {counter} < {turns}; {counter}++) {body}"),
        }
    }

    fn statement(&mut self, depth: usize) -> String {
        match (self.dice.below(24), depth.checked_sub(1)) {
            _ if self.dice.errs() => self
                .dice
                .pick(&[
                    "free(roving);",
                    "free(other);",
                    "free(cell);",
                    "alias = &fixed;",
                    "other = {y: 1};",
                    "roving = [1];",
                ])
                .into(),
            (0..=2, Some(less)) => self.repetition(less, 9),
            (3 | 4, Some(less)) => {
                format!("if {} {} else {}", self.condition(1), self.block(less), self.block(less))
            }
            (5..=8, _) => self.declaration(),
            (9, _) if !self.counters.is_empty() => {
                format!("if {} {};", self.condition(1), self.dice.pick(&["break", "continue"]))
            }
            (10, _) if self.function.is_some() => {
                format!("if {} return {};", self.condition(1), self.integer(1))
            }
            (11 | 12, _) => format!("{} = {};", self.dice.pick(&self.numbers), self.number(2)),
            (13 | 14, _) => format!("{} = {};", self.dice.pick(&self.anything), self.value()),
            (15, _) => self
                .dice
                .pick(&[
                    "other = other == point ? {rest: null, x: g} : point;",
                    "roving = roving == row ? array(8, h) : row;",
                    "alias = alias == &g ? &row[2] : &g;",
                    "chosen = chosen == twice ? adder(h) : twice;",
                    "cell = new g;",
                    "text = len(text) < 40 ? text + word : \"가나다라마바사아\";",
                    "word = word == \"ab\" ? \"a longer word\" : \"ab\";",
                    "{ var brief = {x: g}; h = brief.x; free(brief); }",
                    "exchange <g, h>;",
                ])
                .into(),
            (16, _) if self.dice.below(3) == 0 => format!(
                "if ({} % 31 == 1) {};",
                self.integer(1),
                self.dice.pick(&["show()", "print(g, real)", "gc()"])
            ),
            (17, _) => format!("{}{};", self.place(), self.dice.pick(&["++", "--"])),
            _ => format!("{} = {} % 100003;", self.place(), self.integer(2)),
        }
    }
}

impl Author for Writer {
    fn globals(&mut self) -> String {
        "var g = 3, h = -4, real = 1.5, any = null, text = \"some long text\", word = \"ab\";
        const fixed = 5;
        var row = array(8, 1), roving = row, large = array(700, 2), mixed = [1, 2.5];
        var point = {x: 1, y: 0.5, rest: null}, other = point, alias = &g, cell = new 6;
        function twice(n) { return n % 1000 * 2; }
        function adder(n) { return proc (m) n + m; }
        function exchange(a, b) { var kept = a; a = b; b = kept; }
        var chosen = twice, tally = (let sum = 0 in proc (n) sum := (sum + n) % 999);\n"
            .into()
    }

    fn function(&mut self, number: usize) -> String {
        self.enter(Some(number));
        self.integers.extend(["(*given)".into(), "n".into()]);
        let depth = self.dice.below(3);
        let recursion = match self.dice.below(3) {
            _ if self.dice.errs() => format!("if (n % 2 == 1) n += f{number}(depth, n, given);"),
            0 => format!("if (depth > 0) h = f{number}(depth - 1, {}, given);", self.integer(1)),
            _ => String::new(),
        };
        let (body, result) = (self.block(depth), self.integer(1));
        format!(
            "function f{number}(depth, n, given) {{\n{recursion}\n{body}\nreturn {result}; }}\n"
        )
    }

    fn work(&mut self) -> String {
        self.enter(None);
        let (first, depth) = (self.declaration(), self.dice.below(3));
        format!("{{ {first}\n{} }}\ng", self.repetition(depth, 150))
    }

    fn place(&mut self) -> &'static str {
        self.dice.pick(&["g", "row[2]", "point.x", "*cell", "real"])
    }
}
