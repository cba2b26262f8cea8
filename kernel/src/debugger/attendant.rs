//! The debugger on the notebook thread: it holds a stopped cell, and answers for the machine.

use std::collections::BTreeSet;
use std::ops::DerefMut;
use std::path::Path;

use serde_json::{Value, json};
use stackbook_notebook::Notebook;
use stackbook_notebook::debug::{self, Debuggee, Frame, Resume, Source, StopReason};

use super::protocol::{self, Answer, DebugRequest, Messenger, THREAD};
use super::state::{Phase, Shared};
use super::variables::{Contents, Variables};
use crate::messaging::inbox::Inbox;
use crate::messaging::wire::Request;
use crate::system::catching_panics;
use crate::{files, memory};

/// The most frames in one answer. A recursion may have a million.
const MOST_FRAMES: usize = 200;

pub struct Attendant {
    shared: Shared,
    messenger: Messenger,
    variables: Variables,
    /// The name and the sentence of the fault that the cell has stopped at.
    fault: Option<(&'static str, String)>,
}

impl Attendant {
    pub(super) fn new(shared: Shared, messenger: Messenger) -> Attendant {
        Attendant { shared, messenger, variables: Variables::default(), fault: None }
    }

    pub fn is_attached(&self) -> bool {
        self.shared.lock().is_started
    }

    /// Answers the questions that have come while no cell was running.
    pub fn attend(&mut self, notebook: &mut impl DerefMut<Target = Notebook>) {
        while let Some(request) = self.next_question() {
            if request.command == "setBreakpoints" {
                let fetch = |path: &str| files::fetch_within(&[Path::new(".")], path);
                self.set_breakpoints(&request, |text| notebook.statement_lines(text, fetch));
            } else {
                self.respond(&request, &notebook.debuggee());
            }
        }
    }

    /// From now until [`Attendant::end_cell`], no question waits for this thread.
    pub fn begin_cell(&mut self) {
        self.variables.forget();
        self.fault = None;
        let mut state = self.shared.lock();
        state.phase = Phase::Running;
        while let Some(request) = state.questions.pop_front() {
            self.messenger.respond(&request, state.answer_while_running(&request));
        }
    }

    pub fn end_cell(&mut self) {
        let mut state = self.shared.lock();
        (state.phase, state.wants_pause) = (Phase::Idle, false);
    }

    pub fn breakpoints(&self, source: &Source) -> Vec<u32> {
        let state = self.shared.lock();
        if state.breakpoints.is_empty() {
            return Vec::new();
        }
        state.breakpoints.get(&protocol::path_of(&source.text)).cloned().unwrap_or_default()
    }

    pub fn breakpoints_revision(&self) -> u64 {
        self.shared.lock().breakpoints_revision
    }

    pub fn stops_on_faults(&self) -> bool {
        self.shared.lock().stops_on_faults
    }

    pub fn take_pause_request(&self) -> bool {
        std::mem::take(&mut self.shared.lock().wants_pause)
    }

    /// Answers questions until the client resumes, disconnects or interrupts.
    pub fn hold(
        &mut self,
        reason: StopReason,
        debuggee: &Debuggee,
        cell: &Request,
        inbox: &mut Inbox,
    ) -> Resume {
        let mut stopped = json!({"threadId": THREAD, "allThreadsStopped": true});
        stopped["reason"] = match reason {
            StopReason::Breakpoint => "breakpoint",
            StopReason::Step => "step",
            StopReason::Pause => "pause",
            StopReason::Start => "entry",
            StopReason::Fault(fault) => {
                stopped["text"] = fault.kind.name().into();
                stopped["description"] = fault.message.clone().into();
                self.fault = Some((fault.kind.name(), fault.message.clone()));
                "exception"
            }
        }
        .into();
        self.shared.lock().phase = Phase::Stopped;
        self.messenger.announce(cell, "stopped", stopped);

        let request = self.answer_until_resumed(debuggee, inbox);
        // Before the client hears of it, or a `pause` that follows at once would be lost.
        self.begin_cell();
        if let Some((request, _)) = &request {
            self.messenger.respond(request, Ok(json!({"allThreadsContinued": true})));
        }
        let continued = json!({"threadId": THREAD, "allThreadsContinued": true});
        self.messenger.announce(cell, "continued", continued);
        request.map_or(Resume::Continue, |(_, resume)| resume)
    }

    fn answer_until_resumed(
        &mut self,
        debuggee: &Debuggee,
        inbox: &mut Inbox,
    ) -> Option<(DebugRequest, Resume)> {
        while self.is_attached() && !inbox.is_interrupted() {
            match self.next_question() {
                Some(request) => match resumption(&request.command) {
                    Some(resume) => return Some((request, resume)),
                    None if request.command == "setBreakpoints" => {
                        self.set_breakpoints(&request, |text| debuggee.statement_lines(text));
                    }
                    None => self.respond(&request, debuggee),
                },
                None => inbox.wait()?,
            }
        }
        None
    }

    fn next_question(&self) -> Option<DebugRequest> {
        self.shared.lock().questions.pop_front()
    }

    fn set_breakpoints(
        &self,
        request: &DebugRequest,
        statement_lines: impl FnOnce(&str) -> Option<BTreeSet<u32>>,
    ) {
        let text = request.source_path().and_then(|it| self.shared.lock().sources.get(it).cloned());
        let lines = text.and_then(|text| statement_lines(&text));
        let answer = self.shared.lock().set_breakpoints(request, lines.as_ref());
        self.messenger.respond(request, answer);
    }

    fn respond(&mut self, request: &DebugRequest, debuggee: &Debuggee) {
        let answer = catching_panics(|| Ok(self.answer(request, debuggee)));
        // It may have been worked out on a copy of the machine.
        if matches!(&*request.command, "evaluate" | "variables") {
            memory::give_back();
        }
        self.messenger.respond(request, answer.unwrap_or_else(|failure| Err(failure.message)));
    }

    fn answer(&mut self, request: &DebugRequest, debuggee: &Debuggee) -> Answer {
        self.variables.hides_types = self.shared.lock().hides_types;
        match request.command.as_str() {
            "stackTrace" => Ok(self.stack_trace(request, debuggee)),
            "scopes" => {
                let frame = frame(request, debuggee)?.ok_or(NOT_STOPPED)?;
                let fault = self.fault.clone().filter(|_| debuggee.frames().next() == Some(frame));
                let scopes =
                    [("Locals", Contents::Locals(frame, fault)), ("Globals", Contents::Globals)];
                let scopes = scopes.map(|(name, contents)| {
                    let reference = self.variables.reference(contents);
                    json!({"name": name, "variablesReference": reference, "expensive": false})
                });
                Ok(json!({"scopes": scopes}))
            }
            "variables" => {
                let reference = request.number("variablesReference").unwrap_or_default();
                Ok(json!({"variables": self.variables.expand(reference, debuggee)?}))
            }
            "inspectVariables" => {
                let globals = self.variables.globals(debuggee.look());
                self.shared.lock().globals.clone_from(&globals);
                Ok(json!({"variables": globals}))
            }
            "richInspectVariables" => {
                let name = request.text("variableName")?;
                Ok(debug::picture(debuggee, name).into_json())
            }
            "evaluate" => {
                let (frame, expression) = (frame(request, debuggee)?, request.text("expression")?);
                self.variables.evaluate(frame, expression, debuggee)
            }
            "exceptionInfo" => {
                let (name, message) =
                    self.fault.as_ref().ok_or("No cell is stopped at a fault.")?;
                Ok(json!({"exceptionId": name, "description": message, "breakMode": "always"}))
            }
            command if resumption(command).is_some() => Err(NOT_STOPPED.into()),
            command => Err(format!("The debugger has no request {command:?}.")),
        }
    }

    fn stack_trace(&self, request: &DebugRequest, debuggee: &Debuggee) -> Value {
        let levels = request.number("levels").filter(|&levels| levels > 0);
        let frames = debuggee.frames().zip(1..).skip(request.number("startFrame").unwrap_or(0));
        let frames = frames.take(levels.unwrap_or(MOST_FRAMES).min(MOST_FRAMES));
        let mut last_source = None;
        let frames = frames.map(|(frame, id): (Frame, usize)| {
            let span = debuggee.position(frame);
            let source = debuggee.program.sources.get(span.source);
            let (_, path) = match last_source.take().filter(|(last, _)| *last == span.source) {
                Some(known) => last_source.insert(known),
                None => last_source.insert((span.source, self.publish_source(source))),
            };
            let line = source.line_of(span.start);
            let before = source.text.get(source.line_range(line).start..span.start as usize);
            json!({
                "id": id,
                "name": debuggee.look().title(frame),
                "line": line,
                "column": before.unwrap_or_default().encode_utf16().count() + 1,
                "source": {"name": source.name, "path": path},
            })
        });
        json!({"stackFrames": Value::from_iter(frames), "totalFrames": debuggee.frames().count()})
    }

    /// Gives a source's path, by which the client can then ask for its text.
    fn publish_source(&self, source: &Source) -> String {
        let path = protocol::path_of(&source.text);
        self.shared.lock().keep_source(&path, &source.text);
        path
    }
}

const NOT_STOPPED: &str = "No cell is stopped.";

fn resumption(command: &str) -> Option<Resume> {
    Some(match command {
        "continue" => Resume::Continue,
        "next" => Resume::StepOver,
        "stepIn" => Resume::StepIn,
        "stepOut" => Resume::StepOut,
        "stepBack" => Resume::StepBack,
        "reverseContinue" => Resume::ReverseContinue,
        _ => return None,
    })
}

/// The frame that a request names, or else the innermost, if there is one.
fn frame(request: &DebugRequest, debuggee: &Debuggee) -> Result<Option<Frame>, String> {
    let Some(id) = request.number("frameId") else { return Ok(debuggee.frames().next()) };
    let frame = id.checked_sub(1).and_then(|index| debuggee.frames().nth(index));
    frame.map(Some).ok_or_else(|| "This frame is no longer there.".into())
}
