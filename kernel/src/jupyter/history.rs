//! The cells that this kernel has run, for `history_request`. Nothing outlives the process.

use std::collections::HashSet;

use jupyter_protocol::HistoryRequest;
use serde_json::{Value, json};
use wildmatch::WildMatch;

const SESSION: i32 = 1;

/// A cell's execution count is its place here, counting from 1.
#[derive(Default)]
pub struct History(Vec<Entry>);

struct Entry {
    code: String,
    value: Option<String>,
}

impl History {
    /// What a `history_request` means by the fields that it leaves out.
    pub fn request_defaults() -> Value {
        json!({
            "hist_access_type": "range", "output": false, "raw": true,
            "start": 0, "stop": i32::MAX, "n": i32::MAX, "pattern": "*", "unique": false,
        })
    }

    /// The execution count of the latest cell.
    pub fn count(&self) -> u32 {
        self.0.len() as u32
    }

    pub fn record(&mut self, code: String, value: Option<String>) {
        self.0.push(Entry { code, value });
    }

    pub fn look_up(&self, request: &HistoryRequest) -> Vec<Value> {
        let newest_first = (1..self.0.len() as i32 + 1).zip(&self.0).rev();
        let at_most = |n: i32| usize::try_from(n).unwrap_or(0);
        let (found, with_values): (Vec<_>, _) = match *request {
            HistoryRequest::Tail { n, output, .. } => {
                (newest_first.take(at_most(n)).collect(), output)
            }
            HistoryRequest::Range { session, start, stop, output, .. } => {
                // Zero stands for the current session, and as `stop` for no end.
                let is_ours = matches!(session, None | Some(0 | SESSION));
                let lines = start..if stop == 0 { i32::MAX } else { stop };
                (newest_first.filter(|(line, _)| is_ours && lines.contains(line)).collect(), output)
            }
            HistoryRequest::Search { ref pattern, unique, n, output, .. } => {
                let pattern = WildMatch::new(pattern);
                let mut seen = HashSet::new();
                let matching = newest_first.filter(|(_, entry)| {
                    pattern.matches(&entry.code) && (!unique || seen.insert(&entry.code))
                });
                (matching.take(at_most(n)).collect(), output)
            }
        };
        let rows = found.into_iter().rev().map(|(line, Entry { code, value })| {
            json!([SESSION, line, if with_values { json!([code, value]) } else { json!(code) }])
        });
        rows.collect()
    }
}
