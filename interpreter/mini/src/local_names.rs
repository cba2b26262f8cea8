//! Which names are local at the end of an unfinished cell. Such text does not parse, so this goes
//! by its tokens.

use stackbook_source::{SourceId, Span, plain_name};

use crate::lexer::TokenKind::*;
use crate::lexer::{Token, tokenize};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LocalKind {
    Parameter,
    Variable,
}

struct Binding {
    name: Token,
    /// `None` for a top-level variable.
    kind: Option<LocalKind>,
    /// How many brackets were open around the form that made it.
    depth: usize,
    /// Whether it ends with that form's statement, and not only with the brackets.
    ends_early: bool,
}

/// What `name` is at the end of `text`, unless it is a top-level name there.
pub fn local_at_end(text: &str, name: &str) -> Option<LocalKind> {
    let tokens = tokenize(text, Span::new(SourceId::default(), 0..text.len())).ok()?;
    let (mut bindings, mut depth) = (Vec::<Binding>::new(), 0_usize);
    // The depth of the `var` or `const` whose commas go on to define more.
    let mut listing_at = None;
    for (index, &token) in tokens.iter().enumerate() {
        let before = |back: usize| index.checked_sub(back).map(|at| tokens[at].kind);
        let starts_statement = token.starts_line
            && before(1).is_some_and(|it| it.can_end_expression())
            && (token.kind.can_start_expression() || matches!(token.kind, Var | Const))
            && token.kind != OpenBrace
            && !(before(1) == Some(CloseParen) && is_in_heading(&bindings, &tokens[..index]));
        if starts_statement || matches!(before(1), Some(Semicolon | CloseBrace)) {
            // The body of a `let … in` takes in a `;`.
            let is_over = |it: &mut Binding| {
                let is_parameter = it.kind == Some(LocalKind::Parameter);
                it.ends_early && it.depth >= depth && (starts_statement || is_parameter)
            };
            while bindings.pop_if(is_over).is_some() {}
            listing_at = listing_at.filter(|&at| at < depth);
        }
        let mut bind = |name: Option<&Token>, kind, depth, ends_early| {
            let name = name.copied().filter(|name| name.kind == Name);
            bindings.extend(name.map(|name| Binding { name, kind, depth, ends_early }));
        };
        let (next, variable) = (tokens.get(index + 1), Some(LocalKind::Variable));
        match token.kind {
            OpenParen | OpenBracket | OpenBrace | Begin => depth += 1,
            CloseParen | CloseBracket | CloseBrace | End => {
                depth = depth.saturating_sub(1);
                while bindings.pop_if(|it| it.depth > depth).is_some() {}
            }
            Var | Let if before(2) == Some(For) => {
                bind(next, variable, depth.saturating_sub(1), true)
            }
            Let | Letrec if token.paired => bind(next, variable, depth, true),
            Var | Const | Let | Letrec | Function => {
                listing_at = Some(depth).filter(|_| token.kind != Function).or(listing_at);
                bind(next, variable.filter(|_| depth > 0), depth, false);
            }
            Comma if listing_at == Some(depth) => {
                bind(next, variable.filter(|_| depth > 0), depth, false)
            }
            _ => {}
        }
        if matches!(token.kind, Function | Proc | Letrec | And) {
            for &name in parameters(token, &tokens[index + 1..]) {
                let kind = Some(LocalKind::Parameter);
                bindings.push(Binding { name, kind, depth, ends_early: true });
            }
        }
    }
    let name = plain_name(name);
    bindings.iter().rfind(|it| plain_name(&text[it.name.span.range()]) == name)?.kind
}

/// The parameters in the heading that follows `keyword`.
fn parameters(keyword: Token, rest: &[Token]) -> impl Iterator<Item = &Token> {
    let list = match rest {
        [Token { kind: OpenParen, .. }, list @ ..]
        | [Token { kind: Name, .. }, Token { kind: OpenParen, .. }, list @ ..] => list,
        [Token { kind: Name, .. }, ..] if keyword.kind == Proc => &rest[..1],
        _ => &[],
    };
    list.iter().take_while(|it| matches!(it.kind, Name | Comma)).filter(|it| it.kind == Name)
}

/// Whether these tokens end with a list of parameters, so that a body is still to come.
fn is_in_heading(bindings: &[Binding], tokens: &[Token]) -> bool {
    let newest = bindings.last().filter(|it| it.kind == Some(LocalKind::Parameter));
    newest.zip(tokens.iter().nth_back(1)).is_some_and(|(it, token)| it.name.span == token.span)
}

#[cfg(test)]
mod tests {
    use super::LocalKind::*;
    use super::*;

    #[test]
    fn a_name_is_local_only_within_the_form_that_binds_it() {
        for (text, expected) in [
            ("function f(a, x) { return x", Some(Parameter)),
            ("function f(x)\n{ if (x) { print(1); }\n g(x", Some(Parameter)),
            ("let f = proc (x)\n x", Some(Parameter)),
            ("let f = proc x x", Some(Parameter)),
            ("letrec f(n) = 1 and g(x) = x", Some(Parameter)),
            ("function f() { var a = 1, x = 2; x", Some(Variable)),
            ("let x = 1 in print(2); x", Some(Variable)),
            ("for (var x = 0; x < 3; x++) { x", Some(Variable)),
            ("function f(x) { return x; } x", None),
            ("function f() { { var x; } x", None),
            ("let f = proc (x) x\nx", None),
            ("let x = 1 in x\nx", None),
            ("var x = 1; f(a, x", None),
            ("function f() { var a = g(1, x); x", None),
        ] {
            assert_eq!(local_at_end(text, "x"), expected, "{text}");
        }
    }
}
