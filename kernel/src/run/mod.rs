//! `stackbook run`: a source file on the standard streams, and optionally as a page.

mod page;
mod saving;
mod terminal;

use std::fs;
use std::io::{ErrorKind, Write};
use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow, ensure};
use stackbook_notebook::{
    ErrorOutput, Language, Layout, Limits, Notebook, SourceFile, Stage, complete,
};

use self::page::Page;
use self::terminal::Terminal;
use crate::{files, system};

// The first three are those of sysexits.h. The last is what a shell reports for SIGPIPE.
const REJECTED: u8 = 65;
const UNREADABLE: u8 = 66;
const FAULTED: u8 = 70;
const OUTPUT_CLOSED: u8 = 141;

pub struct Options {
    pub file: String,
    pub layout: &'static Layout,
    pub html: Option<PathBuf>,
    pub save_files: Option<PathBuf>,
    pub limits: Limits,
    pub arguments: Vec<String>,
}

pub fn run(options: Options) -> Result<ExitCode> {
    let thread = system::spawn_notebook_thread(move || run_here(&options))?;
    thread
        .join()
        .map_err(|panic| anyhow!(ErrorOutput::from_panic(&*panic).message))?
        .map(ExitCode::from)
}

fn run_here(options: &Options) -> Result<u8> {
    let path = Path::new(&options.file);
    let source = match files::read_source(path, &options.file) {
        Ok(source) => source,
        Err(sentence) => {
            system::log(sentence);
            return Ok(UNREADABLE);
        }
    };
    if let Some(existing) = options.html.as_ref().and_then(|html| html.canonicalize().ok()) {
        let is_source = path.canonicalize().is_ok_and(|source| source == existing);
        ensure!(!is_source, "--html would overwrite {}, the file being run", options.file);
    }

    let is_c = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("c"));
    let language = if is_c { Language::C } else { Language::Mini };
    // The process ends soon after, which frees a large heap faster than dropping it would.
    let mut notebook = ManuallyDrop::new(Notebook::new(language, options.limits));
    let title = path.file_name().unwrap_or_default().to_string_lossy();
    let mut page = options.html.as_ref().map(|_| Page::new(&title));
    let mut terminal = Terminal::new(path.parent().unwrap_or(path), page.as_mut());
    terminal.saves_files = options.save_files.is_some();
    let text = source.tell(&mut terminal);
    let file = SourceFile {
        path: &options.file,
        text: &text,
        arguments: &options.arguments,
        layout: options.layout,
    };
    let outcome = complete(notebook.run_file(file, &mut terminal));
    let written = terminal.finish();

    if let (Some(page), Some(html)) = (page, &options.html) {
        fs::write(html, page.finish(outcome.as_ref().err()))
            .with_context(|| format!("cannot write {}", html.display()))?;
    }
    let status = match outcome {
        // As on Unix, only the low byte of a status is kept.
        Ok(status) => status as u8,
        Err(_) if written.is_err() => FAULTED,
        Err(failure) => report(&failure),
    };
    if let Some(folder) = &options.save_files {
        saving::save(folder, notebook.made_files(), path)?;
    }
    match written {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(OUTPUT_CLOSED),
        written => written.context("cannot write to standard output").and(Ok(status)),
    }
}

fn report(failure: &ErrorOutput) -> u8 {
    // If standard error is closed, the exit status still tells what happened.
    let _ = writeln!(anstream::stderr(), "{}", failure.report.join("\n"));
    match failure.stage {
        Stage::Rejected => REJECTED,
        Stage::Faulted => FAULTED,
    }
}
