//! Compiled code against the general path, on generated notebooks that make mistakes. Cells are run
//! again, redefined, undone, left unchecked and interrupted, and both machines must keep every byte
//! the same.
//!
//! `NOTEBOOKS=FIRST..END` tries other seeds.

mod c;
mod mini;

use std::ops::Range;
use std::task::Poll;
use std::time::Duration;

use fastrand::Rng;
use stackbook_ir::{Layout, Program};
use stackbook_machine::{Collection, Machine, Stream};
use stackbook_session::{Code, Grader, Host, Input, Presenter, Session, Stage, complete};
use stackbook_snapshot::Report;
use stackbook_source::Language;

use crate::harness::{digest, on_large_stack};

const USUAL_SEEDS: Range<u64> = 0..24;

#[test]
fn compiled_code_agrees_with_the_general_path() {
    let seeds = std::env::var("NOTEBOOKS").map_or(USUAL_SEEDS, |text| {
        let bounds =
            text.split_once("..").and_then(|(a, b)| Some(a.parse().ok()?..b.parse().ok()?));
        bounds.expect("NOTEBOOKS is a range, such as 0..1000")
    });
    on_large_stack(|| {
        let (mut cells, mut finished, mut ticks) = (0, 0, 0);
        for seed in seeds {
            for (has_finished, taken) in Notebook::new(seed).play() {
                (cells, finished, ticks) =
                    (cells + 1, finished + u64::from(has_finished), ticks + taken);
            }
        }
        println!("{cells} cells, of which {finished} finished, in {ticks} ticks");
        assert!(finished * 3 > cells && ticks > 100 * cells, "the cells hardly ran");
    });
}

/// Writes the cells of one language.
trait Author {
    fn globals(&mut self) -> String;
    /// Function `n` calls only those before it, and itself.
    fn function(&mut self, number: usize) -> String;
    fn work(&mut self) -> String;
    /// A place for `%why`.
    fn place(&mut self) -> &'static str;
}

const FUNCTIONS: usize = 4;

/// What the authors choose with.
struct Dice {
    random: Rng,
    /// One choice in this many is a likely mistake.
    care: usize,
}

impl Dice {
    fn below(&mut self, limit: usize) -> usize {
        self.random.usize(..limit)
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    fn errs(&mut self) -> bool {
        self.below(self.care) == 0
    }
}

struct Notebook {
    language: Language,
    author: Box<dyn Author>,
    random: Rng,
    /// The first compiles.
    sessions: [Session; 2],
    /// All that has been done, for a failure to show.
    story: String,
}

impl Notebook {
    fn new(seed: u64) -> Notebook {
        let mut random = Rng::with_seed(seed);
        let dice = Dice { random: random.fork(), care: [30, 150, 2000][random.usize(..3)] };
        let (language, author): (_, Box<dyn Author>) = match seed % 2 {
            0 => (Language::C, Box::new(c::Writer::new(dice))),
            _ => (Language::Mini, Box::new(mini::Writer::new(dice))),
        };
        let stacked: Vec<_> = Layout::ALL.iter().filter(|layout| layout.has_stack()).collect();
        let layout = stacked[random.usize(..stacked.len())];
        let hot_after = [0, 1, 2, 3, 5, 10, 30][random.usize(..7)];
        let (is_collecting, is_cramped) = (random.u8(..12) == 0, random.u8(..5) == 0);
        let sessions = [Some(hot_after), None].map(|hot_after| {
            let mut session = Session::new(layout);
            session.begin_cell();
            session.change(|Machine { settings, .. }, _| {
                settings.hot_after = hot_after;
                if is_collecting {
                    settings.collection = Collection::AtEveryAllocation;
                }
                if is_cramped {
                    (settings.stack_limit, settings.heap_limit) = (6000, 40_000);
                }
            });
            session
        });
        let story = format!("// seed {seed}, layout {}, hot after {hot_after}\n", layout.name);
        Notebook { language, author, random, sessions, story }
    }

    /// Gives for each cell of work whether it finished, and its ticks.
    fn play(&mut self) -> Vec<(bool, u64)> {
        let mut definitions = self.author.globals();
        (0..FUNCTIONS).for_each(|number| definitions += &self.author.function(number));
        self.run(&definitions);
        let (mut work, mut ends) = (self.author.work(), Vec::new());
        for _ in 0..10 {
            match self.random.u8(..10) {
                0 => {
                    let language = self.language;
                    self.both("%undo", |session| {
                        session.undo(1);
                        if session.word(language, "roving").is_none() {
                            session.redo(1);
                        }
                    });
                }
                1 => {
                    let function = self.author.function(self.random.usize(..FUNCTIONS));
                    self.run(&function);
                }
                2 if !ends.is_empty() => self.look_back(),
                turn => {
                    if turn > 4 {
                        work = self.author.work();
                    }
                    ends.push(self.run(&work));
                }
            }
        }
        ends
    }

    fn run(&mut self, text: &str) -> (bool, u64) {
        let (language, unchecked, max_steps) =
            (self.language, self.random.u8(..4) == 0, Some(self.random.u64(..100_000)));
        let heading = format!("// %%{}\n{text}", if unchecked { " unchecked" } else { "" });
        let (ending, ticks, _) = self.both(&heading, |session| {
            let mut host = Witness::default();
            host.grader.max_steps = max_steps;
            session.begin_cell();
            let code = Code { unchecked, ..Code::cell(language, session.add_source("cell", text)) };
            let ending = complete(session.run(code, &mut host)).map_err(|failure| {
                assert_ne!(failure.stage, Stage::Rejected, "{:?}\n{text}", failure.report);
                format!("{:?}", failure.report)
            });
            (ending, session.machine().moment().ticks, (host.printed, host.told))
        });
        (ending.is_ok(), ticks)
    }

    /// Replays watch the run, which compiles other code.
    fn look_back(&mut self) {
        let (language, place) = (self.language, self.author.place());
        self.both(&format!("%calls, %stack and %why {place}"), |session| {
            let host = &mut Witness::default();
            let calls = complete(session.calls(host)).ok();
            let stack = complete(session.last_stack(host)).ok();
            let why = complete(session.why(language, place, host)).ok();
            format!("{calls:?} {stack:?} {why:?}")
        });
    }

    fn both<T: PartialEq + std::fmt::Debug>(
        &mut self,
        what: &str,
        act: impl Fn(&mut Session) -> T,
    ) -> T {
        self.story += &format!("{what}\n");
        let [compiled, general] = self.sessions.each_mut().map(|session| {
            let outcome = act(session);
            (outcome, digest(session.machine(), session.program()))
        });
        assert_eq!(compiled, general, "\n{}", self.story);
        general.0
    }
}

/// Notes all that it is told, and interrupts at some tick, since slices end as the work demands.
#[derive(Default)]
struct Witness {
    grader: Grader,
    printed: String,
    told: String,
}

impl Presenter for Witness {
    fn host(&mut self) -> &mut dyn Host {
        self
    }

    fn warn(&mut self, warning: Report) {
        self.told += &format!("{warning:?}");
    }

    fn remark(&mut self, line: &str) {
        self.told += line;
    }

    fn show(&mut self, machine: &Machine, program: &Program) {
        let frames: Vec<_> = machine.frames(program).take(8).collect();
        self.told += &format!("{:?} {frames:?} {}", machine.moment(), digest(machine, program));
    }
}

impl Host for Witness {
    fn write(&mut self, _: Stream, bytes: &[u8]) {
        self.printed += &String::from_utf8_lossy(bytes);
    }

    fn read_input(&mut self) -> Poll<Input> {
        Input::EndOfFile.into()
    }

    fn interrupted(&mut self) -> bool {
        false
    }

    fn grader(&mut self) -> Option<&mut Grader> {
        Some(&mut self.grader)
    }

    fn now(&self) -> Duration {
        Duration::ZERO
    }
}
