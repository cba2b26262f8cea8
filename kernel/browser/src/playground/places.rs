//! Places in the editor and in memory, as the page names them.

use std::ops::Range;

use serde_json::{Value, json};
use stackbook_snapshot::Highlight;

/// What reports call the text in the editor.
pub const PROGRAM: &str = "program";

/// The editor counts in UTF-16. Nothing if this is not in the editor's text.
pub fn place(Highlight { source, range }: &Highlight) -> Option<Value> {
    let offset = |at| Some(source.text.get(..at)?.encode_utf16().count());
    let place = json!({"from": offset(range.start)?, "to": offset(range.end)?});
    (source.name == PROGRAM).then_some(place)
}

/// From the `ADDRESS:SIZE` that a value in a picture carries.
pub fn addresses(text: &str) -> Option<Range<u32>> {
    let (address, size) = text.split_once(':')?;
    let address: u32 = address.parse().ok()?;
    Some(address..address.checked_add(size.parse().ok()?)?)
}
