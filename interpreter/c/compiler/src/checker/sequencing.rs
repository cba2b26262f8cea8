//! Warns of an expression that changes an object and also uses it, in no set order: `i = i++`.
//!
//! Two mentions are the same object if they are written alike. One that is reached under two
//! names, as by `*p = (*q)++`, is not noticed.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::mem::{discriminant, swap};

use stackbook_source::{Span, syntax_error};

use super::Checker;
use crate::tree::{Expression, Kind, Operation, Statement, StatementKind};

/// A hash of how an object or a value is written.
type Key = u64;

/// What evaluating an expression does.
#[derive(Default)]
struct Effects {
    reads: HashMap<Key, Span>,
    writes: HashMap<Key, Span>,
    /// The writes that may not have happened by the time that its value is known.
    pending: HashSet<Key>,
}

/// The first write that was found to clash, and the other use.
#[derive(Default)]
struct Search(Option<(Span, Span)>);

impl Checker<'_, '_> {
    /// Checks a statement's own expressions, and not those of the statements inside it.
    pub(super) fn check_sequencing_in(&mut self, statement: &Statement) {
        let check = |expression| self.check_sequencing(expression);
        match &statement.kind {
            StatementKind::Evaluate(it) | StatementKind::Return(Some(it)) => {
                [it].into_iter().for_each(check)
            }
            StatementKind::Declare(_, Some(value)) | StatementKind::Initialize(_, value) => {
                value.parts.iter().map(|part| &part.value).for_each(check);
            }
            StatementKind::If(branches, _) => branches.iter().map(|it| &it.0).for_each(check),
            StatementKind::Loop(it) => it.condition.iter().chain(&it.step).for_each(check),
            StatementKind::Switch(it) => [&it.value].into_iter().for_each(check),
            _ => {}
        }
    }

    pub(super) fn check_sequencing(&mut self, expression: &Expression) {
        let mut search = Search::default();
        if operands(expression).any(writes) {
            search.visit(expression);
        }
        if let Some((write, other)) = search.0 {
            let message =
                format!("{} is changed and also used here, in no set order.", self.quote(write));
            let warning = syntax_error(message, write).label(other, "also used here");
            self.warn(warning.help("That is undefined in C. Split it into several statements."));
        }
    }
}

fn writes(expression: &Expression) -> bool {
    has_part(expression, |it| {
        matches!(*it.kind, Kind::Assign(..) | Kind::CopyByte(..) | Kind::Update(_))
    })
}

/// Whether evaluating it may do more than give a value.
pub fn has_effects(expression: &Expression) -> bool {
    writes(expression)
        || has_part(expression, |it| matches!(*it.kind, Kind::Call(..) | Kind::Statements { .. }))
}

pub fn has_part(expression: &Expression, test: fn(&Expression) -> bool) -> bool {
    test(expression) || operands(expression).any(|it| has_part(it, test))
}

fn operands(expression: &Expression) -> impl Iterator<Item = &Expression> {
    let (few, many) = match &*expression.kind {
        Kind::Dereference(a)
        | Kind::Member(a, _)
        | Kind::Read(a)
        | Kind::Address(a)
        | Kind::Convert(a)
        | Kind::Unary(_, a)
        | Kind::Not(a) => ([Some(a), None, None], &[][..]),
        Kind::Element(a, b)
        | Kind::Operate(_, a, b)
        | Kind::Compare(_, a, b)
        | Kind::Logical(_, a, b)
        | Kind::Comma(a, b)
        | Kind::Complex(a, b)
        | Kind::Assign(a, b)
        | Kind::CopyByte(a, b) => ([Some(a), Some(b), None], &[][..]),
        Kind::Update(update) => ([Some(&update.target), Some(&update.operand), None], &[][..]),
        Kind::Conditional(a, b, c) => ([Some(a), Some(b), Some(c)], &[][..]),
        Kind::Call(callee, arguments) => ([Some(callee), None, None], &arguments[..]),
        _ => ([None; 3], &[][..]),
    };
    few.into_iter().flatten().chain(many)
}

impl Search {
    /// The key is `None` for an expression that may differ from another that is written alike.
    fn visit(&mut self, expression: &Expression) -> (Effects, Option<Key>) {
        let kind = &*expression.kind;
        let is_ordered =
            matches!(kind, Kind::Comma(..) | Kind::Logical(..) | Kind::Conditional(..));
        let (mut all, mut keys) = (Effects::default(), Vec::new());
        for operand in operands(expression) {
            let (effects, key) = self.visit(operand);
            if is_ordered && keys.len() == 1 {
                all.pending = HashSet::new();
            }
            all = self.merged(all, effects, is_ordered);
            keys.push(key);
        }
        match (kind, operands(expression).next().zip(keys.first().copied().flatten())) {
            (Kind::Call(..), _) => all.pending = HashSet::new(),
            (Kind::Read(_), Some((object, key))) => _ = all.reads.insert(key, object.span),
            (Kind::Assign(..) | Kind::CopyByte(..) | Kind::Update(_), Some((target, key))) => {
                // `i += f(i++)` reads `i` at some time before or after the call.
                let is_clash = !all.pending.insert(key) || matches!(kind, Kind::Update(_));
                let earlier = all.writes.insert(key, target.span).filter(|_| is_clash);
                self.0 = self.0.or(earlier.map(|earlier| (target.span, earlier)));
            }
            _ => {}
        }
        (all, key(kind, keys))
    }

    /// The work follows the smaller of the two, so a long chain of operators stays linear.
    fn merged(&mut self, mut large: Effects, mut small: Effects, is_ordered: bool) -> Effects {
        if large.reads.len() + large.writes.len() < small.reads.len() + small.writes.len() {
            swap(&mut large, &mut small);
        }
        if !is_ordered && self.0.is_none() {
            let read =
                small.reads.iter().filter_map(|(key, &at)| Some((*large.writes.get(key)?, at)));
            let written = small.writes.iter().filter_map(|(key, &at)| {
                Some((at, *large.writes.get(key).or(large.reads.get(key))?))
            });
            self.0 = read.chain(written).min_by_key(|(write, other)| (write.start, other.start));
        }
        large.reads.extend(small.reads);
        large.writes.extend(small.writes);
        large.pending.extend(small.pending);
        large
    }
}

fn key(kind: &Kind, operands: Vec<Option<Key>>) -> Option<Key> {
    let own = match *kind {
        Kind::Local(index) | Kind::Global(index) => (index as u64, 0),
        Kind::Integer(value) => (value as u64, 0),
        Kind::Member(_, selection) => (selection.offset, selection.bits.map_or(0, |it| it.shift)),
        Kind::Operate(Operation::Binary(operator), ..) => (operator as u64, 0),
        Kind::Operate(Operation::Offset(stride), ..) => (stride as u64, 1),
        Kind::Dereference(_)
        | Kind::Element(..)
        | Kind::Read(_)
        | Kind::Address(_)
        | Kind::Convert(_) => (0, 0),
        _ => return None,
    };
    let mut hasher = DefaultHasher::new();
    (discriminant(kind), own, operands.into_iter().collect::<Option<Vec<_>>>()?).hash(&mut hasher);
    Some(hasher.finish())
}
