//! C's lexer, directives and macros. Every span that they give must be one that can be quoted.

#![no_main]

use stackbook_c_headers::Library;
use stackbook_preprocessor::{Macros, Mode, TokenKind, is_unfinished, preprocess};
use stackbook_snapshot::Report;
use stackbook_source::{Source, Sources, Span};

// Two bytes choose the pointer size and the mode. After a form feed comes the one local header.
libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [size, flags, source @ ..] = input else { return };
    let mode = if flags & 2 == 0 { Mode::Notebook } else { Mode::File };
    let pointer_size = if size & 1 == 0 { 8 } else { 4 };
    let source = String::from_utf8_lossy(source);
    let (text, header) = source.split_once('\x0c').unwrap_or((&source, ""));
    stackbook_fuzz::on_large_stack(|| check(text, header, Macros::new(mode, pointer_size)));
});

fn check(text: &str, header: &str, mut macros: Macros) {
    is_unfinished(text);
    let mut sources = Sources::default();
    let span = sources.add(Source::new("cell", text));
    let mut include = |_: &str| Ok(header.to_string());
    let diagnostics = match preprocess(span, &mut sources, &mut macros, &Library, &mut include) {
        Ok(done) => {
            assert!(matches!(done.tokens.last().map(|token| &token.kind), Some(TokenKind::End)));
            done.tokens.iter().for_each(|token| assert_quotable(token.span, &sources));
            done.warnings
        }
        Err(error) => vec![macros.explain(error, &sources)],
    };
    for diagnostic in diagnostics {
        diagnostic.labels.iter().for_each(|label| assert_quotable(label.span, &sources));
        Report::new(&diagnostic, &sources);
    }
}

fn assert_quotable(span: Span, sources: &Sources) {
    assert!(sources.get(span.source).text.get(span.range()).is_some(), "{span:?} is no text");
}
