//! A host that never blocks, as a browser's cannot. It acts only while the cell is suspended.

use std::cell::RefCell;
use std::pin::pin;
use std::task::Poll;
use std::time::Duration;

use stackbook_notebook::debug::{Debuggee, Debugger, Resume, Source, StopReason};
use stackbook_notebook::{Bundle, Cell, Host, Input, Language, Limits, Notebook, Stream, resume};

/// What the host and its event loop share.
#[derive(Default)]
struct Page {
    text: String,
    is_prompting: bool,
    answer: Option<Input>,
    is_interrupted: bool,
    breakpoints: Vec<u32>,
    stopped_at: Option<u32>,
    next_move: Option<Resume>,
}

struct Browser<'a>(&'a RefCell<Page>);

impl Host for Browser<'_> {
    fn write(&mut self, _: Stream, bytes: &[u8]) {
        self.0.borrow_mut().text += &String::from_utf8_lossy(bytes);
    }

    fn result(&mut self, bundle: Bundle) {
        self.0.borrow_mut().text += bundle.text().unwrap_or_default();
    }

    fn read_input(&mut self) -> Poll<Input> {
        let mut page = self.0.borrow_mut();
        page.is_prompting = page.answer.is_none();
        page.answer.take().map_or(Poll::Pending, Poll::Ready)
    }

    fn interrupted(&mut self) -> bool {
        self.0.borrow().is_interrupted
    }

    fn now(&self) -> Duration {
        Duration::ZERO
    }

    fn fetch_file(&mut self, _: &str) -> Poll<stackbook_notebook::HostFile> {
        Poll::Ready(stackbook_notebook::HostFile::File(b"while (true) n++;".to_vec().into()))
    }

    fn debugger(&mut self) -> Option<&mut dyn Debugger> {
        let is_attached = !self.0.borrow().breakpoints.is_empty();
        is_attached.then_some(self)
    }
}

impl Debugger for Browser<'_> {
    fn breakpoints(&mut self, _: &Source) -> Vec<u32> {
        self.0.borrow().breakpoints.clone()
    }

    fn breakpoints_revision(&mut self) -> u64 {
        0
    }

    fn stops_on_faults(&mut self) -> bool {
        false
    }

    fn take_pause_request(&mut self) -> bool {
        false
    }

    fn stopped(&mut self, _: StopReason, debuggee: &Debuggee) -> Poll<Resume> {
        let mut page = self.0.borrow_mut();
        let line = |frame| debuggee.program.sources.line(debuggee.position(frame));
        page.stopped_at = debuggee.frames().next().map(line).filter(|_| page.next_move.is_none());
        page.next_move.take().map_or(Poll::Pending, Poll::Ready)
    }
}

/// Gives what a cell showed, and then its error's name. `between` acts at each suspension.
fn run_on(
    page: Page,
    notebook: &mut Notebook,
    code: &str,
    mut between: impl FnMut(&mut Page),
) -> String {
    let page = RefCell::new(page);
    let mut host = Browser(&page);
    let mut cell = pin!(notebook.execute(Cell { code, count: Some(1), silent: false }, &mut host));
    loop {
        match resume(cell.as_mut()) {
            Poll::Pending => between(&mut page.borrow_mut()),
            Poll::Ready(outcome) => {
                return page.take().text + outcome.err().map_or("", |error| error.name);
            }
        }
    }
}

fn run(notebook: &mut Notebook, code: &str, between: impl FnMut(&mut Page)) -> String {
    run_on(Page::default(), notebook, code, between)
}

fn interrupt_after(mut slices: u32) -> impl FnMut(&mut Page) {
    move |page| {
        slices -= 1;
        page.is_interrupted = slices == 0;
    }
}

#[test]
fn a_prompt_suspends_the_cell_for_as_long_as_it_has_no_answer() {
    let mut notebook = Notebook::new(Language::C, Limits::default());
    let code = r#"int n, sum = 0; while (printf("?"), scanf("%d", &n) == 1) sum += n; sum"#;
    let mut answers = [Some("5\n"), None, None, Some("6\n")].into_iter();
    let mut seen = Vec::new();
    let shown = run(&mut notebook, code, |page| {
        if page.is_prompting {
            seen.push(page.text.clone());
            let typed = |line: Option<&str>| line.map(|line| Input::Bytes(line.into()));
            page.answer = answers.next().map_or(Some(Input::EndOfFile), typed);
        }
    });
    assert_eq!(seen, ["?", "??", "??", "??", "???"]);
    assert_eq!(shown, "???11");
}

#[test]
fn an_endless_loop_is_stopped_between_slices_and_keeps_its_variables() {
    for code in ["while (true) n++;", "%load endless.mini"] {
        let mut notebook = Notebook::new(Language::Mini, Limits::default());
        run(&mut notebook, "var n = 0;", |_| {});
        assert_eq!(run(&mut notebook, code, interrupt_after(3)), "Interrupted");
        assert_eq!(run(&mut notebook, "n > 1000", |_| {}), "true");
    }
}

#[test]
fn every_replay_is_stopped_between_slices_and_loses_nothing() {
    let mut notebook = Notebook::new(Language::Mini, Limits::default());
    run(&mut notebook, "var n = 0; function f() { while (n < 400000) n++; } f();", |_| {});
    for question in ["%trace", "%calls", "%why n", "%stack"] {
        assert_eq!(run(&mut notebook, question, interrupt_after(3)), "Interrupted", "{question}");
    }
    assert_eq!(run(&mut notebook, "n", |_| {}), "400000");
}

#[test]
fn a_stop_suspends_the_cell_until_the_debugger_moves() {
    let mut notebook = Notebook::new(Language::Mini, Limits::default());
    let page = Page { breakpoints: vec![2], ..Page::default() };
    let mut moves = [None, Some(Resume::StepOver), Some(Resume::StepBack)].into_iter();
    let mut lines = Vec::new();
    let shown = run_on(page, &mut notebook, "var n = 1;\nn++;\nn", |page| {
        if let Some(line) = page.stopped_at {
            lines.push(line);
            page.next_move = moves.next().unwrap_or(Some(Resume::Continue));
        }
    });
    assert_eq!((lines, shown.as_str()), (vec![2, 2, 3, 2], "2"));
}

#[test]
fn the_host_sets_the_limits() {
    let limits = Limits { heap_bytes: 1 << 10, source_bytes: 60, ..Limits::default() };
    let mut notebook = Notebook::new(Language::C, limits);
    let mut run = |code: &str| run(&mut notebook, code, |_| {});
    assert_eq!(run("%limits heap 1 MiB\nchar *p = malloc(2000); p != NULL"), "1");
    assert_eq!(run("free(p);\n%limits heap default\nmalloc(2000) != NULL"), "0");
    assert_eq!(run(&" ".repeat(61)), "LimitExceeded");
}
