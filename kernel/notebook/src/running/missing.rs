//! Naming the file nearby that defines what a C program lacks.

use std::collections::BTreeSet;

use stackbook_c::{Linkage, definition_in};
use stackbook_session::{DecodedSource, Failure};
use stackbook_source::{is_translation_unit, listed, quoted};

use super::Runner;

/// The most files that are searched, and the most that are named.
const MOST_SEARCHED: usize = 200;
const MOST_NAMED: usize = 3;

impl Runner<'_> {
    pub async fn name_defining_file(&mut self, mut failure: Failure) -> Failure {
        let report = &failure.report;
        let Some(name) = report.lacked.as_deref() else { return failure };
        let places: Vec<_> = report.excerpts.iter().map(|it| &*it.highlight.source.name).collect();
        let (mut sharing, mut keeping) = (Vec::new(), Vec::new());
        for path in self.files_near(&places).into_iter().take(MOST_SEARCHED) {
            let Ok(bytes) = self.session.read_file(&path, self.outlet.host).await else { continue };
            let largest = self.session.limits().source_bytes;
            let Ok(DecodedSource { text, .. }) = DecodedSource::new(&path, &bytes, largest) else {
                continue;
            };
            // A file with a `main` is another program, unless `main` is what is lacking.
            let is_program = || definition_in(&text, "main").is_some() && name != "main";
            match definition_in(&text, name) {
                Some(Linkage::External) if !is_program() => sharing.push(path),
                Some(Linkage::Static) if !is_program() => keeping.push(path),
                _ => {}
            }
        }
        let first_few = |paths: &[String]| {
            listed(paths.iter().take(MOST_NAMED).map(|it| quoted(it)), paths.len())
        };
        let help = match (&sharing[..], &keeping[..]) {
            ([path], _) if self.has_compiled(path) => {
                format!(
                    "`{path}` defines it. Declare it in this file too, or in a header that both include."
                )
            }
            ([path], _) if self.stops_at_exit => {
                format!("`{path}` defines it. Name that file on the command line too.")
            }
            ([path], _) => format!("`{path}` defines it. Bring that in with `%load {path}`."),
            ([], []) => return failure,
            ([], _) => {
                format!("It is `static` in {}, so no other file can use it.", first_few(&keeping))
            }
            _ => format!(
                "It is defined in {}. Add the one that belongs to this program.",
                first_few(&sharing)
            ),
        };
        failure.report.help.insert(0, help);
        failure
    }

    /// The other C files in memory, and in the folders of these files and cells.
    fn files_near(&self, places: &[&str]) -> BTreeSet<String> {
        let folder_of =
            |place: &&str| place.rfind('/').map_or(String::new(), |at| place[..=at].into());
        let folders: BTreeSet<_> = places.iter().map(folder_of).collect();
        let in_folders = folders
            .iter()
            .flat_map(|it| (self.list)(it).into_iter().map(move |name| format!("{it}{name}")));
        let in_memory = self.session.machine().files().made().map(|(name, _)| name.to_owned());
        let paths = in_folders.chain(in_memory).chain(self.program_files.iter().cloned());
        paths.filter(|path| is_translation_unit(path) && places.first() != Some(&&**path)).collect()
    }

    fn has_compiled(&self, path: &str) -> bool {
        self.program_files.iter().any(|it| it == path)
    }
}
