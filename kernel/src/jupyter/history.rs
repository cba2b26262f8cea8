//! The cells that this kernel has run, for `history_request`. Nothing outlives the process.

use std::collections::{HashSet, VecDeque};

use jupyter_protocol::HistoryRequest;
use serde_json::{Value, json};
use wildmatch::WildMatch;

const SESSION: i32 = 1;
/// Past this, the oldest cells are forgotten.
const MOST_BYTES: usize = 4 << 20;

#[derive(Default)]
pub struct History {
    count: u32,
    newest: VecDeque<Entry>,
    bytes: usize,
}

struct Entry {
    code: String,
    value: Option<String>,
}

impl Entry {
    fn bytes(&self) -> usize {
        size_of::<Entry>() + self.code.len() + self.value.as_ref().map_or(0, String::len)
    }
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
        self.count
    }

    pub fn record(&mut self, code: String, value: Option<String>) {
        let entry = Entry { code, value };
        (self.count, self.bytes) = (self.count + 1, self.bytes + entry.bytes());
        self.newest.push_back(entry);
        while self.bytes > MOST_BYTES
            && let Some(oldest) = self.newest.pop_front()
        {
            self.bytes -= oldest.bytes();
        }
    }

    pub fn look_up(&self, request: &HistoryRequest) -> Vec<Value> {
        let newest_first = (1..=self.count as i32).rev().zip(self.newest.iter().rev());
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
