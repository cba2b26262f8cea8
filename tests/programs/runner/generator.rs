//! Writes random Mini programs. Each ends, and is well typed, so that it runs far before any fault.

use fastrand::Rng;

/// Stands after each definition, for [`Program::with_variables_on_the_heap`] to fill in.
const MARK: char = '§';

pub struct Program {
    marked: String,
}

impl Program {
    pub fn generate(seed: u64) -> Program {
        let mut writer = Writer {
            random: Rng::with_seed(seed),
            names: Vec::new(),
            named: 0,
            in_function: false,
        };
        let mut marked = String::new();
        for _ in 0..3 {
            marked += &writer.function();
        }
        marked += &writer.statements(8, 3);
        marked += &writer.expression(Type::Integer, 3);
        Program { marked }
    }

    pub fn text(&self) -> String {
        self.marked.split(MARK).step_by(2).collect()
    }

    /// The same program with a closure over every variable, so that none lives in a frame.
    pub fn with_variables_on_the_heap(&self) -> String {
        self.marked.replace(MARK, "")
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Type {
    Integer,
    Text,
    /// `{a, b}`, both integers.
    Record,
    /// Of three integers.
    Array,
    /// To an integer. A variable that holds one is never assigned, so it cannot dangle.
    Pointer,
    /// From an integer to an integer. Never assigned either, so nothing recurses by accident.
    Procedure,
    /// Of a depth and an integer. It calls itself until the depth is 0.
    Recursive,
}

struct Writer {
    random: Rng,
    names: Vec<(String, Type)>,
    named: usize,
    in_function: bool,
}

impl Writer {
    fn below(&mut self, limit: usize) -> usize {
        self.random.usize(..limit)
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    fn variable(&mut self, ty: Type) -> Option<String> {
        let fitting: Vec<_> = (0..self.names.len()).filter(|&at| self.names[at].1 == ty).collect();
        let index = (!fitting.is_empty()).then(|| self.pick(&fitting))?;
        Some(self.names[index].0.clone())
    }

    /// Brings a new name into scope. Gives it, and a marked statement that captures it.
    fn define(&mut self, ty: Type) -> (String, String) {
        self.named += 1;
        let name = format!("v{}", self.named);
        self.names.push((name.clone(), ty));
        let capture = format!("{MARK}(proc () {name}); {MARK}");
        (name, capture)
    }

    fn scoped(&mut self, write: impl FnOnce(&mut Writer) -> String) -> String {
        let outer = self.names.len();
        let text = write(self);
        self.names.truncate(outer);
        text
    }

    fn function(&mut self) -> String {
        let name = format!("f{}", self.names.len());
        self.in_function = true;
        let text = self.scoped(|writer| {
            let (n, capture) = writer.define(Type::Integer);
            let body = writer.statements(3, 2);
            let [last, before, next] = [(); 3].map(|()| writer.expression(Type::Integer, 1));
            // Without it, the call is a tail call.
            let pending = if writer.below(2) == 0 { before + " + " } else { String::new() };
            format!(
                "function {name}(depth, {n}) {{\n{capture}{body}\
                 return depth == 0 ? {last} : {pending}{name}(depth - 1, {next});\n}}\n"
            )
        });
        self.in_function = false;
        self.names.push((name, Type::Recursive));
        text
    }

    fn statements(&mut self, count: usize, depth: usize) -> String {
        (0..count).map(|_| self.statement(depth) + "\n").collect()
    }

    fn block(&mut self, depth: usize) -> String {
        self.scoped(|writer| writer.statements(3, depth - 1))
    }

    fn statement(&mut self, depth: usize) -> String {
        use Type::*;
        match self.below(if depth > 1 { 11 } else { 7 }) {
            0..=2 => {
                let ty = self.pick(&[Integer, Integer, Text, Record, Array, Pointer, Procedure]);
                let value = self.expression(ty, depth);
                let (name, capture) = self.define(ty);
                format!("{} {name} = {value}; {capture}", self.pick(&["var", "let"]))
            }
            3 | 4 => {
                let (place, sign) = (self.place(depth), self.pick(&["=", "+=", "-="]));
                format!("{place} {sign} {};", self.expression(Integer, depth))
            }
            5 => {
                let ty = self.pick(&[Integer, Text, Record, Array]);
                format!(
                    "print({}, {});",
                    self.expression(ty, depth),
                    self.expression(Integer, depth)
                )
            }
            6 if self.in_function => {
                format!("if ({}) return {};", self.condition(1), self.expression(Integer, 1))
            }
            6 => "gc();".into(),
            7 | 8 => {
                let condition = self.condition(depth);
                format!(
                    "if ({condition}) {{\n{}}} else {{\n{}}}",
                    self.block(depth),
                    self.block(depth)
                )
            }
            9 => {
                let (condition, jump) = (self.condition(1), self.pick(&["break", "continue"]));
                let body = self.block(depth);
                format!(
                    "for (var turn = 0; turn < 3; turn++) {{\nif ({condition}) {jump};\n{body}}}"
                )
            }
            _ => self.scoped(|writer| {
                let last = writer.expression(Integer, 1);
                let (name, capture) = writer.define(Integer);
                format!("for {name} := 0 to {last} % 3 do {{\n{capture}{}}}", writer.block(depth))
            }),
        }
    }

    fn place(&mut self, depth: usize) -> String {
        let depth = depth.saturating_sub(1);
        match (self.below(7), self.variable(Type::Integer)) {
            (0..=3, Some(name)) => name,
            (4, _) => format!("*{}", self.expression(Type::Pointer, depth)),
            (5, _) => {
                let array = self.expression(Type::Array, depth);
                format!("{array}[({} % 3 + 3) % 3]", self.expression(Type::Integer, depth))
            }
            _ => format!("{}.{}", self.expression(Type::Record, depth), self.pick(&["a", "b"])),
        }
    }

    fn condition(&mut self, depth: usize) -> String {
        let inner = depth.saturating_sub(1);
        match self.below(if depth > 0 { 5 } else { 3 }) {
            0..=2 => {
                let (left, sign) =
                    (self.expression(Type::Integer, inner), self.pick(&["<", "<=", "==", "!="]));
                format!("({left} {sign} {})", self.expression(Type::Integer, inner))
            }
            3 => format!("not {}", self.condition(inner)),
            _ => format!(
                "({} {} {})",
                self.condition(inner),
                self.pick(&["&&", "||"]),
                self.condition(inner)
            ),
        }
    }

    /// Always a name, a literal or something in brackets, so that it can stand anywhere.
    fn expression(&mut self, ty: Type, depth: usize) -> String {
        if let Some(name) = self.variable(ty).filter(|_| depth == 0 || self.below(3) == 0) {
            return name;
        }
        let inner = depth.saturating_sub(1);
        let integer = |writer: &mut Writer| writer.expression(Type::Integer, inner);
        match ty {
            Type::Integer if depth == 0 => self.below(20).to_string(),
            Type::Integer => format!("({})", self.integer(inner)),
            Type::Text => format!("(\"number \" + {})", integer(self)),
            Type::Record => format!("({{a := {}, b := {}}})", integer(self), integer(self)),
            Type::Array => format!("[{}, {}, {}]", integer(self), integer(self), integer(self)),
            Type::Pointer if depth > 0 && self.below(3) > 0 => format!("(&{})", self.place(depth)),
            Type::Pointer => format!("(new {})", integer(self)),
            Type::Procedure | Type::Recursive => self.scoped(|writer| {
                let (name, capture) = writer.define(Type::Integer);
                format!("(proc ({name}) ({capture}{}))", integer(writer))
            }),
        }
    }

    fn integer(&mut self, depth: usize) -> String {
        let first = self.expression(Type::Integer, depth);
        let next = |writer: &mut Writer| writer.expression(Type::Integer, depth);
        match (self.below(12), self.variable(Type::Integer), self.variable(Type::Recursive)) {
            (0, ..) => format!("{first} * {} % 1000", next(self)),
            (1, ..) => format!("{first} / (len({}) - 1)", self.expression(Type::Text, depth)),
            (2, ..) => self.place(depth + 1),
            (3 | 4, ..) => format!("{} := {first}", self.place(depth + 1)),
            (5, ..) => format!("if {} then {first} else {}", self.condition(depth), next(self)),
            (6, ..) => self.scoped(|writer| {
                let (name, capture) = writer.define(Type::Integer);
                format!("let {name} = {first} in {capture}{}; {}", next(writer), next(writer))
            }),
            (7, ..) => format!("{}({first})", self.expression(Type::Procedure, depth + 1)),
            (8, Some(name), _) => {
                format!("{}<{name}>", self.expression(Type::Procedure, depth + 1))
            }
            (9, _, Some(function)) => format!("{function}({}, {first})", self.below(2)),
            _ => format!("{first} + {} - {}", next(self), next(self)),
        }
    }
}
