//! Indexes the files in `include/` by name, without parsing any C.
//!
//! An entry starts at the left margin and takes in the indented lines and closing brace after it.
//! The nearest comment above is its summary. Three directives are particular to these files:
//!
//! - `#also` lists names, or whole headers, that including this one makes visible too;
//! - `#real` declares a function of `double`s along with its `f` and `l` forms;
//! - `#unsupported` lists names that are refused, for the reason in the comment above.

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
    "sys/stat.h" "sys/wait.h" "builtins.h" "stackbook.h"
};

pub(crate) static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(Catalogue::new);

pub(crate) struct Catalogue {
    pub entries: Vec<Entry>,
    positions: HashMap<&'static str, usize>,
    /// Each header, paired with each name or header in its `#also`.
    also: Vec<(&'static str, &'static str)>,
}

/// Whether a header's macros are other spellings of keywords and operators.
pub(crate) fn defines_words(header: &str) -> bool {
    matches!(header, "iso646.h" | "stdnoreturn.h")
}

impl Catalogue {
    pub fn find(&self, name: &str) -> Option<&Entry> {
        self.positions.get(name).map(|&position| &self.entries[position])
    }

    pub fn header_names(&self) -> Vec<&'static str> {
        HEADERS.iter().map(|&(name, _)| name).collect()
    }

    pub fn is_included(&self, entry: &Entry, macros: &Macros) -> bool {
        macros.included(entry.header)
            || self.also.iter().any(|&(header, offered)| {
                (offered == entry.name || offered == entry.header) && macros.included(header)
            })
    }

    fn new() -> Catalogue {
        let (mut entries, mut also) = (Vec::with_capacity(1024), Vec::new());
        for &(header, contents) in HEADERS {
            let mut summary = "";
            for item in items(contents) {
                let mut add = |(name, kind), text| {
                    entries.push(Entry { name, header, text, summary, kind });
                };
                match item.split_once(' ').unwrap_or_default() {
                    ("//", comment) => summary = comment,
                    ("#also", names) => also.extend(names.split(' ').map(|name| (header, name))),
                    ("#unsupported", names) => {
                        names.split(' ').for_each(|name| add((name, Kind::Unsupported), ""));
                    }
                    ("#real", text) => forms(text).into_iter().for_each(|it| add(declared(it), it)),
                    ("#define", definition) => add(defined(definition, header), item),
                    _ => add(declared(item), item),
                }
            }
        }
        let positions = entries.iter().enumerate().map(|(at, entry)| (entry.name, at)).collect();
        Catalogue { entries, positions, also }
    }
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
    let is_macro = rest.starts_with('(') || rest.ends_with('"') || defines_words(header);
    (name, if is_macro { Kind::Macro } else { Kind::Constant })
}

fn declared(text: &'static str) -> (&'static str, Kind) {
    let last_word = |text: &'static str| text.rsplit([' ', '*']).next().unwrap_or_default();
    let before = |ends: &[char]| text.split(ends).next().unwrap_or_default();
    if text.starts_with("typedef") {
        (last_word(before(&[')']).trim_end_matches(';')), Kind::Type)
    } else if text.ends_with("};") {
        (before(&['{']).trim_end(), Kind::Type)
    } else if text.ends_with('}') {
        (last_word(before(&['('])), Kind::Defined)
    } else if text.ends_with(");") {
        (last_word(before(&['('])), Kind::Native)
    } else {
        (last_word(before(&['[', ';'])), Kind::Variable)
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
        for (_, offered) in &CATALOGUE.also {
            assert!(crate::find(offered).is_some() || CATALOGUE.header_names().contains(offered));
        }
    }
}
