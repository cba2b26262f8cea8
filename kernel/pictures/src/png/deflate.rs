//! DEFLATE (RFC 1951) for an image that is mostly blank, or the same as the row above.
//!
//! A general compressor copies, hashes and searches all of that, which was a third of the time of a
//! picture. This tries three places for a match, and writes one block.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

const SHORTEST_MATCH: usize = 4;
const LONGEST_MATCH: usize = 258;
const WINDOW: usize = 32_768;
const LONGEST_CODE: u32 = 15;
const HASH_BITS: u32 = 13;
/// One table holds both alphabets: bytes, the end and lengths, and after them distances.
const END: usize = 256;
const DISTANCES: usize = 286;
const SYMBOLS: usize = DISTANCES + 30;

/// A symbol, and the bits that follow its code.
#[derive(Clone, Copy)]
struct Token {
    symbol: u16,
    extra: u16,
    extra_bits: u8,
}

/// Adds the compressed `data`, whose rows are `stride` bytes long, to `output`.
pub fn deflate(data: &[u8], stride: usize, output: &mut Vec<u8>) {
    let tokens = tokens(data, stride);
    let mut counts = [0; SYMBOLS];
    tokens.iter().for_each(|token| counts[usize::from(token.symbol)] += 1);
    let codes = [codes(&counts[..DISTANCES]), codes(&counts[DISTANCES..])].concat();

    let mut bits = Bits { output, waiting: 0, count: 0 };
    // It is the last block, with codes of its own for every symbol.
    for (value, count) in [(1, 1), (2, 2), (DISTANCES as u32 - 257, 5), (29, 5), (15, 4)] {
        bits.put(value, count);
    }
    // Each of the sixteen lengths of a code is written in four bits, with no repeats.
    (0..19).for_each(|at| bits.put(if at < 3 { 0 } else { 4 }, 3));
    codes.iter().for_each(|(_, length)| bits.put(length.reverse_bits() >> 28, 4));
    for Token { symbol, extra, extra_bits } in tokens {
        let (code, length) = codes[usize::from(symbol)];
        bits.put(code | u32::from(extra) << length, length + u32::from(extra_bits));
    }
    bits.output.extend(&bits.waiting.to_le_bytes()[..bits.count.div_ceil(8) as usize]);
}

fn tokens(data: &[u8], stride: usize) -> Vec<Token> {
    let bare = |symbol: usize| Token { symbol: symbol as u16, extra: 0, extra_bits: 0 };
    let (mut tokens, mut at) = (Vec::with_capacity(data.len() / 16), 0);
    let mut last_seen = vec![0; 1 << HASH_BITS];
    while let Some(&start) = data[at..].first_chunk() {
        let hash = u32::from_le_bytes(start).wrapping_mul(0x9e37_79b1) >> (32 - HASH_BITS);
        let seen = std::mem::replace(&mut last_seen[hash as usize], at as u32) as usize;
        let (mut length, mut distance) = (0, 0);
        for back in [1, stride, at - seen] {
            if (1..=at.min(WINDOW)).contains(&back) && data[at - back..].starts_with(&start) {
                let same = same_length(&data[at - back..], &data[at..]);
                if same > length {
                    (length, distance) = (same, back);
                }
                if same == LONGEST_MATCH {
                    break;
                }
            }
        }
        match length {
            ..SHORTEST_MATCH => tokens.push(bare(data[at].into())),
            LONGEST_MATCH => {
                tokens.extend([bare(DISTANCES - 1), ranged(DISTANCES, distance - 1, 1)])
            }
            _ => {
                tokens.extend([ranged(END + 1, length - 3, 2), ranged(DISTANCES, distance - 1, 1)])
            }
        }
        at += length.max(1);
    }
    tokens.extend(data[at..].iter().map(|&byte| bare(byte.into())).chain([bare(END)]));
    tokens
}

fn same_length(earlier: &[u8], here: &[u8]) -> usize {
    let most = here.len().min(LONGEST_MATCH);
    let (earlier, here) = (&earlier[..most], &here[..most]);
    let words = earlier.as_chunks::<16>().0.iter().zip(here.as_chunks().0);
    for (index, (&one, &other)) in words.enumerate() {
        if one != other {
            let difference = u128::from_le_bytes(one) ^ u128::from_le_bytes(other);
            return 16 * index + difference.trailing_zeros() as usize / 8;
        }
    }
    (most / 16 * 16..most).find(|&at| earlier[at] != here[at]).unwrap_or(most)
}

/// A symbol stands for a number's size, its leading 1 and the `kept` bits after that.
fn ranged(first: usize, number: usize, kept: u32) -> Token {
    let bits = (number | 1).ilog2().saturating_sub(kept);
    let symbol = first + ((bits as usize) << kept) + (number >> bits);
    Token { symbol: symbol as u16, extra: (number % (1 << bits)) as u16, extra_bits: bits as u8 }
}

/// Each symbol's Huffman code, first bit lowest, and its length.
fn codes(counts: &[u32]) -> Vec<(u32, u32)> {
    // Raising the rarest symbols' counts shortens the longest codes.
    let mut tries = (0..u32::BITS).map(|power| lengths(counts, 1 << power));
    let lengths = tries.find(|it| it.iter().all(|&it| it <= LONGEST_CODE)).unwrap_or_default();
    let (mut codes, mut next) = (vec![(0, 0); counts.len()], 0_u32);
    for length in 1..=LONGEST_CODE {
        for symbol in (0..counts.len()).filter(|&symbol| lengths[symbol] == length) {
            codes[symbol] = (next.reverse_bits() >> (32 - length), length);
            next += 1;
        }
        next *= 2;
    }
    codes
}

/// The first two symbols always get a code, since a tree needs two leaves.
fn lengths(counts: &[u32], least: u32) -> Vec<u32> {
    let used = counts.iter().enumerate().filter(|&(symbol, &count)| count > 0 || symbol < 2);
    let mut trees: BinaryHeap<_> = used.map(|(at, &it)| Reverse((it.max(least), at))).collect();
    let mut parents = vec![None; counts.len()];
    while let (Some(Reverse(one)), Some(Reverse(other))) = (trees.pop(), trees.pop()) {
        (parents[one.1], parents[other.1]) = (Some(parents.len()), Some(parents.len()));
        trees.push(Reverse((one.0 + other.0, parents.len())));
        parents.push(None);
    }
    let depth = |symbol: usize| std::iter::successors(parents[symbol], |&at| parents[at]).count();
    (0..counts.len()).map(|symbol| depth(symbol) as u32).collect()
}

struct Bits<'a> {
    output: &'a mut Vec<u8>,
    waiting: u64,
    count: u32,
}

impl Bits<'_> {
    fn put(&mut self, value: u32, count: u32) {
        self.waiting |= u64::from(value) << self.count;
        self.count += count;
        if self.count >= 32 {
            self.output.extend((self.waiting as u32).to_le_bytes());
            (self.waiting, self.count) = (self.waiting >> 32, self.count - 32);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn size_if_it_comes_back(data: &[u8], stride: usize) -> usize {
        let mut deflated = Vec::new();
        deflate(data, stride, &mut deflated);
        assert!(miniz_oxide::inflate::decompress_to_vec(&deflated).is_ok_and(|it| it == data));
        deflated.len()
    }

    #[test]
    fn matches_of_every_length_and_distance_come_back() {
        let mut chance = fastrand::Rng::with_seed(1);
        for pieces in (0..12).map(|power| (1 << power) - 1) {
            let (mut data, stride) = (Vec::new(), chance.usize(1..2 * WINDOW));
            for _ in 0..pieces {
                data.push(chance.u8(..));
                let any = 1 + (chance.usize(..2 * WINDOW) >> chance.u32(..16));
                let back = [stride, any][chance.usize(..2)].min(data.len());
                (0..chance.usize(..300)).for_each(|_| data.push(data[data.len() - back]));
            }
            size_if_it_comes_back(&data, stride);
        }
    }

    #[test]
    fn rows_that_repeat_cost_almost_nothing() {
        let row: Vec<u8> = (0..=255).collect();
        assert!(size_if_it_comes_back(&row.repeat(1000), row.len()) < 2000);
    }

    #[test]
    fn codes_are_short_and_complete_however_uneven_the_counts() {
        let codes = codes(&(0..24).map(|power| 1 << power).collect::<Vec<_>>());
        let shares = codes.iter().map(|(_, length)| 1 << (LONGEST_CODE - length));
        assert_eq!(shares.sum::<u32>(), 1 << LONGEST_CODE);
    }
}
