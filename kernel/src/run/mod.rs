//! `stackbook run`: a source file or notebook on the standard streams, and optionally as a page.

mod grading;
mod page;
mod pictures;
mod saving;
mod sources;
mod terminal;

use std::fs;
use std::io::{ErrorKind, Write};
use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow, bail};
use stackbook_notebook::{
    Build, ErrorOutput, Layout, Lesson, Limits, Notebook, Rules, SourceFile, Stage, complete,
};

pub use self::grading::GradingOptions;
use self::page::Page;
pub use self::pictures::PictureOptions;
pub use self::sources::SourceOptions;
use self::terminal::Terminal;
use crate::{files, system};

// The first three are those of sysexits.h. The last is what a shell reports for SIGPIPE.
const REJECTED: u8 = 65;
const UNREADABLE: u8 = 66;
const FAULTED: u8 = 70;
const OUTPUT_CLOSED: u8 = 141;

pub struct Options {
    pub sources: SourceOptions,
    pub layout: &'static Layout,
    pub rules: Rules,
    pub pictures: PictureOptions,
    pub html: Option<PathBuf>,
    pub omits_solutions: bool,
    pub save_files: Option<PathBuf>,
    pub grading: GradingOptions,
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
    let Options { sources, grading, .. } = options;
    for (option, path) in [("--html", &options.html), ("--report", &grading.report)] {
        if let Some(path) = path.as_ref().filter(|path| sources.names(path)) {
            bail!("{option} would overwrite {}, a file being run", path.display());
        }
    }
    grading.clear_report()?;
    let mut grader = grading.grader();
    let (decoded, saved) = match sources.read() {
        Ok(read) => read,
        Err(sentence) => {
            system::log(&sentence);
            let failure = ErrorOutput::new(Stage::Rejected, "UsageError", sentence);
            grading.report(&grader.unwrap_or_default(), Some(&failure), UNREADABLE)?;
            return Ok(UNREADABLE);
        }
    };

    let paths = sources.compiled();
    let notebook = Notebook::new(sources.language(), options.limits)
        .with_rules(options.rules)
        .with_files(files::list_anywhere)
        .with_style(options.pictures.style())
        .with_png(crate::fonts::system());
    // The process ends soon after, which frees a large heap faster than dropping it would.
    let mut notebook = ManuallyDrop::new(notebook);
    let path = Path::new(paths[0]);
    let folder = path.parent().unwrap_or(path);
    let script = match &decoded[..] {
        [only] if options.html.is_some() => Lesson::from_script(&only.text, sources.language()),
        _ => None,
    };
    let lesson = saved.as_ref().or(script.as_ref());
    let mut page = options.html.as_ref().map(|_| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        Page::new(&name, sources.language(), lesson, options.omits_solutions)
    });
    let mut terminal = Terminal::new(sources.folders(), page.as_mut());
    terminal.saves_files = options.save_files.is_some();
    terminal.grader = grader.as_mut();
    if saved.is_some() {
        terminal.start = folder;
    }
    // A lesson's cells are sources of their own, and must still find the headers beside their file.
    let beside = script.iter().map(|_| folder.to_string_lossy().into_owned());
    let include_folders: Vec<_> = beside.chain(sources.include_folders.clone()).collect();
    let texts = decoded.into_iter().map(|source| source.tell(&mut terminal));
    let texts: Vec<_> = paths.iter().copied().zip(texts).collect();
    let file = SourceFile {
        path: paths[0],
        text: texts.first().map_or("", |(_, text)| text),
        arguments: &options.arguments,
        layout: options.layout,
        build: Build {
            other_files: texts.get(1..).unwrap_or_default(),
            include_folders: &include_folders,
            definitions: &sources.definitions,
        },
    };
    let outcome = match lesson {
        Some(lesson) => {
            complete(notebook.run_lesson(file, lesson, options.omits_solutions, &mut terminal))
        }
        None => complete(notebook.run_file(file, &mut terminal)),
    };
    let has_run = !outcome.as_ref().is_err_and(|failure| failure.stage == Stage::Rejected);
    let drawn = has_run.then(|| options.pictures.draw(&mut notebook, &paths, &mut terminal));
    let written = terminal.finish();

    if let (Some(page), Some(html)) = (page, &options.html) {
        fs::write(html, page.finish(outcome.as_ref().err()))
            .with_context(|| format!("cannot write {}", html.display()))?;
    }
    let status = match &outcome {
        // As on Unix, only the low byte of a status is kept.
        Ok(status) => *status as u8,
        Err(_) if written.is_err() => FAULTED,
        Err(failure) => report(failure),
    };
    let saved =
        options.save_files.as_ref().map(|it| saving::save(it, notebook.made_files(), sources));
    // It comes last, so that no file that the program made can take its place.
    grading.report(&grader.unwrap_or_default(), outcome.as_ref().err(), status)?;
    saved.transpose()?;
    drawn.transpose()?;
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
