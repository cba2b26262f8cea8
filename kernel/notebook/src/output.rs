//! What a cell gives back.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use stackbook_pictures::{Colour, Rendering, traceback};
use stackbook_session::Failure;
use stackbook_snapshot::Highlight;

use crate::{Bundle, Stage};

/// Why a cell did not finish, worded for a client.
#[derive(Clone, Debug)]
pub struct ErrorOutput {
    pub stage: Stage,
    /// Jupyter's `ename`: the name of an `ErrorKind`, or `InternalError` for a bug in Stackbook.
    pub name: &'static str,
    /// Jupyter's `evalue`: one sentence.
    pub message: String,
    /// Jupyter's `traceback`: the whole report, name and sentence included, a line to an item.
    /// It may hold ANSI colours, which the host strips where they do not belong.
    pub report: Vec<String>,
    /// Where it happened.
    pub place: Option<Highlight>,
}

pub(crate) fn bundle(Rendering { html, svg, png, text, json }: Rendering) -> Bundle {
    let mut bundle = Bundle::default();
    if let Some(png) = &png {
        bundle
            .metadata
            .insert("image/png".into(), json!({"width": png.width, "height": png.height}));
    }
    let renderings = [
        ("text/plain", text.map(Value::from)),
        ("text/html", html.map(Value::from)),
        ("image/svg+xml", svg.map(Value::from)),
        ("image/png", png.map(|png| BASE64_STANDARD.encode(png.bytes).into())),
        ("application/json", json),
    ];
    for (mime_type, rendering) in renderings {
        bundle.data.extend(rendering.map(|rendering| (mime_type.into(), rendering)));
    }
    bundle
}

impl ErrorOutput {
    /// An error whose report is its sentence alone.
    pub fn new(stage: Stage, name: &'static str, message: impl Into<String>) -> ErrorOutput {
        let message = message.into();
        ErrorOutput {
            stage,
            name,
            report: vec![format!("{name}: {message}")],
            message,
            place: None,
        }
    }

    /// The report of a panic, from what `catch_unwind` returned.
    pub fn from_panic(payload: &(dyn std::any::Any + Send)) -> ErrorOutput {
        let cause = payload.downcast_ref::<String>().map(String::as_str);
        let cause = cause.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no cause given");
        let message = format!("This is a bug in Stackbook, not in your program ({cause}).");
        ErrorOutput::new(Stage::Faulted, "InternalError", message)
    }
}

impl From<&Failure> for ErrorOutput {
    /// It leaves out the failure's picture.
    fn from(failure: &Failure) -> ErrorOutput {
        let report = traceback(&failure.report, Colour::Ansi).lines().map(str::to_owned).collect();
        // Clients print this beside the report, so it must not steer a terminal either.
        let message = failure.report.message.replace(char::is_control, "\u{FFFD}");
        let place = failure.report.excerpts.first().map(|excerpt| excerpt.highlight.clone());
        ErrorOutput { stage: failure.stage, name: failure.kind.name(), message, report, place }
    }
}
