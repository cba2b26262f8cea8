//! Memory at one moment, as plain data: all that a picture knows about the machine.
//!
//! Whoever fills a snapshot formats its values and folds what is large (see [`caps`]). Whoever
//! draws it decides positions and colours, and escapes text: every string here is raw user text.

pub mod caps;
mod memory;
mod report;
mod slot;
mod stepper;

pub use memory::{
    Address, Block, BlockState, Collection, Decimal, Frame, Function, Ghost, Growth, Layout,
    Snapshot, StackEntry,
};
pub use report::{Call, Excerpt, Report, Severity};
pub use slot::{Aim, Content, Owner, Pointer, Role, Shape, Slot};
pub use stepper::{Highlight, Step, Stepper};

/// A count as prose writes it: `99,990`.
pub fn with_commas(count: u64) -> String {
    let digits = count.to_string();
    let mut text = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// A count and a noun with a regular plural: `1 byte`, `4,096 bytes`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", with_commas(count), if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_read_as_prose() {
        assert_eq!([0, 999, 1000, 99_990].map(with_commas), ["0", "999", "1,000", "99,990"]);
        assert_eq!([1, 4096].map(|count| counted(count, "byte")), ["1 byte", "4,096 bytes"]);
    }
}
