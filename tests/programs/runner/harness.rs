//! A session to run test cells in, under one way of setting up the machine.

use std::collections::VecDeque;
use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::task::Poll;
use std::time::{Duration, Instant};

use stackbook_ir::{Collector, Layout, Program, STATIC_START, Word};
use stackbook_machine::{Collection, Machine, Settings, Stream};
use stackbook_session::{Code, Failure, Finished, Host, Input, Presenter, Session, complete};
use stackbook_snapshot::Report;
use stackbook_source::Language;

/// A cell that runs this long is interrupted, so that a bug fails its test and hangs nothing.
const PATIENCE: Duration = Duration::from_secs(120);

/// No program should be able to tell these apart, except by looking at addresses and sizes.
#[derive(Clone, Copy)]
pub struct Setup {
    pub layout: &'static Layout,
    pub hot_after: Option<u32>,
    pub collection: Collection,
    pub collector: Collector,
}

pub struct Harness {
    pub session: Session,
    language: Language,
    pub unchecked: bool,
}

/// Everything that one cell did.
pub struct Outcome {
    pub result: Result<Finished, Failure>,
    pub printed: String,
    pub warnings: Vec<Report>,
    /// What it said that it had compiled again.
    pub remark: Option<String>,
    /// Of the newest cell that ran. Replay relies on both paths counting the same.
    pub ticks: u64,
    /// A hash of every data and state byte, leftovers included, and of the block table.
    pub memory: u64,
}

impl Setup {
    pub const DEFAULT: Setup = Setup {
        layout: Layout::DEFAULT,
        hot_after: Some(1000),
        collection: Collection::Automatic,
        collector: Collector::MarkSweep,
    };

    pub fn all() -> impl Iterator<Item = Setup> {
        let of_layouts = Layout::ALL.iter().flat_map(|layout| {
            let usual = Setup { layout, ..Setup::DEFAULT };
            [
                Setup { hot_after: None, ..usual },
                Setup { hot_after: Some(0), ..usual },
                Setup { collection: Collection::AtEveryAllocation, ..usual },
            ]
        });
        // For the other collectors, one layout for each way of keeping frames.
        let ways = Layout::ALL.iter().filter(|it| ["x86-64", "upward", "fixed"].contains(&it.name));
        of_layouts.chain(ways.flat_map(|layout| {
            let usual = Setup { layout, ..Setup::DEFAULT };
            let collection = Collection::AtEveryAllocation;
            [
                Setup { collector: Collector::Copying, collection, ..usual },
                Setup { collector: Collector::Counting, ..usual },
            ]
        }))
    }

    /// Whether only the path differs, so that a program must take as many ticks under both, and
    /// leave the same bytes.
    pub fn counts_like(self, other: Setup) -> bool {
        (self.layout, self.collection, self.collector)
            == (other.layout, other.collection, other.collector)
    }
}

impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Setup { layout, hot_after, collection, collector } = self;
        write!(f, "layout {}, hot after {hot_after:?}, {collector:?}, {collection:?}", layout.name)
    }
}

impl Harness {
    pub fn new(language: Language, setup: Setup) -> Harness {
        let mut harness =
            Harness { session: Session::new(setup.layout), language, unchecked: false };
        harness.change_settings(|settings| {
            (settings.hot_after, settings.collection) = (setup.hot_after, setup.collection);
            settings.rules.collector = setup.collector;
        });
        harness
    }

    pub fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        self.session.begin_cell();
        self.session.change(|machine, _| change(&mut machine.settings));
    }

    pub fn run(&mut self, text: &str) -> Outcome {
        self.run_with(text, false, &[])
    }

    pub fn words(&self, prefix: &str) -> Vec<Word> {
        self.session.words(self.language, prefix)
    }

    pub fn run_with(&mut self, text: &str, is_file: bool, input: &[&str]) -> Outcome {
        let mut host = Recorder {
            input: input.iter().map(|line| format!("{line}\n").into_bytes()).collect(),
            printed: Vec::new(),
            warnings: Vec::new(),
            remark: None,
            started: Instant::now(),
        };
        self.session.begin_cell();
        let span = self.session.add_source("test", text);
        let arguments = ["test".to_string()];
        let code = Code {
            is_file,
            unchecked: self.unchecked,
            arguments: &arguments,
            ..Code::cell(self.language, span)
        };
        let result = complete(self.session.run(code, &mut host));
        let printed = String::from_utf8_lossy(&host.printed).into_owned();
        let ticks = self.session.machine().moment().ticks;
        let memory = digest(self.session.machine(), self.session.program());
        Outcome { result, printed, warnings: host.warnings, remark: host.remark, ticks, memory }
    }
}

/// What the two paths are compared by. Of a large segment or table, only the start counts.
pub fn digest(machine: &Machine, program: &Program) -> u64 {
    const PAGE: u32 = 1024;
    assert_eq!(machine.refusal_to_compile(), None, "the general path has run alone");
    let (memory, mut hasher) = (&machine.memory, DefaultHasher::new());
    let stack = Machine::stack_start(program);
    for (start, pages) in [(STATIC_START, 64), (0x4000_0000, 64), (stack - 64 * PAGE, 128)] {
        (0..pages).for_each(|page| memory.bytes(start + page * PAGE, PAGE).hash(&mut hasher));
    }
    for (id, it) in memory.blocks().take(4096) {
        (id, it.start, it.size, it.ty.0, it.number, it.born, it.died, it.live).hash(&mut hasher);
    }
    hasher.finish()
}

impl Outcome {
    /// The value, or else the name of the error.
    pub fn ending(&self) -> &str {
        match &self.result {
            Ok(finished) => finished.value.as_deref().unwrap_or_default(),
            Err(failure) => failure.kind.name(),
        }
    }
}

/// Runs a test with as much Rust stack as the kernel gives the compilers.
pub fn on_large_stack(test: impl FnOnce() + Send + 'static) {
    let thread = std::thread::Builder::new().stack_size(256 << 20).spawn(test);
    if let Err(panic) = thread.expect("a thread can be started").join() {
        std::panic::resume_unwind(panic);
    }
}

struct Recorder {
    input: VecDeque<Vec<u8>>,
    printed: Vec<u8>,
    warnings: Vec<Report>,
    remark: Option<String>,
    started: Instant,
}

impl Presenter for Recorder {
    fn host(&mut self) -> &mut dyn Host {
        self
    }

    fn warn(&mut self, warning: Report) {
        self.warnings.push(warning);
    }

    fn remark(&mut self, line: &str) {
        self.remark = Some(line.into());
    }

    fn show(&mut self, _: &Machine, _: &Program) {}
}

impl Host for Recorder {
    fn write(&mut self, _: Stream, bytes: &[u8]) {
        self.printed.extend(bytes);
    }

    fn read_input(&mut self) -> Poll<Input> {
        self.input.pop_front().map_or(Input::EndOfFile, Input::Bytes).into()
    }

    fn interrupted(&mut self) -> bool {
        self.started.elapsed() > PATIENCE
    }

    fn now(&self) -> Duration {
        Duration::from_secs(1_000_000_000)
    }

    fn read_file(&mut self, path: &str) -> Result<String, String> {
        Err(format!("Language tests have no file `{path}`."))
    }
}
