//! Dynamic values as text, for `print`, for joining to a string, and for a cell's result.

use std::fmt::Write;

use stackbook_ir::{BlockId, Program, Tag, Value};

use crate::faults::MiniFault;
use crate::{Machine, Stop};

/// Records and arrays nested deeper than this are shown as `…`.
const DEEPEST: usize = 200;
/// The most text that printing one record or array may make.
const LONGEST_PRINTED: usize = 1 << 22;

struct Printer<'a> {
    machine: &'a Machine,
    program: &'a Program,
    out: String,
    limit: usize,
    /// The records and arrays being printed, so that a cycle is noticed.
    open: Vec<BlockId>,
    /// The first freed block that was met.
    freed: Option<BlockId>,
}

impl Machine {
    /// A dynamic value as it would be written, cut short with `…` after about `limit` bytes.
    pub fn display(&self, program: &Program, value: Value, limit: usize) -> String {
        Printer::print(self, program, value, limit).out
    }

    /// As `print` shows it. Reading a freed block is a fault here too.
    pub(super) fn display_checked(
        &mut self,
        program: &Program,
        value: Value,
        out: &mut Vec<u8>,
    ) -> Result<(), Stop> {
        match value.tag() {
            Tag::Text => out.extend(&*self.memory.text(value)),
            Tag::Integer => out.extend(itoa::Buffer::new().format(value.bits as i64).as_bytes()),
            _ => {
                let Printer { out: text, freed, .. } =
                    Printer::print(self, program, value, LONGEST_PRINTED);
                if let Some(freed) = freed.and_then(|id| self.memory.blocks.owner(id)) {
                    self.complain_freed(program, freed.into())?;
                }
                if text.len() > LONGEST_PRINTED {
                    return Err(MiniFault::TooMuchText { limit: LONGEST_PRINTED }.into());
                }
                self.charge_bytes(16 * text.len() as u64);
                out.extend(text.as_bytes());
            }
        }
        Ok(())
    }
}

impl<'a> Printer<'a> {
    fn print(
        machine: &'a Machine,
        program: &'a Program,
        value: Value,
        limit: usize,
    ) -> Printer<'a> {
        let mut printer =
            Printer { machine, program, out: String::new(), limit, open: Vec::new(), freed: None };
        printer.value(value);
        printer
    }

    fn put(&mut self, text: impl std::fmt::Display) {
        // Writing to a string cannot fail.
        let _ = write!(self.out, "{text}");
    }

    fn value(&mut self, value: Value) {
        if !value.is_initialized() {
            return self.put("?");
        }
        match value.tag() {
            Tag::Integer => self.put(value.bits as i64),
            Tag::Float => self.put(format_args!("{:?}", f64::from_bits(value.bits))),
            Tag::Boolean => self.put(value.bits != 0),
            Tag::Unit => self.put("()"),
            Tag::Null => self.put("null"),
            Tag::Empty => self.put("{}"),
            Tag::Text => self.quoted(value),
            Tag::Record => self.contents(value, "{", "}"),
            Tag::Array => self.contents(value, "[", "]"),
            Tag::Pointer => {
                let target = self.machine.memory.owner(value).and_then(|(_, block)| {
                    Some(
                        block.name(self.program)?
                            + &block.path_to(self.program, value.bits as u32, 8),
                    )
                });
                self.put(format_args!(
                    "&{}",
                    target.unwrap_or_else(|| format!("{:#x}", value.bits))
                ));
            }
            Tag::Procedure => {
                let function = self
                    .program
                    .function_starting_at(value.bits)
                    .map(|id| self.program.function(id));
                match function.map(|function| function.name.as_str()) {
                    Some("proc" | "function" | "") | None => self.put("<proc>"),
                    Some(name) => self.put(format_args!("<proc {name}>")),
                }
            }
        }
    }

    fn quoted(&mut self, value: Value) {
        let bytes = self.machine.memory.text(value);
        let room = self.limit.saturating_sub(self.out.len());
        let text = String::from_utf8_lossy(&bytes[..bytes.len().min(room.saturating_add(8))]);
        self.out.push('"');
        for (at, character) in text.char_indices() {
            if at > room {
                self.out.push('…');
                break;
            }
            if matches!(character, '"' | '\\') || character.is_control() {
                self.out.extend(character.escape_debug());
            } else {
                self.out.push(character);
            }
        }
        self.out.push('"');
    }

    fn contents(&mut self, value: Value, open: &str, close: &str) {
        let Some((id, block)) = self.machine.memory.owner(value) else { return self.put("?") };
        if !block.live {
            self.freed.get_or_insert(id);
            return self.put(format_args!("<H{}, freed>", block.number));
        }
        if self.open.len() >= DEEPEST || self.open.contains(&id) {
            return self.put(format_args!("{open}…{close}"));
        }
        self.open.push(id);
        self.put(open);
        let mut names = self.program.ty(block.ty).fields().iter().filter_map(|field| field.name);
        for address in (block.start..block.end()).step_by(8) {
            if address != block.start {
                self.put(", ");
            }
            if self.out.len() > self.limit {
                self.put("…");
                break;
            }
            if let Some(name) = names.next() {
                self.put(format_args!("{} := ", self.program.name(name)));
            }
            self.value(self.machine.memory.read(address, 8));
        }
        self.put(close);
        self.open.pop();
    }
}
