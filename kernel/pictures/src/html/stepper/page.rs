//! One step as flowing HTML: its sentence, and under it the source and output beside the picture.

use stackbook_snapshot::{Step, Stepper};

use crate::html::fitting::Window;
use crate::html::{LINE_COLOUR, MONOSPACE, escape, fill, prose};
use crate::scene::listing::{self, Excerpt, excerpts};
use crate::scene::{Fill, LINE, PADDING, Run, step_sentence, step_title, text_width};
use crate::words::{clean, columns};

/// The words that differ from step to step, in pieces of HTML of which most recur.
#[derive(Default)]
pub struct Contents {
    pub sentence: String,
    pub source_name: String,
    pub source: Vec<String>,
    pub output: Vec<String>,
}

impl Contents {
    pub fn inert(self) -> Contents {
        Contents {
            sentence: inert(&self.sentence),
            source_name: inert(&self.source_name),
            source: vec![inert(&self.source.concat())],
            output: vec![inert(&self.output.concat())],
        }
    }
}

/// Drawn, but passed over by screen readers. A box that scrolls must stay outside it.
pub fn inert(html: &str) -> String {
    format!("<div inert>{html}</div>")
}

/// The sizes that all steps share, so that nothing jumps.
pub struct Pages<'a> {
    stepper: &'a Stepper,
    excerpts: Vec<Option<Excerpt<'a>>>,
    columns: usize,
    source_lines: usize,
    output_lines: usize,
}

impl Pages<'_> {
    pub fn new(stepper: &Stepper, most_source_lines: u32) -> Pages<'_> {
        let excerpts = excerpts(&stepper.steps, most_source_lines);
        let (mut widest, mut source_lines, mut output_lines) = (0, 0, 0);
        for (step, excerpt) in stepper.steps.iter().zip(&excerpts) {
            let source = excerpt.iter().flat_map(Excerpt::numbered);
            let source: Vec<_> = source.map(|runs| Run::joined(&runs)).collect();
            let output = listing::output_tail(&step.output);
            widest = source.iter().chain(&output).map(|it| columns(it)).fold(widest, usize::max);
            source_lines = source_lines.max(source.len());
            output_lines = output_lines.max(output.len());
        }
        Pages { stepper, excerpts, columns: widest, source_lines, output_lines }
    }

    pub fn contents(&self, index: usize) -> Contents {
        let (step, excerpt) = (&self.stepper.steps[index], &self.excerpts[index]);
        let lines = |it: &Excerpt| it.lines.clone().map(|at| source_line(step, it, at)).collect();
        let printed = listing::output_tail(&step.output).into_iter();
        Contents {
            sentence: sentence(self.stepper, index),
            source_name: excerpt.iter().map(|it| escape(&clean(&it.source.name))).collect(),
            source: excerpt.as_ref().map(lines).unwrap_or_default(),
            output: printed.map(|line| format!("<div>{} </div>", escape(&line))).collect(),
        }
    }

    /// `sentence_style` is declarations that make room for controls.
    pub fn html(
        &self,
        contents: &Contents,
        window: &Window,
        items: &str,
        sentence_style: &str,
    ) -> String {
        let Contents { sentence, source_name, source, output } = contents;
        let listings = self.listing("source", source_name, source, self.source_lines)
            + &self.listing("output", "Output", output, self.output_lines);
        let listings = if listings.is_empty() {
            listings
        } else {
            format!(
                r#"<div class="stackbook-listings" style="width:{}px;max-width:100%;{MONOSPACE};font-size:12px;line-height:{LINE}px">{listings}</div>"#,
                text_width(self.columns.max(16) + 3) + 2 * PADDING,
            )
        };
        format!(
            r#"<div class="stackbook-sentence" style="{sentence_style}"><div>{sentence}</div></div><div style="display:flex;flex-wrap:wrap;column-gap:16px">{listings}<div class="stackbook-memory" style="flex:1 1 {}px;min-width:0px;--wide:{}">{}</div></div>"#,
            window.width(),
            window.scene.width,
            window.around(items),
        )
    }

    /// A titled box, unless it would be empty at every step.
    fn listing(&self, kind: &str, title: &str, lines: &[String], most_lines: usize) -> String {
        if most_lines == 0 {
            return String::new();
        }
        format!(
            r#"<div class="stackbook-{kind}-name" style="height:{LINE}px;margin-top:4px;overflow:hidden;font-weight:700">{title}</div><div class="stackbook-{kind}" style="position:relative;box-sizing:content-box;min-height:{}px;--lines:{most_lines};padding:3px {PADDING}px;border:1px solid {LINE_COLOUR};overflow:auto;white-space:pre">{}</div>"#,
            most_lines as i32 * LINE,
            lines.concat(),
        )
    }
}

fn sentence(stepper: &Stepper, index: usize) -> String {
    let step = &stepper.steps[index];
    let (title, text) = (step_title(stepper, index), prose(&step_sentence(step)));
    if step.fault {
        let shade = fill(Fill::Fault);
        return format!(r#"<b>{title}:</b> <span style="background:{shade}">{text}</span>"#);
    }
    format!("<b>{title}:</b> {text}")
}

fn source_line(step: &Step, excerpt: &Excerpt, line: u32) -> String {
    let number = listing::number(excerpt.source, line);
    let number = format!(r#"<span style="opacity:.75">{number}</span>"#);
    let Some(highlight) = step.highlight.as_ref().filter(|it| listing::covered(it).contains(&line))
    else {
        return format!("<div> {number}{}</div>", escape(&listing::line(excerpt.source, line)));
    };
    let [before, part, after] = listing::split(highlight, line).map(|it| escape(&it));
    format!(
        r#"<div>{}{number}{before}<span class="stackbook-running" style="background:{};text-decoration:underline">{part}</span>{after}</div>"#,
        if line == highlight.line() { "►" } else { " " },
        fill(if step.fault { Fill::Fault } else { Fill::Changed }),
    )
}
