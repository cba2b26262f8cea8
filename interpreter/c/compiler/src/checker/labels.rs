//! Named labels and the jumps to them. Nothing may jump into the middle of an expression.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use stackbook_source::{Diagnostic, Span, name_error, syntax_error, type_error};

use super::Checker;
use crate::Result;
use crate::syntax::{self, Name};
use crate::tree::{Expression, LabelIndex, StatementKind, label_address};
use crate::types::Type;

#[derive(Default)]
pub struct Labels {
    named: HashMap<Arc<str>, NamedLabel>,
    /// Those placed so far, but for the ones inside a finished `({ ... })`.
    reachable: Vec<Arc<str>>,
    /// Each `goto *address`.
    computed_jumps: Vec<Span>,
    /// Those that a `__label__` in scope declares.
    pub local: HashSet<Arc<str>>,
}

struct NamedLabel {
    /// Labels are numbered in the order that they are first mentioned.
    index: LabelIndex,
    first_mention: Span,
    placed: Option<Span>,
    is_in_finished_expression: bool,
}

impl Checker<'_, '_> {
    pub(super) fn place_label(&mut self, name: &Name) -> Result<LabelIndex> {
        self.context.body.has_jump_targets = true;
        self.context.labels.reachable.push(name.text.clone());
        let label = self.named_label(name);
        match label.placed.replace(name.span) {
            Some(first) => {
                Err(name_error(format!("There is already a label `{}:`.", name.text), name.span)
                    .label(first, "the first one"))
            }
            None => {
                let index = label.index;
                Ok(self.note_cleanup_at(index))
            }
        }
    }

    pub(super) fn jump_target(&mut self, name: &Name) -> Result<LabelIndex> {
        if self.is_outer_label(name) {
            return Err(super::unsupported::unsupported("a `goto` out of a function", name.span));
        }
        let label = self.named_label(name);
        if label.is_in_finished_expression { Err(unreachable(name.span)) } else { Ok(label.index) }
    }

    pub(super) fn label_address(&mut self, name: &Name, span: Span) -> Result<Expression> {
        let label = self.jump_target(name)?;
        self.context.body.addressed_labels.insert(label);
        Ok(Expression::integer(label_address(label), Type::VOID.pointer(), span))
    }

    pub(super) fn computed_jump(&mut self, address: &syntax::Expression) -> Result<StatementKind> {
        let address = self.value(address)?;
        if !address.ty.is_pointer() {
            let message = format!("`goto *` needs the address of a label, not `{}`.", address.ty);
            return Err(type_error(message, address.span));
        }
        self.context.labels.computed_jumps.push(address.span);
        Ok(StatementKind::GotoAddress(self.convert(address, &Type::SIZE)))
    }

    /// Checks the inside of a `({ ... })`, whose labels only its own statements may jump to.
    pub(super) fn closed_to_jumps<T>(
        &mut self,
        check: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let switches = std::mem::take(&mut self.context.switches);
        let (first_own, outer) = (self.context.body.labels, self.context.labels.reachable.len());
        let checked = check(self)?;
        self.context.switches = switches;
        let Labels { named, reachable, .. } = &mut self.context.labels;
        for name in reachable.drain(outer..) {
            let Some(label) = named.get_mut(&name) else { continue };
            if label.index < first_own || self.context.body.addressed_labels.contains(&label.index)
            {
                return Err(unreachable(label.first_mention));
            }
            label.is_in_finished_expression = true;
        }
        Ok(checked)
    }

    /// Checks the rest of a block, in which `names` are labels apart from any others so named.
    pub(super) fn with_local_labels<T>(
        &mut self,
        names: &[&Name],
        check: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let Labels { named, reachable, .. } = &mut self.context.labels;
        let outer: Vec<_> =
            names.iter().filter_map(|name| named.remove_entry(&name.text)).collect();
        let (first_own, mut added) = (reachable.len(), names.to_vec());
        added.retain(|it| self.context.labels.local.insert(it.text.clone()));
        let checked = check(self)?;
        added.iter().for_each(|it| _ = self.context.labels.local.remove(&it.text));
        let Labels { named, reachable, .. } = &mut self.context.labels;
        let own: HashMap<_, _> =
            names.iter().filter_map(|it| named.remove_entry(&it.text)).collect();
        let placed = reachable.split_off(first_own);
        reachable.extend(placed.into_iter().filter(|name| !own.contains_key(name)));
        named.extend(outer);
        require_placed(&own).map(|()| checked)
    }

    pub(super) fn finish_labels(&mut self) -> Result<()> {
        // Each computed jump is a `switch` over all the labels that it could mean.
        for span in std::mem::take(&mut self.context.labels.computed_jumps) {
            self.count_cases(self.context.body.addressed_labels.len(), span)?;
        }
        require_placed(&self.context.labels.named)
    }

    fn named_label(&mut self, name: &Name) -> &mut NamedLabel {
        let context = &mut self.context;
        context.labels.named.entry(name.text.clone()).or_insert_with(|| {
            context.body.labels += 1;
            NamedLabel {
                index: context.body.labels - 1,
                first_mention: name.span,
                placed: None,
                is_in_finished_expression: false,
            }
        })
    }
}

fn unreachable(span: Span) -> Diagnostic {
    syntax_error("This label is inside an expression, so no jump from outside can reach it.", span)
}

fn require_placed(labels: &HashMap<Arc<str>, NamedLabel>) -> Result<()> {
    let missing = labels.iter().filter(|(_, label)| label.placed.is_none());
    missing.min_by_key(|(_, label)| label.index).map_or(Ok(()), |(name, label)| {
        let message = format!("There is no label `{name}:` in this function.");
        Err(name_error(message, label.first_mention))
    })
}
