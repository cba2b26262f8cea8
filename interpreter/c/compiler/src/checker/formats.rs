//! Checks the arguments of `printf`, `scanf` and their kin against a literal format.
//!
//! A mismatch that usually works, such as `%d` for the result of `sizeof`, is a warning. One that
//! gives nonsense with gcc is returned as an error, for the call to fault with.

use stackbook_c_headers::Entry;
use stackbook_c_headers::format::{
    Class, Expected, Family, Length, printf_arguments, scanf_arguments,
};
use stackbook_source::{Diagnostic, type_error};

use super::Checker;
use crate::Result;
use crate::tree::{Expression, Kind};
use crate::types::{self, Precision, Rank, Type};

#[derive(PartialEq)]
enum Fit {
    Exact,
    Loose,
    Wrong,
}

impl Checker<'_, '_> {
    pub(super) fn check_format(&mut self, entry: &Entry, arguments: &[Expression]) -> Result<()> {
        let Some((family, position)) = entry.format() else { return Ok(()) };
        let Some((format, arguments)) = arguments.get(position..).and_then(<[_]>::split_first)
        else {
            return Ok(());
        };
        let Some(text) = literal_text(format) else { return Ok(()) };
        let parsed =
            if family == Family::Printf { printf_arguments(text) } else { scanf_arguments(text) };
        let expected = match parsed {
            Ok(expected) => expected,
            Err(reason) => {
                self.warn(type_error(reason, format.span));
                return Ok(());
            }
        };
        let mut arguments = arguments.iter().peekable();
        for expected in &expected {
            let directive = String::from_utf8_lossy(&text[expected.range.clone()]);
            let Some(argument) = arguments.next() else {
                let message = format!("There is no argument for the `{directive}` in this format.");
                let error = type_error(message, format.span);
                return Err(match directive.starts_with("% ") {
                    true => error.help("A percent sign itself is written `%%`."),
                    false => error,
                });
            };
            match family {
                Family::Printf => self.check_printed(&directive, expected, argument)?,
                _ => self.check_scanned(entry.name, &directive, expected, argument)?,
            }
            let is_text = matches!(expected.class, Class::String | Class::Character);
            let is_size = |size: &&Expression| size.ty.is_integer();
            if family == Family::SizedScanf && is_text && arguments.next_if(is_size).is_none() {
                // The call itself says that the size is missing, and whether it can go on.
                return Ok(());
            }
        }
        if let Some(extra) = arguments.next() {
            self.warn(type_error(
                "The format has no `%` for this argument, so it is ignored.",
                extra.span,
            ));
        }
        Ok(())
    }

    fn check_printed(
        &mut self,
        directive: &str,
        expected: &Expected,
        argument: &Expression,
    ) -> Result<()> {
        let ty = self.argument_type(&argument.ty);
        let wanted = match expected.class {
            Class::String => Type::CHAR.pointer(),
            Class::Pointer => Type::VOID.pointer(),
            Class::Count => stored_type(expected).pointer(),
            Class::Character => Type::INT,
            _ => self.argument_type(&stored_type(expected)),
        };
        let fit = match (expected.class, wanted.pointee().zip(ty.pointee())) {
            (Class::Pointer, Some(_)) => Fit::Exact,
            (Class::String, Some((_, target)))
                if is_text(target) || expected.length == Length::Long =>
            {
                Fit::Exact
            }
            (Class::String, Some((_, target))) if target.is_pointer() => Fit::Wrong,
            (Class::String, Some(_)) => Fit::Loose,
            (Class::Count, Some((wanted, target))) => self.fit(wanted, target),
            (Class::Pointer, None) if ty.is_integer() => Fit::Loose,
            (Class::Signed | Class::Unsigned, _) if ty.is_pointer() => Fit::Loose,
            (Class::Signed | Class::Unsigned, _)
                if ty.is_wide() && self.exact_constant(argument).is_some() =>
            {
                Fit::Loose
            }
            _ => self.fit(&wanted, &ty),
        };
        self.report(fit, || {
            let message =
                format!("`{directive}` prints `{wanted}`, but this argument is `{}`.", argument.ty);
            let error = type_error(message, argument.span);
            match directive_for(&argument.ty, Family::Printf) {
                Some(better) => error.help(format!("For `{}`, write `{better}`.", argument.ty)),
                None => error,
            }
        })
    }

    fn check_scanned(
        &mut self,
        function: &str,
        directive: &str,
        expected: &Expected,
        argument: &Expression,
    ) -> Result<()> {
        let (span, wanted) = (argument.span, stored_type(expected));
        let Some(mut target) = argument.ty.pointee() else {
            let message = format!(
                "`{function}` needs the address to store `{directive}` at, but this is a value of type `{}`.",
                argument.ty
            );
            return Err(type_error(message, span)
                .help(format!("Put `&` before it: `&{}`.", self.sources.text(span))));
        };
        if expected.class == Class::String && target.is_character() && is_lone(argument) {
            let message =
                format!("`{directive}` stores a string and its `'\\0'`, but this is one `char`.");
            self.warn(type_error(message, span).help(
                "For one character write `\" %c\"`. For a word, declare an array of `char`.",
            ));
        }
        while let Some(element) = target.element() {
            target = element;
        }
        let fit = match expected.class {
            _ if target.is_void() => Fit::Exact,
            Class::String if !target.is_integer() => Fit::Wrong,
            Class::Float if target.precision() != wanted.precision() => Fit::Wrong,
            _ => self.fit(&wanted, target),
        };
        self.report(fit, || {
            let message =
                format!("`{directive}` stores `{wanted}`, but this points at `{target}`.");
            let error = type_error(message, span);
            match directive_for(target, Family::Scanf) {
                Some(better) => error.help(format!("For `{target}`, write `{better}`.")),
                None if target.is_pointer() => {
                    error.help("It is a pointer already, so it needs no `&`.")
                }
                None => error,
            }
        })
    }

    fn fit(&self, wanted: &Type, given: &Type) -> Fit {
        let class = |ty: &Type| (ty.is_integer(), ty.is_float(), ty.is_pointer());
        if class(wanted) != class(given) || (given.is_integer() && given.is_wide()) {
            Fit::Wrong
        } else if self.types().size(wanted) == self.types().size(given) {
            Fit::Exact
        } else {
            Fit::Loose
        }
    }

    fn report(&mut self, fit: Fit, complaint: impl FnOnce() -> Diagnostic) -> Result<()> {
        match fit {
            Fit::Exact => {}
            Fit::Loose => self.warn(complaint()),
            Fit::Wrong => return Err(complaint()),
        }
        Ok(())
    }
}

pub(super) fn literal_text(format: &Expression) -> Option<&[u8]> {
    let Kind::Address(object) = &*format.kind else { return None };
    let Kind::String(bytes) = &*object.kind else { return None };
    bytes.split(|&byte| byte == 0).next()
}

/// Whether it is the address of a whole variable or member that is no array.
fn is_lone(pointer: &Expression) -> bool {
    matches!(&*pointer.kind, Kind::Address(object) if object.ty.is_scalar()
        && matches!(*object.kind, Kind::Local(_) | Kind::Global(_) | Kind::Member(..)))
}

fn is_text(ty: &Type) -> bool {
    ty.element().map_or(ty.is_character() || ty.is_void(), is_text)
}

/// The type of the object that a directive describes.
fn stored_type(expected: &Expected) -> Type {
    let float = |precision| Type::basic(types::Kind::Float(precision));
    let rank = match (expected.class, expected.length) {
        (Class::Character | Class::String, Length::Long) => return Type::INT,
        (Class::Character | Class::String, _) => return Type::CHAR,
        (Class::Pointer, _) => return Type::VOID.pointer(),
        (Class::Float, Length::Plain) => return float(Precision::Float),
        (Class::Float, Length::LongDouble) => return float(Precision::LongDouble),
        (Class::Float, _) => return Type::DOUBLE,
        (_, Length::Char) => Rank::Char,
        (_, Length::Short) => Rank::Short,
        (_, Length::Plain) => Rank::Int,
        (_, Length::Long | Length::Size) => Rank::Long,
        (_, Length::LongLong | Length::LongDouble) => Rank::LongLong,
    };
    Type::integer(rank, expected.class != Class::Unsigned)
}

fn directive_for(ty: &Type, family: Family) -> Option<String> {
    let printing = family == Family::Printf;
    let fixed = match &ty.kind {
        types::Kind::Float(Precision::LongDouble) => "%Lf",
        types::Kind::Float(Precision::Double) if !printing => "%lf",
        types::Kind::Float(_) => "%f",
        types::Kind::Pointer(target) if printing => {
            if target.is_character() {
                "%s"
            } else {
                "%p"
            }
        }
        _ => {
            let integer = ty.as_integer()?;
            let length = match integer.rank {
                Rank::PlainChar => return Some("%c".into()),
                Rank::Bool | Rank::Char if !printing => "hh",
                Rank::Short if !printing => "h",
                Rank::Long if ty.alias.as_deref() == Some("size_t") => "z",
                Rank::Int128 => return None,
                Rank::Long => "l",
                Rank::Bits(_) | Rank::LongLong => "ll",
                _ => "",
            };
            return Some(format!("%{length}{}", if integer.signed { 'd' } else { 'u' }));
        }
    };
    Some(fixed.into())
}
