//! Variables as a tree that the client expands one reference at a time.

use std::ops::Range;

use serde_json::{Value, json};
use stackbook_commands::debug::{Frame, Inspector, Variable};

/// More elements than this are listed in groups, and more groups in groups of groups.
const MOST_CHILDREN: u32 = 100;
const LONGEST_VALUE: usize = 100;

/// What a reference expands to.
#[derive(Clone)]
pub enum Contents {
    /// With the name and the sentence of the fault that the frame has stopped at.
    Locals(Frame, Option<(&'static str, String)>),
    Globals,
    Children(Variable, Range<u32>),
}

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
        let globals = self.globals.take().unwrap_or_else(|| self.describe(look.globals(), look));
        self.globals.insert(globals).clone()
    }

    pub fn expand(&mut self, reference: usize, look: Inspector) -> Option<Vec<Value>> {
        Some(match self.references.get(reference.checked_sub(self.forgotten + 1)?)?.clone() {
            Contents::Globals => self.globals(look),
            Contents::Locals(frame, fault) => {
                let fault = fault.map(|(name, message)| entry(name, &message, 0));
                fault.into_iter().chain(self.describe(look.variables(frame), look)).collect()
            }
            Contents::Children(variable, range) if range.len() as u32 <= MOST_CHILDREN => {
                self.describe(look.children(&variable, range), look)
            }
            Contents::Children(variable, range) => {
                let size = MOST_CHILDREN.pow((range.len() as u32 - 1).ilog(MOST_CHILDREN));
                let group = |start: u32| {
                    let end = range.end.min(start + size);
                    let reference =
                        self.reference(Contents::Children(variable.clone(), start..end));
                    entry(&format!("[{start} … {}]", end - 1), "", reference)
                };
                range.clone().step_by(size as usize).map(group).collect()
            }
        })
    }

    fn describe(&mut self, variables: Vec<Variable>, look: Inspector) -> Vec<Value> {
        let describe = |variable: Variable| {
            let reference = match look.child_count(&variable) {
                0 => 0,
                count => self.reference(Contents::Children(variable.clone(), 0..count)),
            };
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
