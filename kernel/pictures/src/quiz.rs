//! A picture with what a cell changed left blank, and the answer to it.

use std::collections::BTreeSet;

use stackbook_snapshot::{
    Aim, BlockState, Content, Owner, Pointer, Slot, Snapshot, StackEntry, View,
};

use crate::{Document, Locations, words};

/// The fewest and the most characters that a blank has room for.
const BLANK_COLUMNS: std::ops::RangeInclusive<usize> = 4..=12;

#[derive(Clone, Debug)]
pub struct Quiz {
    pub question: Snapshot,
    /// With the values that were asked for marked.
    pub answer: Snapshot,
    /// All that the cell printed, and its value.
    pub output: String,
    /// Its warnings and its standard error, which are shown with the answer but not asked for.
    pub errors: String,
}

impl Quiz {
    /// Asks for the slots that are marked as changed, and for those of new blocks and of frames,
    /// which the cell has made too.
    pub fn new(mut answer: Snapshot, output: String, errors: String) -> Quiz {
        answer.style.keeps_labels = true;
        let fresh = answer.heap.iter().filter(|block| block.fresh && !block.is_closure());
        let fresh: Vec<_> = fresh.map(|block| Owner::Block(block.number)).collect();
        answer.change_slots(|owner, slot| {
            let is_new =
                fresh.contains(&owner) || matches!(owner, Owner::Frame(_) | Owner::TopLevel);
            // A run of equal values is one blank. A run of records is too much to type.
            if (slot.changed || is_new) && slot.each.starts_with(['{', '[']) {
                slot.each.clear();
            }
            let is_value = matches!(slot.content, Content::Value(_) | Content::Pointer(_))
                || !["", "?"].contains(&slot.each.as_str());
            let is_users = !slot.role.is_machinery() && slot.indirect.is_none();
            slot.changed = is_value && is_users && (slot.changed || is_new);
        });
        let mut locations = Locations::default();
        locations.add(&answer);
        let spellings = |slot: &Slot| spellings(slot, &answer, &locations);
        // All the blanks are alike, so that none gives its answer's length away.
        let asked = answer.leaves().filter(|slot| slot.changed);
        let longest = asked
            .filter_map(|slot| spellings(slot).iter().map(|it| words::columns(it)).min())
            .max();
        let columns = longest.unwrap_or(0).clamp(*BLANK_COLUMNS.start(), *BLANK_COLUMNS.end());
        let mut question = answer.clone();
        question.change_slots(|_, slot| {
            if slot.changed {
                (slot.content, slot.changed) =
                    (Content::Blank { answers: spellings(slot), columns }, false);
                slot.each.clear();
            } else if slot.leaves().any(|leaf| leaf.changed)
                && let Content::Group { summary, .. } = &mut slot.content
            {
                summary.clear();
            }
        });
        for block in &mut question.heap {
            block.fresh = false;
            if block.state == BlockState::Garbage {
                (block.state, block.leaked) = (BlockState::Live, false);
            }
        }
        for entry in &mut question.stack {
            if let StackEntry::Frame(frame) = entry {
                (frame.title, frame.returning) = (frame.function.clone(), None);
                frame.slots.retain(|slot| !slot.role.is_machinery() || is_linkage(slot));
            }
        }
        Quiz { question, answer, output, errors }
    }

    pub fn blanks(&self) -> usize {
        self.answer.leaves().filter(|slot| slot.changed).count()
    }

    pub fn prompt(&self) -> Document {
        let asked = self.answer.leaves().filter(|slot| slot.changed).filter_map(Slot::pointer);
        let hints: BTreeSet<_> = asked.map(|pointer| hint(&self.answer, pointer)).collect();
        let task =
            if self.blanks() == 0 { "What does this cell give?" } else { "Fill in the blanks." };
        let prompt = [task].into_iter().chain(hints).collect::<Vec<_>>().join(" ");
        let has_new_blocks = self.answer.heap.iter().filter(|block| block.fresh).count() > 1;
        let prompt = match self.answer.frames().next_back().filter(|it| it.returning.is_some()) {
            Some(call) => format!("`{}` is about to return. {prompt}", call.function),
            None => prompt,
        };
        let prompt = Document::default().paragraph(prompt);
        match has_new_blocks && self.question.style.view != View::Environment {
            true => prompt.paragraph("Blocks are numbered in the order in which they were made."),
            false => prompt,
        }
    }

    /// What goes above the answer's picture.
    pub fn key(&self) -> Document {
        let texts = [self.output.as_str(), self.errors.as_str()].into_iter();
        texts.filter(|text| !text.is_empty()).fold(Document::default(), Document::listing)
    }
}

/// A result or a temporary would give values away, but these two do not.
fn is_linkage(slot: &Slot) -> bool {
    use stackbook_snapshot::Role;
    matches!(slot.role, Role::ReturnAddress | Role::SavedFp)
}

/// How to write a pointer in a blank.
fn hint(snapshot: &Snapshot, pointer: &Pointer) -> &'static str {
    if snapshot.style.view != View::Environment {
        return "For a pointer, give the name or label of its target.";
    }
    match crate::locations::block(snapshot, pointer.owner).filter(|_| pointer.aim == Aim::Whole) {
        _ if pointer.owner == Owner::Code => "For a function, give its name.",
        Some(block) if block.is_closure() => "For a closure, give its label.",
        Some(block) if block.type_name == "record" => "Write a record as `{f -> L1, g -> L2}`.",
        Some(block) if block.type_name == "array" => "Write an array as `[L1, L2]`.",
        _ => "For a pointer, give its location.",
    }
}

/// The ways to write what a slot holds. The script also forgives spaces, and an arrow or `&`.
fn spellings(slot: &Slot, snapshot: &Snapshot, locations: &Locations) -> Vec<String> {
    match &slot.content {
        Content::Pointer(pointer) => {
            let mut all = vec![pointer.target.clone()];
            if let (Owner::Frame(_), Some((_, name))) =
                (pointer.owner, pointer.target.split_once('.'))
            {
                all.push(name.to_owned());
            }
            // A part of a block can also be named through a variable that points at the block.
            if let Some(at) = pointer.target.find(['.', '[']) {
                let (block, path) = pointer.target.split_at(at);
                let tables =
                    snapshot.tables().filter(|(owner, _)| !matches!(owner, Owner::Block(_)));
                for holder in tables.flat_map(|(_, slots)| slots) {
                    if holder.pointer().is_some_and(|it| it.aim == Aim::Whole && it.target == block)
                    {
                        all.push(format!("{}{path}", holder.name));
                        all.extend(
                            path.strip_prefix('.').map(|it| format!("{}->{it}", holder.name)),
                        );
                    }
                }
            }
            let cell = crate::locations::block(snapshot, pointer.owner);
            all.extend(cell.and_then(|it| it.type_name.strip_prefix("cell ")).map(str::to_owned));
            match snapshot.style.view {
                View::Machine => all.push(snapshot.layout.show(pointer.address)),
                View::Environment => all.push(locations.referent(snapshot, pointer)),
                View::Simple => {}
            }
            all
        }
        Content::Value(text) => spellings_of_value(text),
        Content::Folded(_) => spellings_of_value(&slot.each),
        _ => Vec::new(),
    }
}

fn spellings_of_value(text: &str) -> Vec<String> {
    if text.eq_ignore_ascii_case("null") {
        return vec!["NULL".into(), "null".into()];
    }
    let unquoted = ['"', '\''].iter().find_map(|&it| text.strip_prefix(it)?.strip_suffix(it));
    let others = unquoted.filter(|it| !it.trim().is_empty()).or(text.strip_suffix(".0"));
    [text].into_iter().chain(others).map(str::to_owned).collect()
}
