//! What the two threads share. Neither holds the lock while it looks at the machine.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde_json::{Value, json};

use super::protocol::{Answer, DebugRequest};

#[derive(Clone, Default)]
pub struct Shared(Arc<Mutex<State>>);

#[derive(Default)]
pub struct State {
    pub is_started: bool,
    pub phase: Phase,
    /// Lines, by path.
    pub breakpoints: BTreeMap<String, Vec<u32>>,
    pub breakpoints_revision: u64,
    pub stops_on_faults: bool,
    pub wants_pause: bool,
    /// JupyterLab shows a variable's type in place of its value, unless it is one of Python's.
    pub hides_types: bool,
    /// Text, by path.
    pub sources: HashMap<String, String>,
    /// For the notebook thread. Empty while it runs.
    pub questions: VecDeque<DebugRequest>,
    /// The top-level variables as they were last listed.
    pub globals: Vec<Value>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Phase {
    #[default]
    Idle,
    Running,
    Stopped,
}

impl Shared {
    pub fn lock(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    /// The answer to a question about the machine while a cell has it.
    pub fn answer_while_running(&mut self, request: &DebugRequest) -> Answer {
        match request.command.as_str() {
            "inspectVariables" => Ok(json!({"variables": self.globals})),
            "setBreakpoints" => self.set_breakpoints(request, None),
            _ => Err("The cell is running. Pause it first.".into()),
        }
    }

    /// A client sends each text that a cell has had, so those with no breakpoint make way.
    pub fn keep_source(&mut self, path: &str, text: &str) {
        const MOST_BYTES: usize = 8 << 20;
        if self.sources.contains_key(path) {
            return;
        }
        if self.sources.values().map(String::len).sum::<usize>() > MOST_BYTES {
            let breakpoints = &self.breakpoints;
            self.sources.retain(|path, _| breakpoints.get(path).is_some_and(|it| !it.is_empty()));
        }
        self.sources.insert(path.into(), text.into());
    }
}
