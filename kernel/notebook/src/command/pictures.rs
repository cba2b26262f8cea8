//! Reading the arguments of the commands that direct pictures.

use std::ops::RangeInclusive;

use stackbook_pictures::Image;
use stackbook_snapshot::{Limits, Style, View};
use stackbook_source::{Diagnostic, is_translation_unit, quoted};

use super::arguments::number;
use super::{Arguments, Order};
use crate::syntax::Piece;

type Read<T> = Result<T, Diagnostic>;

/// What `%view` asks for. With no view it keeps the present one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewing {
    pub view: Option<View>,
    pub is_flipped: bool,
}

/// One thing for `%memory` to draw.
#[derive(Debug, PartialEq)]
pub struct Expression {
    pub code: String,
    /// The C type that its bytes are to be read as.
    pub as_type: Option<String>,
    pub span: stackbook_source::Span,
}

#[derive(Debug, PartialEq)]
pub struct Saving {
    pub path: String,
    pub kind: Image,
    /// Counted from 1, as a stepper shows it.
    pub step: Option<u64>,
}

/// How many of something a picture shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PictureLimit {
    Frames,
    Blocks,
    Elements,
}

impl PictureLimit {
    pub const ALL: [PictureLimit; 3] =
        [PictureLimit::Frames, PictureLimit::Blocks, PictureLimit::Elements];

    pub fn within(self, limits: &mut Limits) -> &mut usize {
        match self {
            PictureLimit::Frames => &mut limits.frames,
            PictureLimit::Blocks => &mut limits.blocks,
            PictureLimit::Elements => &mut limits.elements,
        }
    }

    pub fn usual(self) -> usize {
        *self.within(&mut Limits::default())
    }

    pub fn allowed(self) -> RangeInclusive<usize> {
        if self == PictureLimit::Blocks { 3..=128 } else { 3..=64 }
    }

    pub fn noun(self) -> &'static str {
        match self {
            PictureLimit::Frames => "frames",
            PictureLimit::Blocks => "heap blocks",
            PictureLimit::Elements => "elements of an array",
        }
    }
}

impl Viewing {
    pub fn apply(self, style: &mut Style) {
        (style.view, style.is_flipped) = (self.view.unwrap_or(style.view), self.is_flipped);
    }
}

impl Arguments<'_> {
    /// `None` if there are no arguments.
    pub fn viewing(self) -> Read<Option<Viewing>> {
        let views = View::ALL.map(|view| (view.name(), Some(view)));
        let choices = [&views[..], &[("--flip", None)]].concat();
        let mut viewing = None;
        for word in self.text.words(&[]) {
            let viewing = viewing.get_or_insert(Viewing { view: None, is_flipped: false });
            match self.choose(word, &choices)? {
                None => viewing.is_flipped = true,
                view if viewing.view.is_none() => viewing.view = view,
                _ => return Err(self.refuse("A picture has one view.", word.span)),
            }
        }
        Ok(viewing)
    }

    pub(super) fn picture_limit(self, limit: PictureLimit, count: Piece) -> Read<usize> {
        let (allowed, noun) = (limit.allowed(), limit.noun());
        let asked = number(count.text).and_then(|it| usize::try_from(it).ok());
        let asked = if count.text == "default" { Some(limit.usual()) } else { asked };
        asked.filter(|it| allowed.contains(it)).ok_or_else(|| {
            let (least, most) = allowed.into_inner();
            self.refuse(format!("A picture can show from {least} to {most} {noun}."), count.span)
        })
    }

    pub fn hiding(self) -> Read<Order> {
        let words: Vec<_> = self.text.words(&[',']).collect();
        if matches!(words[..], [only] if only.text == "--none") {
            return Ok(Order::HideNothing);
        }
        match words.iter().find(|word| !(is_name(word.text) || word.text.split('.').all(is_name))) {
            Some(word) => {
                Err(self
                    .refuse(format!("{} is not a variable's name.", quoted(word.text)), word.span))
            }
            None => Ok(Order::Hide(words.iter().map(|word| word.text.to_owned()).collect())),
        }
    }

    pub fn saving(self) -> Read<Order> {
        let (file, option) =
            self.text.split_at(self.text.text.find(" --").unwrap_or(self.text.text.len()));
        let step = match option.words(&['=']).collect::<Vec<_>>()[..] {
            [] => None,
            [name, step] if name.text == "--step" && number(step.text).is_some() => {
                number(step.text)
            }
            _ => {
                return Err(
                    self.refuse("The only option is `--step`, with a number.", option.trim().span)
                );
            }
        };
        let path = Arguments { text: file.trim(), ..self }.path()?;
        let kind = Image::named(&path).ok_or_else(|| {
            self.refuse("The name of a picture's file must end in `.svg` or `.png`.", file.span)
        })?;
        Ok(Order::Save(Saving { path, kind, step }))
    }

    /// Commas divide expressions, and spaces are enough between plain names.
    pub fn expressions(self) -> Read<Order> {
        const OPERATORS: [&str; 7] = ["as", "sizeof", "new", "not", "iszero", "and", "or"];
        let mut expressions = Vec::new();
        for piece in split_outside_brackets(self.text, ",").into_iter().map(Piece::trim) {
            let plain =
                |it: Piece| Expression { code: it.text.to_owned(), as_type: None, span: it.span };
            if piece.words(&[]).all(|word| is_name(word.text) && !OPERATORS.contains(&word.text)) {
                expressions.extend(piece.words(&[]).map(plain));
                continue;
            }
            expressions.push(match split_outside_brackets(piece, " as ")[..] {
                [_] if piece.text.ends_with(" as") => return Err(self.missing("a type after `as`")),
                [_] => plain(piece),
                [code, ty] => {
                    Expression { as_type: Some(ty.trim().text.to_owned()), ..plain(code.trim()) }
                }
                _ => return Err(self.refuse("An expression can be read as one type.", piece.span)),
            });
        }
        Ok(Order::Memory(expressions))
    }
}

/// A variable's name, with its file if it is a `static`: `count`, `list.c:count`.
pub fn is_name(text: &str) -> bool {
    let of_file = text.rsplit_once(':').filter(|(file, _)| is_translation_unit(file));
    let text = of_file.map_or(text, |(_, name)| name);
    text.starts_with(|it: char| it.is_alphabetic() || it == '_')
        && text.chars().all(|it| it.is_alphanumeric() || it == '_')
}

/// Splits at each `separator` that is in no brackets and no quotes.
fn split_outside_brackets<'a>(text: Piece<'a>, separator: &str) -> Vec<Piece<'a>> {
    let (mut pieces, mut start, mut depth) = (Vec::new(), 0, 0i32);
    let (mut quote, mut is_escaped) = (None, false);
    for (at, character) in text.text.char_indices() {
        match (quote, character) {
            _ if std::mem::take(&mut is_escaped) => {}
            (Some(_), '\\') => is_escaped = true,
            (Some(open), _) => quote = quote.filter(|_| character != open),
            (None, '"' | '\'') => quote = Some(character),
            (None, '(' | '[' | '{') => depth += 1,
            (None, ')' | ']' | '}') => depth -= 1,
            _ if depth == 0 && at >= start && text.text[at..].starts_with(separator) => {
                pieces.push(text.split_at(at).0.split_at(start).1);
                start = at + separator.len();
            }
            _ => {}
        }
    }
    pieces.push(text.split_at(start).1);
    pieces
}
