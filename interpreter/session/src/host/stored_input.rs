//! Standard input that a cell brings with it.

use crate::Input;

/// While there is one, the host is asked for no input.
#[derive(Default)]
pub struct StoredInput {
    bytes: Vec<u8>,
    given: usize,
    /// Whether the machine's unread input is from this.
    pub(crate) is_in_use: bool,
}

impl StoredInput {
    pub fn new(bytes: Vec<u8>) -> StoredInput {
        StoredInput { bytes, ..StoredInput::default() }
    }

    /// Call it when another has been in use for a while.
    pub fn resume(&mut self) {
        self.is_in_use = false;
    }

    /// It comes a line at a time, as it would if it were typed.
    pub(crate) fn next_line(&mut self) -> Input {
        let line = self.bytes[self.given..].split_inclusive(|&byte| byte == b'\n').next();
        self.given += line.map_or(0, <[u8]>::len);
        line.map_or(Input::EndOfFile, |line| Input::Bytes(line.into()))
    }
}
