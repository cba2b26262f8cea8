//! The kernel in JupyterLite, which hands it one request at a time and counts the cells itself.
//!
//! A panic or a full memory ends the whole module. So after each cell the page is given a log of
//! it to keep, and a new module is brought to the same state by running those cells again.

mod execution;
mod files;
mod outside;

use std::future::poll_fn;

use serde_json::{Value, json};
use stackbook_notebook::jupyter::{self, Outcome};
use stackbook_notebook::{Cell, ErrorOutput, Language, Notebook, Stage};

use self::execution::Execution;
use self::files::Files;
use self::outside::Outside;
use crate::port::{Port, text};

struct Kernel<'a> {
    port: &'a Port,
    language: Language,
    notebook: Notebook,
    files: Files,
}

pub async fn serve(port: &Port, language: Language, options: &Value) {
    let mut notebook = Notebook::new(language, crate::limits())
        .with_files(files::list)
        .with_png(Box::new(|_| None));
    // Tests compare code that is compiled early with code that never is.
    if let Some(hot_after) = options.get("hotAfter") {
        let hot_after = hot_after.as_u64().map(|it| it as u32);
        notebook.session().begin_cell();
        notebook.session().change(|machine, _| machine.settings.hot_after = hot_after);
    }
    let mut kernel = Kernel { port, language, notebook, files: Files::default() };
    loop {
        let request = port.next().await;
        if let Some(content) = kernel.answer(&request).await {
            port.send(json!({"type": "reply", "content": content}));
        }
    }
}

impl Kernel<'_> {
    async fn answer(&mut self, request: &Value) -> Option<Value> {
        let code = text(&request["code"]);
        let cursor = request["cursor_pos"].as_u64().map_or(usize::MAX, |cursor| cursor as usize);
        Some(match text(&request["type"]) {
            "kernel_info" => jupyter::kernel_info(self.language, false),
            "is_complete" => jupyter::completeness(&self.notebook, code),
            "inspect" => jupyter::reply(jupyter::inspection(&mut self.notebook, code, cursor)),
            "complete" => jupyter::reply(self.complete(code, cursor).await),
            "execute" => counted(self.execute(request).await, request),
            "restore" => counted(Err(self.restore(request).await), request),
            // A Stop or an answer that came too late.
            _ => return None,
        })
    }

    async fn complete(&mut self, code: &str, cursor: usize) -> Outcome {
        files::take_unlisted();
        let found = jupyter::completions(&mut self.notebook, code, cursor);
        let Some(folder) = files::take_unlisted() else { return found };
        let mut outside = Outside::live(self.port);
        let listing = poll_fn(|_| files::ask(&mut outside, &folder)).await;
        files::note_listing(&folder, &listing);
        jupyter::completions(&mut self.notebook, code, cursor)
    }

    async fn execute(&mut self, request: &Value) -> Outcome {
        let mut outside = Outside::live(self.port);
        let outcome = self.run(request, &mut outside).await;
        self.port.send(json!({"type": "log", "cell": outside.into_log(request)}));
        if let Err(failure) = &outcome
            && request["silent"] != true
        {
            publish(self.port, "error", jupyter::error(failure));
        }
        outcome?;
        let expressions = request["user_expressions"].as_object().into_iter().flatten();
        let expressions = expressions.map(|(name, it)| (name.as_str(), text(it)));
        Ok(jupyter::executed(&mut self.notebook, expressions))
    }

    async fn run(&mut self, request: &Value, outside: &mut Outside<'_>) -> Result<(), ErrorOutput> {
        let (code, silent) = (text(&request["code"]), request["silent"] == true);
        let count = request["count"].as_u64().unwrap_or_default() as u32;
        let is_stored = request["store_history"] != false && !silent;
        self.files.begin_cell(code);
        poll_fn(|_| self.files.fetch_wanted(outside)).await;
        let is_shown = !silent && outside.is_live();
        let can_prompt = request["allow_stdin"] == true;
        let mut host = Execution::new(outside, &mut self.files, count, is_shown, can_prompt);
        let cell = Cell { code, count: is_stored.then_some(count), silent };
        let outcome = self.notebook.execute(cell, &mut host).await;
        host.finish();
        outcome
    }

    /// Gives the report of the crash that made it necessary.
    async fn restore(&mut self, request: &Value) -> ErrorOutput {
        let cells = request["cells"].as_array().map_or(&[][..], Vec::as_slice);
        let mut restored = 0;
        for logged in cells {
            let mut outside = Outside::replaying(self.port, logged);
            // What failed the first time fails again, and has been reported.
            let _ = self.run(&logged["request"], &mut outside).await;
            if self.port.has("interrupt") {
                self.notebook.session().take_back_cell();
                break;
            }
            self.port.send(json!({"type": "log", "cell": logged}));
            restored += 1;
        }
        let name = if request["crash"]["isFull"] == true { "OutOfMemory" } else { "InternalError" };
        let mut report =
            ErrorOutput::new(Stage::Faulted, name, text(&request["crash"]["sentence"]));
        report.report.push(if request["isLost"] == true || restored < cells.len() {
            "The earlier cells could not all be run again. Use Run All to get their variables back."
        } else {
            "The earlier cells have been run again, so everything is as it was before this cell."
        }.into());
        publish(self.port, "error", jupyter::error(&report));
        report
    }
}

fn counted(outcome: Outcome, request: &Value) -> Value {
    let mut reply = jupyter::reply(outcome);
    reply["execution_count"] = request["count"].clone();
    reply
}

fn publish(port: &Port, kind: &str, content: Value) {
    let mut message = json!({"type": "publish", "kind": kind});
    message["content"] = content;
    port.send(message);
}
