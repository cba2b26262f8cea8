//! Reading a request's content, and the reply that two channels give.

use jupyter_protocol::ShutdownRequest;
use serde_json::{Value, json};
use stackbook_notebook::{ErrorKind, ErrorOutput, Stage};

use super::wire::Request;

pub fn shutdown_reply(request: &Request) -> Value {
    let asked = request.content::<ShutdownRequest>(json!({"restart": false}));
    json!({"status": "ok", "restart": asked.is_ok_and(|asked| asked.restart)})
}

/// Reads a request's content, or says why it cannot be read.
pub fn parse<T: serde::de::DeserializeOwned>(
    request: &Request,
    defaults: Value,
) -> Result<T, ErrorOutput> {
    request.content(defaults).map_err(|cause| {
        let message = format!("The {} is malformed: {cause}.", request.message_type);
        ErrorOutput::new(Stage::Rejected, ErrorKind::UsageError.name(), message)
    })
}
