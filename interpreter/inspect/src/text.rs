//! Values as one line of text, in the spelling of the language that they belong to.

use stackbook_floats::LongDouble;
use stackbook_ir::{LocalId, Scalar, Shape, Tag, TypeId, Value};
use stackbook_machine::{Block, BlockKind};
use stackbook_snapshot::{Aim, caps};

use crate::target::Target;
use crate::variable::{Form, Structure, shape_of_scalar};
use crate::{Inspector, Variable};

/// About how many bytes of text a cell's result may have.
const LONGEST_RESULT: usize = 2000;
/// Structs and arrays nested deeper than this are shown as `{…}`.
const DEEPEST: usize = 32;
const UNSET: &str = "?";

impl Inspector<'_> {
    /// `7`, `'a'`, `"hi"`, `{x = 1, y = 2}`, `&a[2]`, cut short with `…` after about `limit` bytes.
    pub fn text(self, variable: &Variable, limit: usize) -> String {
        let mut text = String::new();
        self.write(variable, limit, 0, &mut text);
        text
    }

    /// As [`Inspector::text`], for a scalar that is not in memory.
    pub fn value_text(self, value: Value, ty: TypeId, limit: usize) -> String {
        self.scalar_text(value, &self.program.ty(ty).shape, limit)
    }

    /// As [`Inspector::brief`], for a value that has no type: a constant, a temporary, a result.
    pub fn untyped_text(self, value: Value, scalar: Scalar) -> String {
        self.brief_value(value, shape_of_scalar(scalar))
    }

    /// The value of a cell that has finished but not ended. `None` if that is `()` or unset.
    pub fn cell_result(self, result: LocalId) -> Option<String> {
        let variable = self.local(self.machine.frames(self.program).next()?, result);
        let value = self.value(&variable);
        let is_nothing = !value.is_initialized() || value.tag() == Tag::Unit;
        (!(self.is_scalar(&variable) && is_nothing)).then(|| self.text(&variable, LONGEST_RESULT))
    }

    /// What a heap block holds. For a closure, that is the cell of each name that it captured.
    pub fn block_text(self, block: &Block, limit: usize) -> String {
        let variable = self.block_variable(block);
        if block.kind != BlockKind::Closure {
            return self.text(&variable, limit);
        }
        let cells = self.parts(&variable, 0..caps::VARIABLES as u32);
        let captured = self.captured_names(block).into_iter().zip(&cells);
        let captured = captured.map(|(name, cell)| format!("{name} = {}", self.brief(cell)));
        captured.collect::<Vec<_>>().join(", ")
    }

    /// As short as an argument in a frame's title should be: a heap block is just its label.
    pub fn brief(self, variable: &Variable) -> String {
        if !self.is_scalar(variable) || variable.bits().is_some() || variable.size > 8 {
            return self.text(variable, BRIEF);
        }
        self.brief_value(self.value(variable), self.shape(variable))
    }

    /// As [`Inspector::brief`], but a `char *` is told by where it points, unless that is a literal.
    pub fn brief_pointer(self, variable: &Variable) -> String {
        let brief = self.brief(variable);
        match self.target(self.value(variable), self.shape(variable)) {
            Some(Target::Object(it)) if brief.starts_with('"') && !it.name.starts_with('"') => {
                format!("&{}", it.name)
            }
            _ => brief,
        }
    }

    pub(crate) fn brief_value(self, value: Value, shape: &Shape) -> String {
        match self.target(value, shape) {
            Some(Target::Object(it)) if it.aim == Some(Aim::Whole) => it.name,
            Some(Target::Function(id)) => self.function_name(id).into(),
            _ => self.scalar_text(value, shape, BRIEF),
        }
    }

    pub(crate) fn literal_text(self, block: &Block) -> String {
        let bytes = self.memory().bytes(block.start, block.size).0;
        quoted(bytes.strip_suffix(&[0]).unwrap_or(bytes), BRIEF)
    }

    pub(crate) fn scalar_text(self, value: Value, shape: &Shape, limit: usize) -> String {
        if !value.is_initialized() {
            return UNSET.into();
        }
        match shape {
            Shape::Dynamic => self.machine.display(self.program, value, limit),
            Shape::Number(Scalar::F32) => format!("{:?}", f32::from_bits(value.bits as u32)),
            Shape::Number(Scalar::F64) => format!("{:?}", f64::from_bits(value.bits)),
            Shape::Number(Scalar::U64) => value.bits.to_string(),
            Shape::Number(scalar) => scalar.extend(value.bits).to_string(),
            Shape::Character(scalar) => character(scalar.extend(value.bits)),
            Shape::Boolean => (value.bits != 0).to_string(),
            Shape::Enum { scalar, members } => {
                let number = scalar.extend(value.bits);
                let member = members.iter().find(|&&(_, it)| it == number);
                member
                    .map_or_else(|| number.to_string(), |&(name, _)| self.program.name(name).into())
            }
            _ => self.pointer_text(value, shape, limit),
        }
    }

    /// A scalar's lowest eight bytes and its next eight, out of what `read` gives for an address and
    /// a size. A bit-field is taken out of the bytes that it lies in.
    pub(crate) fn own_bits(
        self,
        variable: &Variable,
        read: impl Fn(u32, u32) -> Value,
    ) -> [Value; 2] {
        let (lowest, width) =
            variable.bits().map_or((0, 0), |(at, width)| (at.into(), width.into()));
        let (address, size) = match self.shape(variable) {
            _ if width > 0 => (variable.address + lowest / 8, u32::div_ceil(lowest % 8 + width, 8)),
            Shape::LongDouble => (variable.address, variable.size.min(10)),
            _ => (variable.address, variable.size.min(16)),
        };
        let low = read(address, size.min(8));
        let high = if size > 8 { read(address + 8, size - 8) } else { Value::plain(0) };
        if width == 0 {
            return [low, high];
        }
        let is_signed = match self.shape(variable) {
            Shape::Number(scalar) | Shape::Character(scalar) | Shape::Enum { scalar, .. } => {
                scalar.is_signed()
            }
            _ => false,
        };
        let at_top = (joined(low, high) >> (lowest % 8) << (64 - width)) as u64;
        let bits =
            if is_signed { (at_top as i64 >> (64 - width)) as u64 } else { at_top >> (64 - width) };
        [Value { bits, ..low }, high]
    }

    fn own_text(self, variable: &Variable, limit: usize) -> String {
        let [low, high] =
            self.own_bits(variable, |address, size| self.memory().read(address, size));
        match self.shape(variable) {
            _ if !(low.is_initialized() && high.is_initialized()) => UNSET.into(),
            Shape::LongDouble => {
                format!(
                    "{:?}",
                    LongDouble { significand: low.bits, sign_and_exponent: high.bits as u16 }
                )
            }
            Shape::Integer128 { signed: true } => (joined(low, high) as i128).to_string(),
            Shape::Integer128 { signed: false } => joined(low, high).to_string(),
            shape => self.scalar_text(low, shape, limit),
        }
    }

    pub(crate) fn is_character(self, ty: TypeId) -> bool {
        matches!(self.program.ty(ty).shape, Shape::Character(_))
    }

    fn pointer_text(self, value: Value, shape: &Shape, limit: usize) -> String {
        let object = match self.target(value, shape) {
            Some(Target::Object(object)) => object,
            Some(Target::Function(id)) => return self.function_name(id).into(),
            None if value.bits == 0 => return "NULL".into(),
            None => return format!("{:#x}", value.bits),
        };
        if !object.block.live {
            let fate = if object.block.kind.is_on_heap() { "freed" } else { "dangling" };
            return format!("&{} ({fate})", object.name);
        }
        if !matches!(object.aim, Some(Aim::Whole | Aim::Slot)) {
            return object.name;
        }
        let is_string = matches!(shape, Shape::Pointer(ty) if self.is_character(*ty));
        let room = object.block.end().saturating_sub(object.address);
        let string = is_string.then(|| self.string(object.address, room, limit)).flatten();
        string.unwrap_or_else(|| format!("&{}", object.name))
    }

    /// `None` unless the bytes are set up to a terminator, or for as far as they will be shown.
    fn string(self, address: u32, room: u32, limit: usize) -> Option<String> {
        let looked_at = (room as usize).min(limit.saturating_add(8));
        let (data, state) = self.memory().bytes(address, looked_at as u32);
        let end = data.iter().position(|&byte| byte == 0);
        let is_set = !state[..end.map_or(data.len(), |end| end + 1)].contains(&0);
        (is_set && (end.is_some() || looked_at < room as usize))
            .then(|| quoted(&data[..end.unwrap_or(data.len())], limit))
    }

    fn write(self, variable: &Variable, limit: usize, depth: usize, out: &mut String) {
        let room = limit.saturating_sub(out.len());
        let (open, equals, close) = match self.structure(variable) {
            Structure::Scalar => return *out += &self.own_text(variable, room),
            Structure::Elements { element: TypeId::DYNAMIC, .. } => ('[', None, ']'),
            Structure::Elements { element, .. } => {
                let string = self
                    .is_character(element)
                    .then(|| self.string(variable.address, variable.size, room));
                if let Some(string) = string.flatten() {
                    return *out += &string;
                }
                ('{', None, '}')
            }
            Structure::Fields { fields, .. } => {
                let is_record = fields.first().is_some_and(|field| field.ty == TypeId::DYNAMIC);
                ('{', Some(if is_record { " := " } else { " = " }), '}')
            }
        };
        out.push(open);
        for index in 0..self.part_count(variable) {
            if index > 0 {
                *out += ", ";
            }
            if out.len() > limit || depth >= DEEPEST {
                out.push('…');
                break;
            }
            for part in self.parts(variable, index..index + 1) {
                if let Some(equals) = equals.filter(|_| !part.name.is_empty()) {
                    out.extend([&part.name, equals]);
                }
                // A block's text is one level deep: the blocks that it refers to have their own.
                if part.ty == TypeId::DYNAMIC && part.form == Form::One {
                    *out += &self.brief(&part);
                } else {
                    self.write(&part, limit, depth + 1, out);
                }
            }
        }
        out.push(close);
    }
}

const BRIEF: usize = 20;

fn joined(low: Value, high: Value) -> u128 {
    u128::from(high.bits) << 64 | u128::from(low.bits)
}

/// A `char` as a constant that C would accept, or as a number if it is no character.
fn character(code: i64) -> String {
    match u8::try_from(code) {
        Ok(0) => r"'\0'".into(),
        Ok(b'"') => "'\"'".into(),
        Ok(byte @ (b'\t' | b'\n' | b'\r' | b' '..=b'~')) => format!("'{}'", byte.escape_ascii()),
        _ => code.to_string(),
    }
}

fn quoted(bytes: &[u8], limit: usize) -> String {
    let mut text = String::from('"');
    'bytes: for chunk in bytes[..bytes.len().min(limit.saturating_add(8))].utf8_chunks() {
        let valid = chunk.valid().chars().map(|it| {
            let is_special = matches!(it, '"' | '\\') || it.is_control();
            if is_special { it.escape_debug().to_string() } else { it.to_string() }
        });
        for piece in valid.chain(chunk.invalid().iter().map(|byte| format!("\\x{byte:02x}"))) {
            if text.len() > limit {
                text.push('…');
                break 'bytes;
            }
            text += &piece;
        }
    }
    text + "\""
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn characters_are_spelled_as_c_constants() {
        let spelled = [97, 0, 10, 39, 34, 92, 7, -3].map(character);
        assert_eq!(spelled, ["'a'", r"'\0'", r"'\n'", r"'\''", "'\"'", r"'\\'", "7", "-3"]);
    }

    #[test]
    fn strings_keep_their_script_and_are_cut_between_characters() {
        assert_eq!(quoted(b"a\"\n\xff", 40), r#""a\"\n\xff""#);
        assert_eq!(quoted("가나다라마바사".as_bytes(), 7), "\"가나다…\"");
    }
}
