//! Random Mini, in which variables change their types, and now and then have the wrong one.
//!
//! The scope's reals hold any number, and its other places anything at all.

use super::author::{Author, Dice, FUNCTIONS, Scope};

pub struct Writer {
    dice: Dice,
    scope: Scope,
}

impl Writer {
    pub fn new(dice: Dice) -> Writer {
        Writer { dice, scope: Scope::default() }
    }

    fn index(&mut self, length: usize) -> String {
        match self.dice.below(3) {
            _ if self.dice.errs() => format!("{} % {}", self.integer(1), length + 1),
            0 if !self.scope.counters.is_empty() => {
                format!("{} % {length}", self.dice.pick(&self.scope.counters))
            }
            1 => self.dice.below(length).to_string(),
            _ => format!("({} % {length} + {length}) % {length}", self.integer(0)),
        }
    }

    fn place(&mut self) -> String {
        match self.dice.below(9) {
            0 | 1 => format!("{}[{}]", self.dice.pick(&["row", "roving"]), self.index(8)),
            2 => format!("large[{}]", self.index(700)),
            3 => format!("shapes[{}].x", self.index(4)),
            4..=6 => self.dice.newest(&self.scope.integers),
            _ => self.dice.pick(&self.scope.integers),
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
            _ => self.dice.pick(&self.scope.reals),
        }
    }

    fn string(&mut self, depth: usize) -> String {
        match (self.dice.below(9), depth.checked_sub(1)) {
            (0..=2, Some(less)) => format!("({} + {})", self.string(less), self.string(less)),
            (3, Some(less)) => format!("({} + {})", self.string(less), self.number(0)),
            (7, Some(less)) => {
                let scale = self.dice.pick(&[1, 99, 3333, 999_999]);
                format!("({} + {} % 100 * {scale})", self.string(less), self.integer(0))
            }
            (4, _) => format!("text[{}]", self.index(8)),
            (5 | 6, _) => {
                let literals = [
                    "",
                    "e",
                    "ab",
                    "é",
                    "7 bytes",
                    "a longer",
                    "a longer word",
                    "just sixteen, so",
                    "one over sixteen.",
                    "가나다",
                ];
                format!("{:?}", self.dice.pick(&literals))
            }
            _ => self.dice.pick(&["word", "text", "line", "draft"]).into(),
        }
    }

    fn value(&mut self) -> String {
        match self.dice.below(14) {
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
            4 => {
                format!("{{x: {}, rest: {}}}", self.integer(0), self.dice.pick(&self.scope.others))
            }
            5 => format!("[{}, {}]", self.integer(0), self.number(0)),
            6 => self.number(1),
            7 | 8 => self.string(1),
            9 => format!(
                "array({}, {})",
                self.dice.pick(&[0, 3, 32, 33]),
                self.dice.pick(&self.scope.others)
            ),
            _ => self.dice.pick(&self.scope.others),
        }
    }
}

impl Author for Writer {
    const GLOBALS: &str = "var g = 3, h = -4, real = 1.5, any = null, text = \"some long text\", word = \"ab\";
        const fixed = 5;
        var row = array(8, 1), roving = row, large = array(700, 2), mixed = [1, 2.5];
        var point = {x: 1, y: 0.5, rest: null}, other = point, alias = &g, cell = new 6;
        function twice(n) { return n % 1000 * 2; }
        function adder(n) { return proc (m) n + m; }
        function exchange(a, b) { var kept = a; a = b; b = kept; }
        var chosen = twice, tally = (let sum = 0 in proc (n) sum := (sum + n) % 999);
        var line = \"\", draft = \"\", chain = null;
        var shapes = [point, {x: 2}, {rest: null, x: 3}, {x: 4, z: 5}];
        function compose(outer, inner) { return proc (n) outer(inner(n)); }
        function bump(at) { *at = *at % 1000 + 1; return *(&*at); }
        function grow(depth) { return depth <= 0 ? null : {left: grow(depth - 1), right: grow(depth - 1)}; }
        function weigh(tree) { return tree == null ? 1 : weigh(tree.left) + weigh(tree.right); }\n";
    const PLACES: [&[&str]; 3] = [
        &["(*alias)", "(*cell)", "point.x", "other.x", "g", "h"],
        &["real", "point.y", "mixed[0]"],
        &["any", "mixed[1]", "point.rest"],
    ];
    const WATCHED: &[&str] = &["g", "row[2]", "point.x", "*cell", "real"];
    const CROWD: &str = "for (var i = 0; i < 1500; i++) { any = [new i, word + 123456, 0]; if (i % 8 == 0) chain = {x: any, rest: chain}; }";
    const OPENING: &str = "{ ...";
    const VARIABLE: &str = "var";
    const PARAMETER: &str = "";
    const FUNCTION: &str = "function";

    fn parts(&mut self) -> (&mut Dice, &mut Scope) {
        (&mut self.dice, &mut self.scope)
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
                1 | 2 if !self.scope.counters.is_empty() => self.dice.pick(&self.scope.counters),
                3 => self.dice.newest(&self.scope.integers),
                _ => self.dice.pick(&self.scope.integers),
            };
        };
        let (a, b) = (self.integer(less), self.integer(less));
        match self.dice.below(21) {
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
            8 => {
                format!("len({})", self.dice.pick(&["row", "roving", "text", "word", "line", "[]"]))
            }
            9 => match self.scope.function.unwrap_or(FUNCTIONS) {
                0 => format!("twice({a})"),
                before => format!(
                    "f{}({}, {a}, &{})",
                    self.dice.below(before),
                    self.dice.below(3),
                    self.dice.pick(&self.scope.integers)
                ),
            },
            10 => format!("{}({a})", self.dice.pick(&["twice", "chosen", "adder(g)", "tally"])),
            11 => format!("(proc (z) z + {a})({b})"),
            12 | 13 => self.leaf_calls(&a, &b),
            14 => format!(
                "compose({}, adder({a}))({b})",
                self.dice.pick(&["twice", "chosen", "tally"])
            ),
            15 => format!("bump(&{})", self.place()),
            16 => format!("weigh(grow({a} % 3))"),
            _ => self.place(),
        }
    }

    fn condition(&mut self, depth: usize) -> String {
        let relation = self.dice.pick(&["<", "<=", ">", ">=", "==", "!="]);
        match self.dice.below(13) {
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
            6 | 7 => format!("({} {relation} {})", self.string(1), self.string(0)),
            8 => format!("(text[{}] {relation} \"m\")", self.index(8)),
            _ => format!("({} {relation} {})", self.integer(depth), self.integer(0)),
        }
    }

    fn declaration(&mut self) -> String {
        let name = self.scope.name();
        let (text, list) = match self.dice.below(6) {
            _ if self.dice.errs() => (
                format!("var {name}; if {} {name} = 1;", self.condition(0)),
                &mut self.scope.integers,
            ),
            0 => (format!("var {name} = {};", self.number(1)), &mut self.scope.reals),
            1 => (format!("var {name} = {};", self.value()), &mut self.scope.others),
            _ => (format!("var {name} = {};", self.integer(2)), &mut self.scope.integers),
        };
        list.push(name);
        text
    }

    fn counting(&mut self, counter: &str, turns: usize, body: &str) -> String {
        match self.dice.below(4) {
            0 => format!(
                "{{ var {counter} = {turns}; while ({counter} > 0) {{ {counter}--; {body} }} }}"
            ),
            1 => format!(
                "{{ var {counter} = 0; for {counter} := len([]) to {turns} - 1 do {body} }}"
            ),
            _ => format!("for (var {counter} = 0; {counter} < {turns}; {counter}++) {body}"),
        }
    }

    fn mistake(&mut self) -> &'static str {
        self.dice.pick(&[
            "free(roving);",
            "free(other);",
            "free(cell);",
            "alias = &fixed;",
            "other = {y: 1};",
            "roving = [1];",
            "free(shapes[3]);",
            "shapes[1] = row;",
            "assert(g < h);",
        ])
    }

    fn own_statement(&mut self, _: usize) -> String {
        match self.dice.below(19) {
            0 | 1 => format!("{} = {};", self.dice.pick(&self.scope.reals), self.number(2)),
            2 | 3 => format!("{} = {};", self.dice.pick(&self.scope.others), self.value()),
            4..=6 => self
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
                    "exchange <row[1], other.x>;",
                    "alias = &shapes[2].x;",
                    "assert(len(row) == 8);",
                    "draft = line;",
                    "chain = {x: [g], rest: chain};",
                    "if (chain != null) chain = chain.rest;",
                    "for (var i = 0; i < 30; i++) any = [i, new i, proc () i];",
                ])
                .into(),
            7 | 8 => {
                let grown = self.dice.pick(&["line", "line", "draft"]);
                format!(
                    "if (len({grown}) > 300) {grown} = word; else {grown} += {};",
                    self.string(1)
                )
            }
            // The first makes a collection due.
            9 => format!(
                "if ({} % 31 == 1) {};",
                self.integer(1),
                self.dice.pick(&["array(135000, 0)", "gc()", "print(g, real, line)"])
            ),
            10 => format!("{}{};", self.place(), self.dice.pick(&["++", "--"])),
            _ => format!("{} = {} % 100003;", self.place(), self.integer(2)),
        }
    }

    fn function(&mut self, number: usize) -> String {
        self.enter(Some(number));
        self.scope.integers.extend(["(*given)".into(), "n".into()]);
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
}
