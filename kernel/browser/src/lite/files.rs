//! The site's files, under the notebook's folder. Only the page can get them, and not at once.
//!
//! A running program can wait for that, but a compiler cannot. So whatever a cell or a file seems
//! to include is fetched ahead.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet, VecDeque};
use std::task::{Poll, ready};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use stackbook_notebook::{FILE_BYTES, HostFile, limits};

use super::outside::Outside;
use crate::port::text;

/// The most files that are fetched ahead for one cell.
const MOST_SOURCES: usize = 200;

#[derive(Default)]
pub struct Files {
    /// They outlast their cell, since a later one may have it compiled again.
    sources: HashMap<String, HostFile>,
    others: HashMap<String, HostFile>,
    /// The sources that this cell has led to, which are fetched afresh.
    named: HashSet<String>,
    wanted: VecDeque<String>,
}

thread_local! {
    /// A `FileLister` is a plain function, so what it is asked and what it answers are kept here.
    static UNLISTED: RefCell<Option<String>> = const { RefCell::new(None) };
    static LISTINGS: RefCell<HashMap<String, Vec<String>>> = RefCell::default();
}

impl Files {
    /// Follow it with [`Files::fetch_wanted`].
    pub fn begin_cell(&mut self, code: &str) {
        self.others.clear();
        LISTINGS.take();
        // Any that are still wanted were asked for by a compiler, which has said to try again.
        self.named = self.wanted.iter().cloned().collect();
        self.want_sources_of(code, "");
    }

    pub fn fetch_wanted(&mut self, outside: &mut Outside) -> Poll<()> {
        while let Some(path) = self.wanted.front().cloned() {
            let (folder, name) = path.rsplit_once('/').unwrap_or(("", &path));
            if let Some((_, ending)) = name.rsplit_once('*').filter(|_| self.named.contains(&path))
            {
                note_listing(folder, &ready!(ask(outside, folder)));
                self.wanted.pop_front();
                for name in
                    list(folder).iter().filter(|it| it.ends_with(ending) && !it.contains('*'))
                {
                    self.want_sources_of(&format!("%load './{folder}/{name}'"), "");
                }
                continue;
            }
            let file = found(&path, &ready!(ask(outside, &path)));
            self.wanted.pop_front();
            if !self.named.contains(&path) {
                self.others.insert(path, file);
                continue;
            }
            if let HostFile::File(bytes) = &file {
                self.want_sources_of(&String::from_utf8_lossy(bytes), folder);
            }
            self.sources.insert(path, file);
        }
        Poll::Ready(())
    }

    pub fn fetch(&mut self, path: &str, outside: &mut Outside) -> Poll<HostFile> {
        let Some(path) = within_folder(path) else {
            let sentence = format!(
                "`{path}` is not a file under the notebook's folder, and only those can be read."
            );
            return Poll::Ready(HostFile::Refused(sentence));
        };
        if self.wanted.contains(&path) {
            ready!(self.fetch_wanted(outside));
        }
        if let Some(file) = self.sources.get(&path).cloned().or(self.others.remove(&path)) {
            return Poll::Ready(file);
        }
        // The page is asked only on the second call, which a compiler never makes.
        self.wanted.push_back(path);
        Poll::Pending
    }

    fn want_sources_of(&mut self, text: &str, folder: &str) {
        for path in named_in(text, folder).iter().filter_map(|path| within_folder(path)) {
            if self.named.len() < MOST_SOURCES && self.named.insert(path.clone()) {
                self.wanted.push_back(path);
            }
        }
    }
}

/// The page answers with a file's `base64`, a folder's `names`, a `size` alone or nothing.
pub fn ask(outside: &mut Outside, path: &str) -> Poll<Value> {
    let Some(path) = within_folder(path) else { return Poll::Ready(Value::Null) };
    outside.ask(|| json!({"type": "fetch", "path": path, "most": FILE_BYTES}))
}

fn found(path: &str, answer: &Value) -> HostFile {
    match answer["base64"].as_str().and_then(|it| BASE64_STANDARD.decode(it).ok()) {
        Some(bytes) if bytes.len() <= FILE_BYTES => HostFile::File(bytes.into()),
        None if answer["names"].is_array() => HostFile::Folder,
        None if answer["size"].is_null() => HostFile::Missing,
        _ => HostFile::Refused(format!(
            "`{path}` is larger than the limit of {}.",
            limits::bytes(FILE_BYTES)
        )),
    }
}

pub fn list(folder: &str) -> Vec<String> {
    UNLISTED.set(Some(folder.into()));
    LISTINGS.with_borrow(|all| all.get(&within_folder(folder)?).cloned()).unwrap_or_default()
}

/// The folder that [`list`] was last asked for.
pub fn take_unlisted() -> Option<String> {
    UNLISTED.take()
}

pub fn note_listing(folder: &str, answer: &Value) {
    let names = answer["names"].as_array().into_iter().flatten().map(text);
    let names = names.filter(|name| !name.starts_with('.')).map(str::to_owned).collect();
    LISTINGS.with_borrow_mut(|all| all.extend(within_folder(folder).map(|it| (it, names))));
}

/// The path with no `.` or `..`, unless it leads out of the folder.
fn within_folder(path: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in path.split('/') {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            _ => parts.push(part),
        }
    }
    (!path.starts_with('/')).then(|| parts.join("/"))
}

/// Every path that this text may ask for. One too many costs only a look.
fn named_in(text: &str, folder: &str) -> Vec<String> {
    let mut paths = Vec::new();
    for line in text.lines().map(|line| line.trim_start_matches(['/', ' ', '\t'])) {
        if let Some(rest) = line.strip_prefix("%load").map(str::trim) {
            let parts = rest.split(['"', '\'']).chain(rest.split_whitespace());
            paths.extend(parts.filter(|it| !it.trim().is_empty()).map(str::to_owned));
        } else if line.starts_with('#') && (line.contains("include") || line.contains(".h\"")) {
            let Some(name) = line.split('"').nth(1) else { continue };
            paths.extend([name.to_owned(), format!("./{folder}/{name}")]);
        }
    }
    paths
}
