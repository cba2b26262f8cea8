//! Settles, in time linear in the cell, what each word means from what stands around it.
//!
//! How a `let`, `if` or `while` is parsed depends on a word that may come much later. Pairing the
//! words first, as one pairs brackets, lets the parser choose without ever going back.

use super::TokenKind::*;
use super::{Token, TokenKind};

pub fn settle_words(tokens: &mut [Token], source: &str) {
    free_field_names(tokens);
    free_words_that_k_minus_binds(tokens, source);
    let mut open = Vec::new();
    for index in 0..tokens.len() {
        if tokens[index].kind == Name {
            tokens[index].kind = contextual_kind(tokens, index, &open, source);
        }
        pair(tokens, index, &mut open);
    }
}

/// Any word can name a field: `r.end`, `{if := 1}`.
fn free_field_names(tokens: &mut [Token]) {
    for index in 1..tokens.len().saturating_sub(1) {
        let is_field = match tokens[index - 1].kind {
            Dot => true,
            OpenBrace | Comma => matches!(tokens[index + 1].kind, Becomes | Colon),
            _ => false,
        };
        if is_field && tokens[index].kind.is_keyword() {
            tokens[index].kind = Name;
        }
    }
}

/// K- reserves fewer words than Mini, so its programs may say `let null := {} in`. A word that a
/// cell binds in K-'s own spelling is a name throughout that cell.
fn free_words_that_k_minus_binds(tokens: &mut [Token], source: &str) {
    const FREE_IN_K_MINUS: [TokenKind; 13] = [
        And, Begin, Break, Const, Continue, Function, Goto, IsZero, Letrec, New, Null, Return, Var,
    ];
    let is_in_heading = |token: &&Token| {
        matches!(token.kind, Name | OpenParen | Comma) || FREE_IN_K_MINUS.contains(&token.kind)
    };
    let mut bound = Vec::new();
    for index in 0..tokens.len() {
        let names: Vec<&Token> = match &tokens[index..] {
            [Token { kind: Let, .. }, name, Token { kind: Becomes, .. }, ..] => vec![name],
            [Token { kind: Let, .. }, Token { kind: Proc, .. }, heading @ ..] => {
                heading.iter().take_while(is_in_heading).collect()
            }
            _ => continue,
        };
        for name in names.into_iter().filter(|name| FREE_IN_K_MINUS.contains(&name.kind)) {
            let word = &source[name.span.range()];
            if !bound.contains(&word) {
                bound.push(word);
            }
        }
    }
    for token in tokens.iter_mut().filter(|token| bound.contains(&&source[token.span.range()])) {
        token.kind = Name;
    }
}

/// A word or bracket that is still waiting for its partner.
#[derive(Clone, Copy)]
struct Opener {
    index: usize,
    /// The innermost opener, this one included, that must be closed: a bracket, `begin`, or the
    /// `for` of a counting loop that has not met its `to`.
    enclosure: Option<TokenKind>,
}

/// `to` and `end` are keywords only where their form could take them.
fn contextual_kind(tokens: &[Token], index: usize, open: &[Opener], source: &str) -> TokenKind {
    let Some(enclosure) = open.last().and_then(|opener| opener.enclosure) else { return Name };
    let previous = &tokens[index - 1];
    let follows_expression = match previous.kind {
        // The `>` of `f<x> end`, and not that of `i > end`.
        Greater => closes_reference_call(&tokens[..index - 1]),
        Name if &source[previous.span.range()] == "write" => {
            tokens[index].starts_line || tokens[index - 2].kind == Dot
        }
        kind => kind.can_end_expression(),
    };
    let follows_statement = follows_expression || matches!(previous.kind, Semicolon | Begin);
    let is_assigned = matches!(tokens[index + 1].kind, Becomes);
    match (&source[tokens[index].span.range()], enclosure) {
        ("to", For) if follows_expression => To,
        ("end", Begin) if follows_statement && !is_assigned => End,
        _ => Name,
    }
}

fn closes_reference_call(before: &[Token]) -> bool {
    let mut kinds = before.iter().rev().map(|token| token.kind);
    kinds.find(|kind| !matches!(kind, Name | Comma)) == Some(Less)
}

fn pair(tokens: &mut [Token], index: usize, open: &mut Vec<Opener>) {
    let kind = tokens[index].kind;
    let partners: &[TokenKind] = match kind {
        CloseParen => &[OpenParen],
        CloseBracket => &[OpenBracket],
        CloseBrace => &[OpenBrace],
        End => &[Begin],
        In => &[Let, Letrec],
        Then => &[If],
        Else => &[Then, If],
        To => &[For],
        Do => &[While, To],
        _ => &[],
    };
    // Openers passed over on the way have no partner. A closer that meets an enclosure first is an
    // error, which the parser reports.
    while let Some(&Opener { index: opener, enclosure }) =
        open.last().filter(|_| !partners.is_empty())
    {
        let found = tokens[opener].kind;
        if partners.contains(&found) {
            tokens[opener].paired = (found, kind) != (If, Else);
            open.pop();
            break;
        }
        if enclosure == Some(found) {
            break;
        }
        open.pop();
    }
    let enclosure = match kind {
        OpenParen | OpenBracket | OpenBrace | Begin => Some(kind),
        For if tokens[index + 1].kind != OpenParen => Some(kind),
        Let | Letrec | If | Then | While | To => open.last().and_then(|opener| opener.enclosure),
        _ => return,
    };
    open.push(Opener { index, enclosure });
}
