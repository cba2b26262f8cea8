//! Changes to a program that usually leave it compiling, which changes to its bytes seldom do.

use fastrand::Rng;

#[rustfmt::skip]
const NUMBERS: &[&str] = &[
    "0", "1", "-1", "3", "8", "32", "64", "255", "65536", "2147483647", "(-2147483647-1)",
    "4294967295", "4294967296", "9223372036854775807", "(-9223372036854775807-1)", "0.5", "1e300",
];
const OPERATORS: &[&str] = &["+", "-", "*", "/", "%", "<", "==", "&", "&&", "="];
#[rustfmt::skip]
const TYPES: &[&str] = &[
    "char", "short", "int", "long", "unsigned", "float", "double", "_Bool", "char*", "void*",
];

/// A mutator for libFuzzer. The first two bytes of an input are not source, and stay.
pub fn mutate(data: &mut [u8], size: usize, max_size: usize, seed: u32) -> usize {
    let source = data[..size].get(2..).and_then(|bytes| str::from_utf8(bytes).ok());
    let changed =
        source.filter(|_| !seed.is_multiple_of(4)).and_then(|source| change(source, seed));
    match changed.filter(|text| text.len() + 2 <= max_size) {
        Some(text) => {
            data[2..2 + text.len()].copy_from_slice(text.as_bytes());
            2 + text.len()
        }
        None => libfuzzer_sys::fuzzer_mutate(data, size, max_size),
    }
}

fn change(source: &str, seed: u32) -> Option<String> {
    let mut random = Rng::with_seed(seed.into());
    if random.usize(..4) == 0 {
        // One line takes the place of another, or goes before it.
        let mut lines: Vec<_> = source.split_inclusive('\n').collect();
        let (line, at) = (*random.choice(&lines)?, random.usize(..lines.len()));
        lines.splice(at..at + random.usize(..2), [line]);
        return Some(lines.concat());
    }
    let is_in_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_' || !byte.is_ascii();
    let pieces = source.as_bytes().chunk_by(|a, b| is_in_word(a) && is_in_word(b));
    let mut pieces: Vec<_> = pieces.flat_map(str::from_utf8).collect();
    let names: Vec<_> =
        pieces.iter().copied().filter(|it| it.starts_with(char::is_alphabetic)).collect();
    let alternatives = |piece: &str| match piece {
        _ if TYPES.contains(&piece) => TYPES,
        _ if OPERATORS.contains(&piece) => OPERATORS,
        _ if piece.starts_with(|first: char| first.is_ascii_digit()) => NUMBERS,
        _ if piece.starts_with(char::is_alphabetic) => &names[..],
        _ => &[],
    };
    let open: Vec<_> =
        (0..pieces.len()).filter(|&at| !alternatives(pieces[at]).is_empty()).collect();
    let at = *random.choice(&open)?;
    pieces[at] = random.choice(alternatives(pieces[at]))?;
    Some(pieces.concat())
}
