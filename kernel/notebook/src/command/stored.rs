//! The arguments of `%stdin` and `%args`.

use stackbook_source::{Diagnostic, Span, usage_error};

use super::{Arguments, Options};

/// A part of a cell's standard input.
#[derive(Debug, PartialEq)]
pub enum InputPart {
    Text(String),
    /// With the command that names it.
    File(String, Span),
}

pub fn input(arguments: Arguments, options: &mut Options) -> Result<(), Diagnostic> {
    let part = match arguments.text.strip_prefix("<") {
        Some(path) => {
            InputPart::File(Arguments { text: path.trim(), ..arguments }.path()?, arguments.span())
        }
        None => InputPart::Text(serde_json::from_str(arguments.text.text).map_err(|_| {
            let message = "`%stdin` needs one string in straight double quotes, or `< FILE`.";
            usage_error(message, arguments.span()).help(
                r#"Write, for example, `%stdin "4\nAda\n"`. Its escapes are `\n`, `\t`, `\r`, `\"`, `\\` and `\u001b`."#,
            )
        })?),
    };
    options.input.push(part);
    Ok(())
}

pub fn words(arguments: Arguments, options: &mut Options) -> Result<(), Diagnostic> {
    let words = shlex::split(arguments.text.text).ok_or_else(|| {
        usage_error("These arguments end inside a quotation, or with a `\\`.", arguments.span())
            .help("They are split as a shell does it: `%args north \"two words\"`.")
    })?;
    options.arguments.get_or_insert_default().extend(words);
    Ok(())
}
