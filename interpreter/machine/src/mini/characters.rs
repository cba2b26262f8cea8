//! Counting and finding the characters of a string that is not ASCII, without reading all of it
//! each time.

use stackbook_ir::Value;

use crate::Machine;

const STRETCH: usize = 64;
/// A string this short is simply read.
const LONGEST_UNCOUNTED: usize = 4 * STRETCH;
const MOST_STRINGS: usize = 16;

/// For the long strings used lately, each by its address: how many characters come before each
/// stretch of bytes. Strings that share the start of a block share these too. A collection empties
/// it, since an address may then be used again.
#[derive(Clone, Default)]
pub(crate) struct CharacterCounts(Vec<(u32, Vec<u32>)>);

impl CharacterCounts {
    /// Call it when a block is freed between collections.
    pub fn forget(&mut self, address: u32) {
        self.0.retain(|&(start, _)| start != address);
    }
}

impl Machine {
    pub(crate) fn text_length(&mut self, text: Value) -> usize {
        if text.is_ascii_text() {
            return text.text_size();
        }
        let counts = self.counts_before_stretches(text);
        let (stretch, before) = (counts.len() - 1, counts[counts.len() - 1]);
        before as usize + count(self.memory.text(text).get(stretch * STRETCH..).unwrap_or_default())
    }

    pub(super) fn character_at(&mut self, text: Value, index: usize) -> Option<Value> {
        if text.is_ascii_text() {
            return Value::short_text(self.memory.text(text).get(index..=index)?);
        }
        let counts = self.counts_before_stretches(text);
        let stretch = counts.partition_point(|&before| before as usize <= index) - 1;
        let skipped = index - counts[stretch] as usize;
        let bytes = self.memory.text(text);
        let (mut rest, mut skipped) = (bytes.get(stretch * STRETCH..)?, skipped);
        while let Some((word, later)) = rest.split_first_chunk()
            && let Some(left) = skipped.checked_sub(count_in(*word))
        {
            (rest, skipped) = (later, left);
        }
        let mut starts = (0..rest.len()).filter(|&at| starts_character(rest[at]));
        Value::short_text(&rest[starts.nth(skipped)?..starts.next().unwrap_or(rest.len())])
    }

    /// Never empty, and starts with 0.
    fn counts_before_stretches(&mut self, text: Value) -> &[u32] {
        if text.text_size() <= LONGEST_UNCOUNTED {
            return &[0];
        }
        let (recent, address) = (&mut self.characters.0, text.bits as u32);
        let known = recent.iter().position(|&(start, _)| start == address);
        let (_, mut counts) = known.map_or((address, vec![0]), |at| recent.remove(at));
        let (counted, bytes) = (counts.len(), self.memory.text(text));
        for stretch in
            bytes.get((counted - 1) * STRETCH..).unwrap_or_default().chunks_exact(STRETCH)
        {
            counts.push(counts[counts.len() - 1] + count(stretch) as u32);
        }
        let (wanted, newly_read) = (bytes.len() / STRETCH + 1, (counts.len() - counted) * STRETCH);
        drop(bytes);
        recent.truncate(MOST_STRINGS - 1);
        recent.insert(0, (address, counts));
        self.charge_bytes(newly_read as u64);
        &self.characters.0[0].1[..wanted]
    }
}

fn count(bytes: &[u8]) -> usize {
    let (words, rest) = bytes.as_chunks();
    let in_words: usize = words.iter().map(|&word| count_in(word)).sum();
    in_words + rest.iter().filter(|&&byte| starts_character(byte)).count()
}

/// How many of these bytes start a character.
fn count_in(word: [u8; 8]) -> usize {
    const LOWEST_BITS: u64 = u64::from_le_bytes([1; 8]);
    let word = u64::from_le_bytes(word);
    (((!word >> 7 | word >> 6) & LOWEST_BITS).wrapping_mul(LOWEST_BITS) >> 56) as usize
}

fn starts_character(byte: u8) -> bool {
    byte & 0xC0 != 0x80
}
