//! `strftime`, in the "C" locale. It reads only the members that its format shows, and takes them
//! as they are, so a `struct tm` need not be complete or hold a real date.

use chrono::{DateTime, Datelike, Timelike};
use stackbook_ir::Value;
use stackbook_machine::{NativeCall, Stop};
use stackbook_source::{Diagnostic, ErrorKind};

use super::time::Member::{self, Day, DayOfYear, Hour, Minute, Month, Second, Weekday, Year};
use super::time::{load_date, zone};
use super::{MAX_FIELD_WIDTH, MAX_FORMATTED_BYTES, Outcome, count, size, write_string};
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
    write_date(call, tm, &format, size(call, 1).min(MAX_FORMATTED_BYTES as u64), &mut text)?;
    let length = text.len();
    if length as u64 >= size(call, 1) || length >= MAX_FORMATTED_BYTES {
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
        let Some((&byte, rest)) = format.split_first() else { break };
        let Some((style, letter, rest)) = directive(rest).filter(|_| byte == b'%') else {
            out.push(byte);
            format = rest;
            continue;
        };
        let mut text = Vec::new();
        let (fill, width) = match shorthand(letter) {
            Some(longhand) => {
                write_date(call, tm, longhand.as_bytes(), room, &mut text)?;
                (b' ', 0)
            }
            None => {
                let (converted, fill, width) = conversion(call, tm, letter)?;
                text = converted.into_bytes();
                (fill, width)
            }
        };
        if style.is_upper && letter != b'P' {
            text.make_ascii_uppercase();
        }
        let (fill, width) = match style.fill {
            Some(b'-') => (b' ', 0),
            Some(b'_') => (b' ', width),
            other => (other.unwrap_or(fill), width),
        };
        let padding = width.max(style.width).saturating_sub(text.len());
        call.charge(padding as u64);
        out.extend(std::iter::repeat_n(fill, padding).chain(text));
        format = rest;
    }
    Ok(())
}

/// glibc's flags and width, as in `%-d`, `%^a` and `%_5Y`.
#[derive(Default)]
struct Style {
    fill: Option<u8>,
    is_upper: bool,
    width: usize,
}

/// Reads what follows a `%`. Gives its style, its letter and the rest.
fn directive(mut text: &[u8]) -> Option<(Style, u8, &[u8])> {
    let mut style = Style::default();
    loop {
        let (&byte, rest) = text.split_first()?;
        text = rest;
        match byte {
            b'-' | b'_' | b'0' if style.width == 0 => style.fill = Some(byte),
            b'^' => style.is_upper = true,
            b'0'..=b'9' => {
                style.width = (style.width * 10 + usize::from(byte - b'0')).min(MAX_FIELD_WIDTH);
            }
            // These ask for a locale's other forms.
            b'E' | b'O' => {}
            letter => return Some((style, letter, rest)),
        }
    }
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
        b'n' => "\n",
        b't' => "\t",
        b'%' => "%",
        _ => return None,
    })
}

/// The text, the byte that pads it, and to what width.
fn conversion(call: &mut NativeCall, tm: Value, letter: u8) -> Result<(String, u8, usize), Stop> {
    let mut get = |member: Member| member.load(call, tm);
    let word = |text: &str| Ok((text.to_owned(), b' ', 0));
    let name = |names: &str, index: i64| {
        let whole = usize::try_from(index).ok().and_then(|index| names.split(' ').nth(index));
        word(whole.map_or("?", |it| if letter.is_ascii_uppercase() { it } else { &it[..3] }))
    };
    let (number, digits) = match letter {
        b'a' | b'A' => return name(WEEKDAYS, get(Weekday)?),
        b'b' | b'B' | b'h' => return name(MONTHS, get(Month)?),
        b'p' => return word(if get(Hour)? < 12 { "AM" } else { "PM" }),
        b'P' => return word(if get(Hour)? < 12 { "am" } else { "pm" }),
        b'Z' => return word(&zone(call, tm)?),
        b's' => (load_date(call, tm)?.map_or(-1, |it| it.timestamp()), 1),
        b'G' | b'g' | b'V' => {
            let (year, week) = iso_week(get(Year)? + 1900, get(DayOfYear)?, get(Weekday)?);
            match letter {
                b'G' => (year, 1),
                b'g' => (year.rem_euclid(100), 2),
                _ => (week, 2),
            }
        }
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
    Ok((number.to_string(), if b"ekls".contains(&letter) { b' ' } else { b'0' }, digits))
}

/// A week belongs to the year of its Thursday.
fn iso_week(year: i64, day: i64, weekday: i64) -> (i64, i64) {
    let days_in = |year| 365 + i64::from(year % 4 == 0 && (year % 100 != 0 || year % 400 == 0));
    let (year, thursday) = match day + 3 - (weekday + 6) % 7 {
        thursday @ ..0 => (year - 1, thursday + days_in(year - 1)),
        thursday if thursday >= days_in(year) => (year + 1, thursday - days_in(year)),
        thursday => (year, thursday),
    };
    (year, thursday / 7 + 1)
}
