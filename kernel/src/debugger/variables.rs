//! Variables as a tree that the client expands one reference at a time.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use serde_json::{Value, json};
use stackbook_notebook::debug::{self, Debuggee, Frame, Inspector, Variable};
use stackbook_notebook::limits::INSPECTED_CHARACTERS;

use super::paths::Path;
use super::protocol::Answer;

/// More elements than this are listed in groups, and more groups in groups of groups.
const MOST_CHILDREN: u32 = 100;
const LONGEST_VALUE: usize = 100;

/// What a reference expands to.
#[derive(Clone)]
pub enum Contents {
    /// With the name and the sentence of the fault that the frame has stopped at.
    Locals(Frame, Option<(&'static str, String)>),
    Globals,
    Children(Holder, Range<u32>),
}

/// A variable that has something inside it.
#[derive(Clone)]
pub struct Holder {
    variable: Variable,
    origin: Origin,
    path: Option<Path>,
}

/// The expression that led to a variable, if one did. It was worked out on a copy of the machine,
/// which is made again for each look inside.
type Origin = Option<(Option<Frame>, Arc<str>)>;

#[derive(Default)]
pub struct Variables {
    pub hides_types: bool,
    /// No reference is given twice, since clients keep what one has expanded to.
    forgotten: usize,
    references: Vec<Contents>,
    globals: Option<Vec<Value>>,
}

impl Variables {
    /// Call it when the machine is about to move.
    pub fn forget(&mut self) {
        self.forgotten += self.references.len();
        self.references.clear();
        self.globals = None;
    }

    pub fn reference(&mut self, contents: Contents) -> usize {
        self.references.push(contents);
        self.forgotten + self.references.len()
    }

    pub fn globals(&mut self, look: Inspector) -> Vec<Value> {
        let globals = self.globals.take();
        let globals = globals.unwrap_or_else(|| self.describe_named(look.globals(), look));
        self.globals.insert(globals).clone()
    }

    pub fn evaluate(&mut self, frame: Option<Frame>, text: &str, debuggee: &Debuggee) -> Answer {
        debug::evaluate(debuggee, frame, text, |look, value| {
            let (origin, path) =
                (Some((frame, text.into())), Some(Path::of_expression(text, value, look)));
            json!({
                "result": look.text(value, INSPECTED_CHARACTERS),
                "type": look.type_name(value),
                "variablesReference": self.children(Holder { variable: value.clone(), origin, path }, look),
            })
        })
    }

    pub fn expand(&mut self, reference: usize, debuggee: &Debuggee) -> Result<Vec<Value>, String> {
        let index = reference.checked_sub(self.forgotten + 1);
        let contents = index.and_then(|index| self.references.get(index));
        let contents = contents.ok_or("These variables are no longer there.")?.clone();
        match &contents {
            Contents::Children(Holder { origin: Some((frame, text)), .. }, _) => {
                debug::evaluate(debuggee, *frame, text, |look, _| self.list(contents.clone(), look))
            }
            _ => Ok(self.list(contents, debuggee.look())),
        }
    }

    fn list(&mut self, contents: Contents, look: Inspector) -> Vec<Value> {
        match contents {
            Contents::Globals => self.globals(look),
            Contents::Locals(frame, fault) => {
                let fault = fault.map(|(name, message)| entry(name, &message, 0));
                fault.into_iter().chain(self.describe_named(look.variables(frame), look)).collect()
            }
            Contents::Children(holder, range) if range.len() as u32 <= MOST_CHILDREN => {
                let describe = |variable: Variable| {
                    let path = holder.path.as_ref().map(|path| path.to_child(&variable, look));
                    let name = variable.name.clone();
                    self.describe(
                        &name,
                        Holder { variable, origin: holder.origin.clone(), path },
                        look,
                    )
                };
                look.children(&holder.variable, range).into_iter().map(describe).collect()
            }
            Contents::Children(holder, range) => {
                let size = MOST_CHILDREN.pow((range.len() as u32 - 1).ilog(MOST_CHILDREN));
                let group = |start: u32| {
                    let end = range.end.min(start + size);
                    let reference = self.reference(Contents::Children(holder.clone(), start..end));
                    entry(&format!("[{start} … {}]", end - 1), "", reference)
                };
                range.clone().step_by(size as usize).map(group).collect()
            }
        }
    }

    /// The reference to what is inside a variable, or 0 if nothing is.
    fn children(&mut self, holder: Holder, look: Inspector) -> usize {
        match look.child_count(&holder.variable) {
            0 => 0,
            count => self.reference(Contents::Children(holder, 0..count)),
        }
    }

    /// Variables in order of declaration, so that of two with one name the later hides the earlier.
    fn describe_named(&mut self, variables: Vec<Variable>, look: Inspector) -> Vec<Value> {
        let mut later = HashMap::new();
        let describe = |variable: Variable| {
            let hidden_by =
                later.entry(variable.name.clone()).and_modify(|it| *it += 1).or_insert(0);
            let (name, path) = match *hidden_by {
                0 => (variable.name.clone(), Path::of_variable(&variable, look)),
                1 => (format!("{} (shadowed)", variable.name), None),
                count => (format!("{} (shadowed {count} times)", variable.name), None),
            };
            self.describe(&name, Holder { variable, origin: None, path }, look)
        };
        let mut entries: Vec<_> = variables.into_iter().rev().map(describe).collect();
        entries.reverse();
        entries
    }

    fn describe(&mut self, name: &str, holder: Holder, look: Inspector) -> Value {
        let mut entry = entry(name, &look.text(&holder.variable, LONGEST_VALUE), 0);
        if let Some(expression) = holder.path.as_ref().and_then(Path::expression) {
            entry["evaluateName"] = expression.into();
        }
        if !self.hides_types {
            entry["type"] = look.type_name(&holder.variable).into();
        }
        entry["variablesReference"] = self.children(holder, look).into();
        entry
    }
}

fn entry(name: &str, value: &str, reference: usize) -> Value {
    json!({"name": name, "value": value, "variablesReference": reference})
}
