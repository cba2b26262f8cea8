//! How much one cell or file may come to. Compiling takes time and memory in proportion to tokens
//! and to instructions, so each is counted as it is made, and the work stops when either runs out.

use crate::{Diagnostic, ErrorKind, Span, limit_exceeded, with_commas};

/// In C this includes what macros, included files and very large types expand to.
pub const MAX_TOKENS: usize = 1_000_000;
pub const MAX_INSTRUCTIONS: usize = 1_000_000;
/// About the most memory that compiling takes within those limits.
pub const COMPILER_BYTES: u64 = 768 << 20;

#[derive(Clone, Debug)]
pub struct Allowance {
    /// The bytes that compiling may take. With fewer than [`COMPILER_BYTES`], the limits shrink.
    pub room: u64,
    tokens: usize,
    instructions: usize,
}

impl Default for Allowance {
    fn default() -> Allowance {
        Allowance { room: COMPILER_BYTES, tokens: 0, instructions: 0 }
    }
}

impl Allowance {
    /// For a stage that sees no other counts: refuses tokens that are too many by themselves.
    pub fn admit_tokens(count: usize, span: Span) -> Result<(), Diagnostic> {
        Allowance::default().spend_tokens(count, span)
    }

    /// As [`Allowance::admit_tokens`].
    pub fn admit_instructions(count: usize, span: Span) -> Result<(), Diagnostic> {
        Allowance::default().spend_instructions(count, span)
    }

    pub fn spend_tokens(&mut self, count: usize, span: Span) -> Result<(), Diagnostic> {
        self.tokens = self.tokens.saturating_add(count);
        self.check(self.tokens, MAX_TOKENS, "tokens", span)
    }

    pub fn spend_instructions(&mut self, count: usize, span: Span) -> Result<(), Diagnostic> {
        self.instructions = self.instructions.saturating_add(count);
        self.check(self.instructions, MAX_INSTRUCTIONS, "instructions", span)
    }

    /// Starts the counts again, and says whether they had run out.
    pub fn renew(&mut self, span: Span) -> Result<(), Diagnostic> {
        let verdict = self.spend_tokens(0, span).and(self.spend_instructions(0, span));
        (self.tokens, self.instructions) = (0, 0);
        verdict
    }

    #[inline]
    fn check(&self, count: usize, limit: usize, what: &str, span: Span) -> Result<(), Diagnostic> {
        if count <= limit && count as u64 * COMPILER_BYTES / limit as u64 <= self.room {
            return Ok(());
        }
        let error = if count > limit {
            let limit = with_commas(limit as u64);
            limit_exceeded(format!("This code comes to more than {limit} {what}."), span)
        } else {
            let message = "There is not enough memory left to compile this code.";
            Diagnostic::new(ErrorKind::OutOfMemory, message).at(span)
        };
        Err(error.help("Use a loop for what repeats, or split it into several cells."))
    }
}
