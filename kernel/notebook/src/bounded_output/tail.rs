//! The end of an output of any length, in constant space.

use std::collections::VecDeque;

use crate::Stream;

const TAIL_RUNS: usize = 200;

#[derive(Default)]
pub struct Tail {
    /// Neighbouring runs belong to different streams.
    runs: VecDeque<(Stream, String)>,
    bytes: usize,
    most_bytes: usize,
    left_out: LeftOut,
}

#[derive(Default)]
pub struct LeftOut {
    pub lines: u64,
    pub bytes: u64,
}

impl Tail {
    pub fn new(most_bytes: usize) -> Tail {
        Tail { most_bytes, ..Tail::default() }
    }

    pub fn push(&mut self, stream: Stream, text: &str) {
        match self.runs.back_mut() {
            Some((last, run)) if *last == stream => run.push_str(text),
            _ => self.runs.push_back((stream, text.to_owned())),
        }
        self.bytes += text.len();
        // Trimming moves what is kept, so it waits until as much again has come.
        if self.bytes > 2 * self.most_bytes || self.runs.len() > TAIL_RUNS {
            self.trim();
        }
    }

    pub fn is_whole(&self) -> bool {
        self.left_out.bytes == 0
    }

    pub fn finish(self) -> (LeftOut, VecDeque<(Stream, String)>) {
        (self.left_out, self.runs)
    }

    fn trim(&mut self) {
        while self.bytes > self.most_bytes || self.runs.len() > TAIL_RUNS {
            let excess =
                if self.runs.len() > TAIL_RUNS { usize::MAX } else { self.bytes - self.most_bytes };
            let Some((_, run)) = self.runs.front_mut() else { return };
            let cut = cut_point(run, excess);
            self.left_out.lines +=
                memchr::memchr_iter(b'\n', &run.as_bytes()[..cut]).count() as u64;
            self.left_out.bytes += cut as u64;
            self.bytes -= cut;
            run.drain(..cut);
            if run.is_empty() {
                self.runs.pop_front();
            }
        }
    }
}

/// Where to cut so that at least `excess` bytes go: at the start of a line, if one follows.
fn cut_point(run: &str, excess: usize) -> usize {
    let at = (excess..run.len()).find(|&at| run.is_char_boundary(at)).unwrap_or(run.len());
    let next_line = run[at..].find('\n').map(|offset| at + offset + 1);
    next_line.filter(|&start| start < run.len()).unwrap_or(at)
}
