//! Puts a macro's arguments into its body, and carries out `#` and `##`.

use stackbook_source::{Diagnostic, Span, syntax_error};

use crate::lexer::{Lexeme, LexemeKind, lex};
use crate::macros::{Macro, is_option};
use crate::reader::Reader;

impl Reader<'_> {
    /// The replacement for a use of `definition` that covers `span`.
    pub fn substitute(
        &mut self,
        definition: &Macro,
        arguments: &[Vec<Lexeme>],
        span: Span,
    ) -> Result<Vec<Lexeme>, Diagnostic> {
        let variadic = definition.variadic_position();
        self.spend(&definition.body, span)?;
        let (mut expanded, mut has_extras) = (vec![None; arguments.len()], false);
        if let Some(last) = variadic.filter(|_| definition.body.iter().any(is_option)) {
            let extras = self.expand_apart(&arguments[last], span)?;
            has_extras = !extras.is_empty();
            expanded[last] = Some(extras);
        }
        let mut body = resolve_options(&definition.body, has_extras).peekable();
        let mut option_start = 0;
        let mut output: Vec<Lexeme> = Vec::new();
        // An empty argument beside `##` joins nothing, so whether the left side was empty matters.
        let (mut joining, mut left_is_empty) = (false, true);
        while let Some(lexeme) = body.next() {
            if lexeme.is("##") {
                joining = true;
                continue;
            }
            if lexeme.is("#") && body.next_if(|it| is_option(it)).is_some() {
                option_start = output.len();
                continue;
            }
            if is_option(lexeme) {
                let contents = output.split_off(option_start.min(output.len()));
                output.push(stringify(&contents, span));
                self.spend(&output[output.len() - 1..], span)?;
                continue;
            }
            let position = definition.position(lexeme);
            let quoted = body.peek().and_then(|next| definition.position(next));
            let joined = joining || body.peek().is_some_and(|next| next.is("##"));
            let start = output.len();
            match (position, quoted) {
                (_, Some(quoted)) if lexeme.is("#") => {
                    body.next();
                    output.push(stringify(&arguments[quoted], span));
                }
                (Some(position), _) if joined => output.extend_from_slice(&arguments[position]),
                (Some(position), _) => {
                    if expanded[position].is_none() {
                        expanded[position] = Some(self.expand_apart(&arguments[position], span)?);
                    }
                    output.extend(expanded[position].iter().flatten().cloned());
                }
                (None, _) => output.push(Lexeme { span, ..lexeme.clone() }),
            }
            if position.is_some() || lexeme.is("#") {
                self.spend(&output[start..], span)?;
            }
            let is_empty = output.len() == start;
            if let Some(first) = output.get_mut(start) {
                first.space_before = lexeme.space_before;
            }
            if joining && !left_is_empty {
                if position.is_some() && position == variadic && output[start - 1].is(",") {
                    // gcc's `, ## __VA_ARGS__` drops the comma when nothing follows it.
                    output.truncate(if is_empty { start - 1 } else { output.len() });
                    left_is_empty = is_empty;
                } else if !is_empty {
                    let right = output.remove(start);
                    output[start - 1] = join(&output[start - 1], &right, span)?;
                    self.spend(&output[start - 1..start], span)?;
                }
            } else {
                left_is_empty = is_empty;
            }
            joining = false;
        }
        Ok(output)
    }
}

/// `text` as it is written in C, quotes included.
pub(crate) fn string_literal(text: &str) -> String {
    format!("\"{}\"", escape(text))
}

fn escape(text: &str) -> String {
    text.replace('\\', "\\\\").replace('"', "\\\"")
}

/// The body with each `__VA_OPT__(…)` replaced by its contents, or by nothing. After a `#`, the
/// word itself stays on both sides, to mark what is quoted.
fn resolve_options(body: &[Lexeme], keep: bool) -> impl Iterator<Item = &Lexeme> {
    let (mut depth, mut mark) = (None::<usize>, None);
    body.iter().enumerate().filter_map(move |(index, lexeme)| {
        let Some(before) = depth else {
            depth = is_option(lexeme).then_some(0);
            mark = body[..index].last().is_some_and(|it| it.is("#")).then_some(lexeme);
            return if depth.is_none() { Some(lexeme) } else { mark };
        };
        let after = (before + usize::from(lexeme.is("("))).saturating_sub(lexeme.is(")").into());
        depth = (after > 0).then_some(after);
        if after == 0 { mark } else { (keep && before > 0 && !is_option(lexeme)).then_some(lexeme) }
    })
}

fn stringify(argument: &[Lexeme], span: Span) -> Lexeme {
    let mut text = String::from('"');
    for (index, lexeme) in argument.iter().enumerate() {
        if index > 0 && lexeme.space_before {
            text.push(' ');
        }
        match &lexeme.kind {
            LexemeKind::Quoted(literal) => text.push_str(&escape(literal)),
            _ => text.push_str(lexeme.text()),
        }
    }
    text.push('"');
    Lexeme::new(LexemeKind::Quoted(text.into()), span)
}

fn join(left: &Lexeme, right: &Lexeme, span: Span) -> Result<Lexeme, Diagnostic> {
    let text = format!("{}{}", left.text(), right.text());
    match lex(&text, span).as_deref() {
        Ok([only]) if only.text() == text => {
            Ok(Lexeme { space_before: left.space_before, ..Lexeme::new(only.kind.clone(), span) })
        }
        _ => Err(syntax_error(format!("`##` makes `{text}`, which is not one token."), span)),
    }
}
