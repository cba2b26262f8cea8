//! All that is needed to run code again exactly as it ran.

use std::rc::Rc;
use std::time::Duration;

use stackbook_ir::{FunctionId, LocalId, Program, Rules, StaticId};
use stackbook_machine::{Fault, HostFile, Machine, Moment, Pause};

/// The work between two looks at the host: a few milliseconds on the machine's slowest path.
pub(crate) const FUEL: u64 = 50_000;
/// The clock moves in steps of this many microseconds, so that a loop that does nothing but read
/// it makes a short log.
const CLOCK_STEP: u32 = 100;
/// Its place in the list, and the least that an allocation takes.
const BYTES_PER_INPUT: usize = 56;

/// One finished run of a cell, or of its part between two commands.
pub(crate) struct Run {
    pub start: Start,
    pub log: Log,
    pub ending: Ending,
    pub last_moment: Moment,
    pub effect: Effect,
}

/// What a run left different, as a picture would show it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Effect {
    /// A variable, or a block that was there before.
    pub changes_lasting_memory: bool,
    /// The number of blocks. If that is all, the new ones are garbage.
    pub changes_heap_blocks: bool,
    pub leaves_heap_alone: bool,
}

#[derive(Clone)]
pub(crate) struct Start {
    pub function: FunctionId,
    pub result: Option<LocalId>,
    pub status: Option<LocalId>,
    pub opens_scopes: bool,
    pub starts_program: bool,
    /// How many statics the program had.
    pub statics: usize,
    /// The older ones that it declares again, if any of them holds a pointer.
    pub redeclared: Rc<[StaticId]>,
    pub is_first_of_cell: bool,
    /// What the machine may grow to.
    pub most_bytes: usize,
    pub unchecked: bool,
    pub rules: Rules,
    pub input: InputSource,
    /// Since 1970.
    pub time: Duration,
}

/// Where a run's input comes from, and whether what an earlier run left unread comes first.
#[derive(Clone, Copy)]
pub(crate) enum InputSource {
    Host { goes_on: bool },
    Stored { goes_on: bool },
}

pub(crate) enum Ending {
    Finished,
    Exited(i32),
    Fault(Box<Fault>),
    /// Stopped from outside, at a moment that only the record knows.
    Interrupted(Box<Fault>),
}

/// What the host answered, in order.
#[derive(Default)]
pub(crate) struct Log {
    inputs: Vec<Option<Vec<u8>>>,
    /// Each reading, and how many had been taken by the last time that it was given.
    clocks: Vec<(Duration, u64)>,
    files: Vec<HostFile>,
    /// In the inputs and the files.
    input_bytes: usize,
    /// Its start has been dropped, so the run cannot be replayed.
    pub is_incomplete: bool,
}

/// How much of a log has been used.
#[derive(Clone, Copy, Default)]
pub(crate) struct LogPosition {
    inputs: usize,
    files: usize,
    clocks: usize,
    readings: u64,
}

impl LogPosition {
    pub fn has_read_since(self, earlier: LogPosition) -> bool {
        self.inputs > earlier.inputs
    }
}

impl Start {
    /// Readies a sealed machine to run.
    pub fn begin(&self, machine: &mut Machine, program: &Program) -> Result<(), Box<Fault>> {
        match self.input {
            InputSource::Host { goes_on: true } => machine.switch_to_hosts_input(),
            InputSource::Host { goes_on: false } => machine.discard_input(),
            InputSource::Stored { goes_on: true } => {}
            InputSource::Stored { goes_on: false } => machine.switch_to_stored_input(),
        }
        if self.unchecked {
            machine.settings.unchecked = true;
            machine.forget_warnings();
        }
        if self.is_first_of_cell {
            machine.count_cell();
        }
        machine.limit_bytes(self.most_bytes);
        if !self.redeclared.is_empty() {
            machine.strand_blocks_of(program, &self.redeclared);
        }
        machine.begin(program, self.function, self.statics)?;
        if self.starts_program {
            machine.start_program(program);
        }
        machine.give_starting_time(self.time);
        Ok(())
    }
}

impl Ending {
    pub fn fault(&self) -> Option<&Fault> {
        match self {
            Ending::Fault(fault) | Ending::Interrupted(fault) => Some(fault),
            Ending::Finished | Ending::Exited(_) => None,
        }
    }
}

impl Log {
    /// Drops what has been logged if it is too much. `position` must be at the end.
    pub fn make_room(&mut self, position: &mut LogPosition, most_bytes: usize) {
        if self.bytes() > most_bytes {
            *self = Log { is_incomplete: true, ..Log::default() };
            *position = LogPosition::default();
        }
    }

    /// `None` is the end of the input.
    pub fn add_input(&mut self, input: Option<Vec<u8>>) {
        self.input_bytes += input.as_ref().map_or(0, Vec::len);
        self.inputs.push(input);
    }

    pub fn inputs(&self) -> &[Option<Vec<u8>>] {
        &self.inputs
    }

    pub fn add_file(&mut self, file: HostFile) {
        self.input_bytes += match &file {
            HostFile::File(contents) => contents.len(),
            HostFile::Refused(sentence) => sentence.len(),
            HostFile::Folder | HostFile::Missing => 0,
        };
        self.files.push(file);
    }

    pub fn add_clock(&mut self, now: Duration) {
        let now = now - Duration::from_nanos((now.subsec_nanos() % (CLOCK_STEP * 1000)).into());
        match self.clocks.last_mut() {
            Some((last, readings)) if *last == now => *readings += 1,
            last => {
                let readings = last.map_or(0, |(_, readings)| *readings);
                self.clocks.push((now, readings + 1));
            }
        }
    }

    /// Gives a machine the input, the file or the time that it paused for. False if the log has no more.
    pub fn answer(&self, position: &mut LogPosition, pause: &Pause, machine: &mut Machine) -> bool {
        if let Pause::NeedsInput = pause {
            let Some(input) = self.inputs.get(position.inputs) else { return false };
            position.inputs += 1;
            machine.give_input(input.as_deref());
            return true;
        }
        if let Pause::NeedsFile(path) = pause {
            let Some(file) = self.files.get(position.files) else { return false };
            position.files += 1;
            machine.give_file(path, file.clone());
            return true;
        }
        let mut later = self.clocks.iter().enumerate().skip(position.clocks);
        let Some((index, &(now, _))) = later.find(|(_, clock)| clock.1 > position.readings) else {
            return false;
        };
        (position.clocks, position.readings) = (index, position.readings + 1);
        machine.give_clock(now);
        true
    }

    /// About how much of the host's memory it takes.
    pub fn bytes(&self) -> usize {
        self.input_bytes
            + self.inputs.len() * BYTES_PER_INPUT
            + size_of_val(&*self.files)
            + size_of_val(&*self.clocks)
    }
}
