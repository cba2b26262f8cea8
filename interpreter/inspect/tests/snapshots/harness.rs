//! Runs cells on a bare machine, and writes snapshots as short outlines.

use stackbook_c::C;
use stackbook_inspect::{Inspector, Options};
use stackbook_ir::{Compiled, FrontEnd, Layout, Mode, Program, Request};
use stackbook_machine::{Delta, Machine, Pause};
use stackbook_mini::Mini;
use stackbook_snapshot::{BlockState, Content, Role, Slot, Snapshot, StackEntry};
use stackbook_source::Source;

pub struct Harness<Language> {
    pub program: Program,
    pub machine: Machine,
    language: Language,
}

pub fn mini(layout: &str) -> Harness<Mini> {
    Harness::new(layout)
}

pub fn c(layout: &str) -> Harness<C> {
    Harness::new(layout)
}

impl<Language: FrontEnd> Harness<Language> {
    fn new(layout: &str) -> Self {
        let program = Program::new(Layout::named(layout).expect("a layout"));
        Harness {
            program,
            machine: Machine::new(stackbook_c_library::native),
            language: Language::default(),
        }
    }

    pub fn look(&self) -> Inspector<'_> {
        Inspector::new(&self.program, &self.machine)
    }

    pub fn snapshot(&self) -> Snapshot {
        self.look().capture(&Options::default())
    }

    /// Compiles a cell and stops before its first instruction.
    pub fn start(&mut self, text: &str) -> Compiled {
        let span = self.program.sources.add(Source::new("cell", text));
        let read_file = &mut |_: &str| Err(String::new());
        let request = Request { span, later: &[], mode: Mode::Cell, read_file, arguments: &[] };
        let compiled = self.language.compile(&mut self.program, request).expect("it compiles");
        self.program.link().expect("it links");
        let statics = self.program.size().statics;
        self.machine.begin(&self.program, compiled.function, statics).expect("it fits");
        compiled
    }

    /// Runs to a `show()`, a fault or the end, and leaves the frames in place.
    pub fn resume(&mut self) -> Pause {
        self.machine.run(&self.program, u64::MAX)
    }

    pub fn run(&mut self, text: &str) -> Delta {
        self.start(text);
        let pause = self.resume();
        assert!(matches!(pause, Pause::Finished), "{pause:?}");
        self.machine.end(&self.program);
        self.machine.seal()
    }

    pub fn value(&mut self, text: &str) -> Option<String> {
        let result = self.start(text).result?;
        assert!(matches!(self.resume(), Pause::Finished));
        let value = self.look().cell_result(result);
        self.machine.end(&self.program);
        value
    }

    /// Memory at a cell's first `show()`, or else after it.
    pub fn outline(&mut self, text: &str) -> Vec<String> {
        self.start(text);
        match self.resume() {
            Pause::Show => {}
            Pause::Finished => self.machine.end(&self.program),
            other => panic!("{other:?}"),
        }
        outline(&self.snapshot())
    }
}

/// A line for each table.
pub fn outline(snapshot: &Snapshot) -> Vec<String> {
    let mut lines = Vec::new();
    for (title, table) in [("static", &snapshot.statics), ("literals", &snapshot.literals)] {
        lines.extend((!table.is_empty()).then(|| format!("{title}: {}", slots(table))));
    }
    lines.extend(snapshot.top_level.iter().map(|frame| format!("top: {}", slots(&frame.slots))));
    lines.extend(snapshot.stack.iter().map(|entry| match entry {
        StackEntry::Frame(frame) => format!("{}: {}", frame.title, slots(&frame.slots)),
        StackEntry::Folded { count, function } => format!("{count} of {function:?}"),
    }));
    lines.extend(
        snapshot.ghosts.iter().map(|it| format!("ghost {}: {}", it.function, slots(&it.slots))),
    );
    lines.extend(snapshot.heap.iter().map(|block| {
        let state = match block.state {
            BlockState::Live => "",
            BlockState::Garbage if block.leaked => " leaked",
            BlockState::Garbage => " garbage",
            BlockState::Freed => " freed",
        };
        let fresh = if block.fresh { " fresh" } else { "" };
        format!("{} {}{state}{fresh}: {}", block.label(), block.type_name, slots(&block.slots))
    }));
    lines.extend((snapshot.folded_blocks > 0).then(|| format!("{} more", snapshot.folded_blocks)));
    lines
}

pub fn leaves(snapshot: &Snapshot) -> usize {
    fn count(slots: &[Slot]) -> usize {
        slots.iter().map(|slot| count(slot.parts()).max(1)).sum()
    }
    let frames = snapshot.frames().chain(&snapshot.top_level).map(|frame| count(&frame.slots));
    let blocks = snapshot.heap.iter().map(|block| count(&block.slots));
    count(&snapshot.statics) + frames.chain(blocks).sum::<usize>()
}

/// `*` marks what changed, `!` the fault, and parentheses what is out of scope.
fn slots(slots_in_order: &[Slot]) -> String {
    let one = |slot: &Slot| {
        let content = match &slot.content {
            _ if matches!(slot.role, Role::ReturnAddress | Role::SavedFp) => {
                return slot.role.name().into();
            }
            Content::Uninitialized => "?".into(),
            Content::Value(text) => text.clone(),
            Content::Pointer(it) => {
                format!("{}{}", if it.dangling { "~>" } else { "->" }, it.target)
            }
            Content::Group { slots: parts, .. } => format!("{{{}}}", slots(parts)),
            Content::Padding => format!("pad {}", slot.size),
            Content::Outside => "outside".into(),
            Content::Blank { .. } => unreachable!("only a quiz has blanks"),
            Content::Gone => "gone".into(),
            Content::Folded(count) => format!("+{count}"),
        };
        let name = match slot.role {
            Role::Element => String::new(),
            Role::Result | Role::Temporary => format!("{}=", slot.role.name()),
            _ if slot.name.is_empty() => String::new(),
            _ => format!("{}=", slot.name),
        };
        let marks = [(slot.changed, "*"), (slot.faulting, "!")]
            .map(|(set, mark)| if set { mark } else { "" });
        let text = format!("{name}{content}{}", marks.concat());
        if slot.out_of_scope { format!("({text})") } else { text }
    };
    slots_in_order.iter().map(one).collect::<Vec<_>>().join(" ")
}
