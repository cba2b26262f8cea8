//! `%%compare`: one cell under each of several rules or layouts, with everything put back.

use stackbook_ir::Rules;
use stackbook_pictures::{Colour, Document, Figure, Side, SidePart, traceback};
use stackbook_session::Stage;
use stackbook_source::{Diagnostic, ErrorKind, usage_error};

use super::rules::written;
use super::{Context, Outcome, Runner};
use crate::command::{Order, Variant};
use crate::syntax::cell::{Part, Script};

impl Runner<'_> {
    /// A fault is one more result to compare. A cell that does not compile is rejected.
    pub(super) async fn compare(&mut self, script: &Script, context: Context) -> Outcome {
        self.check_comparison(script, context)?;
        let options = &script.options;
        let context = Context { is_trial: true, gives_value: true, saves_last: true, ..context };
        let mut sides = Vec::new();
        for variant in &options.variants {
            let (preferences, ending) = (self.outlet.preferences.clone(), (self.exit, self.status));
            self.session.begin_inner_cell();
            self.outlet.begin_side();
            let outcome = match self.take_up(variant, script) {
                Ok(()) => self.supplied_parts(script, context).await,
                refusal => refusal,
            };
            if outcome.is_ok() && script.leaves_memory_unseen() {
                self.draw_automatically().await;
            }
            let mut parts = self.outlet.end_side();
            self.session.recover();
            (*self.outlet.preferences, (self.exit, self.status)) = (preferences, ending);
            self.change_lens(|_| {});
            if let Err(failure) = outcome {
                if failure.stage == Stage::Rejected || failure.kind == ErrorKind::Interrupted {
                    return Err(failure);
                }
                let report = traceback(&failure.report, Colour::Plain);
                parts.push(SidePart::Document(Document::default().listing(report)));
                parts.extend(failure.report.snapshot.map(|it| SidePart::Picture(Box::new(it))));
            }
            let layout = variant.layout.map(|layout| format!("layout={} ", layout.name));
            let title = layout.unwrap_or_default() + &written(variant.rules.iter().copied());
            sides.push(Side { title: title.trim_end().into(), parts });
        }
        self.outlet.draw(Figure::Comparison(&sides));
        self.save_all(&script.parts).await
    }

    /// Whichever order the rules and the layout are changed in, the state between may have no
    /// meaning, so the layout changes under the default rules.
    fn take_up(&mut self, variant: &Variant, script: &Script) -> Outcome {
        let rules = self.rules_of(variant, script);
        if let Some(layout) = variant.layout {
            self.session.set_rules(Rules::default(), false)?;
            self.change_layout(layout);
        }
        self.session.set_rules(rules, false)
    }

    fn rules_of(&self, variant: &Variant, script: &Script) -> Rules {
        self.session.rules().with(script.options.rules.iter().chain(&variant.rules).copied())
    }

    fn check_comparison(&self, script: &Script, context: Context) -> Outcome {
        if let Some(mistake) = &script.mistake {
            return Err(self.reject(mistake.clone()));
        }
        let options = &script.options;
        let others = [
            (options.trace.is_some(), "%%trace"),
            (options.is_quiz, "%%quiz"),
            (options.expected.is_some(), "%%expect"),
            (options.is_timed, "%%time"),
        ];
        let refusal = match others.iter().find(|(is_given, _)| *is_given) {
            Some((_, name)) => format!("A cell cannot have both `%%compare` and `{name}`."),
            None if script.parts.is_empty() => "`%%compare` needs code under it.".into(),
            None if context.depth > 0 && (context.is_trial || self.outlet.is_holding()) => {
                "A file that has `%%compare` cannot be loaded by a quiz, a trial or a comparison."
                    .into()
            }
            None => String::new(),
        };
        if !refusal.is_empty() {
            return Err(self.reject(Diagnostic::new(ErrorKind::UsageError, refusal)));
        }
        for part in &script.parts {
            if let Part::Order(Order::Trace(..) | Order::Undo(_) | Order::Redo(_), line) = part {
                let error = usage_error("This command cannot run under `%%compare`.", *line);
                return Err(self.reject(error.help("Give it a cell of its own.")));
            }
        }
        options.variants.iter().try_for_each(|variant| {
            let layout = variant.layout.unwrap_or(self.session.program().layout);
            self.check_rules(self.rules_of(variant, script), layout)
        })
    }
}
