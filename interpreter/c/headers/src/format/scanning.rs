//! Reads a `scanf` format, and matches input against it without touching memory.

use std::ops::Range;

use stackbook_floats::{Precision, Real};

use super::{
    Class, Expected, Length, eat, in_order, not_a_conversion, quoted, read_number, read_position,
};
use crate::numbers::{Cursor, is_space};

/// The arguments that a `scanf` format needs, or a sentence on what is wrong with it.
pub fn scanf_arguments(format: &[u8]) -> Result<Vec<Expected>, String> {
    let mut expected = Vec::new();
    let mut at = 0;
    while at < format.len() {
        if let Directive::Convert(conversion) = Directive::read(format, &mut at)?
            && !conversion.suppressed
        {
            let class =
                if conversion.allocates { Class::Pointer } else { conversion.expected.class };
            expected.push((conversion.position, Expected { class, ..conversion.expected }));
        }
    }
    in_order(expected)
}

/// What a call of `scanf` should do, if there is no more input than this.
pub struct Scan {
    /// One for each argument that is reached.
    pub items: Vec<Match>,
    pub result: i64,
    pub consumed: usize,
    /// More input could have changed the outcome.
    pub reached_end: bool,
    pub out_of_range: bool,
}

pub struct Match {
    pub expected: Expected,
    /// The number of its argument, if the format gives one.
    pub position: Option<usize>,
    /// As in `%ms`, the text goes to a new block, and the argument is to point at that.
    pub allocates: bool,
    pub item: Item,
    /// Where it ends in the input.
    pub end: usize,
}

pub enum Item {
    Integer(u64),
    Float(Real),
    Text(Vec<u8>),
}

pub fn scan(format: &[u8], input: &[u8], pointer_size: u32) -> Result<Scan, String> {
    let (mut cursor, mut items, mut at) = (Cursor::new(input), Vec::new(), 0);
    let mut starved = false;
    while at < format.len() && !starved {
        let directive = Directive::read(format, &mut at)?;
        if directive.skips_space() {
            cursor.take_while(is_space);
        }
        starved = directive.needs_input() && cursor.peek().is_none();
        match directive {
            Directive::Space => {}
            Directive::Literal(wanted) if cursor.take_if(|byte| byte == wanted).is_some() => {}
            Directive::Literal(_) => break,
            Directive::Convert(conversion) => {
                let Some(item) = conversion.read(format, &mut cursor, pointer_size) else { break };
                let Conversion { expected, position, allocates, .. } = conversion;
                let found = Match { expected, position, allocates, item, end: cursor.at };
                items.extend((!conversion.suppressed).then_some(found));
            }
        }
    }
    let stored = items.iter().filter(|found| found.expected.class != Class::Count).count();
    let result = if starved && stored == 0 { -1 } else { stored as i64 };
    Ok(Scan {
        items,
        result,
        consumed: cursor.at,
        reached_end: cursor.seen > input.len(),
        out_of_range: cursor.out_of_range,
    })
}

enum Directive {
    Space,
    Literal(u8),
    Convert(Conversion),
}

struct Conversion {
    expected: Expected,
    position: Option<usize>,
    allocates: bool,
    suppressed: bool,
    width: Option<usize>,
    letter: u8,
    /// What stands between the brackets of `%[…]`.
    set: Range<usize>,
}

impl Directive {
    fn read(format: &[u8], at: &mut usize) -> Result<Directive, String> {
        let start = *at;
        *at += 1;
        match format[start] {
            byte if is_space(byte) => return Ok(Directive::Space),
            b'%' if !eat(format, at, b'%') => {}
            byte => return Ok(Directive::Literal(byte)),
        }
        let position = read_position(format, at);
        let suppressed = eat(format, at, b'*');
        let width = read_number(format, at).filter(|&width| width > 0);
        let allocates = eat(format, at, b'm');
        let length = Length::read(format, at);
        let letter = format.get(*at).copied().unwrap_or(0);
        *at = format.len().min(*at + 1);
        let mut set = *at..*at;
        let class = match letter {
            b'[' => {
                eat(format, at, b'^');
                eat(format, at, b']');
                let unclosed = || format!("{} has no closing `]`.", quoted(&format[start..]));
                set.end = *at + memchr::memchr(b']', &format[*at..]).ok_or_else(unclosed)?;
                *at = set.end + 1;
                Class::String
            }

            b'.' => return Err("`scanf` takes no precision: write `%f`, not `%.2f`.".to_owned()),
            _ => Class::of(letter).ok_or_else(|| not_a_conversion(&format[start..*at]))?,
        };
        let expected = Expected { range: start..*at, class, length };
        let allocates = allocates && matches!(class, Class::String | Class::Character);
        Ok(Directive::Convert(Conversion {
            expected,
            position,
            allocates,
            suppressed,
            width,
            letter,
            set,
        }))
    }

    fn skips_space(&self) -> bool {
        match self {
            Directive::Space => true,
            Directive::Literal(byte) => *byte == b'%',
            Directive::Convert(conversion) => !b"cC[n".contains(&conversion.letter),
        }
    }

    fn needs_input(&self) -> bool {
        !matches!(self, Directive::Space | Directive::Convert(Conversion { letter: b'n', .. }))
    }
}

impl Conversion {
    /// `None` if the input does not match.
    fn read(&self, format: &[u8], cursor: &mut Cursor, pointer_size: u32) -> Option<Item> {
        let Expected { class, length, .. } = self.expected;
        let usual_width = if class == Class::Character { 1 } else { usize::MAX };
        cursor.limit = cursor.at.saturating_add(self.width.unwrap_or(usual_width));
        let text = |bytes: &[u8]| (!bytes.is_empty()).then(|| Item::Text(bytes.to_vec()));
        let item = match class {
            Class::Count => Some(Item::Integer(cursor.at as u64)),
            Class::Character => text(cursor.take_while(|_| true)),
            Class::String if self.letter != b'[' => text(cursor.take_while(|byte| !is_space(byte))),
            Class::String => {
                let members = members(&format[self.set.clone()]);
                text(cursor.take_while(|byte| members[usize::from(byte)]))
            }
            Class::Float => {
                let precision = match length {
                    Length::Plain => Precision::Float,
                    Length::LongDouble | Length::LongLong => Precision::LongDouble,
                    _ => Precision::Double,
                };
                cursor.float(precision, false).map(|it| Item::Float(it.value))
            }
            Class::Signed | Class::Unsigned | Class::Pointer => {
                // A narrower integer is read as a `long` and then cut short.
                let size = length.integer_size(pointer_size).max(pointer_size);
                let number = cursor.integer(self.base(), class == Class::Signed, size);
                number.map(|number| Item::Integer(number.value))
            }
        };
        cursor.limit = usize::MAX;
        item
    }

    fn base(&self) -> u32 {
        match self.letter {
            b'i' => 0,
            b'b' => 2,
            b'o' => 8,
            b'd' | b'u' => 10,
            _ => 16,
        }
    }
}

fn members(set: &[u8]) -> [bool; 256] {
    let negated = set.starts_with(b"^");
    let set = &set[usize::from(negated)..];
    let mut members = [negated; 256];
    for (index, &byte) in set.iter().enumerate() {
        let range = match (set[..index].last(), byte, set.get(index + 1)) {
            (Some(&low), b'-', Some(&high)) if low <= high => low..=high,
            _ => byte..=byte,
        };
        range.for_each(|member| members[usize::from(member)] = !negated);
    }
    members
}
