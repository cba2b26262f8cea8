//! `time.h`. The host supplies the clock, and the only time zone is UTC.

use chrono::{DateTime, Datelike, NaiveDate, NaiveTime, TimeDelta, Timelike, Utc};
use stackbook_ir::{Scalar, Value};
use stackbook_machine::{NativeCall, NativeFunction, Stop};

use super::date_text::strftime;
use super::{NULL, Outcome, function, integer_scalar, is_null};

pub const NATIVES: &[NativeFunction] = &[
    function("time", time),
    function("__nanoseconds", |call| Ok(Value::i64(call.clock()?.as_nanos() as i64))),
    function("__nanoseconds_run", |call| Ok(Value::i64(call.time_run()?.as_nanos() as i64))),
    function("__split_time", gmtime_r),
    function("__join_time", mktime),
    function("strftime", strftime),
];

/// The `int`s of a `struct tm`, in order.
#[derive(Clone, Copy)]
pub enum Member {
    Second,
    Minute,
    Hour,
    Day,
    Month,
    Year,
    Weekday,
    DayOfYear,
}

impl Member {
    pub fn load(self, call: &mut NativeCall, tm: Value) -> Result<i64, Stop> {
        Ok(Scalar::I32.extend(call.load(tm.offset(4 * self as i64), Scalar::I32)?.bits))
    }
}

fn time_t(call: &NativeCall) -> Scalar {
    integer_scalar(call.pointer_size(), true)
}

fn time(call: &mut NativeCall) -> Outcome {
    let now = Value::plain(call.clock()?.as_secs());
    if !is_null(call, call.value(0)) {
        call.store(call.value(0), time_t(call), now)?;
    }
    Ok(now)
}

fn gmtime_r(call: &mut NativeCall) -> Outcome {
    let seconds = time_t(call).extend(call.load(call.value(0), time_t(call))?.bits);
    let Some(date) = DateTime::from_timestamp(seconds, 0) else { return Ok(NULL) };
    store_date(call, call.value(1), date)?;
    Ok(call.value(1))
}

fn mktime(call: &mut NativeCall) -> Outcome {
    let Some(date) = load_date(call, call.value(0))? else { return Ok(Value::i64(-1)) };
    store_date(call, call.value(0), date)?;
    Ok(Value::i64(date.timestamp()))
}

/// Reads a `struct tm`, whose members may be out of range. `None` if its year is far out.
pub fn load_date(call: &mut NativeCall, tm: Value) -> Result<Option<DateTime<Utc>>, Stop> {
    use Member::{Day, Hour, Minute, Month, Second, Year};
    let mut members = [0; 6];
    for (value, member) in members.iter_mut().zip([Second, Minute, Hour, Day, Month, Year]) {
        *value = member.load(call, tm)?;
    }
    let [second, minute, hour, day, month, year] = members;
    let year = i32::try_from(1900 + year + month.div_euclid(12)).unwrap_or(i32::MAX);
    let first = NaiveDate::from_ymd_opt(year, month.rem_euclid(12) as u32 + 1, 1);
    let since = TimeDelta::seconds((((day - 1) * 24 + hour) * 60 + minute) * 60 + second);
    Ok(first.and_then(|first| first.and_time(NaiveTime::MIN).and_utc().checked_add_signed(since)))
}

/// The name in `tm_zone`, which a program that fills in a date itself leaves unset or `NULL`.
pub fn zone(call: &mut NativeCall, tm: Value) -> Result<String, Stop> {
    let size = call.pointer_size();
    let member = tm.offset((36_u32.next_multiple_of(size) + size).into());
    let is_set = !call.require_readable(member, size.into())?.1.contains(&0);
    let name = if is_set { call.load(member, Scalar::Pointer)? } else { NULL };
    // One that was read back from a file is only a number.
    Ok(match name.block() {
        Some(_) => String::from_utf8_lossy(call.string(name)?).into(),
        None => "UTC".into(),
    })
}

fn store_date(call: &mut NativeCall, tm: Value, date: DateTime<Utc>) -> Result<(), Stop> {
    let (year, weekday) = ((date.year() - 1900) as u32, date.weekday().num_days_from_sunday());
    let (second, minute, hour) = (date.second(), date.minute(), date.hour());
    let members =
        [second, minute, hour, date.day(), date.month0(), year, weekday, date.ordinal0(), 0];
    call.write_bytes(tm, members.map(u32::to_le_bytes).as_flattened())
}
