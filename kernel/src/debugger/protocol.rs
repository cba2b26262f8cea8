//! The envelopes of requests, responses and events, and the paths that stand for cells.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use serde_json::{Value, json};

use crate::messaging::outbox::Outbox;
use crate::messaging::sockets::Channel;
use crate::messaging::wire::Request;

/// A program has one thread.
pub const THREAD: u32 = 1;

/// A client works out a cell's path from these. No such file exists. JupyterLab writes `Cell [3]`
/// in place of a path only if the path holds `ipykernel_`.
pub const PATH_PREFIX: &str = "/stackbook/as_ipykernel_cell/";
pub const PATH_SUFFIX: &str = ".txt";
pub const HASH_SEED: u32 = 0xC70F_6907;

/// A response's body, or why there is none.
pub type Answer = Result<Value, String>;

pub struct DebugRequest {
    pub command: String,
    pub arguments: Value,
    sequence: Value,
    pub message: Request,
}

/// Sends from either thread.
#[derive(Clone)]
pub struct Messenger {
    outbox: Outbox,
    sent: Arc<AtomicU64>,
}

pub fn path_of(text: &str) -> String {
    format!("{PATH_PREFIX}{}{PATH_SUFFIX}", murmur2::murmur2(text.as_bytes(), HASH_SEED))
}

impl DebugRequest {
    /// Whatever is missing or malformed reads as null, so that the request can still be answered.
    pub fn new(message: Request) -> DebugRequest {
        let content: Value = message.content(json!({})).unwrap_or_default();
        DebugRequest {
            command: content["command"].as_str().unwrap_or_default().into(),
            arguments: content["arguments"].clone(),
            sequence: content["seq"].clone(),
            message,
        }
    }

    pub fn text(&self, argument: &str) -> Result<&str, String> {
        let text = self.arguments[argument].as_str();
        text.ok_or_else(|| format!("`{}` needs the argument `{argument}`.", self.command))
    }

    pub fn number(&self, argument: &str) -> Option<usize> {
        self.arguments[argument].as_u64().and_then(|number| number.try_into().ok())
    }
}

impl Messenger {
    pub fn new(outbox: Outbox) -> Messenger {
        Messenger { outbox, sent: Arc::default() }
    }

    pub fn respond(&self, request: &DebugRequest, answer: Answer) {
        let mut response = json!({
            "type": "response",
            "seq": self.next_sequence(),
            "request_seq": request.sequence,
            "command": request.command,
            "success": answer.is_ok(),
            "body": {},
        });
        match answer {
            Ok(body) => response["body"] = body,
            Err(message) => response["message"] = message.into(),
        }
        let reply = || self.outbox.reply(Channel::Control, &request.message, &response);
        self.outbox.while_busy(&request.message, reply);
    }

    pub fn announce(&self, parent: &Request, event: &str, body: Value) {
        let event =
            json!({"type": "event", "seq": self.next_sequence(), "event": event, "body": body});
        self.outbox.publish(parent, "debug_event", &event);
    }

    fn next_sequence(&self) -> u64 {
        self.sent.fetch_add(1, Ordering::Relaxed) + 1
    }
}
