//! `%bytes`: an object's bytes, part by part, with the padding between them.

use stackbook_inspect::{Inspector, Variable};
use stackbook_ir::{Tag, TypeId};
use stackbook_pictures::{Column, Document, Table, Tone};
use stackbook_snapshot::caps;
use stackbook_source::counted;

const ROWS: usize = 64;
const BYTES_IN_A_ROW: u32 = 16;

struct Listing<'a> {
    look: Inspector<'a>,
    start: u32,
    table: Table,
    rows: usize,
    /// Where the parts listed so far end.
    end: u32,
    padding: u32,
    has_unset: bool,
    /// A part whose bytes show their order: its name and bits.
    example: Option<(String, u64)>,
}

pub fn bytes(look: Inspector<'_>, variable: &Variable) -> Document {
    // A dynamic variable holds only the address of its record or array.
    let is_shared = variable.ty == TypeId::DYNAMIC
        && look.is_scalar(variable)
        && matches!(look.value(variable).tag(), Tag::Record | Tag::Array);
    let shared = look.pointee(variable).filter(|_| is_shared);
    let object = shared.as_ref().unwrap_or(variable);
    let table = Table::new([
        Column::number("offset"),
        Column::code("address"),
        Column::code("bytes"),
        Column::code("part"),
        Column::code("type"),
        Column::code("value"),
    ]);
    let start = object.address;
    let mut listing = Listing {
        look,
        start,
        table,
        rows: 0,
        end: start,
        padding: 0,
        has_unset: false,
        example: None,
    };
    if !listing.list(object) {
        let rest = object.end().saturating_sub(listing.end);
        listing.table.section(format!("… {}", counted(rest.into(), "more byte")));
        listing.padding = 0;
    }
    let notes = listing.notes(variable.ty == TypeId::DYNAMIC);
    Document::default()
        .paragraph(introduction(look, variable, object, listing.padding))
        .table(listing.table)
        .paragraph(notes)
}

fn introduction(
    look: Inspector<'_>,
    variable: &Variable,
    object: &Variable,
    padding: u32,
) -> String {
    let mut text = match variable.name.as_str() {
        name if object != variable => format!("`{name}` refers to {}, which", object.name),
        name => format!("`{name}`"),
    };
    let size = counted(object.size.into(), "byte");
    text += &format!(" takes {size} from address {}", look.address_text(object.address));
    if padding > 0 {
        let align = look.program.ty(object.ty).align;
        text += &format!(
            ", {padding} of them padding: a value starts at a multiple of its alignment, here up to {align}"
        );
    }
    text + "."
}

impl Listing<'_> {
    /// Returns false if it ran out of rows.
    fn list(&mut self, variable: &Variable) -> bool {
        let look = self.look;
        if self.rows >= ROWS {
            return false;
        }
        self.pad_to(variable.address);
        if look.is_scalar(variable) {
            self.scalar(variable);
            return true;
        }
        let is_prefixed = variable.name.starts_with('*');
        let holder =
            if is_prefixed { format!("({})", variable.name) } else { variable.name.clone() };
        for index in 0..look.part_count(variable) {
            for part in look.parts(variable, index..index + 1) {
                if !self.list(&part.named_within(&holder)) {
                    return false;
                }
            }
        }
        self.pad_to(variable.end());
        true
    }

    fn scalar(&mut self, variable: &Variable) {
        let (look, name) = (self.look, variable.name.as_str());
        let mut type_name = look.type_name(variable);
        let value = look.value(variable);
        if let Some((lowest, width)) = variable.bits() {
            type_name += &format!(", {} from bit {lowest}", counted(width.into(), "bit"));
        } else if variable.size > 1
            && value.is_initialized()
            && value.bits != 0
            && value.tag() != Tag::Text
        {
            self.example.get_or_insert_with(|| (name.into(), value.bits));
        }
        let text = if variable.ty == TypeId::DYNAMIC {
            look.brief(variable)
        } else {
            look.text(variable, caps::VALUE_CHARACTERS)
        };
        self.row(Tone::Plain, variable.address, variable.size, [name.into(), type_name, text]);
    }

    fn pad_to(&mut self, address: u32) {
        if let Some(size @ 1..) = address.checked_sub(self.end) {
            self.padding += size;
            self.row(Tone::Dim, self.end, size, ["padding".into(), String::new(), String::new()]);
        }
    }

    fn row(&mut self, tone: Tone, address: u32, size: u32, words: [String; 3]) {
        let (data, state) = self.look.machine.memory.bytes(address, size.min(BYTES_IN_A_ROW));
        self.has_unset |= state.contains(&0);
        let byte = |(data, &state): (&u8, &u8)| {
            if state == 0 { "??".into() } else { format!("{data:02x}") }
        };
        let mut bytes: Vec<_> = data.iter().zip(state).map(byte).collect();
        bytes.extend((size > BYTES_IN_A_ROW).then(|| "…".into()));
        let place =
            [(address - self.start).to_string(), self.look.address_text(address), bytes.join(" ")];
        self.table.toned_row(tone, place.into_iter().chain(words));
        self.rows += 1;
        self.end = self.end.max(address.saturating_add(size));
    }

    fn notes(&self, is_dynamic: bool) -> String {
        let mut text =
            String::from("Byte order is little-endian: a number's lowest byte comes first");
        if let Some((name, bits)) = &self.example {
            text +=
                &format!(", so `{name}`, which is {bits:#06x}, starts with {:02x}", bits & 0xff);
        }
        text.push('.');
        if self.has_unset {
            text += " `??` is a byte that has not been given a value.";
        }
        if is_dynamic {
            text += " A value's type is kept in a tag beside its bytes.";
        }
        text
    }
}
