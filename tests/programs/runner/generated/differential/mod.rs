//! Compiled code against the general path, on generated notebooks that make mistakes. Cells are run
//! again, redefined, undone, left unchecked and interrupted, and both machines must keep every byte
//! the same.
//!
//! `NOTEBOOKS=FIRST..END` tries other seeds.

mod script;

use std::ops::Range;
use std::task::Poll;
use std::time::Duration;

use fastrand::Rng;
use stackbook_ir::{Choice, Layout, Program};
use stackbook_machine::{Collection, Machine, Stream};
use stackbook_session::{Code, Grader, Host, Input, Presenter, Session, Stage, complete};
use stackbook_snapshot::Report;
use stackbook_source::Language;

use self::script::{Script, Step, seeds};
use crate::harness::{digest, on_large_stack};

const USUAL_SEEDS: Range<u64> = 0..24;

#[test]
fn compiled_code_agrees_with_the_general_path() {
    on_large_stack(|| {
        let (mut cells, mut finished, mut ticks) = (0, 0, 0);
        for seed in seeds(USUAL_SEEDS) {
            for (has_finished, taken) in Notebook::play(seed) {
                (cells, finished, ticks) =
                    (cells + 1, finished + u64::from(has_finished), ticks + taken);
            }
        }
        println!("{cells} cells, of which {finished} finished, in {ticks} ticks");
        assert!(finished * 3 > cells && ticks > 100 * cells, "the cells hardly ran");
    });
}

struct Notebook {
    language: Language,
    random: Rng,
    /// The first compiles.
    sessions: [Session; 2],
    /// All that has been done, for a failure to show.
    story: String,
}

impl Notebook {
    fn new(seed: u64, script: &Script, mut random: Rng) -> Notebook {
        let Script { hot_after, limits, rules, .. } = *script;
        let language = if script.is_c { Language::C } else { Language::Mini };
        let layout = Layout::named(script.layout).expect("a script names a layout");
        let is_collecting = random.u8(..8) == 0 && !script.is_crowded;
        let sessions = [Some(hot_after), None].map(|hot_after| {
            let mut session = Session::new(layout);
            session.begin_cell();
            session.change(|Machine { settings, .. }, _| {
                settings.hot_after = hot_after;
                if is_collecting {
                    settings.collection = Collection::AtEveryAllocation;
                }
                if let Some(limits) = limits {
                    (settings.stack_limit, settings.heap_limit) = limits;
                }
            });
            let rules = session.rules().with(Choice::list(rules).expect("a script names rules"));
            session.set_rules(rules, true).expect("they go together");
            session
        });
        let story =
            format!("// seed {seed}, layout {}, {rules}, hot after {hot_after}\n", layout.name);
        Notebook { language, random, sessions, story }
    }

    /// Gives for each cell of work whether it finished, and its ticks.
    fn play(seed: u64) -> Vec<(bool, u64)> {
        let mut random = Rng::with_seed(seed);
        let script = Script::new(&mut random, seed);
        let (mut notebook, mut ends) = (Notebook::new(seed, &script, random), Vec::new());
        for step in script.steps {
            match step {
                Step::Define(text) => drop(notebook.run(&text, false, None)),
                Step::Work { text, unchecked } => {
                    let max_steps = notebook.random.u64(..100_000);
                    ends.push(notebook.run(&text, unchecked, Some(max_steps)));
                }
                Step::Undo => notebook.undo(),
                Step::LookBack(place) => notebook.look_back(place),
            }
        }
        ends
    }

    fn run(&mut self, text: &str, unchecked: bool, max_steps: Option<u64>) -> (bool, u64) {
        let language = self.language;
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
            (
                ending,
                session.machine().moment().ticks,
                (host.printed, host.told, format!("{:?}", host.grader)),
            )
        });
        (ending.is_ok(), ticks)
    }

    /// A cell that changed nothing is passed over, so this may take the first definitions too.
    fn undo(&mut self) {
        let language = self.language;
        self.both("%undo", |session| {
            session.undo(1);
            if session.word(language, "roving").is_none() {
                session.redo(1);
            }
        });
    }

    /// Replays watch the run, which compiles other code.
    fn look_back(&mut self, place: &str) {
        let language = self.language;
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
        // A digest takes in only the start of each.
        let [a, b] = self.sessions.each_ref().map(|session| &session.machine().memory);
        let mut pages = (0x4000_0000..).step_by(1024).take_while(|&page| a.is_mapped(page, 1024));
        assert!(a.blocks().eq(b.blocks()), "the tables differ\n{}", self.story);
        assert!(
            pages.all(|it| a.bytes(it, 1024) == b.bytes(it, 1024)),
            "the heaps differ\n{}",
            self.story
        );
        let [a, b] = [a, b].map(|it| (it.heap_bytes(), it.heap_blocks(), it.last_label()));
        assert_eq!(a, b, "\n{}", self.story);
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
        for frame in &frames {
            for &slot in &program.function(frame.function).frame.overwritten {
                let address = frame.fp.wrapping_add_signed(slot);
                self.told += &format!("{:?}", machine.argument(program, address, 8));
            }
        }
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
