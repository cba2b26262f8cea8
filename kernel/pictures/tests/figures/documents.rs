//! Documents and fault reports.

use serde_json::json;
use stackbook_pictures::{Colour, Column, Document, Figure, Node, Table, traceback};
use stackbook_snapshot::{Call, Report};
use stackbook_source::{Diagnostic, ErrorKind, Source, Sources, Span};

use crate::formats::{HOSTILE, assert_harmless};
use crate::{render, stripped, text};

#[test]
fn a_document_has_the_same_words_in_every_format() {
    let rendering = render(Figure::Document(&document("값")));
    let expected = "\
값
┌──────┬──────┬─────┐
│ name │ size │ why │
├──────┴──────┴─────┤
│ 값                │
├──────┬──────┬─────┤
│ 값   │    8 │ 값  │
└──────┴──────┴─────┘

값

    값

값  값
└─ 값  값";
    assert_eq!(rendering.text.unwrap(), expected);
    assert_eq!(stripped(&rendering.html.unwrap()), "값 name size why 값 값 8 값 값 값 값 값 값 값");
    let json = rendering.json.unwrap();
    assert_eq!(json["parts"][1]["table"][1], json!({"name": "값", "size": "8", "why": "값"}));
}

#[test]
fn a_report_quotes_each_cell_and_the_calls() {
    let mut sources = Sources::default();
    let made = sources.add(Source::new("cell 1", "p = new 1;\r\nfree(p);")).source;
    let used = sources.add(Source::new("cell 2", "print(*p)")).source;
    let diagnostic = Diagnostic::new(ErrorKind::UseAfterFree, "H1 was freed.")
        .label(Span::new(used, 6..8), "used here")
        .label(Span::new(made, 4..9), "allocated here")
        .label(Span::new(made, 12..19), "freed here")
        .help("Free it last.");
    let calls = vec![
        Call::Frame { title: "f(1)".to_owned(), site: "cell 2, line 1".to_owned() },
        Call::Folded { count: 1200, function: Some("f".to_owned()) },
    ];
    let report = Report { calls, ..Report::new(&diagnostic, &sources) };
    let expected = "\
UseAfterFree: H1 was freed.
 --> cell 2, line 1
  |
1 | print(*p)
  |       ^^ used here
  |
 ::: cell 1, line 1
  |
1 | p = new 1;
  |     ----- allocated here
2 | free(p);
  | ------- freed here
  |
  = help: Free it last.
Call stack, innermost first:
  f(1) at cell 2, line 1
  … 1,200 more frames of `f`";
    assert_eq!(traceback(&report, Colour::Plain), expected);
    assert!(traceback(&report, Colour::Ansi).contains("\x1b[31mUseAfterFree"));
}

#[test]
fn any_span_of_any_source_can_be_quoted_briefly() {
    let long = "가 + ".repeat(2_000);
    for source in ["", "\n", "a\r\n", "\u{feff}가\t\u{301}\n\nb", &long] {
        let ends = [0, 1, 2, 4, source.len() / 2, source.len(), source.len() + 1];
        for range in
            ends.iter().flat_map(|&start| [start..start, start..start + 1, start..source.len()])
        {
            let text = text(Figure::Report(&report("Wrong.", source, range.clone())));
            assert!(text.starts_with("SyntaxError: Wrong.") && text.len() < 2000, "{range:?}");
        }
    }
}

#[test]
fn random_sources_can_be_quoted() {
    let mut random = fastrand::Rng::with_seed(1);
    let pieces = ["a", " ", "\t", "가", "é", "\u{301}", "😀", "\u{202e}", "\x1b", "\r", "        "];
    for _ in 0..500 {
        let mut piece = |_| if random.u8(..60) == 0 { "\n" } else { pieces[random.usize(..11)] };
        let source: String = (0..300).map(&mut piece).collect();
        let start = random.usize(..source.len());
        let range = start..start + random.usize(..200);
        let text = text(Figure::Report(&report("Wrong.", &source, range)));
        assert!(text.contains('^') && !text.contains(['\x1b', '\r', '\u{202e}']), "{source:?}");
    }
}

#[test]
fn only_long_code_in_a_table_may_wrap() {
    let html = render(Figure::Document(&document("FP - 16"))).html.unwrap();
    assert!(html.contains(r#"white-space:pre">FP - 16</td>"#));
    let html = render(Figure::Document(&document(&"a + ".repeat(10)))).html.unwrap();
    assert!(html.contains(r#"white-space:pre-wrap">a + a"#));
}

#[test]
fn user_text_stays_text() {
    assert_harmless(Figure::Document(&document(HOSTILE)));
    assert_harmless(Figure::Report(&report(HOSTILE, HOSTILE, 0..5)));
}

fn document(words: &str) -> Document {
    let mut table =
        Table::new([Column::code("name"), Column::number("size"), Column::prose("why")]);
    table.section(words);
    table.row([words, "8", words]);
    let node = |children| Node { text: words.to_owned(), note: words.to_owned(), children };
    let tree = vec![node(vec![node(Vec::new())])];
    Document::default().heading(words).table(table).paragraph(words).listing(words).tree(tree)
}

fn report(words: &str, source: &str, range: std::ops::Range<usize>) -> Report {
    let mut sources = Sources::default();
    let span = Span::new(sources.add(Source::new(words, source)).source, range);
    let diagnostic = Diagnostic::new(ErrorKind::SyntaxError, words).label(span, words).help(words);
    let calls = vec![Call::Frame { title: words.to_owned(), site: words.to_owned() }];
    Report { calls, ..Report::new(&diagnostic, &sources) }
}
