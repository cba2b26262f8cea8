//! `%storage`: where each variable lives, whether a register would do, and why.

use stackbook_inspect::{Declaration, Inspector, Variable};
use stackbook_ir::{FunctionId, Home, LocalId, StaticRole, TypeId};
use stackbook_pictures::{Column, Document, Table};
use stackbook_source::{Diagnostic, counted};

use super::{displaced, functions_named};

/// The newest functions that are listed when none is named.
const FUNCTIONS: usize = 12;
/// The rows of one function, or of the top level.
const VARIABLES: usize = 40;

/// A variable as it is declared.
struct Row {
    name: String,
    ty: TypeId,
    declaration: Declaration,
    place: String,
}

pub fn storage(look: Inspector<'_>, function: Option<&str>) -> Result<Document, Diagnostic> {
    let functions = match function {
        Some(name) => functions_named(look, name)?,
        None => look.functions(),
    };
    let left_out = functions.len().saturating_sub(FUNCTIONS);
    let globals = look.globals();
    let mut top_level = statics(look, &globals, None);
    top_level
        .retain(|row| function.is_none() || functions.iter().any(|&id| goes_with(look, row, id)));
    let mut sections = vec![("Top level".to_owned(), top_level)];
    for &id in &functions[left_out..] {
        let mut rows = locals(look, id);
        rows.extend(statics(look, &globals, Some(id)));
        sections.push((format!("In `{}`", look.function_name(id)), rows));
    }
    if let Some(cell) = newest_cell_with_locals(look).filter(|_| function.is_none()) {
        let source = look.program.sources.get(look.program.function(cell).span.source);
        sections.push((format!("In the scopes of {}", source.name), locals(look, cell)));
    }
    sections.retain(|(_, rows)| !rows.is_empty());
    if sections.is_empty() {
        return Ok(Document::default().paragraph("There are no variables to place."));
    }
    let mut table = table(look, &sections);
    if left_out > 0 {
        let rest = counted(left_out as u64, "older function");
        table.section(format!("… {rest}; `%storage NAME` shows any one"));
    }
    let mut note = String::from(
        "This machine keeps every variable in memory, so that it can be drawn. An optimising compiler \
         keeps in a register any that could be there, for as long as it has one free.",
    );
    if sections.iter().flat_map(|(_, rows)| rows).any(|row| row.ty == TypeId::DYNAMIC) {
        note += " A record or an array is always on the heap: its variable holds only its address.";
    }
    Ok(Document::default().table(table).paragraph(note))
}

fn table(look: Inspector<'_>, sections: &[(String, Vec<Row>)]) -> Table {
    let has_types = sections.iter().flat_map(|(_, rows)| rows).any(|row| row.ty != TypeId::DYNAMIC);
    let columns = [
        Some(Column::code("variable")),
        has_types.then(|| Column::code("type")),
        Some(Column::prose("lives in")),
        Some(Column::code("at")),
        Some(Column::prose("could be a register")),
        Some(Column::prose("because")),
    ];
    let mut table = Table::new(columns.into_iter().flatten());
    for (title, rows) in sections {
        table.section(title);
        for row in rows.iter().take(VARIABLES) {
            let placement = look.placement(row.declaration);
            let cells = [
                Some(row.name.clone()),
                has_types.then(|| look.program.ty(row.ty).name.clone()),
                Some(placement.segment_name().into()),
                Some(row.place.clone()),
                Some(if placement.could_be_register { "yes" } else { "no" }.into()),
                Some(placement.reason),
            ];
            table.row(cells.into_iter().flatten());
        }
        if rows.len() > VARIABLES {
            table.section(format!(
                "… {}",
                counted((rows.len() - VARIABLES) as u64, "more variable")
            ));
        }
    }
    table
}

/// Whether a top-level variable was defined in the same cell as a function, or is named in it.
fn goes_with(look: Inspector<'_>, row: &Row, function: FunctionId) -> bool {
    let (program, span) = (look.program, look.program.function(function).span);
    let mut words = program.sources.text(span).split(|it: char| !it.is_alphanumeric() && it != '_');
    matches!(row.declaration, Declaration::Static(id) if program.static_(id).span.source == span.source)
        || words.any(|word| word == row.name)
}

/// Those declared within a function, or within none.
fn statics(look: Inspector<'_>, globals: &[Variable], within: Option<FunctionId>) -> Vec<Row> {
    let row = |variable: &Variable| {
        let declaration @ Declaration::Static(id) = variable.declaration? else { return None };
        let it = look.program.static_(id);
        let function = match it.role {
            StaticRole::Within(first) => Some(look.machine.newest_definition(look.program, first)),
            _ => None,
        };
        let name = look.program.name(it.name?).into();
        (function == within).then(|| Row {
            name,
            ty: it.ty,
            declaration,
            place: look.address_text(it.address),
        })
    };
    globals.iter().filter_map(row).collect()
}

fn locals(look: Inspector<'_>, id: FunctionId) -> Vec<Row> {
    let function = look.program.function(id);
    let mut rows = Vec::new();
    for (local, index) in function.locals.iter().zip(0..) {
        let Some(name) = local.name else { continue };
        let slot = match function.frame.fixed_fp {
            Some(fp) => look.address_text(fp.wrapping_add_signed(local.offset)),
            None => displaced("FP", local.offset),
        };
        rows.push(Row {
            name: look.program.name(name).into(),
            ty: local.ty,
            declaration: Declaration::Local(id, LocalId(index)),
            place: if local.home == Home::Frame { slot } else { format!("via {slot}") },
        });
    }
    rows
}

fn newest_cell_with_locals(look: Inspector<'_>) -> Option<FunctionId> {
    let index = look.program.functions().iter().rposition(|function| {
        function.is_cell && function.locals.iter().any(|local| local.name.is_some())
    })?;
    Some(FunctionId(index as u32))
}
