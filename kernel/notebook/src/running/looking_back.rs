//! The commands that replay or undo earlier cells.

use std::ops::RangeInclusive;

use serde_json::{Value, json};
use stackbook_pictures::{Column, Document, Figure, Node, Table};
use stackbook_session::{By, CallNode, CallTree, Limits, StackMoment, Why};
use stackbook_snapshot::Highlight;
use stackbook_source::{Language, counted, quoted, with_commas};

use super::{Outcome, Runner};
use crate::limits;

/// The most cells that `%undo` and `%redo` name.
const MOST_NAMED: usize = 5;
const LONGEST_CODE: usize = 60;

impl Runner<'_> {
    pub(super) async fn stack(&mut self) -> Outcome {
        let Some((moment, picture)) = self.session.last_stack(self.outlet.host).await? else {
            self.outlet.note("The stack is empty, and no recent cell has put anything on it.");
            return Ok(());
        };
        let caption = &Document::default().paragraph(match moment {
            StackMoment::Fault => "The stack at the last fault:",
            StackMoment::Deepest => "The stack when it was last at its deepest:",
        });
        self.outlet.draw(Figure::Captioned { caption, picture: &picture });
        Ok(())
    }

    pub(super) async fn trace(&mut self, steps: RangeInclusive<u64>, by: Option<By>) -> Outcome {
        let by = by.unwrap_or(self.outlet.preferences.step_kind);
        let stepper = self.session.trace(by, steps, self.outlet.host).await?;
        self.outlet.draw(Figure::Stepper(&stepper));
        Ok(())
    }

    pub(super) async fn calls(&mut self) -> Outcome {
        let tree = self.session.calls(self.outlet.host).await?;
        self.outlet.draw(Figure::Document(&call_tree(&tree)));
        Ok(())
    }

    pub(super) async fn why(&mut self, place: &str, language: Language) -> Outcome {
        let why = self.session.why(language, place, self.outlet.host).await?;
        self.outlet.draw(Figure::Document(&writes(place, &why)));
        Ok(())
    }

    pub(super) fn undo(&mut self, count: usize) {
        let undone = self.session.undo(count);
        let mut sentences = vec![match &undone.cells[..] {
            [] => "There is nothing to undo.".to_owned(),
            cells => format!("Undid {}.", named(cells)),
        }];
        if !undone.passed_over.is_empty() {
            let cells = named(&undone.passed_over);
            sentences.push(format!("It passed over {cells}, which changed nothing."));
            let again = if undone.cells.len() == 1 {
                String::new()
            } else {
                format!(" {}", undone.cells.len())
            };
            sentences.push(format!("%redo{again} reverses this."));
        }
        if undone.out_of_budget {
            let Limits { history_bytes, history_cells, .. } = *self.session.limits();
            let (bytes, cells) = (limits::bytes(history_bytes), with_commas(history_cells));
            sentences.push(format!(
                "It can go no further: checkpoints are kept for {cells} cells, in at most {bytes}."
            ));
        } else if undone.cells.len() < count {
            sentences.push("It can go no further: this is how the notebook started.".into());
        }
        self.outlet.note(sentences.join(" "));
    }

    pub(super) fn redo(&mut self, count: usize) {
        self.outlet.note(match &self.session.redo(count)[..] {
            [] => "There is nothing to redo: %redo reverses %undo until a cell changes something."
                .into(),
            cells if cells.len() < count => format!("Redid {}. There is no more.", named(cells)),
            cells => format!("Redid {}.", named(cells)),
        });
    }
}

fn named(cells: &[String]) -> String {
    if cells.len() <= MOST_NAMED { cells.join(", ") } else { counted(cells.len() as u64, "cell") }
}

fn call_tree(tree: &CallTree) -> Document {
    let json =
        json!({"total": tree.total, "calls": calls_json(&tree.roots), "hidden": tree.hidden});
    let page = Document::default().json(json);
    match tree.total {
        0 => page.paragraph("The last cell called none of your functions."),
        total => page
            .paragraph(format!("The last cell made {}.", counted(total, "call")))
            .tree(nodes(&tree.roots, tree.hidden)),
    }
}

fn nodes(calls: &[CallNode], hidden: u64) -> Vec<Node> {
    let shown = calls.iter().map(|call| Node {
        text: match &call.result {
            Some(result) => format!("{} → {result}", call.title),
            None => call.title.clone(),
        },
        note: if call.has_returned { "" } else { "did not return" }.into(),
        children: nodes(&call.children, call.hidden),
    });
    let rest = (hidden > 0).then(|| Node {
        text: "…".into(),
        note: counted(hidden, "more call"),
        ..Node::default()
    });
    shown.chain(rest).collect()
}

fn calls_json(calls: &[CallNode]) -> Value {
    let each = |call: &CallNode| {
        json!({
            "call": call.title,
            "result": call.result,
            "returned": call.has_returned,
            "calls": calls_json(&call.children),
            "hidden": call.hidden,
        })
    };
    calls.iter().map(each).collect()
}

fn writes(place: &str, why: &Why) -> Document {
    let mut table = Table::new([
        Column::code("became"),
        Column::code("by"),
        Column::prose("at"),
        Column::prose("during"),
    ]);
    let mut listed = Vec::new();
    for write in &why.writes {
        let (source, line) = (&write.highlight.source.name, write.highlight.line());
        let code = first_line(&write.highlight);
        let during = match &write.function {
            Some(call) => format!("`{call}` in {}", write.cell),
            None => write.cell.clone(),
        };
        table.row([write.value.clone(), code.clone(), format!("{source}, line {line}"), during]);
        listed.push(json!({
            "value": write.value, "code": code, "source": source, "line": line,
            "cell": write.cell, "call": write.function,
        }));
    }
    let json = json!({"place": place, "value": why.value, "writes": listed, "more": why.more});
    let holds = format!("{} holds `{}`.", quoted(place), why.value);
    let page = Document::default().json(json);
    let page = match (why.writes.is_empty(), why.more) {
        (true, false) => page.paragraph(format!("{holds} Nothing has been written to it.")),
        (true, true) => page.paragraph(holds),
        (false, _) => page.paragraph(format!("{holds} Its writes, newest first:")).table(table),
    };
    if why.more { page.paragraph("Older writes are not shown.") } else { page }
}

fn first_line(highlight: &Highlight) -> String {
    let code = highlight.source.text.get(highlight.range.clone()).unwrap_or_default();
    let line = code.lines().next().unwrap_or_default();
    let shown: String = line.chars().take(LONGEST_CODE).collect();
    if shown.len() < code.len() { shown + " …" } else { shown }
}
