//! What writing the two languages has in common: names in scope, blocks, loops and small functions.

use fastrand::Rng;

/// Function `n` calls only those before it, and itself. So does each leaf, but never itself.
pub const FUNCTIONS: usize = 4;
pub const LEAVES: usize = 4;

pub struct Dice {
    random: Rng,
    /// One choice in this many is a likely mistake.
    care: usize,
}

impl Dice {
    pub fn new(random: Rng, care: usize) -> Dice {
        Dice { random, care }
    }

    pub fn below(&mut self, limit: usize) -> usize {
        self.random.usize(..limit)
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    /// One of the last few.
    pub fn newest(&mut self, places: &[String]) -> String {
        self.pick(&places[places.len() - 4..])
    }

    pub fn errs(&mut self) -> bool {
        self.below(self.care) == 0
    }
}

#[derive(Clone, Default)]
pub struct Scope {
    /// The places that may be assigned, oldest first. What the others are depends on the language.
    pub integers: Vec<String>,
    pub reals: Vec<String>,
    pub others: Vec<String>,
    /// Of the loops that are open. They may not be assigned.
    pub counters: Vec<String>,
    /// The function being written.
    pub function: Option<usize>,
    named: usize,
}

impl Scope {
    pub fn name(&mut self) -> String {
        self.named += 1;
        format!("v{}", self.named)
    }
}

pub trait Author {
    const GLOBALS: &str;
    /// The integers, reals and others among them.
    const PLACES: [&[&str]; 3];
    /// Places for `%why`.
    const WATCHED: &[&str];
    /// A cell that makes thousands of blocks, and keeps some.
    const CROWD: &str;
    /// What starts a block, an integer's declaration, a parameter's and a function's.
    const OPENING: &str;
    const VARIABLE: &str;
    const PARAMETER: &str;
    const FUNCTION: &str;

    fn parts(&mut self) -> (&mut Dice, &mut Scope);
    fn integer(&mut self, depth: usize) -> String;
    fn condition(&mut self, depth: usize) -> String;
    fn declaration(&mut self) -> String;
    /// A loop whose counter takes each value below `turns`.
    fn counting(&mut self, counter: &str, turns: usize, body: &str) -> String;
    fn mistake(&mut self) -> &'static str;
    /// A statement that the other language has no match for.
    fn own_statement(&mut self, depth: usize) -> String;
    fn function(&mut self, number: usize) -> String;

    fn dice(&mut self) -> &mut Dice {
        self.parts().0
    }

    fn scope(&mut self) -> &mut Scope {
        self.parts().1
    }

    fn enter(&mut self, function: Option<usize>) {
        let [integers, reals, others] =
            Self::PLACES.map(|names| names.iter().map(|&name| name.into()).collect());
        let (counters, named) = (Vec::new(), self.scope().named);
        *self.scope() = Scope { integers, reals, others, counters, function, named };
    }

    fn block(&mut self, depth: usize) -> String {
        let outer = self.scope().clone();
        let statements: String =
            (0..1 + self.dice().below(4)).map(|_| self.statement(depth) + "\n").collect();
        *self.scope() = Scope { named: self.scope().named, ..outer };
        format!("{}\n{statements}}}", Self::OPENING)
    }

    fn repetition(&mut self, depth: usize, most: usize) -> String {
        let (counter, turns) = (self.scope().name(), 1 + self.dice().below(most));
        self.scope().counters.push(counter.clone());
        let body = self.block(depth);
        self.scope().counters.pop();
        self.counting(&counter, turns, &body)
    }

    fn statement(&mut self, depth: usize) -> String {
        match (self.dice().below(28), depth.checked_sub(1)) {
            _ if self.dice().errs() => self.mistake().into(),
            (0..=2, Some(less)) => self.repetition(less, 9),
            (3 | 4, Some(less)) => {
                format!("if {} {} else {}", self.condition(1), self.block(less), self.block(less))
            }
            (5..=8, _) => self.declaration(),
            (9, _) if !self.scope().counters.is_empty() => {
                format!("if {} {};", self.condition(1), self.dice().pick(&["break", "continue"]))
            }
            (10, _) if self.scope().function.is_some() => {
                format!("if {} return {};", self.condition(1), self.integer(1))
            }
            (11, _) if self.dice().below(3) == 0 => {
                format!("if ({} % 31 == 1) show();", self.integer(1))
            }
            _ => self.own_statement(depth),
        }
    }

    fn work(&mut self) -> String {
        self.enter(None);
        let (first, depth) = (self.declaration(), self.dice().below(3));
        format!("{{ {first}\n{} }}\ng", self.repetition(depth, 150))
    }

    /// Functions that are small enough to be inlined, and that assign their parameters.
    fn leaves(&mut self) -> String {
        let (function, parameter, variable) = (Self::FUNCTION, Self::PARAMETER, Self::VARIABLE);
        let leaf = |number| {
            let mut statement = || match self.dice().below(9) {
                0 | 1 if number > 0 => format!("b = leaf{}(b, a);", self.dice().below(number)),
                2 => format!("if (a > b) {{ {variable} kept = a; a = b; b = kept; }}"),
                3 => format!("{{ {variable} both = a % 100 + b % 100; a = both; }}"),
                4 => self
                    .dice()
                    .pick(&[
                        "if (a % 2 == 0) return b;",
                        "if (a < b) return a;",
                        "a = a < b ? a : b;",
                    ])
                    .into(),
                5 => "if (a % 61 == 60) show();".into(),
                6 => "g = b;".into(),
                _ => self.dice().pick(&["a = b % 7;", "b = a / 2;", "if (a < b) b = g;"]).into(),
            };
            let body = [statement(), statement()].join(" ");
            let result =
                self.dice().pick(&["a", "b", "a % 1000 - b % 1000", "twice(b)", "a > b ? a : b"]);
            format!(
                "{function} leaf{number}({parameter} a, {parameter} b) {{ {body} return {result}; }}\n"
            )
        };
        (0..LEAVES).map(leaf).collect()
    }

    /// Calls whose frames lie in one place, one after the other.
    fn leaf_calls(&mut self, a: &str, b: &str) -> String {
        let [first, second] = [(); 2].map(|()| format!("leaf{}", self.dice().below(LEAVES)));
        match self.dice().below(3) {
            0 => format!("{first}({a}, {b})"),
            1 => format!("{first}({second}({a}, 3), {b})"),
            _ => format!("({first}({a}, {b}) % 999 + {second}({a}, {b}) % 999)"),
        }
    }
}
