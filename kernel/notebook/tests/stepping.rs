//! A file that is run as a program and then stepped through, as in the playground.

use std::task::Poll;
use std::time::Duration;

use stackbook_notebook::{
    Host, Input, Language, Layout, Limits, Notebook, SourceFile, Stream, complete,
};
use stackbook_session::By;

struct Silent;

impl Host for Silent {
    fn write(&mut self, _: Stream, _: &[u8]) {}

    fn read_input(&mut self) -> Poll<Input> {
        Poll::Ready(Input::Unavailable)
    }

    fn interrupted(&mut self) -> bool {
        false
    }

    fn now(&self) -> Duration {
        Duration::ZERO
    }
}

#[test]
fn no_step_of_a_c_program_draws_its_status_as_a_variable() {
    for parameters in ["void", "int argc, char **argv"] {
        let text = &format!("int main({parameters}) {{ int x = 1; return x - 1; }}");
        let mut notebook = Notebook::new(Language::C, Limits::default());
        let (layout, build) = (Layout::DEFAULT, Default::default());
        let file = SourceFile { path: "main.c", text, arguments: &[], layout, build };
        assert_eq!(complete(notebook.run_file(file, &mut Silent)).ok(), Some(0));
        let session = notebook.session();
        let timeline = complete(session.timeline(By::Line, &mut Silent)).expect("it is replayed");
        let steps = complete(session.steps(&timeline, 1..=timeline.total(), &mut Silent));
        let steps = steps.expect("it is replayed");
        assert!(steps.iter().any(|step| step.snapshot.leaves().any(|slot| slot.name == "x")));
        assert!(steps.iter().all(|step| step.snapshot.top_level.is_none()), "main({parameters})");
    }
}
