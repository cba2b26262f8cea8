//! What each piece of a cell is, for a page that colours code.

use std::collections::HashSet;

use stackbook_ir::{FrontEnd, WordKind};
use stackbook_source::Language;

use super::cell::CommandLine;
use super::{Piece, Scanner, is_in_name};
use crate::command;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hue {
    Plain,
    Keyword,
    Number,
    Text,
    Comment,
    /// One of our commands, or a directive of C's.
    Command,
}

pub struct Colouring {
    keywords: HashSet<(Language, String)>,
}

impl Default for Colouring {
    fn default() -> Colouring {
        let mini = stackbook_mini::Mini::default().words("").into_iter();
        let mini = mini.filter(|word| word.kind == WordKind::Keyword);
        let c = stackbook_preprocessor::KEYWORDS.iter().map(|&word| (Language::C, word.to_owned()));
        Colouring { keywords: mini.map(|word| (Language::Mini, word.text)).chain(c).collect() }
    }
}

impl Colouring {
    /// Each line of a cell, in pieces.
    pub fn lines<'a>(&self, mut language: Language, cell: &'a str) -> Vec<Vec<(Hue, &'a str)>> {
        for line in cell.lines() {
            match line.trim_matches(['/', ' ']) {
                "%%c" => language = Language::C,
                "%%mini" => language = Language::Mini,
                _ => {}
            }
        }
        let code = Scanner::code_alone(language, cell);
        let mut is_data = false;
        let pieces = |line: Piece<'a>| {
            let code = &code[line.span.range()];
            let text = line.text.trim_end_matches(['\r', '\n']);
            if is_data {
                return vec![(Hue::Plain, text)];
            }
            is_data = text.starts_with("%%file ");
            let is_command = CommandLine::find(line, false)
                .is_some_and(|found| command::find(found.name.text).is_some());
            if is_command || (language == Language::C && code.trim_start().starts_with('#')) {
                return vec![(Hue::Command, text)];
            }
            self.pieces(language, text, &code[..text.len()])
        };
        Piece::loose(cell).lines().map(pieces).collect()
    }

    /// `code` is the `line` with its comments and the insides of its strings blanked.
    fn pieces<'a>(&self, language: Language, line: &'a str, code: &str) -> Vec<(Hue, &'a str)> {
        let (mut pieces, mut at) = (Vec::new(), 0);
        while let Some(first) = code[at..].chars().next() {
            let rest = &code[at..];
            let run = |test: &dyn Fn(char) -> bool| rest.find(|it| !test(it)).unwrap_or(rest.len());
            let (hue, length) = match first {
                '"' | '\'' => (Hue::Text, rest[1..].find(first).map_or(rest.len(), |end| end + 2)),
                '0'..='9' => (Hue::Number, run(&|it| is_in_name(it) || it == '.')),
                ' ' => {
                    let length = run(&|it| it == ' ');
                    let is_blank = line[at..at + length].trim().is_empty();
                    (if is_blank { Hue::Plain } else { Hue::Comment }, length)
                }
                _ if is_in_name(first) => {
                    let length =
                        run(&|it| is_in_name(it) || (it, language) == ('\'', Language::Mini));
                    let is_keyword = self.keywords.contains(&(language, rest[..length].to_owned()));
                    (if is_keyword { Hue::Keyword } else { Hue::Plain }, length)
                }
                _ => (Hue::Plain, first.len_utf8()),
            };
            pieces.push((hue, &line[at..at + length]));
            at += length;
        }
        pieces
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn coloured(cell: &str) -> Vec<(Hue, &str)> {
        let pieces = Colouring::default().lines(Language::Mini, cell).concat();
        pieces.into_iter().filter(|(hue, _)| *hue != Hue::Plain).collect()
    }

    #[test]
    fn a_cell_is_coloured_in_its_own_language() {
        use Hue::*;
        assert_eq!(
            coloured("let x' = \"값 // \\\"\"(* if *)int 2.5"),
            [(Keyword, "let"), (Text, "\"값 // \\\"\""), (Comment, "(* if *)"), (Number, "2.5")]
        );
        assert_eq!(
            coloured("%%c\n#define N 3\nint let = 'a';/* x\ny */"),
            [
                (Command, "%%c"),
                (Command, "#define N 3"),
                (Keyword, "int"),
                (Text, "'a'"),
                (Comment, "/* x"),
                (Comment, "y */"),
            ]
        );
    }

    #[test]
    fn no_text_is_lost_however_wrong_it_is() {
        let colouring = Colouring::default();
        let signs: Vec<_> = "\"'\\/*(#)% \n1값\u{2028}".chars().collect();
        for number in 0..signs.len().pow(4) {
            let sign = |place| signs[number / signs.len().pow(place) % signs.len()];
            let cell: String = (0..4).map(sign).collect();
            for language in [Language::Mini, Language::C] {
                let lines = colouring.lines(language, &cell);
                let kept: String = lines.concat().into_iter().map(|(_, text)| text).collect();
                assert_eq!(kept, cell.replace('\n', ""));
            }
        }
    }
}
