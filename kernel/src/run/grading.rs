//! The options for grading a run, and its report as JSON.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use serde_json::{Value, json};
use stackbook_notebook::{ErrorOutput, Grader, Highlight, Leak, LeakKind, Stage};

/// It changes when a member is removed or changes its meaning.
const REPORT_VERSION: u32 = 1;

#[derive(Args)]
#[command(next_help_heading = "Grading")]
pub struct GradingOptions {
    /// Fault after this many steps, each a call or a jump, and let no sleep wait
    #[arg(long, value_name = "N")]
    max_steps: Option<u64>,
    /// What a leak is. As an error, it includes what is still reachable when main ends
    #[arg(long, value_enum, value_name = "LEVEL", default_value = "warning")]
    leaks: Level,
    /// Write the outcome, fault, warnings and leaks as JSON
    #[arg(long, value_name = "FILE")]
    pub report: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Level {
    Warning,
    Error,
}

impl GradingOptions {
    /// `None` unless one of the options is given.
    pub fn grader(&self) -> Option<Grader> {
        let (max_steps, refuses_leaks) = (self.max_steps, self.leaks == Level::Error);
        (max_steps.is_some() || refuses_leaks || self.report.is_some()).then(|| Grader {
            max_steps,
            refuses_leaks,
            ..Grader::default()
        })
    }

    /// Empties the report, so that a run that is killed leaves no older verdict behind.
    pub fn clear_report(&self) -> Result<()> {
        self.write("")
    }

    pub fn report(&self, grader: &Grader, failure: Option<&ErrorOutput>, status: u8) -> Result<()> {
        let outcome = match failure.map(|failure| failure.stage) {
            Some(Stage::Rejected) => "rejected",
            Some(Stage::Faulted) => "faulted",
            None if grader.has_exited => "exited",
            None => "finished",
        };
        let warnings = grader.warnings.iter().map(|warning| {
            let place = warning.excerpts.first().map(|excerpt| &excerpt.highlight);
            finding(&warning.name, &warning.message, place)
        });
        let report = json!({
            "version": REPORT_VERSION,
            "outcome": outcome,
            "status": status,
            "steps": grader.steps,
            "fault": failure.map(|it| finding(it.name, &it.message, it.place.as_ref())),
            "warnings": warnings.collect::<Value>(),
            "warnings_left_out": grader.warnings_left_out,
            "leaks": grader.leaks.iter().map(leak).collect::<Value>(),
        });
        self.write(&format!("{report:#}\n"))
    }

    fn write(&self, text: &str) -> Result<()> {
        let Some(path) = &self.report else { return Ok(()) };
        fs::write(path, text).with_context(|| format!("cannot write {}", path.display()))
    }
}

fn finding(name: &str, message: &str, place: Option<&Highlight>) -> Value {
    let (file, line) = place.map(|place| (&place.source.name, place.line())).unzip();
    json!({"name": name, "message": message, "file": file, "line": line})
}

fn leak(Leak { kind, blocks, bytes, place }: &Leak) -> Value {
    let kind = match kind {
        LeakKind::Lost => "lost",
        LeakKind::Reachable => "reachable",
        LeakKind::Stream => "stream",
    };
    let (file, line) = (&place.source.name, place.line());
    json!({"kind": kind, "blocks": blocks, "bytes": bytes, "file": file, "line": line})
}
