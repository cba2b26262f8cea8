//! Indexes the files in `include/` by name, without parsing any C.
//!
//! An entry starts at the left margin and takes in the indented lines and closing brace after it.
//! The nearest comment above is its summary. These directives are particular to these files:
//!
//! - `#also` lists names, or whole headers, that including this one makes visible too;
//! - `#lends` lists those that only Visual Studio's header does. They are not macros, so that a
//!   program may declare its own;
//! - `#alias` lists other names for the function above it;
//! - `#called` lists functions above it whose names are more often a variable's, such as `index`.
//!   They are found only where they are called;
//! - `#real` declares a function of `double`s along with its `f` and `l` forms;
//! - `#unsupported` lists functions that fault when they are called, for the reason in the comment
//!   above. They take any arguments and give an `int`, or a pointer after `*` and a `double` after `.`.

use std::collections::HashMap;
use std::sync::LazyLock;

use stackbook_preprocessor::Macros;

use crate::{Entry, Kind};

macro_rules! headers {
    ($($name:literal)*) => { &[$(($name, include_str!(concat!("../include/", $name)))),*] };
}

const HEADERS: &[(&str, &str)] = headers! {
    "stdio.h" "stdlib.h" "string.h" "strings.h" "ctype.h" "math.h" "assert.h" "errno.h" "time.h"
    "stdarg.h" "stdbool.h" "stddef.h" "stdint.h" "inttypes.h" "limits.h" "float.h" "locale.h"
    "stdalign.h" "stdnoreturn.h" "iso646.h" "malloc.h" "memory.h" "alloca.h" "sys/time.h"
    "sys/types.h" "unistd.h" "setjmp.h" "signal.h" "pthread.h" "wchar.h" "uchar.h" "fcntl.h"
    "sys/stat.h" "sys/wait.h" "sys/mman.h" "sys/resource.h" "sys/timeb.h" "sys/param.h"
    "sys/socket.h" "arpa/inet.h" "semaphore.h" "dirent.h" "termios.h" "libgen.h" "getopt.h"
    "error.h" "err.h" "cs50.h" "conio.h" "windows.h" "tchar.h" "crtdbg.h" "builtins.h" "keywords.h"
    "sys/times.h" "sysexits.h" "byteswap.h" "endian.h" "stackbook.h" "complex.h" "threads.h"
    "stdatomic.h" "regex.h" "glob.h" "pwd.h" "dlfcn.h" "sys/ipc.h" "stdafx.h"
    "sys/queue.h" "colours.h" "rpcndr.h" "values.h" "stdckdint.h"
    "tgmath.h" "atomics.h" "predefined.h"
};

/// Headers that only lead to another. Programs often include one that they make no use of.
#[rustfmt::skip]
const OTHER_HEADERS: &[(&str, &str)] = &[
    ("sys/errno.h", "errno.h"), ("sys/fcntl.h", "fcntl.h"), ("sys/file.h", "fcntl.h"),
    ("sys/signal.h", "signal.h"), ("sys/malloc.h", "stdlib.h"), ("sys/unistd.h", "unistd.h"),
    ("netinet/in.h", "sys/socket.h"), ("netdb.h", "sys/socket.h"), ("wait.h", "sys/wait.h"),
    ("winsock2.h", "windows.h"), ("mmsystem.h", "windows.h"), ("wincon.h", "windows.h"),
    ("wctype.h", "wchar.h"), ("io.h", "size_t"), ("direct.h", "size_t"), ("process.h", "size_t"),
    ("dos.h", "size_t"), ("search.h", "size_t"), ("features.h", "size_t"), ("crypt.h", "size_t"),
    ("sys/ioctl.h", "termios.h"), ("sys/select.h", "sys/time.h"), ("termio.h", "termios.h"),
    ("sys/uio.h", "size_t"), ("sys/shm.h", "sys/ipc.h"), ("sys/sem.h", "sys/ipc.h"),
    ("sys/msg.h", "sys/ipc.h"), ("pch.h", "size_t"),
    ("grp.h", "sys/types.h"), ("sched.h", "time.h"), ("poll.h", "size_t"), ("fenv.h", "size_t"),
    ("stdio_ext.h", "stdio.h"), ("syslog.h", "size_t"),
    ("execinfo.h", "size_t"), ("utime.h", "time_t"), ("omp.h", "size_t"),
    ("sys/utsname.h", "size_t"), ("sys/syscall.h", "size_t"), ("sys/cdefs.h", "size_t"),
    ("sys/un.h", "sys/socket.h"), ("sys/dir.h", "dirent.h"), ("linux/limits.h", "limits.h"),
    ("winsock.h", "windows.h"), ("winuser.h", "windows.h"), ("winbase.h", "windows.h"),
    ("corecrt.h", "size_t"), ("corecrt_math.h", "math.h"), ("corecrt_math_defines.h", "math.h"),
    ("corecrt_malloc.h", "stdlib.h"), ("corecrt_search.h", "stdlib.h"), ("sal.h", "size_t"),
    ("vcruntime.h", "size_t"), ("sdkddkver.h", "size_t"), ("mem.h", "string.h"),
    ("alloc.h", "malloc.h"),
];

pub(crate) static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(Catalogue::new);

pub(crate) struct Catalogue {
    pub entries: Vec<Entry>,
    positions: HashMap<&'static str, usize>,
    /// Each header, paired with each name or header in its `#also`.
    also: Vec<(&'static str, &'static str)>,
    lent: Vec<(&'static str, &'static str)>,
}

/// Whether a header's macros are other spellings of keywords and operators.
pub(crate) fn defines_words(header: &str) -> bool {
    matches!(header, "iso646.h" | "stdnoreturn.h" | "complex.h" | "keywords.h" | "predefined.h")
}

/// Whether a header's names are too likely to be the user's own, or a slip for one, to be taken
/// without an `#include`: `and`, `err`, `MAX`.
pub(crate) fn must_be_included(header: &str) -> bool {
    defines_words(header)
        || matches!(header, "sys/queue.h" | "colours.h" | "rpcndr.h" | "values.h")
        || matches!(header, "error.h" | "err.h" | "sys/param.h" | "sys/socket.h")
        || matches!(header, "threads.h" | "stdatomic.h" | "regex.h" | "glob.h" | "sys/ipc.h")
}

impl Catalogue {
    pub fn find(&self, name: &str) -> Option<&Entry> {
        self.positions.get(name).map(|&position| &self.entries[position])
    }

    pub fn header_names(&self) -> Vec<&'static str> {
        HEADERS.iter().chain(OTHER_HEADERS).map(|&(name, _)| name).collect()
    }

    pub fn is_included(&self, entry: &Entry, macros: &Macros) -> bool {
        matches!(entry.header, "keywords.h" | "builtins.h" | "atomics.h" | "predefined.h")
            || macros.included(entry.header)
            || is_offered(&self.also, entry, macros)
    }

    pub fn is_lent(&self, entry: &Entry, macros: &Macros) -> bool {
        is_offered(&self.lent, entry, macros)
    }

    fn new() -> Catalogue {
        let mut entries: Vec<Entry> = Vec::with_capacity(2048);
        let (mut also, mut lent) = (OTHER_HEADERS.to_vec(), Vec::new());
        for &(header, contents) in HEADERS {
            let mut summary = "";
            for item in items(contents) {
                let last = entries.last().map_or(("", ""), |entry| (entry.name, entry.text));
                let mut add = |(name, kind), text, original: Option<_>| {
                    let original = original.unwrap_or(name);
                    let must_be_called = false;
                    entries.push(Entry {
                        name,
                        original,
                        header,
                        text,
                        summary,
                        kind,
                        must_be_called,
                    });
                };
                match item.split_once(' ').unwrap_or_default() {
                    ("//", comment) => summary = comment,
                    ("#also", names) => also.extend(names.split(' ').map(|name| (header, name))),
                    ("#lends", names) => lent.extend(names.split(' ').map(|name| (header, name))),
                    ("#alias", names) => {
                        for alias in names.split(' ') {
                            let text =
                                last.1.replacen(&format!("{}(", last.0), &format!("{alias}("), 1);
                            let text = &*text.leak();
                            add(declared(text), text, Some(last.0));
                        }
                    }
                    ("#called", names) => {
                        for name in names.split(' ') {
                            let entry = entries.iter_mut().rfind(|entry| entry.name == name);
                            entry.into_iter().for_each(|entry| entry.must_be_called = true);
                        }
                    }
                    ("#unsupported", names) => {
                        for name in names.split(' ') {
                            let (result, name) = match name.split_at(1) {
                                ("*", _) => ("void", name),
                                (".", name) => ("double", name),
                                _ => ("int", name),
                            };
                            let text = &*format!("{result} {name}();").leak();
                            add((declared(text).0, Kind::Unsupported), text, None);
                        }
                    }
                    ("#real", text) => {
                        let plain = Some(declared(text).0);
                        forms(text).into_iter().for_each(|it| add(declared(it), it, plain));
                    }
                    ("#define", definition) => add(defined(definition, header), item, None),
                    _ => add(declared(item), item, None),
                }
            }
        }
        let positions = entries.iter().enumerate().map(|(at, entry)| (entry.name, at)).collect();
        Catalogue { entries, positions, also, lent }
    }
}

/// Whether an included header is paired with the entry, or with the entry's own header.
fn is_offered(pairs: &[(&str, &str)], entry: &Entry, macros: &Macros) -> bool {
    pairs.iter().any(|&(header, offered)| {
        (offered == entry.name || offered == entry.header) && macros.included(header)
    })
}

/// The comments, directives and declarations of a header.
fn items(text: &'static str) -> impl Iterator<Item = &'static str> {
    let mut start = 0;
    memchr::memchr_iter(b'\n', text.as_bytes())
        .filter(move |&at| !text[at + 1..].starts_with([' ', '}']))
        .map(move |end| text[std::mem::replace(&mut start, end + 1)..end].trim_end())
}

fn forms(prototype: &'static str) -> [&'static str; 3] {
    let form = |real, suffix| &*prototype.replace("double", real).replacen('(', suffix, 1).leak();
    [prototype, form("float", "f("), form("long double", "l(")]
}

fn defined(definition: &'static str, header: &str) -> (&'static str, Kind) {
    let (name, rest) = definition.split_at(definition.find([' ', '(']).unwrap_or_default());
    // A string must reach the preprocessor, which joins it to its neighbours.
    let is_macro = rest.starts_with('(') || rest.ends_with(['"', '}']) || defines_words(header);
    (name, if is_macro { Kind::Macro } else { Kind::Constant })
}

fn declared(text: &'static str) -> (&'static str, Kind) {
    let last_word = |text: &'static str| text.rsplit([' ', '*']).next().unwrap_or_default();
    let before = |ends: &[char]| text.split(ends).next().unwrap_or_default();
    if text.starts_with("typedef") {
        let declarator = text.rsplit('}').next().unwrap_or_default();
        (last_word(declarator.split([')', '[', ';']).next().unwrap_or_default()), Kind::Type)
    } else if text.ends_with("};") {
        (before(&['{']).trim_end(), Kind::Type)
    } else if text.ends_with('}') {
        (last_word(before(&['('])), Kind::Defined)
    } else if text.ends_with(");") {
        (last_word(before(&['('])), Kind::Native)
    } else {
        (last_word(before(&['[', ';', '=']).trim_end()), Kind::Variable)
    }
}

#[cfg(test)]
mod tests {
    use stackbook_source::Sources;

    use super::*;

    #[test]
    fn every_entry_has_its_own_name_a_summary_and_sound_tokens() {
        assert_eq!(CATALOGUE.positions.len(), CATALOGUE.entries.len());
        for entry in &CATALOGUE.entries {
            let word = entry.name.trim_start_matches("struct ");
            assert!(word.chars().all(|c| c.is_alphanumeric() || c == '_'), "{entry:?}");
            assert!(!word.is_empty() && entry.summary.ends_with('.'), "{entry:?}");
            entry.tokens(&mut Sources::default(), 4).unwrap();
        }
        for (_, offered) in CATALOGUE.also.iter().chain(&CATALOGUE.lent) {
            assert!(crate::find(offered).is_some() || CATALOGUE.header_names().contains(offered));
        }
    }
}
