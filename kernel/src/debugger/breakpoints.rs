//! Setting breakpoints. Where statements start, only the notebook thread can tell, so while it runs
//! a cell they are set as asked and are not verified.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::protocol::{Answer, DebugRequest};
use super::state::State;

const NOT_COMPILED: &str = "This cell cannot be compiled now. The breakpoint holds when it runs.";
const NO_STATEMENT: &str = "No statement starts on this line or after it.";

impl DebugRequest {
    pub fn source_path(&self) -> Option<&str> {
        self.arguments["source"]["path"].as_str()
    }
}

impl State {
    /// Moves each breakpoint to the next of the `statements`' lines, if those are known.
    pub fn set_breakpoints(
        &mut self,
        request: &DebugRequest,
        statements: Option<&BTreeSet<u32>>,
    ) -> Answer {
        let path = request.source_path().ok_or("`setBreakpoints` needs a source's path.")?;
        let asked = request.arguments["breakpoints"].as_array().into_iter().flatten();
        let mut lines = BTreeSet::new();
        let place = |asked: u32| {
            let (line, doubt) = match statements.map(|lines| lines.range(asked..).next()) {
                Some(Some(&line)) => (Some(line), None),
                Some(None) => (None, Some(NO_STATEMENT)),
                None => (Some(asked), Some(NOT_COMPILED)),
            };
            lines.extend(line);
            let (verified, line) = (doubt.is_none(), line.unwrap_or(asked));
            let mut set = json!({"verified": verified, "line": line, "source": {"path": path}});
            if let Some(doubt) = doubt {
                set["message"] = doubt.into();
            }
            set
        };
        let set = asked.filter_map(|it| it["line"].as_u64()?.try_into().ok()).map(place);
        let body = json!({"breakpoints": Value::from_iter(set)});
        if lines.is_empty() {
            self.breakpoints.remove(path);
        } else {
            self.breakpoints.insert(path.into(), lines.into_iter().collect());
        }
        self.breakpoints_revision += 1;
        Ok(body)
    }
}
