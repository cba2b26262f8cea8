//! One finished run, and finding one's way about it.

use std::ops::Range;

use serde_json::json;
use stackbook_notebook::{Language, Limits, Link, Notebook, Script, SourceFile, Stage};
use stackbook_session::{By, Failure, Provenance, Timeline, Visit};
use stackbook_snapshot::{Step, Style};

use super::places::PROGRAM;
use super::sandbox::{Halt, Sandbox};
use crate::port::Port;

/// Reaching a step takes a replay, so when the user goes step by step, this many are fetched.
const STEPS_AT_ONCE: u64 = 16;
/// A run that fills this much can still be stepped through, which needs room for a second copy.
const HEAP_BYTES: u32 = 16 << 20;

pub struct Run {
    pub script: Script,
    notebook: Notebook,
    halt: Option<Halt>,
    has_failed: bool,
    /// Why the program could not run at all.
    refusal: Option<String>,
    timeline: Option<Timeline>,
    /// The steps last fetched, and the number of the first.
    nearby: (u64, Vec<Step>),
}

impl Run {
    /// Tells the page how it went. Nothing if a newer request came first.
    pub async fn new(port: &Port, script: Script) -> Option<Run> {
        let mut notebook =
            Notebook::new(script.language, Limits { heap_bytes: HEAP_BYTES, ..crate::limits() })
                .with_rules(script.rules);
        let mut host = Sandbox::new(port, &script);
        let (text, layout, build) = (&script.code, script.layout, Default::default());
        let file = SourceFile { path: PROGRAM, text, arguments: &[], layout, build };
        let outcome = notebook.run_file(file, &mut host).await;
        let halt = host.halt.filter(|_| outcome.is_err());
        let ending = match (halt, &outcome) {
            _ if host.halt == Some(Halt::Superseded) => return None,
            (Some(Halt::NeedsInput), _) => "needs-input",
            (Some(_), _) => "cut-short",
            (None, Ok(_)) => "finished",
            (None, Err(failure)) if failure.stage == Stage::Rejected => "rejected",
            (None, Err(_)) => "faulted",
        };
        port.send(json!({
            "type": "ran",
            "ending": ending,
            "status": outcome.as_ref().ok(),
            "transcript": host.transcript(),
            "error": host.error,
            "problems": host.problems,
        }));
        let has_failed = outcome.is_err();
        let refusal = outcome.err().filter(|it| it.stage == Stage::Rejected).map(|it| it.message);
        let (timeline, nearby) = Default::default();
        Some(Run { script, notebook, halt, has_failed, refusal, timeline, nearby })
    }

    /// Gives the number of steps. Call it before any of the methods below.
    pub async fn count(&mut self, port: &Port, by: By) -> Result<u64, Failure> {
        if self.refusal.is_some() {
            return Ok(0);
        }
        if self.timeline.as_ref().is_none_or(|timeline| timeline.by() != by) {
            let host = &mut Sandbox::for_replay(port);
            self.timeline = Some(self.notebook.session().timeline(by, host).await?);
            self.nearby = Default::default();
        }
        Ok(self.total())
    }

    pub fn why_it_has_no_steps(&mut self) -> &str {
        match &self.refusal {
            Some(refusal) => refusal,
            None if self.notebook.session().has_forgotten() => {
                "This run changed too much memory to be stepped through."
            }
            None => "There is no code to step through.",
        }
    }

    pub fn look_as(&mut self, &Link { view, is_flipped, .. }: &Link) {
        let session = self.notebook.session();
        let style = Style { view, is_flipped, is_pickable: true, ..session.lens().style };
        if session.lens().style != style {
            let mut lens = session.lens().clone();
            lens.style = style;
            session.set_lens(lens);
            self.nearby = Default::default();
        }
    }

    pub fn is_counted(&self) -> bool {
        self.timeline.is_some()
    }

    pub fn sentence(&self, step: &Step, number: u64) -> String {
        match self.last_words().filter(|_| number == self.total()) {
            Some(words) => words.into(),
            None if self.script.code.contains("%%") => step.sentence.clone(),
            // Its author has never heard of cells. Their own text stands in backticks.
            None => {
                let reworded = step.sentence.split('`').enumerate().map(|(index, part)| {
                    if index % 2 == 0 {
                        part.replace("he cell ", "he program ")
                    } else {
                        part.into()
                    }
                });
                reworded.collect::<Vec<_>>().join("`")
            }
        }
    }

    /// What the last step says, if the run did not come to its own end.
    pub fn last_words(&self) -> Option<&'static str> {
        self.halt.map(|halt| match halt {
            Halt::NeedsInput => "The program is waiting for input.",
            _ => "The run was cut short here.",
        })
    }

    pub async fn step(&mut self, port: &Port, number: u64) -> Result<Step, Failure> {
        let (first, end) = (self.nearby.0, self.nearby.0 + self.nearby.1.len() as u64);
        if !(first..end).contains(&number) {
            let window = match number {
                _ if number == end => number..=number + STEPS_AT_ONCE - 1,
                _ if number + 1 == first => first.saturating_sub(STEPS_AT_ONCE).max(1)..=number,
                _ => number..=number,
            };
            let (first, host) = (*window.start(), &mut Sandbox::for_replay(port));
            let timeline = counted(&self.timeline);
            self.nearby = (first, self.notebook.session().steps(timeline, window, host).await?);
        }
        Ok(self.nearby.1[(number - self.nearby.0) as usize].clone())
    }

    /// The end, but for C the last moment of `main`, since after it there is nothing to see.
    pub async fn most_telling_step(&mut self, port: &Port) -> Result<u64, Failure> {
        let last = self.total();
        if !self.has_failed && self.script.language == Language::C {
            for number in (1..=last).rev().take(STEPS_AT_ONCE as usize) {
                if !self.step(port, number).await?.snapshot.stack.is_empty() {
                    return Ok(number);
                }
            }
        }
        Ok(last)
    }

    /// After the last time that the line runs, it goes round to the first.
    pub async fn next_visit(
        &mut self,
        port: &Port,
        line: u32,
        step: u64,
    ) -> Result<Option<u64>, Failure> {
        match self.visit(port, line, Visit::FirstAfter(step)).await? {
            None => self.visit(port, line, Visit::FirstAfter(0)).await,
            found => Ok(found),
        }
    }

    /// The step that shows what a line did, unless how the run ended matters more.
    pub async fn last_visit(&mut self, port: &Port, line: u32) -> Result<Option<u64>, Failure> {
        if self.has_failed {
            return Ok(None);
        }
        let visit = self.visit(port, line, Visit::Last).await?;
        // The closing brace of `main` has the last step, when the variables are gone.
        Ok(visit.filter(|&step| step < self.total()))
    }

    pub async fn provenance(
        &mut self,
        port: &Port,
        step: u64,
        addresses: Range<u32>,
    ) -> Result<Option<Provenance>, Failure> {
        let host = &mut Sandbox::for_replay(port);
        self.notebook.session().provenance(counted(&self.timeline), step, addresses, host).await
    }

    async fn visit(
        &mut self,
        port: &Port,
        line: u32,
        visit: Visit,
    ) -> Result<Option<u64>, Failure> {
        let host = &mut Sandbox::for_replay(port);
        self.notebook.session().visit(counted(&self.timeline), (PROGRAM, line), visit, host).await
    }

    fn total(&self) -> u64 {
        counted(&self.timeline).total()
    }
}

fn counted(timeline: &Option<Timeline>) -> &Timeline {
    timeline.as_ref().expect("the steps are counted first")
}
