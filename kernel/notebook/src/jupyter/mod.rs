//! What Jupyter's messages say. The native kernel and the one in JupyterLite only carry them.

mod publisher;

use serde_json::{Value, json};

pub use self::publisher::{Channel, Publisher};
use crate::{Bundle, Completeness, ErrorOutput, Input, Language, Notebook};

pub const PROTOCOL_VERSION: &str = "5.3";
const VERSION: &str = env!("CARGO_PKG_VERSION");

/// What to type where Ctrl-D is not passed on.
pub(crate) const END_OF_INPUT: &str = "^D";
/// The first is what `jupyter console` sends for that key.
const ENDS_OF_INPUT: [&str; 3] = ["\u{4}", END_OF_INPUT, "^d"];

/// The fields of a reply but for its `status`, or why there are none.
pub type Outcome = Result<Value, ErrorOutput>;

pub fn kernel_info(language: Language, has_debugger: bool) -> Value {
    // Mini is highlighted as JavaScript. C is highlighted by its MIME type, with no mode.
    let (title, mimetype, lexer) = match language {
        Language::Mini => ("Mini", "text/javascript", "javascript"),
        Language::C => ("C", "text/x-csrc", "c"),
    };
    let name = title.to_lowercase();
    let mut language_info = json!({
        "name": name,
        "version": VERSION,
        "mimetype": mimetype,
        "file_extension": format!(".{name}"),
        "pygments_lexer": lexer,
    });
    if language == Language::Mini {
        language_info["codemirror_mode"] = lexer.into();
    }
    json!({
        "status": "ok",
        "protocol_version": PROTOCOL_VERSION,
        "implementation": "stackbook",
        "implementation_version": VERSION,
        "language_info": language_info,
        "banner": format!("Stackbook {VERSION} ({title}). Type %help to see the commands."),
        "help_links": [],
        "debugger": has_debugger,
        "supported_features": Vec::from_iter(has_debugger.then_some("debugger")),
    })
}

pub fn error(failure: &ErrorOutput) -> Value {
    json!({"ename": failure.name, "evalue": failure.message, "traceback": failure.report})
}

/// The content of a reply: the fields of either outcome, with its `status`.
pub fn reply(outcome: Outcome) -> Value {
    let (status, mut content) = match outcome {
        Ok(content) => ("ok", content),
        Err(failure) => ("error", error(&failure)),
    };
    content["status"] = status.into();
    content
}

/// What a program reads when the user has typed this line.
pub fn typed(line: &str) -> Input {
    match ENDS_OF_INPUT.contains(&line.trim()) {
        true => Input::EndOfFile,
        false => Input::Bytes(format!("{line}\n").into()),
    }
}

/// For a cell that ran to its end, with its `user_expressions` by name.
pub fn executed<'a>(
    notebook: &mut Notebook,
    expressions: impl Iterator<Item = (&'a str, &'a str)>,
) -> Value {
    let values = expressions.map(|(name, expression)| {
        (name, reply(notebook.evaluate(expression).map(Bundle::into_json)))
    });
    json!({"payload": [], "user_expressions": Value::from_iter(values)})
}

/// `cursor` counts code points, here and in [`inspection`].
pub fn completions(notebook: &mut Notebook, code: &str, cursor: usize) -> Outcome {
    let found = notebook.complete(code, byte_offset(code, cursor))?;
    Ok(json!({
        "matches": found.matches,
        "cursor_start": code[..found.replace.start].chars().count(),
        "cursor_end": code[..found.replace.end].chars().count(),
        "metadata": {},
    }))
}

pub fn inspection(notebook: &mut Notebook, code: &str, cursor: usize) -> Outcome {
    let found = notebook.inspect(code, byte_offset(code, cursor))?;
    let is_found = found.is_some();
    let mut reply = found.unwrap_or_default().into_json();
    reply["found"] = is_found.into();
    Ok(reply)
}

/// A whole reply, since its `status` is the answer itself.
pub fn completeness(notebook: &Notebook, code: &str) -> Value {
    match notebook.completeness(code) {
        (Completeness::Complete, _) => json!({"status": "complete"}),
        (Completeness::Incomplete, indent) => json!({"status": "incomplete", "indent": indent}),
        (Completeness::Invalid, _) => json!({"status": "invalid"}),
    }
}

fn byte_offset(code: &str, cursor: usize) -> usize {
    code.char_indices().nth(cursor).map_or(code.len(), |(offset, _)| offset)
}
