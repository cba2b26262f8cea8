//! The JSON of the messages that more than one part of the kernel sends.

use jupyter_protocol::{CodeMirrorMode, LanguageInfo, ShutdownRequest};
use serde_json::{Value, json};
use stackbook_notebook::{ErrorKind, ErrorOutput, Language, Stage};

use super::wire::Request;

pub const PROTOCOL_VERSION: &str = "5.3";
const VERSION: &str = env!("CARGO_PKG_VERSION");

pub fn kernel_info(language: Language) -> Value {
    // Mini is highlighted as JavaScript. C is highlighted by its MIME type, with no mode.
    let (title, mimetype, lexer, mode) = match language {
        Language::Mini => ("Mini", "text/javascript", "javascript", Some("javascript")),
        Language::C => ("C", "text/x-csrc", "c", None),
    };
    let name = title.to_lowercase();
    let language_info = LanguageInfo {
        file_extension: Some(format!(".{name}")),
        name,
        version: VERSION.into(),
        mimetype: Some(mimetype.into()),
        pygments_lexer: Some(lexer.into()),
        codemirror_mode: mode.map(|mode| CodeMirrorMode::Simple(mode.into())),
        nbconvert_exporter: None,
    };
    json!({
        "status": "ok",
        "protocol_version": PROTOCOL_VERSION,
        "implementation": "stackbook",
        "implementation_version": VERSION,
        "language_info": language_info,
        "banner": format!("Stackbook {VERSION} ({title}). Type %help to see the commands."),
        "help_links": [],
        "debugger": true,
        "supported_features": ["debugger"],
    })
}

pub fn shutdown_reply(request: &Request) -> Value {
    let asked = request.content::<ShutdownRequest>(json!({"restart": false}));
    json!({"status": "ok", "restart": asked.is_ok_and(|asked| asked.restart)})
}

pub fn error(failure: &ErrorOutput) -> Value {
    json!({"ename": failure.name, "evalue": failure.message, "traceback": failure.report})
}

/// The content of a reply: the fields of either outcome, with its `status`.
pub fn reply(outcome: Result<Value, ErrorOutput>) -> Value {
    let (status, mut content) = match outcome {
        Ok(content) => ("ok", content),
        Err(failure) => ("error", error(&failure)),
    };
    content["status"] = status.into();
    content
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
