//! How much of the host's memory a machine takes, and keeping that within what the host gives.
//!
//! What the program may have is a fixed number, so that it meets the same refusals when it is
//! replayed. The journal gets whatever else there is room for, and is given up when it needs more.

use stackbook_ir::Program;
use stackbook_source::{Diagnostic, ErrorKind, counted};

use super::{Block, Journal, Memory};
use crate::{Files, Machine, NativeCall, Stop};

/// An entry of the block table, and the most that comes with it: a gap and a place among the
/// recycled when it is freed, and a mark and a place in a list while the heap is looked over. So
/// freeing never needs room.
pub(super) const ENTRY_BYTES: usize = size_of::<Block>() + 24;
/// A checkpoint shares a file until the running cell writes to it, and then there are two.
const PER_FILE_BYTE: usize = 2;
/// The journal is weighed each time that the files have changed by about so much.
const FILE_STEP: usize = 64 << 10;
/// So that a cell which changes little keeps its checkpoint, however large memory is.
const LEAST_SHARE: usize = 256 << 10;
/// The host sets aside enough for a call to copy so much.
const SMALL_COPY: usize = 4 << 20;

#[derive(Clone, Copy, Default)]
pub(crate) struct Room {
    /// The most for [`Machine::bytes`], and for that together with the journal.
    pub for_program: Option<usize>,
    pub with_journal: Option<usize>,
    /// What the files took after they last grew or shrank.
    file_bytes: usize,
}

impl Machine {
    /// About how much of the host's memory it takes, apart from its stack and its journal.
    pub fn bytes(&self) -> usize {
        self.memory.bytes_taken() + PER_FILE_BYTE * self.files().bytes()
    }

    /// What the statics that the next run loads will add to that.
    pub fn bytes_to_load(&self, program: &Program) -> usize {
        let new = program.statics().get(self.memory.static_blocks.len()..).unwrap_or_default();
        let end = new.iter().map(|it| it.end()).max().unwrap_or(0);
        2 * end.saturating_sub(self.memory.statics.end()) as usize + new.len() * ENTRY_BYTES
    }

    /// From now on, whatever would take [`Machine::bytes`] past this is refused.
    pub fn limit_bytes(&mut self, most: usize) {
        let file_bytes = PER_FILE_BYTE * self.files().bytes();
        self.memory.room = Room { for_program: Some(most), file_bytes, ..self.memory.room };
    }

    /// Makes a change that can add to the files, which may have only what there is room for.
    #[inline]
    pub(crate) fn change_files<T>(&mut self, change: impl FnOnce(&mut Files) -> T) -> T {
        let most = self.memory.room.for_program.unwrap_or(usize::MAX);
        let room = most.saturating_sub(self.memory.bytes_taken()) / PER_FILE_BYTE;
        let files = self.files_mut();
        files.room = room;
        let result = change(files);
        let now = PER_FILE_BYTE * self.files().bytes();
        let before = std::mem::replace(&mut self.memory.room.file_bytes, now);
        if before / FILE_STEP != now / FILE_STEP {
            self.memory.make_room(0);
        }
        result
    }

    /// What has been saved since the last seal.
    pub fn journal_bytes(&self) -> usize {
        self.memory.journals().map(Journal::saved_bytes).sum()
    }

    /// What the journal would take if this cell changed everything.
    pub fn most_journal_bytes(&self) -> usize {
        self.memory.journals().filter(|it| !it.is_abandoned()).map(Journal::most_bytes).sum()
    }

    /// Until the next seal, gives up the journal rather than let it and [`Machine::bytes`] take
    /// more than this. Each part of memory gets a share of what is left, so call it often.
    pub fn limit_journal(&mut self, most: usize) {
        let (saved, potential) = (self.journal_bytes(), self.most_journal_bytes());
        // Most cells could change everything and grow as far as they may, and still have room.
        let is_tight =
            self.memory.room.for_program.is_none_or(|it| it.saturating_add(potential) > most);
        self.memory.room.with_journal = is_tight.then_some(most);
        let left = most.saturating_sub(self.bytes() + saved);
        if self.has_abandoned_journal() || (left == 0 && saved > 0) {
            return self.memory.journals_mut().for_each(Journal::abandon);
        }
        let share = left as f64 / (potential - saved).max(1) as f64;
        for journal in self.memory.journals_mut() {
            let unsaved = journal.most_bytes() - journal.saved_bytes();
            let room =
                || journal.saved_bytes() + LEAST_SHARE.max((unsaved as f64 * share) as usize);
            journal.limit((share < 1.0).then(room));
        }
    }

    /// If so, [`Machine::rewind`] must not be called, and the next seal's delta leads nowhere.
    pub fn has_abandoned_journal(&self) -> bool {
        self.memory.journals().any(Journal::is_abandoned)
    }
}

impl NativeCall<'_> {
    /// Ask before copying as many bytes as the program chooses out of its memory.
    #[inline]
    pub fn require_room_to_copy(&mut self, bytes: usize) -> Result<(), Stop> {
        if bytes <= SMALL_COPY || self.machine.memory.make_room(bytes) {
            return Ok(());
        }
        let (subject, bytes) = (self.subject(), counted(bytes as u64, "byte"));
        let message = format!("There is no room left for {subject} to handle {bytes} at once.");
        Err(Diagnostic::new(ErrorKind::OutOfMemory, message).help("Give it less at a time.").into())
    }
}

impl Memory {
    #[inline]
    fn bytes_taken(&self) -> usize {
        let entries = self.blocks.table.len() * ENTRY_BYTES + size_of_val(&*self.reference_counts);
        2 * (self.statics.data.len() + self.heap.data.len()) + entries
    }

    /// How far [`Machine::bytes`] would be past its limit after growing by so much.
    #[inline]
    pub(crate) fn excess(&self, growth: usize) -> usize {
        let after = (self.bytes_taken() + self.room.file_bytes).saturating_add(growth);
        self.room.for_program.map_or(0, |most| after.saturating_sub(most))
    }

    /// Whether the program may grow by so much. The journal makes way for that if it has to.
    pub(super) fn make_room(&mut self, growth: usize) -> bool {
        if self.excess(growth) > 0 {
            return false;
        }
        let Some(most) = self.room.with_journal else { return true };
        let saved = self.journals().map(Journal::saved_bytes).sum::<usize>();
        if saved > 0 && self.bytes_taken() + self.room.file_bytes + growth + saved > most {
            self.journals_mut().for_each(Journal::abandon);
        }
        true
    }

    fn journals(&self) -> impl Iterator<Item = &(dyn Journal + 'static)> {
        let Memory { statics, heap, blocks, allocator, reference_counts, .. } = self;
        let planes = [&statics.data, &statics.state, &heap.data, &heap.state];
        (planes.into_iter().map(|it| it as &dyn Journal))
            .chain([&blocks.table as _, &blocks.recycled as _, reference_counts as _])
            .chain(allocator.gaps.iter().map(|it| it as _))
    }

    fn journals_mut(&mut self) -> impl Iterator<Item = &mut (dyn Journal + 'static)> {
        let Memory { statics, heap, blocks, allocator, reference_counts, .. } = self;
        let planes = [&mut statics.data, &mut statics.state, &mut heap.data, &mut heap.state];
        (planes.into_iter().map(|it| it as &mut dyn Journal))
            .chain([&mut blocks.table as _, &mut blocks.recycled as _, reference_counts as _])
            .chain(allocator.gaps.iter_mut().map(|it| it as _))
    }
}
