//! The commands that direct pictures: their view, what they leave out, quizzes, and files.

use stackbook_inspect::{Lens, Options, mark_changes};
use stackbook_pictures::{Column, Document, Figure, Quiz, Table, Tone};
use stackbook_session::{Failure, Presenter, Stage};
use stackbook_snapshot::{Snapshot, View};
use stackbook_source::{Diagnostic, ErrorKind, Span, usage_error};

use super::{Outcome, Runner};
use crate::command::{Order, PictureLimit, Saving};
use crate::drawn::PictureFile;
use crate::syntax::cell::{Part, Script};
use crate::{Arrival, Stream};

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
                self.outlet
                    .note(format!("Pictures leave out {hidden}. To draw them again: %hide --none"));
            }
        }
    }

    pub(super) fn set_picture_limits(&mut self, changes: &[(PictureLimit, usize)]) {
        for &(limit, count) in changes {
            self.change_lens(|lens| *limit.within(&mut lens.style.limits) = count);
            self.outlet.note(format!("A picture now shows up to {count} {}.", limit.noun()));
        }
    }

    pub(super) fn check_quiz(&self, script: &Script) -> Outcome {
        let message = match script.options.trace {
            _ if !script.options.is_quiz => return Ok(()),
            Some(_) => "A cell is a quiz or a stepper, but not both.",
            None if !script.runs_code() => "`%%quiz` needs code under it.",
            None => return Ok(()),
        };
        Err(self.reject(Diagnostic::new(ErrorKind::UsageError, message)))
    }

    /// Holds back the cell's outputs, and gives memory as it is before the cell.
    pub(super) fn begin_quiz(&mut self) -> Snapshot {
        self.outlet.hold();
        self.session.look().capture(&Options::default())
    }

    /// The quiz is on the cell's last picture, or else on the one that it would have been given.
    pub(super) async fn end_quiz(&mut self, before: &Snapshot, outcome: &Outcome) {
        let held = self.outlet.release();
        if outcome.is_err() {
            self.outlet.write(Stream::Output, &held.output);
            return self.outlet.write(Stream::Error, &held.errors);
        }
        let [output, errors] =
            [held.output, held.errors].map(|it| String::from_utf8_lossy(&it).trim_end().to_owned());
        let since_before = |mut picture| {
            mark_changes(&mut picture, before, &[]);
            picture
        };
        let answer = match held.picture {
            Some(picture) => Some(since_before(picture)),
            None => {
                let automatic = self.session.automatic_picture(self.outlet.host).await;
                let fullest = automatic.fullest.map(since_before);
                if automatic.ran_main {
                    fullest.or(automatic.after)
                } else {
                    automatic.after.or(fullest)
                }
            }
        };
        let answer = answer.unwrap_or_else(|| before.clone());
        self.outlet.draw(Figure::Quiz(&Quiz::new(answer, output, errors)));
    }

    pub(super) async fn save_all(&mut self, parts: &[Part]) -> Outcome {
        for part in parts {
            if let Part::Order(Order::Save(saving), line) = part {
                self.save(saving, *line).await?;
            }
        }
        Ok(())
    }

    pub(super) async fn save(&mut self, saving: &Saving, line: Span) -> Outcome {
        let files = self.picture_files(saving, Some(line)).await?;
        let saved = self.outlet.host.save_pictures(&files);
        saved.map_err(|why| self.reject(usage_error(why, line)))?;
        let names: Vec<_> = files.iter().map(|(name, _)| name.as_str()).collect();
        self.outlet.note(format!("Saved {}.", names.join(" and ")));
        Ok(())
    }

    /// The last picture or, if code has run since with no chance to draw one, the picture of that.
    pub async fn picture_files(
        &mut self,
        saving: &Saving,
        line: Option<Span>,
    ) -> Outcome<Vec<PictureFile>> {
        if self.outlet.last_drawn.is_outdated || self.outlet.last_drawn.figure.is_none() {
            let automatic = self.session.automatic_picture(self.outlet.host).await;
            let picture = automatic.pictures().into_iter().flatten().next().cloned();
            let picture =
                picture.unwrap_or_else(|| self.session.look().capture(&Options::default()));
            if !picture.is_empty() {
                self.outlet.last_drawn.remember(Figure::Picture(&picture));
            }
        }
        self.outlet.files(saving).map_err(|why| {
            let error = Diagnostic::new(ErrorKind::UsageError, why);
            self.reject(line.into_iter().fold(error, Diagnostic::at))
        })
    }

    pub async fn draw_at(&mut self, arrival: Arrival<'_>, is_shown: bool) -> Outcome {
        let Arrival { path, line, visit } = arrival;
        let found = self.session.picture_at(path, line, visit, self.outlet.host).await;
        let picture = found.map_err(|failure| Failure { stage: Stage::Rejected, ..failure })?;
        match is_shown {
            true => self.outlet.draw(Figure::Picture(&picture)),
            false => self.outlet.last_drawn.remember(Figure::Picture(&picture)),
        }
        Ok(())
    }
}
