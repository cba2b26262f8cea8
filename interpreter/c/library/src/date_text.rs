//! `strftime`, in the "C" locale. It reads only the members that its format shows, and takes them
//! as they are, so a `struct tm` need not be complete or hold a real date.

use chrono::{DateTime, Datelike, Timelike};
use stackbook_ir::Value;
use stackbook_machine::{NativeCall, Stop};
use stackbook_source::{Diagnostic, ErrorKind};

use super::time::Member::{self, Day, DayOfYear, Hour, Minute, Month, Second, Weekday, Year};
use super::{Outcome, count, size, write_string};
use stackbook_c_headers::format::quoted;

const WEEKDAYS: &str = "Sunday Monday Tuesday Wednesday Thursday Friday Saturday";
const MONTHS: &str =
    "January February March April May June July August September October November December";

/// `__DATE__` and `__TIME__`, at so many seconds since 1970.
pub fn date_and_time(seconds: u64) -> Option<[String; 2]> {
    let now = DateTime::from_timestamp(seconds as i64, 0)?;
    let month = &MONTHS.split(' ').nth(now.month0() as usize)?[..3];
    let time = format!("{:02}:{:02}:{:02}", now.hour(), now.minute(), now.second());
    Some([format!("{month} {:2} {}", now.day(), now.year()), time])
}

pub fn strftime(call: &mut NativeCall) -> Outcome {
    let format = call.string(call.value(2))?.to_vec();
    let (tm, mut text) = (call.value(3), Vec::new());
    write_date(call, tm, &format, size(call, 1), &mut text)?;
    let length = text.len();
    if length as u64 >= size(call, 1) {
        return count(0);
    }
    write_string(call, call.value(0), text)?;
    count(length)
}

/// Stops once `out` has filled the `room` that there is.
fn write_date(
    call: &mut NativeCall,
    tm: Value,
    mut format: &[u8],
    room: u64,
    out: &mut Vec<u8>,
) -> Result<(), Stop> {
    while (out.len() as u64) < room {
        let (letter, padded, rest) = match *format {
            [] => break,
            [b'%', b'-', letter, ref rest @ ..] => (letter, false, rest),
            [b'%', letter, ref rest @ ..] => (letter, true, rest),
            [byte, ref rest @ ..] => {
                out.push(byte);
                format = rest;
                continue;
            }
        };
        match shorthand(letter) {
            Some(longhand) => write_date(call, tm, longhand.as_bytes(), room, out)?,
            None => out.extend(conversion(call, tm, letter, padded)?.bytes()),
        }
        format = rest;
    }
    Ok(())
}

fn shorthand(letter: u8) -> Option<&'static str> {
    Some(match letter {
        b'c' => "%a %b %e %T %Y",
        b'D' | b'x' => "%m/%d/%y",
        b'F' => "%Y-%m-%d",
        b'T' | b'X' => "%H:%M:%S",
        b'R' => "%H:%M",
        b'r' => "%I:%M:%S %p",
        b'z' => "+0000",
        b'Z' => "UTC",
        b'n' => "\n",
        b't' => "\t",
        b'%' => "%",
        _ => return None,
    })
}

fn conversion(call: &mut NativeCall, tm: Value, letter: u8, padded: bool) -> Result<String, Stop> {
    let mut get = |member: Member| member.load(call, tm);
    let name = |names: &str, index: i64| {
        let whole = usize::try_from(index).ok().and_then(|index| names.split(' ').nth(index));
        let length = if letter.is_ascii_uppercase() { usize::MAX } else { 3 };
        Ok(whole.unwrap_or("?").chars().take(length).collect())
    };
    let (number, digits) = match letter {
        b'a' | b'A' => return name(WEEKDAYS, get(Weekday)?),
        b'b' | b'B' | b'h' => return name(MONTHS, get(Month)?),
        b'p' => return Ok(if get(Hour)? < 12 { "AM" } else { "PM" }.to_owned()),
        b'e' if padded => return Ok(format!("{:2}", get(Day)?)),
        b'k' if padded => return Ok(format!("{:2}", get(Hour)?)),
        b'l' if padded => return Ok(format!("{:2}", (get(Hour)? + 11) % 12 + 1)),
        b'P' => return Ok(if get(Hour)? < 12 { "am" } else { "pm" }.to_owned()),
        b'd' | b'e' => (get(Day)?, 2),
        b'm' => (get(Month)? + 1, 2),
        b'Y' => (get(Year)? + 1900, 1),
        b'y' => (get(Year)?.rem_euclid(100), 2),
        b'C' => (get(Year)?.div_euclid(100) + 19, 2),
        b'H' | b'k' => (get(Hour)?, 2),
        b'I' | b'l' => ((get(Hour)? + 11) % 12 + 1, 2),
        b'M' => (get(Minute)?, 2),
        b'S' => (get(Second)?, 2),
        b'j' => (get(DayOfYear)? + 1, 3),
        b'w' => (get(Weekday)?, 1),
        b'u' => ((get(Weekday)? + 6) % 7 + 1, 1),
        b'U' => ((get(DayOfYear)? + 7 - get(Weekday)?) / 7, 2),
        b'W' => ((get(DayOfYear)? + 7 - (get(Weekday)? + 6) % 7) / 7, 2),
        _ => {
            let message = format!("`strftime` does not support {}.", quoted(&[b'%', letter]));
            return Err(Diagnostic::new(ErrorKind::Unsupported, message).into());
        }
    };
    Ok(format!("{number:0width$}", width = if padded { digits } else { 1 }))
}
