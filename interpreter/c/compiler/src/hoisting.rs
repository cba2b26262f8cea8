//! Calls that reach across a command, to a function that a later part of the cell defines.

use std::collections::HashSet;

use stackbook_preprocessor::{Preprocessed, Token, TokenKind};

use crate::Result;
use crate::parser::Parser;
use crate::syntax::{Statement, Unit};

/// Parses the first part of a cell. If some part names a function that only a later one defines,
/// the unit also gets the declarations of all the parts up to that one. Gives how many come from each.
pub fn first_part<'a>(
    mut parser: Parser<'a>,
    first: &'a [Token],
    later: &'a [Preprocessed],
) -> Result<(Unit, Vec<usize>)> {
    let mut unit = parser.unit()?;
    let functions = unit.statements.iter().filter_map(Statement::function);
    // `main` runs where it is defined, so it stays there.
    let mut defined: HashSet<_> =
        functions.map(|it| it.name.text.clone()).chain(["main".into()]).collect();
    let (mut mentioned, mut previous, mut needed) = (HashSet::new(), first, 0);
    let mut counts = Vec::new();
    for Preprocessed { tokens, .. } in later {
        let before = unit.later.len();
        mentioned.extend(previous.iter().filter_map(|token| match &token.kind {
            TokenKind::Identifier(name) => Some(name),
            _ => None,
        }));
        let mut is_needed = false;
        for statement in parser.next_unit(tokens)?.statements {
            let name = statement.function().map(|function| &function.name.text);
            if statement.declares() && name.is_none_or(|name| defined.insert(name.clone())) {
                is_needed |= name.is_some_and(|name| mentioned.contains(name));
                unit.later.push(statement);
            }
        }
        counts.push(unit.later.len() - before);
        if is_needed {
            needed = counts.len();
        }
        previous = tokens;
    }
    counts.truncate(needed);
    unit.later.truncate(counts.iter().sum());
    Ok((unit, counts))
}
