//! Compiles and runs an input as a notebook's cells, and looks at the memory that they leave.

use stackbook_inspect::{Inspector, Options};
use stackbook_ir::Layout;
use stackbook_machine::Collection;
use stackbook_session::{By, Code, Finished, Session, Stage, complete};
use stackbook_source::{ErrorKind, Language};

use crate::host::ImpatientHost;

const CELL_MARKER: &str = "// %%\n";
const MOST_CELLS: usize = 6;
const HEAP_BYTES: u32 = 256 << 10;
const STACK_BYTES: u32 = 16 << 10;

struct Setup {
    language: Language,
    layout: &'static Layout,
    unchecked: bool,
    is_file: bool,
    collection: Collection,
    trace_by: By,
}

#[derive(Debug, PartialEq)]
struct Outcome {
    ending: Result<Finished, ErrorKind>,
    printed: Vec<u8>,
}

/// The first byte of `input` chooses the layout and the second holds flags. The rest is source.
/// Each cell must end in the same way compiled as by the general path.
pub fn run_cells(language: Language, input: &[u8]) {
    let [layout, flags, source @ ..] = input else { return };
    let setup = Setup::new(language, *layout, *flags);
    let source = String::from_utf8_lossy(source);
    crate::on_large_stack(|| {
        let (mut fast, mut general) = (setup.session(true), setup.session(false));
        for cell in source.split(CELL_MARKER).take(MOST_CELLS) {
            fast.completeness(language, cell);
            let Some(outcome) = setup.run(&mut fast, cell) else { continue };
            setup.look_at(&mut fast);
            // The two need not be interrupted at the same point.
            if outcome.ending == Err(ErrorKind::Interrupted) {
                break;
            }
            assert_eq!(Some(outcome), setup.run(&mut general, cell), "compiled code disagrees");
        }
        fast.undo(MOST_CELLS);
    });
}

impl Setup {
    fn new(language: Language, layout: u8, flags: u8) -> Setup {
        let flag = |bit: u8| flags >> bit & 1 == 1;
        Setup {
            language,
            layout: &Layout::ALL[usize::from(layout) % Layout::ALL.len()],
            unchecked: flag(0),
            is_file: flag(1),
            collection: if flag(2) { Collection::AtEveryAllocation } else { Collection::Automatic },
            trace_by: By::ALL[usize::from(flags >> 3) % By::ALL.len()],
        }
    }

    fn session(&self, is_compiling: bool) -> Session {
        let mut session = Session::new(self.layout);
        session.begin_cell();
        session.change(|machine, _| {
            machine.settings.hot_after = is_compiling.then_some(1);
            machine.settings.collection = self.collection;
            machine.settings.heap_limit = HEAP_BYTES;
            machine.settings.stack_limit = STACK_BYTES;
        });
        session
    }

    /// Gives nothing if the cell does not compile.
    fn run(&self, session: &mut Session, cell: &str) -> Option<Outcome> {
        let mut host = ImpatientHost::default();
        session.begin_cell();
        let code = Code {
            is_file: self.is_file,
            unchecked: self.unchecked,
            arguments: &["fuzz".to_string()],
            ..Code::cell(self.language, session.add_source("cell", cell))
        };
        let ending = match complete(session.run(code, &mut host)) {
            Err(failure) if failure.stage == Stage::Rejected => return None,
            ending => ending.map_err(|failure| failure.kind),
        };
        Some(Outcome { ending, printed: host.printed })
    }

    fn look_at(&self, session: &mut Session) {
        let everything = Options { code: true, thorough: true, ..Options::default() };
        Inspector::new(session.program(), session.machine()).capture(&everything);
        complete(session.automatic_picture(&mut ImpatientHost::default()));
        // A replay may be refused or interrupted. It must only not panic.
        drop(complete(session.trace(self.trace_by, 1..=8, &mut ImpatientHost::default())));
    }
}
