//! What a cell gives back.

use stackbook_pictures::Rendering;

use crate::{Png, Stage};

/// One output in several renderings, of which a client shows the best that it can.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bundle {
    /// `text/plain`. Only `%formats` can leave it out.
    pub text: Option<String>,
    pub html: Option<String>,
    pub png: Option<Png>,
    pub json: Option<serde_json::Value>,
    /// True for what nobody asked for, such as the automatic picture or the picture of a fault.
    /// `stackbook run` keeps these off standard output.
    pub automatic: bool,
}

/// Why a cell did not finish.
#[derive(Clone, Debug, PartialEq)]
pub struct Failure {
    pub stage: Stage,
    /// Jupyter's `ename`: the name of an `ErrorKind`, or `InternalError` for a bug in Stackbook.
    pub name: &'static str,
    /// Jupyter's `evalue`: one sentence.
    pub message: String,
    /// Jupyter's `traceback`: the whole report, name and sentence included, a line to an item.
    /// It may hold ANSI colours, which the frontend strips where they do not belong.
    pub report: Vec<String>,
}

impl Bundle {
    pub fn plain(text: impl Into<String>) -> Bundle {
        Bundle { text: Some(text.into()), ..Bundle::default() }
    }
}

impl From<Rendering> for Bundle {
    fn from(Rendering { html, png, text, json }: Rendering) -> Bundle {
        Bundle { text, html, png, json, automatic: false }
    }
}

impl Failure {
    /// A failure whose report is its sentence alone.
    pub fn new(stage: Stage, name: &'static str, message: impl Into<String>) -> Failure {
        let message = message.into();
        Failure { stage, name, report: vec![format!("{name}: {message}")], message }
    }

    /// The report of a panic, from what `catch_unwind` returned.
    pub fn from_panic(payload: &(dyn std::any::Any + Send)) -> Failure {
        let cause = payload.downcast_ref::<String>().map(String::as_str);
        let cause = cause.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no cause given");
        let message = format!("This is a bug in Stackbook, not in your program ({cause}).");
        Failure::new(Stage::Faulted, "InternalError", message)
    }
}
