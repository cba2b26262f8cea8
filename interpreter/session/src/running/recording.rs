//! The end of a run: what it has lost, and its place in the history.

use stackbook_inspect::{Inspector, Options};
use stackbook_ir::Program;
use stackbook_machine::{Loss, Machine};
use stackbook_snapshot::{Report, Severity};
use stackbook_source::ErrorKind;

use super::{Finished, Presenter, files};
use crate::budget::NO_CHECKPOINT;
use crate::history::Change;
use crate::languages::Languages;
use crate::leaks::Leaks;
use crate::record::{Effect, Ending, Run};
use crate::world::{Definition, World};
use crate::{Failure, Session, Stage, leaks};

/// Pops the frames of a run, and reports the blocks that it leaked and the streams that it left
/// open. `last_label` is from before it. If `counts_unfreed`, a program leaks all that it ends with.
pub(super) fn end_run(
    run: &Run,
    machine: &mut Machine,
    program: &Program,
    last_label: u32,
    counts_unfreed: bool,
) -> Vec<Leaks> {
    let may_have_lost = !run.start.redeclared.is_empty() || machine.may_have_lost_blocks();
    let mut reports = Vec::new();
    // What the frames still hold at `exit` is not the program's mistake.
    if may_have_lost && matches!(run.ending, Ending::Exited(_)) {
        reports.extend(leaks::find(machine, program));
    }
    machine.end(program);
    machine.settings.unchecked = false;
    if !may_have_lost {
        return reports;
    }
    if matches!(run.ending, Ending::Finished) {
        reports.extend(leaks::find(machine, program));
    }
    if counts_unfreed && run.start.starts_program && run.ending.fault().is_none() {
        reports.extend(leaks::unfreed(machine, program, last_label));
    }
    // A program's end is the last chance to close its streams, whatever still points to them.
    let ended_after = if run.start.starts_program { last_label } else { u32::MAX };
    let left_open = machine.take_left_open(program, ended_after);
    if run.ending.fault().is_none() {
        reports.extend(files::report_left_open(&left_open, program));
    }
    if !matches!(run.ending, Ending::Finished) {
        machine.note_losses(program, Loss::Stranded, |_| {});
    }
    reports
}

impl Session {
    /// Warns of a run's leaks. If they are expected or refused, the first fails the run instead.
    pub(super) fn tell_of_leaks(
        &self,
        leaks: Vec<Leaks>,
        mut outcome: Result<Finished, Failure>,
        are_expected: bool,
        presenter: &mut dyn Presenter,
    ) -> Result<Finished, Failure> {
        for Leaks { report, lines } in leaks {
            let mut is_error = are_expected;
            if let Some(grader) = presenter.host().grader().filter(|_| !are_expected) {
                grader.leaks.extend(lines);
                is_error = grader.refuses_leaks;
            }
            if is_error && outcome.is_ok() {
                let look = Inspector::new(self.program(), self.machine()).through(&self.lens);
                let snapshot = Some(look.capture(&Options::default())).filter(|it| !it.is_empty());
                let report = Box::new(Report { severity: Severity::Error, snapshot, ..report });
                outcome = Err(Failure { stage: Stage::Faulted, kind: ErrorKind::Leak, report });
            } else {
                presenter.warn(report);
            }
        }
        outcome
    }

    /// Adds a run that has ended to the history.
    pub(super) fn record(
        &mut self,
        run: Run,
        languages: Languages,
        definition: Option<Definition>,
        presenter: &mut dyn Presenter,
    ) {
        let World { machine, program, .. } = &mut self.world;
        let has_checkpoint = !machine.has_abandoned_journal();
        let delta = machine.seal();
        let other_files = delta.other_files(machine);
        let host = presenter.host();
        if let Some(line) = other_files.and_then(|it| files::remark(machine.files(), it, host)) {
            presenter.remark(&line);
        }
        if !has_checkpoint {
            self.world.adopt(languages, definition);
            self.history.record_gap();
            return presenter.remark(NO_CHECKPOINT);
        }
        let look = Inspector::new(program, machine);
        let effect = Effect {
            changes_lasting_memory: look.changed_lasting_memory(&delta),
            leaves_heap_alone: look.left_heap_alone(&delta),
            changes_heap_blocks: delta.heap_blocks() != machine.memory.heap_blocks(),
        };
        let matters = definition.is_some()
            || effect.changes_lasting_memory
            || effect.changes_heap_blocks
            || other_files.is_some()
            || look.changed_library_state(&delta);
        let names_before = self.world.adopt(languages, definition);
        let change = Change::memory(delta, names_before);
        self.history.record(change, Some(Run { effect, ..run }), matters);
    }
}
