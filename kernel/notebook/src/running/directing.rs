//! The commands that direct pictures: their view, what they leave out, quizzes, and files.

use stackbook_inspect::{Lens, Options, mark_changes};
use stackbook_pictures::{Column, Document, Figure, Quiz, Table, Tone};
use stackbook_session::{Failure, Stage};
use stackbook_snapshot::{Snapshot, View};
use stackbook_source::{Span, usage_error};

use super::{Outcome, Runner};
use crate::command::Saving;
use crate::drawn::PictureFile;

impl Runner<'_> {
    pub(super) fn change_lens(&mut self, change: impl FnOnce(&mut Lens)) {
        change(&mut self.outlet.preferences.lens);
        self.session.set_lens(self.outlet.preferences.lens.clone());
    }

    pub(super) fn list_views(&mut self) {
        let style = self.outlet.preferences.lens.style;
        let mut table = Table::new([Column::code("view"), Column::prose("draws")]);
        for view in View::ALL {
            let summary = match view {
                View::Machine => "Every slot with its address, and SP, FP and return addresses",
                View::Simple => "Only names, values and arrows",
                View::Environment => "Names to locations, locations to values, and closures",
            };
            let tone = if view == style.view { Tone::Marked } else { Tone::Plain };
            table.toned_row(tone, [view.name(), summary]);
        }
        let (name, end) = (style.view.name(), if style.is_flipped { "newest" } else { "oldest" });
        let now = format!("The view is `{name}`, with the {end} frame on top.");
        self.outlet.page(&Document::default().table(table).paragraph(now));
    }

    /// With no names it only says which are hidden.
    pub(super) fn hide(&mut self, names: &[String]) {
        self.change_lens(|lens| {
            lens.hidden.retain(|name| !names.contains(name));
            lens.hidden.extend_from_slice(names);
        });
        match &self.outlet.preferences.lens.hidden[..] {
            _ if !names.is_empty() => {}
            [] => self.outlet.note("No variable is hidden."),
            hidden => {
                let hidden = hidden.join(", ");
                self.outlet.note(format!("Pictures leave out {hidden}. To draw them again: %hide --none"));
            }
        }
    }

    /// Holds back the cell's outputs, and gives memory as it is before the cell.
    pub(super) fn begin_quiz(&mut self) -> Snapshot {
        self.outlet.hold();
        self.session.look().capture(&Options::default())
    }

    /// The quiz is on the cell's last picture, or else on the one that it would have been given.
    pub(super) async fn end_quiz(&mut self, before: &Snapshot, outcome: &Outcome) {
        let (output, drawn) = self.outlet.release();
        if outcome.is_err() {
            return self.outlet.print(&output);
        }
        let since_before = |mut picture| {
            mark_changes(&mut picture, before, &[]);
            picture
        };
        let answer = match drawn {
            Some(picture) => Some(since_before(picture)),
            None => {
                let automatic = self.session.automatic_picture(self.outlet.host).await;
                automatic.after.or(automatic.fullest.map(since_before))
            }
        };
        let answer = answer.unwrap_or_else(|| before.clone());
        self.outlet.draw(Figure::Quiz(&Quiz::new(answer, output)));
    }

    pub(super) async fn save(&mut self, saving: &Saving, line: Span) -> Outcome {
        let files = self.picture_files(saving).await;
        let saved = files.and_then(|files| self.outlet.host.save_pictures(&files).map(|()| files));
        let files = saved.map_err(|why| self.reject(usage_error(why, line)))?;
        let names: Vec<_> = files.iter().map(|(name, _)| name.as_str()).collect();
        self.outlet.note(format!("Saved {}.", names.join(" and ")));
        Ok(())
    }

    /// The last picture or, if code has run since with no chance to draw one, the picture of that.
    pub async fn picture_files(&mut self, saving: &Saving) -> Result<Vec<PictureFile>, String> {
        if self.outlet.preferences.has_undrawn_run {
            let automatic = self.session.automatic_picture(self.outlet.host).await;
            let picture = automatic.main_and_folded().map(|(main, _)| main);
            let picture = picture.unwrap_or_else(|| self.session.look().capture(&Options::default()));
            if !picture.is_empty() {
                self.outlet.remember(Figure::Picture(&picture));
            }
        }
        self.outlet.files(saving)
    }

    /// Draws memory as it was when a program came to a line for the `visit`th time.
    pub async fn draw_at(&mut self, source: &str, line: u32, visit: u64, is_shown: bool) -> Outcome {
        let found = self.session.picture_at(source, line, visit, self.outlet.host).await;
        let picture = found.map_err(|failure| Failure { stage: Stage::Rejected, ..failure })?;
        match is_shown {
            true => self.outlet.draw(Figure::Picture(&picture)),
            false => self.outlet.remember(Figure::Picture(&picture)),
        }
        Ok(())
    }
}
