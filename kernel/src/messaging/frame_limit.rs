//! Follows the framing of a ZeroMQ byte stream (<https://rfc.zeromq.org/spec/23/>) just far enough
//! to know how large each message claims to be. It does no I/O.

use stackbook_notebook::limits::MESSAGE_BYTES;

const GREETING_BYTES: u64 = 64;
/// What keeping a frame costs, so that a message cannot be endless empty frames.
const FRAME_OVERHEAD_BYTES: u64 = 64;

const MORE: u8 = 1;
const LONG: u8 = 2;
const COMMAND: u8 = 4;

pub struct FrameLimit {
    /// Bytes of the greeting or of a frame's body that are still to come.
    body_left: u64,
    /// The frame header that is being read.
    header: Option<Header>,
    /// What the earlier frames of this message claimed.
    message_bytes: u64,
    unfinished_bytes: usize,
}

#[derive(Debug, PartialEq, Eq)]
pub struct TooLarge;

struct Header {
    flags: u8,
    length: u64,
    length_bytes_left: u8,
}

impl Default for FrameLimit {
    fn default() -> FrameLimit {
        FrameLimit {
            body_left: GREETING_BYTES,
            header: None,
            message_bytes: 0,
            unfinished_bytes: 0,
        }
    }
}

impl FrameLimit {
    /// Checks the next bytes of the stream. After an error, none of them may be passed on.
    pub fn check(&mut self, mut bytes: &[u8]) -> Result<(), TooLarge> {
        loop {
            let skipped = self.body_left.min(bytes.len() as u64);
            self.body_left -= skipped;
            self.unfinished_bytes += skipped as usize;
            if self.body_left == 0 && self.header.is_none() {
                self.unfinished_bytes = 0;
            }
            let Some((&byte, rest)) = bytes[skipped as usize..].split_first() else {
                return Ok(());
            };
            self.header_byte(byte)?;
            self.unfinished_bytes += 1;
            bytes = rest;
        }
    }

    /// How many of the last bytes belong to a frame that has not all arrived.
    pub fn unfinished_bytes(&self) -> usize {
        self.unfinished_bytes
    }

    fn header_byte(&mut self, byte: u8) -> Result<(), TooLarge> {
        let Some(header) = &mut self.header else {
            let length_bytes_left = if byte & LONG == 0 { 1 } else { 8 };
            self.header = Some(Header { flags: byte, length: 0, length_bytes_left });
            return Ok(());
        };
        header.length = header.length << 8 | u64::from(byte);
        header.length_bytes_left -= 1;
        if header.length_bytes_left > 0 {
            return Ok(());
        }
        let total = header.length.saturating_add(self.message_bytes + FRAME_OVERHEAD_BYTES);
        if total > MESSAGE_BYTES {
            return Err(TooLarge);
        }
        // A command may come between the frames of a message, and does not end it.
        self.message_bytes = match (header.flags & COMMAND != 0, header.flags & MORE != 0) {
            (true, _) => self.message_bytes,
            (false, true) => total,
            (false, false) => 0,
        };
        self.body_left = header.length;
        self.header = None;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn greeted() -> FrameLimit {
        let mut limit = FrameLimit::default();
        limit.check(&[0xff; 64]).unwrap();
        limit
    }

    fn long_header(flags: u8, length: u64) -> Vec<u8> {
        [&[flags | LONG], &length.to_be_bytes()[..]].concat()
    }

    #[test]
    fn a_huge_length_is_refused_however_it_is_split() {
        for length in [MESSAGE_BYTES, 1 << 46, u64::MAX] {
            let stream = [&[MORE, 3, 0xff, 0xff, 0xff], &long_header(0, length)[..]].concat();
            for split in 0..stream.len() {
                let mut limit = greeted();
                assert_eq!(limit.check(&stream[..split]), Ok(()));
                assert_eq!(limit.check(&stream[split..]), Err(TooLarge));
            }
        }
    }

    #[test]
    fn a_frame_is_unfinished_until_its_last_byte() {
        let mut limit = greeted();
        let unfinished = [MORE, 2, b'a', b'b', 0, 0].map(|byte| {
            limit.check(&[byte]).unwrap();
            limit.unfinished_bytes()
        });
        assert_eq!(unfinished, [1, 2, 3, 0, 1, 0]);
        limit.check(&[0, 1, b'a', 0, 9, b'b']).unwrap();
        assert_eq!(limit.unfinished_bytes(), 3);
    }

    #[test]
    fn the_limit_is_on_a_whole_message() {
        let body = vec![0xff; 1 << 20];
        let send = |flags: u8| {
            let mut limit = greeted();
            (0..100).try_for_each(|_| {
                limit.check(&long_header(flags, body.len() as u64))?;
                limit.check(&body)?;
                limit.check(&[COMMAND, 0])
            })
        };
        assert_eq!(send(0), Ok(()));
        assert_eq!(send(MORE), Err(TooLarge));
        assert_eq!(greeted().check(&[MORE, 0].repeat(2 << 20)), Err(TooLarge));
    }
}
