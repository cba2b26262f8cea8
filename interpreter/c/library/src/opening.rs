//! The functions of `stdio.h` that open, close, move and ask about streams.

use stackbook_ir::Value;
use stackbook_machine::{
    BlockKind, Creation, NativeCall, NativeFunction, OpenStream, Permissions, Stop, StreamId,
    Target,
};
use stackbook_source::{Diagnostic, ErrorKind};

use crate::descriptors::{descriptor, path};
use crate::errors::Errno;
use crate::file_errors::settle;
use crate::streams::{FILE_SIZE, MODE_OFFSET, StreamAccess, position, standard_at, stream};
use crate::{EOF, NOTHING, NULL, Outcome, address, count, function, is_null};

pub const NATIVES: &[NativeFunction] = &[
    function("__open_path", open_path),
    function("__open_descriptor", open_descriptor),
    function("__open_temporary", open_temporary),
    function("freopen", freopen),
    function("fclose", |call| stream(call, 0).map(|id| call.close_stream(id)).and(NOTHING)),
    function("fcloseall", close_all),
    function("fflush", fflush),
    function("setbuf", |call| stream(call, 0).and(NOTHING)),
    function("setvbuf", |call| stream(call, 0).and(NOTHING)),
    function("fileno", |call| stream(call, 0).and_then(|id| count(id.descriptor(call)))),
    function("feof", feof),
    function("ferror", |call| holds(call, |stream| stream.has_failed).map(truth)),
    function("clearerr", |call| stream(call, 0).map(|id| clear(call, id)).and(NOTHING)),
    function("fseek", |call| {
        let moved = stream(call, 0)?.seek(call, call.int(1), call.int(2))?;
        Ok(moved.map_or(EOF, |_| Value::plain(0)))
    }),
    function("ftell", ftell),
    function("rewind", rewind),
    function("fpurge", |call| stream(call, 0).map(|id| drop_typed_line(call, id)).and(NOTHING)),
];

struct Mode {
    text: Vec<u8>,
    may: Permissions,
    how: Creation,
}

impl Mode {
    fn parse(text: &[u8]) -> Option<Mode> {
        // What follows a comma names an encoding.
        let text = text.split(|&letter| letter == b',').next()?;
        let (&first, rest) = text.split_first().filter(|(first, _)| b"rwa".contains(first))?;
        let (reads, both) = (first == b'r', rest.contains(&b'+'));
        let may =
            Permissions { read: reads || both, write: !reads || both, only_append: first == b'a' };
        let must_be_new = !reads && rest.contains(&b'x');
        let how = Creation { creates: !reads, empties: first == b'w', must_be_new };
        Some(Mode { text: text.to_vec(), may, how })
    }

    fn of_argument(call: &mut NativeCall, index: usize) -> Result<Option<Mode>, Stop> {
        let mode = Mode::parse(call.string(call.value(index))?);
        if mode.is_none() {
            Errno::Invalid.set(call);
        }
        Ok(mode)
    }
}

fn open_path(call: &mut NativeCall) -> Outcome {
    // glibc refuses it as any other path that it cannot open, and programs count on that when
    // they are run without their argument.
    if is_null(call, call.value(0)) {
        Errno::BadAddress.set(call);
        return Ok(NULL);
    }
    let Some((name, mode, descriptor)) = open_as_asked(call)? else { return Ok(NULL) };
    add_stream(call, &name, &mode, descriptor)
}

/// Opens the path and the mode that are a call's first two arguments.
fn open_as_asked(call: &mut NativeCall) -> Result<Option<(String, Mode, usize)>, Stop> {
    let name = path(call, 0)?;
    let Some(mode) = Mode::of_argument(call, 1)? else { return Ok(None) };
    let opened = call.change_files(|files| files.open(&name, mode.may, mode.how));
    let Some(descriptor) = settle(call, opened)? else { return Ok(None) };
    if mode.may.only_append && !mode.may.read {
        crate::descriptors::seek(call, descriptor, 0, 2)?;
    }
    Ok(Some((name, mode, descriptor)))
}

fn open_descriptor(call: &mut NativeCall) -> Outcome {
    let Some(mode) = Mode::of_argument(call, 1)? else { return Ok(NULL) };
    let descriptor = descriptor(call, 0);
    let may = call.files().opening(descriptor).map(|opening| opening.may);
    let Some(may) = settle(call, may)? else { return Ok(NULL) };
    if (mode.may.read && !may.read) || (mode.may.write && !may.write) {
        Errno::Invalid.set(call);
        return Ok(NULL);
    }
    add_stream(call, &format!("descriptor {descriptor}"), &mode, descriptor)
}

fn open_temporary(call: &mut NativeCall) -> Outcome {
    let Some(mode) = Mode::parse(b"w+") else { return Ok(NULL) };
    let opened = call.change_files(|files| files.open_temporary(mode.may));
    let Some(descriptor) = settle(call, opened)? else { return Ok(NULL) };
    add_stream(call, "a temporary file", &mode, descriptor)
}

fn add_stream(call: &mut NativeCall, name: &str, mode: &Mode, descriptor: usize) -> Outcome {
    // Only `fdopen` can make more streams than there are descriptors.
    if call.files().streams().count() >= stackbook_machine::MOST_OPEN_FILES {
        return settle::<()>(call, Err(stackbook_machine::FileError::TooManyOpen)).and(Ok(NULL));
    }
    let Some(block) = call.allocate(BlockKind::Stream, FILE_SIZE) else {
        let _ = call.files_mut().close(descriptor);
        Errno::NoMemory.set(call);
        return Ok(NULL);
    };
    let stream =
        OpenStream { name: name.into(), block: Some(block), descriptor, ..Default::default() };
    let id = call.files_mut().add_stream(stream, None);
    label(call, id, block, name, mode).and(Ok(block))
}

/// Fills in a `FILE` block. A long name keeps its end.
fn label(
    call: &mut NativeCall,
    id: StreamId,
    block: Value,
    name: &str,
    mode: &Mode,
) -> Result<(), Stop> {
    let mut bytes = [0; FILE_SIZE as usize];
    let mut ends = name.char_indices().map(|(start, _)| &name[start..]);
    let name = ends.find(|end| end.len() < MODE_OFFSET).unwrap_or_default();
    bytes[..name.len()].copy_from_slice(name.as_bytes());
    let mode = &mode.text[..mode.text.len().min(3)];
    bytes[MODE_OFFSET..][..mode.len()].copy_from_slice(mode);
    call.write_bytes(block, &bytes)?;
    id.show_position(call)
}

/// The stream keeps its `FILE` and its descriptor's number.
fn freopen(call: &mut NativeCall) -> Outcome {
    let id = standard_at(address(call, call.value(2))).map_or_else(|| stream(call, 2), Ok)?;
    if is_null(call, call.value(0)) {
        return Ok(call.value(2));
    }
    let Some((name, mode, opened)) = open_as_asked(call)? else {
        // As in glibc, the stream is left with no file, so that every use of it fails.
        let descriptor = id.descriptor(call);
        let _ = call.files_mut().close(descriptor);
        id.change(call, |stream| stream.descriptor = usize::MAX);
        return Ok(NULL);
    };
    let old = call.files().stream(id).map(|stream| (stream.block, stream.descriptor));
    let (block, kept) = old.unwrap_or((None, usize::MAX));
    let descriptor = if kept == usize::MAX { opened } else { kept };
    let files = call.files_mut();
    if descriptor != opened {
        let _ = files.duplicate(opened, Some(descriptor)).and_then(|_| files.close(opened));
    }
    let stream = OpenStream { name: name.as_str().into(), block, descriptor, ..Default::default() };
    files.add_stream(stream, Some(id));
    block.map_or(Ok(()), |block| label(call, id, block, &name, &mode)).and(Ok(call.value(2)))
}

fn close_all(call: &mut NativeCall) -> Outcome {
    let opened = call.files().streams().filter(|(_, stream)| stream.block.is_some());
    let opened: Vec<_> = opened.map(|(id, _)| id).collect();
    opened.iter().for_each(|&id| call.close_stream(id));
    count(opened.len())
}

fn fflush(call: &mut NativeCall) -> Outcome {
    if is_null(call, call.value(0)) {
        return NOTHING;
    }
    let id = stream(call, 0)?;
    if id.target(call) == Some(Target::Input) && call.is_within_line() {
        let message = "`fflush(stdin)` leaves the rest of the line to be read.";
        let help = "It does so with gcc, and with Visual Studio since 2015. To drop the rest, \
            write `while (getchar() != '\\n');`.";
        call.warn(Diagnostic::new(ErrorKind::Unsupported, message).help(help));
    }
    NOTHING
}

fn feof(call: &mut NativeCall) -> Outcome {
    // A later cell can be given more input.
    let is_typed = stream(call, 0)?.target(call) == Some(Target::Input);
    let may_go_on = is_typed && !(call.input().is_empty() && call.more_input().is_ok());
    Ok(truth(holds(call, |stream| stream.has_ended)? && !may_go_on))
}

fn ftell(call: &mut NativeCall) -> Outcome {
    let id = stream(call, 0)?;
    Ok(position(id, call).map(Value::plain).unwrap_or_else(|| {
        Errno::CannotSeek.set(call);
        EOF
    }))
}

/// On what is typed it drops the rest of the line, which is what Visual Studio's users call it for.
fn rewind(call: &mut NativeCall) -> Outcome {
    let id = stream(call, 0)?;
    drop_typed_line(call, id);
    id.seek(call, 0, 0)?;
    clear(call, id);
    NOTHING
}

fn drop_typed_line(call: &mut NativeCall, id: StreamId) {
    if id.target(call) == Some(Target::Input) && call.is_within_line() {
        let rest = call.input().split_inclusive(|&byte| byte == b'\n').next();
        call.consume_input(rest.map_or(0, <[u8]>::len));
    }
}

fn clear(call: &mut NativeCall, id: StreamId) {
    id.change(call, |stream| (stream.has_ended, stream.has_failed) = (false, false));
}

fn holds(call: &mut NativeCall, test: impl Fn(&OpenStream) -> bool) -> Result<bool, Stop> {
    stream(call, 0).map(|id| call.files().stream(id).is_some_and(test))
}

fn truth(holds: bool) -> Value {
    Value::i64(holds.into())
}
