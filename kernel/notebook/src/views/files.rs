//! `%files`: the files in memory, or the start of one file.

use stackbook_machine::Files;
use stackbook_pictures::{Column, Document, Table};
use stackbook_source::{counted, quoted, with_commas};

const ROWS: usize = 100;
/// How much of a file is shown.
const LINES: usize = 200;
const TEXT_BYTES: usize = 16 << 10;
const BINARY_BYTES: usize = 256;
const BYTES_IN_ROW: usize = 16;

pub fn files(files: &Files) -> Document {
    let mut table = Table::new([Column::code("name"), Column::number("bytes")]);
    for (name, contents) in files.made().take(ROWS) {
        table.row([name.replace(char::is_control, "\u{FFFD}"), with_commas(contents.len() as u64)]);
    }
    if let Some(more @ 1..) = files.made().count().checked_sub(ROWS) {
        table.section(format!("… {}", counted(more as u64, "more file")));
    }
    if table.is_empty() {
        return Document::default().paragraph("No file is in memory. `%%file NAME` makes one.");
    }
    Document::default().table(table)
}

/// Text is shown as it is, and anything else as bytes.
pub fn file(name: &str, contents: &[u8]) -> Document {
    let is_plain = |text: &&str| text.chars().all(|it| !it.is_control() || "\t\r\n".contains(it));
    let (listing, shown) = match std::str::from_utf8(contents).ok().filter(is_plain) {
        Some(text) => {
            let lines: usize = text.split_inclusive('\n').take(LINES).map(str::len).sum();
            let end = (0..=lines.min(TEXT_BYTES)).rfind(|&end| text.is_char_boundary(end));
            let end = end.unwrap_or(0);
            (text[..end].replace('\r', ""), end)
        }
        None => {
            let start = &contents[..contents.len().min(BINARY_BYTES)];
            (start.chunks(BYTES_IN_ROW).enumerate().map(row_of_bytes).collect(), start.len())
        }
    };
    let size = counted(contents.len() as u64, "byte");
    let heading = match shown < contents.len() {
        true => format!(
            "{} has {size}. These are the first {}.",
            quoted(name),
            with_commas(shown as u64)
        ),
        false => format!("{} has {size}.", quoted(name)),
    };
    let document = Document::default().paragraph(heading);
    if listing.is_empty() { document } else { document.listing(listing.trim_end_matches('\n')) }
}

fn row_of_bytes((index, bytes): (usize, &[u8])) -> String {
    let digits: String = bytes.iter().map(|byte| format!("{byte:02x} ")).collect();
    let visible = |&byte: &u8| if matches!(byte, b' '..=b'~') { char::from(byte) } else { '.' };
    let text: String = bytes.iter().map(visible).collect();
    format!("{:04x}  {digits:width$} {text}\n", index * BYTES_IN_ROW, width = 3 * BYTES_IN_ROW)
}
