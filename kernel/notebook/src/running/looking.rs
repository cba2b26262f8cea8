//! The commands that show memory and code as they are now.

use stackbook_inspect::{Inspector, Variable};
use stackbook_pictures::{Document, Figure};
use stackbook_session::Stage;
use stackbook_source::{Diagnostic, Language, Span, nearest_name, quoted, usage_error};

use super::{Outcome, Runner};
use crate::{assist, help, views};

impl Runner<'_> {
    pub(super) fn heap(&mut self) {
        let table = views::heap(self.look());
        self.outlet.draw(Figure::Document(&table));
    }

    pub(super) fn environment(&mut self) {
        let tables = views::environment(self.look());
        self.outlet.draw(Figure::Document(&tables));
    }

    /// A place is shown where it lies, and any other value as it would be stored.
    pub(super) fn bytes(&mut self, expression: &str, language: Language) -> Outcome {
        let view = |look: Inspector, object: &Variable| {
            let mut object = object.clone();
            object.name = expression.to_owned();
            views::bytes(look, &object)
        };
        let table = match self.session.locate(language, expression, view) {
            Err(failure) if failure.stage == Stage::Rejected => {
                self.session.evaluate(language, expression, view)
            }
            located => located,
        }?;
        self.outlet.draw(Figure::Document(&table));
        Ok(())
    }

    pub(super) fn storage(&mut self, function: Option<&str>, line: Span) -> Outcome {
        self.draw_or_reject(views::storage(self.look(), function), line)
    }

    pub(super) fn instructions(&mut self, function: &str, line: Span) -> Outcome {
        self.draw_or_reject(views::code(self.look(), function), line)
    }

    pub(super) fn collect(&mut self) {
        let story = views::collection(self.look());
        if self.session.collect(&mut self.outlet) {
            let stepper = story.finish(self.look());
            self.outlet.draw(Figure::Stepper(&stepper));
        } else {
            self.outlet.note("Memory is too full to collect here. Put %gc in a cell of its own.");
        }
    }

    pub(super) fn help(&mut self, topic: Option<&str>, line: Span, language: Language) -> Outcome {
        let Some(topic) = topic else {
            self.outlet.page(&help::overview());
            return Ok(());
        };
        let word = |language| assist::describe_word(self.session, language, topic);
        let Some(page) = help::about(topic)
            .or_else(|| [language, Language::C, Language::Mini].into_iter().find_map(word))
        else {
            let error = usage_error(format!("There is no help on {}.", quoted(topic)), line);
            let error = match nearest_name(topic.trim_start_matches('%'), help::topics()) {
                Some(meant) => error.help(format!("Did you mean `%help {meant}`?")),
                None => error.help("Type `%help` to see the commands and topics."),
            };
            return Err(self.reject(error));
        };
        self.outlet.page(&page);
        Ok(())
    }

    fn look(&self) -> Inspector<'_> {
        self.session.look()
    }

    fn draw_or_reject(&mut self, view: Result<Document, Diagnostic>, line: Span) -> Outcome {
        let document = view.map_err(|error| self.reject(error.at(line)))?;
        self.outlet.draw(Figure::Document(&document));
        Ok(())
    }
}
