//! The host of `stackbook run`: the standard streams, copied to a page if there is one.

use std::io::{self, BufRead, BufReader, BufWriter, StdinLock, StdoutLock, Write};
use std::path::Path;
use std::task::Poll;
use std::time::Duration;

use stackbook_notebook::{Bundle, Grader, Host, HostFile, Input, Medium, PictureFile, Stream};

use super::page::Page;
use crate::files;
use crate::system::{self, FlushTimer};

const BUFFER_BYTES: usize = 64 << 10;

pub struct Terminal<'a> {
    input: BufReader<StdinLock<'static>>,
    output: BufWriter<StdoutLock<'static>>,
    /// The first failure to write to standard output. It stops the program, as SIGPIPE would.
    written: io::Result<()>,
    at_line_start: bool,
    flush_timer: FlushTimer,
    /// Where the program may read.
    folders: Vec<&'a Path>,
    /// Where the program's paths start, if not at the working directory.
    pub start: &'a Path,
    page: Option<&'a mut Page>,
    pub saves_files: bool,
    pub grader: Option<&'a mut Grader>,
}

impl<'a> Terminal<'a> {
    pub fn new(folders: Vec<&'a Path>, page: Option<&'a mut Page>) -> Terminal<'a> {
        Terminal {
            input: BufReader::with_capacity(BUFFER_BYTES, io::stdin().lock()),
            output: BufWriter::with_capacity(BUFFER_BYTES, io::stdout().lock()),
            written: Ok(()),
            at_line_start: true,
            flush_timer: FlushTimer::start(),
            folders,
            start: Path::new(""),
            page,
            saves_files: false,
            grader: None,
        }
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.flush();
        self.written
    }

    fn print(&mut self, bytes: &[u8]) {
        if let (Ok(()), Some(&last)) = (&self.written, bytes.last()) {
            self.written = self.output.write_all(bytes);
            self.at_line_start = last == b'\n';
        }
    }

    /// Prints text on lines of its own.
    fn print_block(&mut self, text: &str) {
        if !self.at_line_start {
            self.print(b"\n");
        }
        self.print(text.trim_end_matches('\n').as_bytes());
        self.print(b"\n");
    }

    fn flush(&mut self) {
        if self.written.is_ok() {
            self.written = self.output.flush();
        }
    }
}

impl Host for Terminal<'_> {
    fn medium(&self) -> Medium {
        if self.page.is_some() { Medium::Page } else { Medium::Terminal }
    }

    fn begin_cell(&mut self, code: &str) {
        if let Some(page) = &mut self.page {
            page.begin_cell(code);
        }
    }

    fn write(&mut self, stream: Stream, bytes: &[u8]) {
        match stream {
            Stream::Output => self.print(bytes),
            Stream::Error => {
                // The two streams often share a terminal, where their order should hold.
                self.flush();
                let _ = io::stderr().write_all(bytes);
            }
        }
        if let Some(page) = &mut self.page {
            page.output.write(stream, bytes);
        }
    }

    fn display(&mut self, bundle: Bundle) {
        if let (false, Some(text)) = (bundle.automatic, bundle.text()) {
            self.print_block(text);
        }
        if let Some(page) = &mut self.page {
            page.output.display(bundle);
        }
    }

    fn result(&mut self, bundle: Bundle) {
        if let Some(page) = &mut self.page {
            page.result(&bundle);
        }
    }

    fn read_input(&mut self) -> Poll<Input> {
        if self.input.buffer().is_empty() {
            self.flush();
        }
        // Like a C program's, input that cannot be read looks as if it had ended.
        let available = self.input.fill_buf().unwrap_or_default();
        let Some(line) = available.split_inclusive(|&byte| byte == b'\n').next() else {
            return Poll::Ready(Input::EndOfFile);
        };
        let line = line.to_vec();
        self.input.consume(line.len());
        if let Some(page) = &mut self.page {
            page.output.write(Stream::Output, &line);
        }
        Poll::Ready(Input::Bytes(line))
    }

    fn interrupted(&mut self) -> bool {
        if self.flush_timer.is_due() {
            self.flush();
        }
        self.written.is_err()
    }

    fn give_back_memory(&mut self) {
        crate::memory::give_back();
    }

    fn now(&self) -> Duration {
        system::now()
    }

    fn fetch_file(&mut self, path: &str) -> Poll<HostFile> {
        Poll::Ready(files::fetch_within(&self.folders, &self.start.join(path).to_string_lossy()))
    }

    fn grader(&mut self) -> Option<&mut Grader> {
        self.grader.as_deref_mut()
    }

    fn saves_files(&self) -> bool {
        self.saves_files
    }

    fn save_pictures(&mut self, files: &[PictureFile]) -> Result<(), String> {
        crate::pictures::save(Some(Path::new(".")), files)
    }

    fn wait(&mut self, time: Duration) -> Poll<()> {
        self.flush();
        std::thread::sleep(time);
        Poll::Ready(())
    }
}
