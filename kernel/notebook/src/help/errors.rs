//! What each error's name means.

use stackbook_pictures::{Column, Document, Table};
use stackbook_source::ErrorKind;

pub fn all() -> Document {
    let mut table = Table::new([Column::code("error"), Column::prose("means")]);
    for &kind in ErrorKind::ALL {
        table.row([kind.name(), meaning(kind)]);
    }
    let rule = "A cell that does not compile changes nothing. \
        A cell that faults keeps what it did up to the fault.";
    Document::default().heading("Errors").paragraph(rule).table(table)
}

pub fn one(kind: ErrorKind) -> Document {
    let advice = format!("To show it on purpose, start the cell with `%%expect {kind}`.");
    Document::default().heading(kind.name()).paragraph(meaning(kind)).paragraph(advice)
}

fn meaning(kind: ErrorKind) -> &'static str {
    use ErrorKind::*;
    match kind {
        SyntaxError => "The text is not a program.",
        NameError => "A name was used that nothing defines.",
        TypeError => "A value is of the wrong kind for what was done with it.",
        UsageError => "A command was mistyped, or cannot be used here.",
        Unsupported => "Stackbook leaves this out, as it does threads and processes.",
        UseAfterFree => "A heap block was used after it was freed.",
        DoubleFree => "A heap block was freed a second time.",
        InvalidFree => "Something was freed that is not the start of a heap block.",
        DanglingPointer => "A pointer was followed to a variable whose scope has ended.",
        NullPointer => "A null pointer was followed.",
        OutOfBounds => "Memory was used outside the array or object that the pointer came from.",
        Uninitialized => "A value was read before one was stored.",
        ReadOnly => "Something was written that may only be read, such as a string literal.",
        DivideByZero => "A number was divided by zero.",
        Overflow => "An integer result is too large to hold.",
        StackOverflow => "The calls need more room than the stack has.",
        OutOfMemory => "The heap has no room for another block.",
        AssertionFailed => "An `assert` was false or skipped by `exit`, or `%%expect` was not met.",
        NeverReturns => "A call keeps returning to the same place, as its return address was lost.",
        NoInput => "The program asked for input, and there is none to be had.",
        Interrupted => "You stopped the cell.",
        LimitExceeded => "The program is past one of the sizes that `%limits` lists.",
        Leak => "A block was never freed, or a stream never closed. It is usually only a warning.",
    }
}
