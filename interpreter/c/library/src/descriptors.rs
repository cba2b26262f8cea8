//! `open`, `read`, `write` and the other calls on paths and descriptors.

use stackbook_ir::Value;
use stackbook_machine::{
    Creation, FileError, Files, NativeCall, NativeFunction, Permissions, Status, Stop, Target,
};
use stackbook_source::{Diagnostic, ErrorKind};

use crate::bounds::check_stated_size;
use crate::errors::Errno;
use crate::file_errors::settle;
use crate::{EOF, Outcome, count, function, size};

pub const NATIVES: &[NativeFunction] = &[
    function("open", open),
    function("close", |call| on_descriptor(call, |files, it| files.close(it).and(Ok(0)))),
    function("read", read),
    function("write", write_memory),
    function("lseek", |call| {
        let position = seek(call, descriptor(call, 0), call.int(1), call.int(2))?;
        Ok(position.map_or(EOF, Value::plain))
    }),
    function("dup", |call| on_descriptor(call, |files, it| Ok(files.duplicate(it, None)? as i64))),
    function("dup2", |call| {
        let wanted = Some(descriptor(call, 1));
        on_descriptor(call, |files, it| Ok(files.duplicate(it, wanted)? as i64))
    }),
    function("ftruncate", |call| {
        let length = call.int(1) as u64;
        on_descriptor(call, |files, it| files.set_length(it, length).and(Ok(0)))
    }),
    function("__measure_open", |call| {
        on_descriptor(call, |files, it| Ok(measure(files.status_of(files.opening(it)?.target))))
    }),
    function("__measure", |call| on_path(call, |files, path| files.status(path).map(measure))),
    function("remove", |call| on_path(call, |files, path| files.remove(path).and(Ok(0)))),
    function("mkdir", |call| on_path(call, |files, path| files.make_folder(path).and(Ok(0)))),
    function("rename", |call| {
        let to = path(call, 1)?;
        on_path(call, |files, from| files.rename(from, &to).and(Ok(0)))
    }),
];

/// A negative one becomes one that is never open.
pub fn descriptor(call: &NativeCall, index: usize) -> usize {
    usize::try_from(call.int(index)).unwrap_or(usize::MAX)
}

pub fn path(call: &mut NativeCall, index: usize) -> Result<String, Stop> {
    Ok(String::from_utf8_lossy(call.string(call.value(index))?).into_owned())
}

/// The bytes that a descriptor has ready.
#[inline]
pub fn unread<'a>(call: &'a NativeCall, descriptor: usize) -> &'a [u8] {
    match call.files().opening(descriptor) {
        Ok(opening) if !opening.may.read => &[],
        Ok(opening) if opening.target == Target::Input => call.input(),
        Ok(opening) => call.files().unread(opening),
        Err(_) => &[],
    }
}

#[inline]
pub fn consume(call: &mut NativeCall, descriptor: usize, count: usize) {
    match call.files().opening(descriptor).copied() {
        Ok(opening) if opening.target == Target::Input => call.consume_input(count),
        Ok(opening) if count > 0 => {
            call.charge(count as u64);
            let _ = call.files_mut().seek(descriptor, opening.position + count as u64);
        }
        _ => {}
    }
}

/// Call it when [`unread`] is not enough. It stops the call to get more input or, if there will be
/// none, gives whether that is the end of the file rather than an error.
pub fn run_into_end(call: &mut NativeCall, descriptor: usize) -> Result<bool, Stop> {
    let error = match call.files().opening(descriptor) {
        Ok(opening) if opening.may.read => match opening.target {
            Target::Input => return call.more_input().and(Ok(true)),
            Target::Folder => FileError::IsFolder,
            Target::Zeros => {
                let message =
                    "`/dev/zero` can be given to `mmap`, but reading it is not supported.";
                return Err(Diagnostic::new(ErrorKind::Unsupported, message).into());
            }
            _ => return Ok(true),
        },
        _ => FileError::BadDescriptor,
    };
    settle::<()>(call, Err(error)).and(Ok(false))
}

#[inline]
pub fn write(call: &mut NativeCall, descriptor: usize, bytes: &[u8]) -> Result<(), FileError> {
    match *call.files().opening(descriptor)? {
        opening if !opening.may.write => Err(FileError::BadDescriptor),
        opening => {
            if let Target::Console(stream) = opening.target {
                call.print(stream, bytes);
                return Ok(());
            }
            call.change_files(|files| files.write(descriptor, bytes))
        }
    }
}

/// A record is commonly saved with its padding, and with the unused end of a string. So what goes
/// to a file needs only some of its bytes to be set, and the others are written as zeros.
pub fn bytes_to_write(
    call: &mut NativeCall,
    descriptor: usize,
    from: Value,
    size: u64,
) -> Result<Vec<u8>, Stop> {
    let is_seen = |target| matches!(target, Target::Console(_));
    if size > 0 && !call.files().opening(descriptor).is_ok_and(|it| is_seen(it.target)) {
        let (data, state) = call.require_readable(from, size)?;
        if state.iter().any(|&set| set != 0) {
            let kept = |(&byte, &set): (&u8, &u8)| if set == 0 { 0 } else { byte };
            return Ok(data.iter().zip(state).map(kept).collect());
        }
    }
    call.bytes(from, size).map(<[u8]>::to_vec)
}

/// Gives the new position, or `None` with `errno` set.
pub fn seek(
    call: &mut NativeCall,
    descriptor: usize,
    offset: i64,
    whence: i64,
) -> Result<Option<u64>, Stop> {
    let opening = call.files().opening(descriptor).copied();
    let Some(opening) = settle(call, opening)? else { return Ok(None) };
    let start = match (whence, call.files().status_of(opening.target)) {
        (1, _) => Some(opening.position as i64),
        (2, Status::File(length)) => Some(length as i64),
        (0 | 2, _) => Some(0),
        _ => None,
    };
    let position = start.and_then(|start| u64::try_from(start.checked_add(offset)?).ok());
    let Some(position) = position else {
        Errno::Invalid.set(call);
        return Ok(None);
    };
    let moved = call.files_mut().seek(descriptor, position);
    settle(call, moved.and(Ok(position)))
}

fn open(call: &mut NativeCall) -> Outcome {
    let has = |flag: i64| call.int(1) & flag != 0;
    let may = Permissions { read: !has(0o1), write: has(0o3), only_append: has(0o2000) };
    let creates = has(0o100);
    let how = Creation { creates, empties: has(0o1000), must_be_new: creates && has(0o200) };
    on_path(call, |files, path| Ok(files.open(path, may, how)? as i64))
}

/// As from a terminal, it gives what has arrived without waiting for the rest.
fn read(call: &mut NativeCall) -> Outcome {
    let (from, wanted) = (descriptor(call, 0), size(call, 2));
    if wanted > 0 && unread(call, from).is_empty() && !run_into_end(call, from)? {
        return Ok(EOF);
    }
    let ready = unread(call, from);
    let bytes = ready[..(ready.len() as u64).min(wanted) as usize].to_vec();
    call.write_bytes(call.value(1), &bytes)?;
    check_stated_size(call, call.value(1), wanted);
    consume(call, from, bytes.len());
    count(bytes.len())
}

fn write_memory(call: &mut NativeCall) -> Outcome {
    let to = descriptor(call, 0);
    let bytes = bytes_to_write(call, to, call.value(1), size(call, 2))?;
    let written = write(call, to, &bytes);
    settle(call, written)?.map_or(Ok(EOF), |()| count(bytes.len()))
}

/// As `sys/stat.h` decodes it.
fn measure(status: Status) -> i64 {
    match status {
        Status::File(length) => length as i64,
        Status::Folder => -2,
        Status::Device => -3,
    }
}

fn on_descriptor(
    call: &mut NativeCall,
    attempt: impl FnOnce(&mut Files, usize) -> Result<i64, FileError>,
) -> Outcome {
    let descriptor = descriptor(call, 0);
    let attempt = call.change_files(|files| attempt(files, descriptor));
    Ok(settle(call, attempt)?.map_or(EOF, Value::i64))
}

fn on_path(
    call: &mut NativeCall,
    attempt: impl FnOnce(&mut Files, &str) -> Result<i64, FileError>,
) -> Outcome {
    let path = path(call, 0)?;
    let attempt = call.change_files(|files| attempt(files, &path));
    Ok(settle(call, attempt)?.map_or(EOF, Value::i64))
}
