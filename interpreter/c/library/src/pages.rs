//! `sbrk` and `mmap`, on which a program can build an allocator of its own.

use stackbook_machine::{FileError, NativeCall, NativeFunction, PAGE_SIZE, Target};
use stackbook_source::{Diagnostic, ErrorKind};

use crate::descriptors::descriptor;
use crate::errors::Errno;
use crate::file_errors::settle;
use crate::{EOF, NOTHING, Outcome, address, function, size};

pub const NATIVES: &[NativeFunction] = &[
    function("sbrk", |call| {
        call.move_break(call.int(0)).map_or_else(|| fail(call, Errno::NoMemory), Ok)
    }),
    function("mmap", mmap),
    function("munmap", munmap),
];

/// As `sys/mman.h` has them.
const PROT_WRITE: i64 = 0x2;
const MAP_SHARED: i64 = 0x1;
const MAP_FIXED: i64 = 0x10;
const MAP_ANONYMOUS: i64 = 0x20;

fn mmap(call: &mut NativeCall) -> Outcome {
    let (length, flags, offset) = (size(call, 1), call.int(3), call.int(5) as u64);
    if flags & MAP_FIXED != 0 {
        return unsupported("`MAP_FIXED` is not supported.", "Let `mmap` choose the address.");
    }
    if length == 0 || flags & 0x3 == 0 || !offset.is_multiple_of(PAGE_SIZE.into()) {
        return fail(call, Errno::Invalid);
    }
    let length = length.checked_next_multiple_of(PAGE_SIZE.into()).unwrap_or(u64::MAX);
    let mut contents = Vec::new();
    if flags & MAP_ANONYMOUS == 0 {
        let opening = call.files().opening(descriptor(call, 4)).copied();
        let readable =
            opening.and_then(|it| if it.may.read { Ok(it) } else { Err(FileError::BadDescriptor) });
        let Some(mut opening) = settle(call, readable)? else { return Ok(EOF) };
        if opening.target != Target::Zeros
            && flags & MAP_SHARED != 0
            && call.int(2) & PROT_WRITE != 0
        {
            let help = "`MAP_PRIVATE` gives a copy of the file, which `write` can put back.";
            return unsupported("Writing to a file through `mmap` is not supported.", help);
        }
        opening.position = offset;
        let unread = call.files().unread(&opening);
        contents = unread[..(unread.len() as u64).min(length) as usize].to_vec();
    }
    let Some(pages) = call.map_pages(length) else { return fail(call, Errno::NoMemory) };
    call.write_bytes(pages, &contents).and(Ok(pages))
}

fn munmap(call: &mut NativeCall) -> Outcome {
    let length = size(call, 1);
    if length == 0 || !address(call, call.value(0)).is_multiple_of(PAGE_SIZE.into()) {
        return fail(call, Errno::Invalid);
    }
    call.unmap_pages(call.value(0), length).and(NOTHING)
}

fn fail(call: &mut NativeCall, errno: Errno) -> Outcome {
    errno.set(call);
    Ok(EOF)
}

fn unsupported(message: &str, help: &str) -> Outcome {
    Err(Diagnostic::new(ErrorKind::Unsupported, message).help(help).into())
}
