//! The debugger on the network thread: its settings.

use serde_json::{Value, json};

use super::Attendant;
use super::protocol::{self, Answer, DebugRequest, Messenger, THREAD};
use super::state::{Phase, Shared, State};
use crate::messaging::inbox::{Event, NotebookThread};
use crate::messaging::outbox::Outbox;
use crate::messaging::wire::Request;

pub struct Adapter {
    shared: Shared,
    messenger: Messenger,
    notebook_thread: NotebookThread,
}

impl Adapter {
    pub fn new(outbox: Outbox, notebook_thread: NotebookThread) -> Adapter {
        Adapter { shared: Shared::default(), messenger: Messenger::new(outbox), notebook_thread }
    }

    /// The other half, for the notebook thread.
    pub fn attendant(&self) -> Attendant {
        Attendant::new(self.shared.clone(), self.messenger.clone())
    }

    pub fn receive(&self, message: Request) {
        let request = DebugRequest::new(message);
        let mut state = self.shared.lock();
        if request.command == "disconnect" && request.arguments["terminateDebuggee"] == true {
            self.notebook_thread.interrupt();
        }
        match answer_from_settings(&mut state, &request) {
            Some(answer) => {
                self.messenger.respond(&request, answer);
                if request.command == "initialize" {
                    self.messenger.announce(&request.message, "initialized", json!({}));
                }
            }
            None if state.phase == Phase::Running => {
                self.messenger.respond(&request, state.answer_while_running(&request));
            }
            None => state.questions.push_back(request),
        }
        // A stopped cell also has to notice that the client has disconnected.
        if state.phase == Phase::Stopped || !state.questions.is_empty() {
            self.notebook_thread.send(Event::Debug);
        }
    }
}

fn answer_from_settings(state: &mut State, request: &DebugRequest) -> Option<Answer> {
    let arguments = &request.arguments;
    match request.command.as_str() {
        "debugInfo" => return Some(Ok(information(state))),
        "initialize" => {
            (state.is_started, state.hides_types) = (true, arguments["clientID"] == "jupyterlab");
            return Some(Ok(capabilities()));
        }
        "dumpCell" => return Some(dump_cell(state, request)),
        "source" => {
            let path = request.source_path().unwrap_or_default();
            let found = state.sources.get(path).map(|text| json!({"content": text}));
            return Some(found.ok_or_else(|| "No cell has this path.".into()));
        }
        "threads" => return Some(Ok(json!({"threads": [{"id": THREAD, "name": "main"}]}))),
        "modules" => return Some(Ok(json!({"modules": [], "totalModules": 0}))),
        "attach" => state.is_started = true,
        "configurationDone" => {}
        "setExceptionBreakpoints" => {
            state.stops_on_faults =
                arguments["filters"].as_array().is_some_and(|it| !it.is_empty());
        }
        "pause" => state.wants_pause = state.phase == Phase::Running,
        "disconnect" => {
            (state.is_started, state.stops_on_faults, state.wants_pause) = (false, false, false);
            state.breakpoints.clear();
            state.breakpoints_revision += 1;
        }
        _ => return None,
    }
    Some(Ok(json!({})))
}

fn information(state: &State) -> Value {
    let breakpoints = state.breakpoints.iter().map(|(path, lines)| {
        let lines: Vec<_> = lines.iter().map(|line| json!({"line": line})).collect();
        json!({"source": path, "breakpoints": lines})
    });
    json!({
        "isStarted": state.is_started,
        "hashMethod": "Murmur2",
        "hashSeed": protocol::HASH_SEED,
        "tmpFilePrefix": protocol::PATH_PREFIX,
        "tmpFileSuffix": protocol::PATH_SUFFIX,
        "breakpoints": Value::from_iter(breakpoints),
        "stoppedThreads": Value::from_iter((state.phase == Phase::Stopped).then_some(THREAD)),
        "richRendering": true,
        "exceptionPaths": ["Faults"],
        "copyToGlobals": false,
    })
}

fn capabilities() -> Value {
    json!({
        "supportsConfigurationDoneRequest": true,
        "supportsDelayedStackTraceLoading": true,
        "supportsEvaluateForHovers": true,
        "supportsExceptionInfoRequest": true,
        "supportsModulesRequest": true,
        "supportsStepBack": true,
        "supportTerminateDebuggee": true,
        "exceptionBreakpointFilters": [{
            "filter": "faults",
            "label": "Faults",
            "description": "Stop at a fault, while its frames are still there",
            "default": false,
        }],
    })
}

fn dump_cell(state: &mut State, request: &DebugRequest) -> Answer {
    let code = request.text("code")?;
    let path = protocol::path_of(code);
    state.keep_source(&path, code);
    Ok(json!({"sourcePath": path}))
}
