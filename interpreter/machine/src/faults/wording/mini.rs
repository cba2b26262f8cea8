//! What only dynamically typed code can get wrong.

use stackbook_ir::{Name, Tag, TypeId};
use stackbook_source::ErrorKind::*;
use stackbook_source::{Diagnostic, counted, nearest_name};

use super::Wording;
use super::access::with_valid_indices;
use crate::faults::{MiniFault, Role};

impl Wording<'_> {
    pub(super) fn mini(&self, fault: MiniFault) -> Diagnostic {
        match fault {
            MiniFault::WrongType { role, found } => self.wrong_type(role, found),
            MiniFault::NotNumbers { symbol, found } => {
                let [a, b] = found.map(noun);
                let message = format!("`{symbol}` needs two numbers, but these are {a} and {b}.");
                self.wrong_operands(message, found)
            }
            MiniFault::Unordered { symbol, found } => {
                let [a, b] = found.map(noun);
                let message = format!(
                    "`{symbol}` needs two numbers or two strings, but these are {a} and {b}."
                );
                self.wrong_operands(message, found)
            }
            MiniFault::Overflow(calculation) => self.overflow(&calculation.to_string()),
            MiniFault::NegationOverflow(value) => self.overflow(&format!("-({value})")),
            MiniFault::NoSuchField { record, name } => self.no_such_field(record, name),
            MiniFault::CharacterOutside { index, count } => {
                let characters = counted(count, "character");
                let message = format!("Index {index} is outside this string of {characters}.");
                with_valid_indices(self.say(OutOfBounds, message), count)
            }
            MiniFault::TextChanged => {
                self.say(ReadOnly, "A string cannot be changed.").help("Make a new one with `+`.")
            }
            MiniFault::NegativeLength(length) => {
                self.say(OutOfBounds, format!("An array cannot have {length} elements."))
            }
            MiniFault::TooMuchText { limit } => {
                let message = format!("One value is limited to {} MiB of text.", limit >> 20);
                self.say(LimitExceeded, message).help("Print its parts one at a time.")
            }
            MiniFault::AssertionFailed { message, sides } => {
                let sides = sides.as_ref().map(|[left, right]| {
                    format!("the left side is {left} and the right is {right}")
                });
                let why = match (message, sides) {
                    (None, None) => ".".to_owned(),
                    (None, Some(sides)) => format!(": {sides}."),
                    (Some(message), None) => format!(": {message}"),
                    (Some(message), Some(sides)) => format!(": {message} ({sides})"),
                };
                self.say(AssertionFailed, format!("This assertion is false{why}"))
            }
            MiniFault::InputEnded => {
                self.say(NoInput, "`read` needs an integer, but the input has ended.")
            }
            MiniFault::InputNotInteger { word } => {
                let shown: String = word.chars().take(40).collect();
                let message =
                    format!("`read` needs a 64-bit integer, but the input was `{shown}`.");
                self.say(TypeError, message)
            }
        }
    }

    fn wrong_type(&self, role: Role, found: Tag) -> Diagnostic {
        let it = noun(found);
        let message = match role {
            Role::Condition => format!("A condition must be `true` or `false`, but this is {it}."),
            Role::Negated => format!("`-` needs a number, but this is {it}."),
            Role::Inverted => format!("`not` needs a boolean, but this is {it}."),
            Role::TestedForZero => format!("`iszero` needs a number, but this is {it}."),
            Role::Measured => format!("`len` needs an array or a string, but this is {it}."),
            Role::Followed => format!("`*` needs a pointer, but this is {it}."),
            Role::Record { field } => {
                format!("`.{}` needs a record, but this is {it}.", self.program.name(field))
            }
            Role::Indexed => format!("`[…]` needs an array or a string, but this is {it}."),
            Role::Index => format!("An index must be an integer, but this is {it}."),
            Role::Callee => format!("Only a procedure can be called, but this is {it}."),
            Role::Freed => {
                format!("Only a heap cell, a record or an array can be freed, but this is {it}.")
            }
            Role::ArrayLength => {
                format!("The length of an array must be an integer, but this is {it}.")
            }
            Role::Assertion => {
                format!("The condition of `assert` must be a boolean, but this is {it}.")
            }
            Role::LoopBound => {
                format!("Each bound of `for … to` must be an integer, but this is {it}.")
            }
        };
        let kind = match (role, found) {
            (Role::Freed, _) => InvalidFree,
            (
                Role::Measured
                | Role::Followed
                | Role::Record { .. }
                | Role::Indexed
                | Role::Callee,
                Tag::Null,
            ) => NullPointer,
            _ => TypeError,
        };
        let help = match (role, found) {
            (Role::Condition, _) => "Compare it with something, as in `n != 0` or `p != null`.",
            (Role::Callee, Tag::Integer | Tag::Float | Tag::Text) => {
                "Two values side by side are a call, as in `f 1`. Is an operator or a comma missing?"
            }
            (Role::Record { .. }, Tag::Pointer) => "Follow the pointer first, as in `(*p).field`.",
            (Role::Record { .. }, Tag::Empty) => "`{}` has no fields.",
            (Role::Record { .. }, Tag::Array | Tag::Text) => {
                "Arrays and strings have no fields or methods, and never grow. `len(a)` counts their elements."
            }
            _ => return self.say(kind, message),
        };
        self.say(kind, message).help(help)
    }

    fn wrong_operands(&self, message: String, found: [Tag; 2]) -> Diagnostic {
        let diagnostic = self.say(TypeError, message);
        if found.contains(&Tag::Unit) {
            diagnostic.help("A function that ends without `return` gives `()`.")
        } else if found.contains(&Tag::Pointer) {
            diagnostic.help("For the value that a pointer points at, write `*p`.")
        } else {
            diagnostic
        }
    }

    fn overflow(&self, expression: &str) -> Diagnostic {
        self.say(Overflow, format!("{expression} does not fit in a 64-bit integer.")).help(format!(
            "Integers run from {} to {}.",
            i64::MIN,
            i64::MAX
        ))
    }

    fn no_such_field(&self, record: TypeId, wanted: Name) -> Diagnostic {
        let (program, wanted) = (self.program, self.program.name(wanted));
        let names = program.ty(record).fields().iter().filter_map(|field| field.name);
        let names = names.map(|name| program.name(name));
        let help = match nearest_name(wanted, names.clone()) {
            Some(nearest) => format!("Did you mean `{nearest}`?"),
            None => format!(
                "Its fields are `{}`. A record gains no fields after it is made.",
                names.take(12).collect::<Vec<_>>().join("`, `")
            ),
        };
        self.say(NameError, format!("This record has no field `{wanted}`.")).help(help)
    }
}

/// A type as a sentence names it.
fn noun(tag: Tag) -> &'static str {
    match tag {
        Tag::Integer => "an integer",
        Tag::Float => "a float",
        Tag::Boolean => "a boolean",
        Tag::Unit => "`()`",
        Tag::Null => "`null`",
        Tag::Empty => "the empty record",
        Tag::Text => "a string",
        Tag::Record => "a record",
        Tag::Array => "an array",
        Tag::Pointer => "a pointer",
        Tag::Procedure => "a procedure",
    }
}
