//! Variables as a tree that the client expands one reference at a time.

use std::ops::Range;
use std::sync::Arc;

use serde_json::{Value, json};
use stackbook_notebook::debug::{self, Debuggee, Frame, Inspector, Variable};
use stackbook_notebook::limits::INSPECTED_CHARACTERS;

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
    Children(Variable, Range<u32>, Origin),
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
        let globals = globals.unwrap_or_else(|| self.describe(look.globals(), &None, look));
        self.globals.insert(globals).clone()
    }

    pub fn evaluate(&mut self, frame: Option<Frame>, text: &str, debuggee: &Debuggee) -> Answer {
        debug::evaluate(debuggee, frame, text, |look, value| {
            json!({
                "result": look.text(value, INSPECTED_CHARACTERS),
                "type": look.type_name(value),
                "variablesReference": self.children(value, &Some((frame, text.into())), look),
            })
        })
    }

    pub fn expand(&mut self, reference: usize, debuggee: &Debuggee) -> Result<Vec<Value>, String> {
        let index = reference.checked_sub(self.forgotten + 1);
        let contents = index.and_then(|index| self.references.get(index));
        let contents = contents.ok_or("These variables are no longer there.")?.clone();
        match &contents {
            Contents::Children(.., Some((frame, text))) => {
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
                fault.into_iter().chain(self.describe(look.variables(frame), &None, look)).collect()
            }
            Contents::Children(variable, range, origin) if range.len() as u32 <= MOST_CHILDREN => {
                self.describe(look.children(&variable, range), &origin, look)
            }
            Contents::Children(variable, range, origin) => {
                let size = MOST_CHILDREN.pow((range.len() as u32 - 1).ilog(MOST_CHILDREN));
                let group = |start: u32| {
                    let end = range.end.min(start + size);
                    let reference = self.reference(Contents::Children(
                        variable.clone(),
                        start..end,
                        origin.clone(),
                    ));
                    entry(&format!("[{start} … {}]", end - 1), "", reference)
                };
                range.clone().step_by(size as usize).map(group).collect()
            }
        }
    }

    /// The reference to what is inside a variable, or 0 if nothing is.
    fn children(&mut self, variable: &Variable, origin: &Origin, look: Inspector) -> usize {
        match look.child_count(variable) {
            0 => 0,
            count => self.reference(Contents::Children(variable.clone(), 0..count, origin.clone())),
        }
    }

    fn describe(
        &mut self,
        variables: Vec<Variable>,
        origin: &Origin,
        look: Inspector,
    ) -> Vec<Value> {
        let describe = |variable: Variable| {
            let reference = self.children(&variable, origin, look);
            let mut entry = entry(&variable.name, &look.text(&variable, LONGEST_VALUE), reference);
            if !self.hides_types {
                entry["type"] = look.type_name(&variable).into();
            }
            entry
        };
        variables.into_iter().map(describe).collect()
    }
}

fn entry(name: &str, value: &str, reference: usize) -> Value {
    json!({"name": name, "evaluateName": name, "value": value, "variablesReference": reference})
}
