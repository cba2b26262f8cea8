//! Checking an earlier cell's definition among the statements of a new one.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::mem::{discriminant, replace, take};

use super::Checker;
use super::functions::Context;
use crate::environment::Role;
use crate::linker::{Standing, Symbol};
use crate::tree::{Expression, Initializer, Kind, Operation, Statement, StatementKind};
use crate::{Result, syntax};

impl Checker<'_, '_> {
    /// Gives the initial values of the variables that it defines. If it fails, it leaves no trace.
    /// A function is checked twice: for its heading, and later for its body.
    pub fn check_again(
        &mut self,
        statement: &syntax::Statement,
        standing: Standing,
        is_body: bool,
    ) -> Result<Vec<Statement>> {
        let linker = &mut self.linker;
        let (environment, tables) = (linker.environment.clone(), linker.tables.clone());
        let (globals, awaited) = (linker.globals.len(), linker.awaited.len());
        let (functions, warnings) = (self.functions.len(), self.warnings.len());
        let standing = replace(&mut linker.statement, standing);
        let (preamble, untouched) = (take(&mut self.preamble), take(&mut self.untouched));

        let mut values = Vec::new();
        let (checked, _) = self.within(Context::default(), |checker| {
            let Some(function) = statement.function().filter(|_| !is_body) else {
                return checker.statement(statement, &mut values);
            };
            let index = checker.hoist(function, checker.linker.statement.clone())?;
            checker.linker.globals[index].defined = true;
            checker.bind(&function.name, Symbol::Global(index))
        });

        (self.linker.statement, self.untouched) = (standing, untouched);
        self.linker.awaited.truncate(awaited);
        let statics = replace(&mut self.preamble, preamble);
        if let Err(error) = checked {
            self.functions.truncate(functions);
            self.warnings.truncate(warnings);
            self.linker.globals.truncate(globals);
            let changed_tags = take(&mut self.linker.tables.changed_tags);
            (self.linker.environment, self.linker.tables) = (environment, tables);
            self.linker.tables.changed_tags = changed_tags;
            return Err(error);
        }
        for statement in statics {
            let is_own = matches!(statement.kind, StatementKind::Initialize(index, _)
                if matches!(self.linker.globals[index].role, Role::Within(_)));
            if is_own { &mut values } else { &mut self.preamble }.push(statement);
        }
        Ok(values)
    }

    /// A number that is the same for two constant initial values only if they are.
    pub(super) fn digest(&self, value: &Initializer) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.hash_initializer(value, &mut hasher);
        hasher.finish()
    }

    fn hash_initializer(&self, value: &Initializer, hasher: &mut DefaultHasher) {
        for part in &value.parts {
            (part.offset, part.bits.map(|bits| bits.shift)).hash(hasher);
            self.hash_constant(&part.value, hasher);
        }
        for (after, fill) in &value.fills {
            match *fill {
                crate::tree::Fill::Clear { offset, size } => (after, offset, size, 0),
                crate::tree::Fill::Repeat { offset, size, stride, count } => {
                    (after, offset, size, stride << 32 | count)
                }
            }
            .hash(hasher);
        }
    }

    fn hash_constant(&self, value: &Expression, hasher: &mut DefaultHasher) {
        discriminant(&*value.kind).hash(hasher);
        match &*value.kind {
            Kind::Integer(number) => number.hash(hasher),
            Kind::Float(number) => format!("{number:?}").hash(hasher),
            Kind::String(bytes) => bytes.hash(hasher),
            Kind::Global(index) => {
                let global = &self.linker.globals[*index];
                // A variable moves when its type changes, but a function's address lasts.
                let ty = (!global.ty.is_function()).then(|| format!("{:?}", global.ty.kind));
                (&global.name, ty, global.initial.filter(|_| global.ty.is_const())).hash(hasher);
            }
            Kind::Literal(_, value) => self.hash_initializer(value, hasher),
            Kind::Member(_, selection) => selection.offset.hash(hasher),
            Kind::Unary(operator, _) => discriminant(operator).hash(hasher),
            Kind::Operate(Operation::Binary(operator), ..) => discriminant(operator).hash(hasher),
            Kind::Operate(Operation::Offset(stride), ..) => stride.hash(hasher),
            Kind::Compare(operator, ..) => discriminant(operator).hash(hasher),
            Kind::Logical(operator, ..) => discriminant(operator).hash(hasher),
            _ => {}
        }
        let operands = match &*value.kind {
            Kind::Read(a) | Kind::Address(a) | Kind::Dereference(a) | Kind::Convert(a) => vec![a],
            Kind::Member(a, _) | Kind::Unary(_, a) | Kind::Not(a) => vec![a],
            Kind::Element(a, b) | Kind::Operate(_, a, b) => vec![a, b],
            Kind::Compare(_, a, b) | Kind::Logical(_, a, b) | Kind::Complex(a, b) => vec![a, b],
            Kind::Conditional(a, b, c) => vec![a, b, c],
            Kind::Call(callee, arguments) => arguments.iter().chain([callee]).collect(),
            _ => Vec::new(),
        };
        operands.into_iter().for_each(|operand| self.hash_constant(operand, hasher));
    }
}
