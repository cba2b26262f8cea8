//! The commands that set how the machine runs and how it is shown.

use stackbook_ir::Layout;
use stackbook_machine::Collection;
use stackbook_pictures::{Figure, Formats};
use stackbook_session::Presenter;
use stackbook_snapshot::{Report, Severity};

use super::{Outcome, Runner};
use crate::help;
use crate::limits::{self, Adjustable};

impl Runner<'_> {
    pub(super) fn set_collection(&mut self, collection: Collection) {
        self.session.change(|machine, _| machine.settings.collection = collection);
        self.outlet.note(match collection {
            Collection::Manual => "Garbage now stays until %gc or gc() collects it.",
            _ => "The collector now runs by itself when the heap grows large.",
        });
    }

    pub(super) fn list_layouts(&mut self) {
        let page = help::layouts(self.session.program().layout);
        self.outlet.draw(Figure::Document(&page));
    }

    /// Naming the present layout restarts the data too, so that a cell does the same each time.
    pub(super) fn set_layout(&mut self, layout: &'static Layout) -> Outcome {
        self.check_rules(self.session.rules(), layout)?;
        let Layout { name, summary, .. } = layout;
        self.outlet.note(format!(
            "The layout is now {name} ({summary}).\nData restarts; functions and types stay."
        ));
        self.change_layout(layout);
        Ok(())
    }

    pub(super) fn change_layout(&mut self, layout: &'static Layout) {
        let name = layout.name;
        for mut report in self.session.set_layout(layout) {
            report.help.push(format!("The definitions in this code are not kept under `{name}`."));
            self.outlet.warn(Report { severity: Severity::Warning, ..report });
        }
    }

    pub(super) fn list_limits(&mut self) {
        let page = limits::page(
            self.session.machine().settings,
            self.session.limits(),
            self.session.lens().style.limits,
        );
        self.outlet.draw(Figure::Document(&page));
    }

    pub(super) fn set_limits(&mut self, changes: &[(Adjustable, Option<u32>)]) {
        for &(limit, bytes) in changes {
            let bytes = bytes.unwrap_or(limit.default_bytes(self.session.limits()));
            self.session.change(|machine, _| *limit.within(&mut machine.settings) = bytes);
            let (name, size) = (limit.name(), limits::bytes(bytes));
            self.outlet.note(format!("The {name} may now grow to {size}."));
        }
    }

    pub(super) fn set_showing(&mut self, automatic: Option<bool>) {
        match (automatic, self.outlet.preferences.draws_automatically) {
            (Some(automatic), _) => self.outlet.preferences.draws_automatically = automatic,
            (None, true) => self.outlet.note("Automatic pictures are on. To stop them: %show off"),
            (None, false) => self.outlet.note("Automatic pictures are off. For them: %show auto"),
        }
    }

    pub(super) fn set_formats(&mut self, formats: Option<Formats>) {
        if let Some(formats) = formats {
            self.outlet.preferences.formats = formats;
            return;
        }
        let Formats { html, svg, png, text, json } = self.outlet.preferences.formats;
        let all = [(html, "html"), (svg, "svg"), (png, "png"), (text, "text"), (json, "json")];
        let chosen: Vec<_> =
            all.iter().filter(|(is_on, _)| *is_on).map(|(_, name)| *name).collect();
        self.outlet.note(format!("Pictures carry: {}", chosen.join(" ")));
    }

    pub(super) fn reset(&mut self) {
        self.session.reset();
        self.outlet.note("Every name is forgotten, and memory is empty.");
    }
}
