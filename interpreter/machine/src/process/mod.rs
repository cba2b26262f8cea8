//! What an operating system would keep for a C program: its files, its break and its clock.

mod jumps;
mod pages;

use std::cell::LazyCell;
use std::rc::Rc;
use std::time::Duration;

pub(crate) use jumps::Unwinding;
pub use pages::PAGE_SIZE;
use stackbook_ir::{Program, TypeId, Value};

use crate::faults::Interruption;
use crate::{BlockKind, FileError, Files, HostFile, Loss, Machine, NativeCall, Stop, StreamId};

#[derive(Clone, Default)]
pub(crate) struct Process {
    /// Shared with the last checkpoint until it changes.
    pub files: Rc<Files>,
    /// The start of the block that `sbrk` grows.
    own_heap: Option<Value>,
    /// When the newest run of a program began or, before any, the first cell.
    began: Option<Duration>,
    /// Whether the running cell is a run of a program.
    is_program: bool,
}

impl Process {
    /// The memory that its files take and `other`'s do not share.
    pub fn bytes_apart_from(&self, other: &Process) -> usize {
        let is_shared = Rc::ptr_eq(&self.files, &other.files);
        if is_shared { 0 } else { self.files.bytes_apart_from(&other.files) }
    }
}

/// A stream that its program will not close.
pub struct LeftOpen {
    pub name: Rc<str>,
    /// The instruction that opened it.
    pub opened_at: u32,
}

impl Machine {
    #[inline]
    pub fn files(&self) -> &Files {
        &self.process.files
    }

    /// Between cells: replaces the files, none of which may be open.
    pub fn set_files(&mut self, files: Files) {
        self.process.files = files.into();
    }

    /// Between cells: makes or replaces a file.
    pub fn put_file(&mut self, path: &str, bytes: Vec<u8>) -> Result<(), FileError> {
        self.change_files(|files| files.put(path, bytes))
    }

    /// The host's answer to [`crate::Pause::NeedsFile`].
    pub fn give_file(&mut self, path: &str, answer: HostFile) {
        self.change_files(|files| files.receive(path, answer));
    }

    /// The time since 1970 at which the running cell began.
    pub fn give_starting_time(&mut self, now: Duration) {
        self.process.began.get_or_insert(now);
    }

    /// The streams that nothing reaches, and those whose blocks came after the label `after`,
    /// unless an earlier call gave them.
    pub fn take_left_open(&mut self, program: &Program, after: u32) -> Vec<LeftOpen> {
        let marks = LazyCell::new(|| self.reachable(program));
        let left =
            self.files().streams().filter(|(_, it)| !it.is_reported).filter_map(|(id, it)| {
                let (owner, block) = self.memory.owner(it.block?)?;
                let left = LeftOpen { name: it.name.clone(), opened_at: block.born };
                (block.loss != Some(Loss::Stranded)
                    && (block.number > after || !marks.contains(owner)))
                .then_some((id, left))
            });
        let (ids, left): (Vec<_>, _) = left.unzip();
        for id in ids {
            self.files_mut().stream_mut(id).into_iter().for_each(|it| it.is_reported = true);
        }
        left
    }

    /// A program starts with only the standard streams, and with none of the memory that the
    /// library gave to earlier runs. What a variable still points to stays, though, since that
    /// variable outlasts the run.
    pub(crate) fn start_process(&mut self, program: &Program) {
        self.end_process();
        (self.process.began, self.process.is_program) = (None, true);
        let counts = self.memory.allocator.counts;
        if counts.live_for_library > 0 {
            let marks = self.reachable(program);
            let unused = (self.memory.blocks())
                .filter(|&(id, it)| it.live && it.kind.is_for_library() && !marks.contains(id));
            let unused: Vec<_> = unused.map(|(id, it)| Value::pointer(id, it.start)).collect();
            unused.into_iter().for_each(|block| self.release_for_library(program, block));
        }
        self.reset_descriptors();
    }

    pub(crate) fn end_process(&mut self) {
        self.io.unwinding = None;
        if self.files().has_fetched() {
            self.files_mut().forget_fetched_except(None);
        }
        if std::mem::take(&mut self.process.is_program) {
            self.reset_descriptors();
        }
    }

    fn reset_descriptors(&mut self) {
        if !self.files().is_as_at_start() {
            self.files_mut().close_bare_descriptors();
            self.files_mut().restore_standard_streams();
        }
    }

    fn release_for_library(&mut self, program: &Program, block: Value) {
        if let Some((stream, _)) = self.files().stream_at(block.bits) {
            self.files_mut().close_stream(stream);
        }
        self.process.own_heap.take_if(|own| *own == block);
        if let Some(id) = block.block() {
            self.memory.release(id, self.site(program));
        }
    }

    #[inline]
    pub(crate) fn files_mut(&mut self) -> &mut Files {
        Rc::make_mut(&mut self.process.files)
    }
}

impl NativeCall<'_> {
    #[inline]
    pub fn files(&self) -> &Files {
        self.machine.files()
    }

    /// For a change that takes no time to speak of.
    #[inline]
    pub fn files_mut(&mut self) -> &mut Files {
        self.machine.files_mut()
    }

    /// For one that may make a file grow or shrink.
    #[inline]
    pub fn change_files<T>(&mut self, change: impl FnOnce(&mut Files) -> T) -> T {
        let before = self.files().bytes();
        let result = self.machine.change_files(change);
        self.charge(self.files().bytes().abs_diff(before) as u64);
        result
    }

    /// Return this as an error. The call then runs again, with the path known.
    pub fn ask_for_file(&self, path: Rc<str>) -> Stop {
        Interruption::NeedsFile(path).into()
    }

    /// An uninitialised block that `free` does not take, or `None` if there is no room.
    pub fn allocate(&mut self, kind: BlockKind, size: u64) -> Option<Value> {
        self.machine.allocate(self.program, kind, TypeId::UNKNOWN, size)
    }

    /// Ends a stream, its descriptor and its `FILE` block.
    pub fn close_stream(&mut self, id: StreamId) {
        if let Some(block) = self.files_mut().close_stream(id).and_then(|stream| stream.block) {
            self.machine.release_for_library(self.program, block);
        }
    }

    /// The time since the run began. An `Err` must be passed on.
    pub fn time_run(&mut self) -> Result<Duration, Stop> {
        let now = self.clock()?;
        Ok(now.saturating_sub(*self.machine.process.began.get_or_insert(now)))
    }

    /// The running call at level 0, and past that its callers.
    pub fn frame(&self, level: usize) -> Option<crate::Frame> {
        self.machine.frames(self.program).nth(level)
    }

    /// The name of the source that the run started in.
    pub fn program_name(&self) -> &str {
        let outermost = self.machine.frames(self.program).last();
        outermost
            .map_or("", |it| &self.program.sources.get(self.program.origin(it.pc).span.source).name)
    }
}
