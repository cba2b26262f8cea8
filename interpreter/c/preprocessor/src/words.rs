//! Text as it is written, for a glance at a file that may not compile.

use stackbook_source::Span;

use crate::lexer::lex;

pub struct Word {
    pub text: String,
    pub span: Span,
    pub is_in_directive: bool,
}

/// The names, literals and punctuators of the text at `span`, with no macro expanded.
pub fn words(text: &str, span: Span) -> Vec<Word> {
    let mut is_in_directive = false;
    let lexemes = lex(text, span).unwrap_or_default().into_iter();
    let word = |lexeme: crate::lexer::Lexeme| {
        if lexeme.starts_line {
            is_in_directive = lexeme.is("#");
        }
        Word { text: lexeme.text().to_owned(), span: lexeme.span, is_in_directive }
    };
    lexemes.map(word).collect()
}
