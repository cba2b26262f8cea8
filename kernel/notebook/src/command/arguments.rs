//! Reading the words after a command's name. Every refusal says what to type.

use std::ops::RangeInclusive;

use stackbook_ir::Layout;
use stackbook_machine::Collection;
use stackbook_pictures::Formats;
use stackbook_session::By;
use stackbook_snapshot::caps;
use stackbook_source::{
    Diagnostic, ErrorKind, FileKind, Language, Span, nearest_name, quoted, usage_error,
};

use super::{Command, Options, Order, PictureLimit};
use crate::limits::{self, Adjustable};
use crate::syntax::{Piece, is_space};

pub const COLLECTIONS: [(&str, Collection); 2] =
    [("auto", Collection::Automatic), ("manual", Collection::Manual)];
pub const SHOWINGS: [(&str, bool); 2] = [("auto", true), ("off", false)];
pub const STEP_KINDS: [(&str, By); 4] = [
    ("call", By::Call),
    ("line", By::Line),
    ("expression", By::Expression),
    ("instruction", By::Instruction),
];
pub const FORMATS: [(&str, AddFormat); 5] = [
    ("html", |formats| formats.html = true),
    ("svg", |formats| formats.svg = true),
    ("png", |formats| formats.png = true),
    ("text", |formats| formats.text = true),
    ("json", |formats| formats.json = true),
];
pub const LIMITS: [(&str, Limit); 5] = [
    ("stack", Limit::Memory(Adjustable::Stack)),
    ("heap", Limit::Memory(Adjustable::Heap)),
    ("frames", Limit::Picture(PictureLimit::Frames)),
    ("blocks", Limit::Picture(PictureLimit::Blocks)),
    ("elements", Limit::Picture(PictureLimit::Elements)),
];

#[derive(Clone, Copy)]
pub enum Limit {
    Memory(Adjustable),
    Picture(PictureLimit),
}

#[derive(Clone, Copy)]
pub struct Arguments<'a> {
    pub command: &'static Command,
    pub name: Span,
    pub text: Piece<'a>,
}

type Read<T> = Result<T, Diagnostic>;
type AddFormat = fn(&mut Formats);

impl<'a> Arguments<'a> {
    /// The command and its arguments.
    pub fn span(self) -> Span {
        if self.text.is_empty() { self.name } else { self.name.to(self.text.span) }
    }

    /// Gives `meaning` if there are no arguments.
    pub fn none<T>(self, meaning: T) -> Read<T> {
        if self.text.is_empty() {
            return Ok(meaning);
        }
        let message = format!("`{}` takes nothing else on its line.", self.command.name);
        Err(self.refuse(message, self.text.span))
    }

    /// All the text, which must be there.
    pub fn required(self, what: &str) -> Read<String> {
        if self.text.is_empty() {
            return Err(self.missing(what));
        }
        Ok(self.text.text.to_owned())
    }

    pub fn optional_word(self) -> Read<Option<String>> {
        Ok(self.at_most_one()?.map(|word| word.text.to_owned()))
    }

    pub fn function(self) -> Read<Option<String>> {
        Ok(self.at_most_one()?.map(|word| word.text.trim_end_matches("()").to_owned()))
    }

    pub fn missing(self, what: &str) -> Diagnostic {
        self.refuse(format!("`{}` needs {what}.", self.command.name), self.name)
    }

    pub fn path(self) -> Read<String> {
        let path = self.required("the name of a file")?;
        let unquoted = |quote| path.strip_prefix(quote)?.strip_suffix(quote);
        Ok(unquoted('"').or(unquoted('\'')).unwrap_or(&path).to_owned())
    }

    /// Several only if each is plainly a source file, so that one name may hold spaces.
    pub fn paths(self) -> Read<Vec<String>> {
        let words = shlex::split(&self.text.text.replace('\\', "\\\\")).unwrap_or_default();
        let are_sources = words.len() > 1 && words.iter().all(|it| FileKind::of(it).is_some());
        if are_sources { Ok(words) } else { self.path().map(|path| vec![path]) }
    }

    pub fn optional_choice<T: Copy>(self, choices: &[(&str, T)]) -> Read<Option<T>> {
        self.at_most_one()?.map(|word| self.choose(word, choices)).transpose()
    }

    pub fn layout(self) -> Read<Order> {
        let layouts: Vec<_> = Layout::ALL.iter().map(|layout| (layout.name, layout)).collect();
        Ok(self.optional_choice(&layouts)?.map_or(Order::ListLayouts, Order::SetLayout))
    }

    pub fn formats(self) -> Read<Order> {
        let mut chosen = None;
        for word in self.text.words(&[',']) {
            self.choose(word, &FORMATS)?(chosen.get_or_insert(Formats::NONE));
        }
        Ok(Order::Formats(chosen))
    }

    pub fn count_of_cells(self) -> Read<usize> {
        let Some(word) = self.at_most_one()? else { return Ok(1) };
        match number(word.text) {
            Some(count @ 1..) => Ok(count.try_into().unwrap_or(usize::MAX)),
            _ => {
                let message = format!("`{}` counts cells, starting from 1.", self.command.name);
                Err(self.refuse(message, word.span))
            }
        }
    }

    pub fn limits(self) -> Read<Order> {
        let mut words = self.text.words(&['=']).peekable();
        let (mut changes, mut of_pictures) = (Vec::new(), Vec::new());
        while let Some(word) = words.next() {
            let limit = self.choose(word, &LIMITS)?;
            let size = words.next().ok_or_else(|| self.missing("a size after the name"))?;
            let limit = match limit {
                Limit::Memory(limit) => limit,
                Limit::Picture(limit) => {
                    of_pictures.push((limit, self.picture_limit(limit, size)?));
                    continue;
                }
            };
            let unit = words.next_if(|unit| limits::unit_named(unit.text).is_some());
            let size = (size.text != "default").then(|| self.size(limit, size, unit));
            changes.push((limit, size.transpose()?));
        }
        let is_listing = changes.is_empty() && of_pictures.is_empty();
        Ok(if is_listing { Order::ListLimits } else { Order::SetLimits(changes, of_pictures) })
    }

    pub fn trace_window(self) -> Read<Order> {
        let (window, option) =
            self.text.split_at(self.text.text.find('-').unwrap_or(self.text.text.len()));
        let steps = steps(window.text).ok_or_else(|| {
            let message = "Steps count from 1, and a window goes from an earlier to a later one.";
            self.refuse(message, self.text.span)
        })?;
        Ok(Order::Trace(steps, self.step_kind(option)?))
    }

    pub fn trace(self, options: &mut Options) -> Read<()> {
        options.trace = Some(self.step_kind(self.text)?.unwrap_or(By::Line));
        Ok(())
    }

    pub fn expect(self, options: &mut Options) -> Read<()> {
        let kinds: Vec<_> = ErrorKind::ALL.iter().map(|&kind| (kind.name(), kind)).collect();
        let kind = self.optional_choice(&kinds)?;
        let kind = kind.ok_or_else(|| self.missing("the name of an error"))?;
        self.set_once(&mut options.expected, kind, "A cell can expect only one error.")
    }

    pub fn language(self, options: &mut Options, language: Language) -> Read<()> {
        self.set_once(&mut options.language, self.none(language)?, "A cell has one language.")
    }

    fn set_once<T: PartialEq + Copy>(self, option: &mut Option<T>, new: T, why: &str) -> Read<()> {
        if *option.get_or_insert(new) == new {
            return Ok(());
        }
        Err(usage_error(why, self.span()).help("Remove this line, or the one like it above."))
    }

    /// `--by call` or `--by=call`, if there is any text.
    fn step_kind(self, text: Piece) -> Read<Option<By>> {
        match text.words(&['=']).collect::<Vec<_>>()[..] {
            [] => Ok(None),
            [option, kind] if option.text == "--by" => self.choose(kind, &STEP_KINDS).map(Some),
            _ => Err(self.refuse(
                "The only option is `--by`, with `call`, `line`, `expression` or `instruction`.",
                text.span,
            )),
        }
    }

    fn size(self, limit: Adjustable, size: Piece, unit: Option<Piece>) -> Read<u32> {
        let (digits, suffix) = size.take_while(|character| !character.is_alphabetic());
        let unit = limits::unit_named(unit.filter(|_| suffix.is_empty()).unwrap_or(suffix).text);
        let bytes = number(digits.text).zip(unit).and_then(|(count, unit)| count.checked_mul(unit));
        let allowed = limit.allowed();
        let bytes = bytes.and_then(|bytes| u32::try_from(bytes).ok());
        bytes.filter(|bytes| allowed.contains(bytes)).ok_or_else(|| {
            let [least, most] = [allowed.start(), allowed.end()].map(|&end| limits::bytes(end));
            self.refuse(format!("This limit is a size from {least} to {most}."), size.span)
        })
    }

    fn at_most_one(self) -> Read<Option<Piece<'a>>> {
        let mut words = self.text.words(&[]);
        match (words.next(), words.next()) {
            (first, None) => Ok(first),
            (_, Some(extra)) => {
                Err(self.refuse(format!("`{}` takes one word.", self.command.name), extra.span))
            }
        }
    }

    pub(super) fn choose<T: Copy>(self, word: Piece, choices: &[(&str, T)]) -> Read<T> {
        if let Some(&(_, chosen)) = choices.iter().find(|(name, _)| *name == word.text) {
            return Ok(chosen);
        }
        let names = || choices.iter().map(|&(name, _)| name);
        let message = format!("`{}` does not know {}.", self.command.name, quoted(word.text));
        let mut error = usage_error(message, word.span);
        if let Some(meant) = nearest_name(word.text, names()) {
            error = error.help(format!("Did you mean `{meant}`?"));
        }
        let listed: Vec<_> = names().map(quoted).collect();
        Err(error.help(format!("Type one of {}.", listed.join(", "))))
    }

    pub(super) fn refuse(self, message: impl Into<String>, span: Span) -> Diagnostic {
        let Command { example, name, .. } = self.command;
        let usage = self.command.usage();
        let example = example.lines().find(|line| line.starts_with(name) && *line != usage);
        usage_error(message, span).help(match example {
            Some(example) => format!("Type `{usage}`, for example `{example}`."),
            None => format!("Type `{usage}`."),
        })
    }
}

/// A whole number, which may be grouped as steppers show it: `5,000,000`.
pub(super) fn number(text: &str) -> Option<u64> {
    text.trim_matches(is_space).replace([',', '_'], "").parse().ok()
}

/// `A..B`, both included. Without one end, it is as many steps as a stepper holds.
fn steps(text: &str) -> Option<RangeInclusive<u64>> {
    let reach = caps::STEPS as u64 - 1;
    let (first, last) = text.split_once("..").unwrap_or((text, ""));
    let is_absent = |end: &str| end.chars().all(is_space);
    let last = if is_absent(last) { None } else { Some(number(last)?) };
    let first = match last {
        _ if !is_absent(first) => number(first)?,
        Some(last) => last.saturating_sub(reach).max(1),
        None => 1,
    };
    let last = last.unwrap_or(first.saturating_add(reach));
    (1..=last).contains(&first).then_some(first..=last)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_may_leave_out_either_end() {
        assert_eq!(steps("3 .. 9"), Some(3..=9));
        assert_eq!(steps("5,000,000.."), Some(5_000_000..=5_000_199));
        assert_eq!(steps("..300"), Some(101..=300));
        assert_eq!(steps(""), Some(1..=200));
        assert_eq!(["0..4", "9..3", "a..b", "1...2"].map(steps), [const { None }; 4]);
    }
}
