//! Back and Next with no script and no style sheet, as in an untrusted notebook.
//!
//! Whole steps stand far apart on a strip. Before it lies an empty `<details>` for each step but
//! the first, and each open one pushes the strip along by a step. So the only state is how many
//! are open, and every value of it is a true step. A closed one's summary lies on Next and an open
//! one's on Back, so whichever has the focus does what the word under it says.
//!
//! Enter twice on one summary must undo itself. JupyterLab leaves no `name`, `tabindex` or usable
//! `<input>` that could move the focus or keep other state. Its fragment links only scroll, which
//! moves the whole notebook, and leave the focus behind on a step that is out of sight.
//!
//! Opening a `<details>` hides nothing from a screen reader, so the steps on the strip are inert,
//! but for the first. Each `<details>` is instead named after one step, and holds it in words.
//!
//! Find and Tab can scroll a box that hides its overflow, but never backwards. So one box hides
//! what lies to the left, and a right-to-left one around it hides what lies to the right.

use stackbook_snapshot::Stepper;

use super::page::{Pages, inert};
use super::pieces::Pieces;
use super::spoken;
use crate::html::fitting::Window;
use crate::html::{em, paragraph};
use crate::scene::{Item, Scene, key_steps, step_title};

/// Each step is a tab stop, and is stored whole.
const MOST_STEPS: usize = 24;
const MOST_BYTES: usize = 200_000;
const PRINTED_STEPS: usize = 4;
const SOURCE_LINES: u32 = 7;
const TALLEST_PICTURE: i32 = 380;
/// The distance from one step to the next on the strip, which is the most width that they can use.
const PITCH: usize = 3000;
/// A summary's padding is room for the focus ring, which the other summaries' borders would hide.
const BUTTON: &str = "position:absolute;left:2px;box-sizing:border-box;width:70px;height:32px;margin:2px 0 0;padding:3px;border-radius:7px";
const UNSEEN: &str = "font-size:0;line-height:0";
/// The distance from Back down to Next.
const BUTTON_PITCH: usize = 32;

pub fn pages(stepper: &Stepper, pictures: &[Scene], pieces: &Pieces) -> String {
    let pages = Pages::new(stepper, SOURCE_LINES);
    let beside_buttons = format!("min-height:{}px;padding:6px 0 0 82px", 2 * BUTTON_PITCH + 4);
    let page = |index: usize| {
        let picture = &pictures[index];
        let html = pieces.pictures[index].iter().map(|&number| &*pieces.html[number]);
        let (closed, items) = closed_up(picture, html);
        let window = Window::onto_focus(&closed, picture.height, TALLEST_PICTURE);
        match index {
            0 => pages.html(&pages.contents(index), &window, &items, &beside_buttons),
            _ => {
                pages.html(&pages.contents(index).inert(), &window, &inert(&items), &beside_buttons)
            }
        }
    };
    let printed = key_steps(stepper, PRINTED_STEPS);
    let words = |index: usize| spoken::step(&stepper.steps[index], &pictures[index]);
    let largest = printed.iter().map(|&it| page(it).len() + words(it).len()).max().unwrap_or(1);
    let held = spread(pictures.len(), (MOST_BYTES / largest).min(MOST_STEPS), &printed);

    let mut strip: Vec<_> = held.iter().enumerate().map(|(place, &index)| {
        format!(
            r#"<div class="stackbook-step{}" style="position:relative;left:-{}px;flex:none;order:1;width:100%;margin-right:-100%">{}</div>"#,
            if printed.contains(&index) { " stackbook-key" } else { "" },
            place * PITCH,
            page(index),
        )
    }).collect();
    // They are read after the first step, but laid out before it.
    strip.insert(1, buttons(stepper, &held[1..], words));
    let note = match (held.len(), pictures.len()) {
        (held, all) if held == all => String::new(),
        (held, all) => paragraph(&format!(
            "Only {held} steps are shown here. Trust the notebook, or allow scripts, to see all {all}."
        )),
    };
    format!(
        r#"<div class="stackbook-unscripted"><div style="max-width:{PITCH}px;overflow:hidden;direction:rtl"><div style="position:relative;margin-right:-{length}px;padding-right:{length}px;overflow:hidden;direction:ltr"><div class="stackbook-strip" style="display:flex">{}</div></div></div>{note}</div>"#,
        strip.concat(),
        length = held.len() * PITCH,
    )
}

/// A picture's size and HTML, without the empty room above its legend that only other steps need.
fn closed_up<'a>(picture: &Scene, html: impl Iterator<Item = &'a str>) -> (Scene, String) {
    let (mut memory, mut legend, mut floor) = (String::new(), String::new(), 0);
    for (bounds, html) in picture.items.iter().map(Item::bounds).zip(html) {
        if bounds.y < picture.floor {
            floor = floor.max(bounds.bottom() + 2);
            memory += html;
        } else {
            legend += html;
        }
    }
    let by = floor - picture.floor;
    let html = format!(r#"{memory}<div style="position:absolute;top:{}">{legend}</div>"#, em(by));
    (Scene { height: (picture.height + by).max(1), items: Vec::new(), floor, ..*picture }, html)
}

/// The `keys`, and others up to `most` steps in all that are as far from those as they can be.
fn spread(count: usize, most: usize, keys: &[usize]) -> Vec<usize> {
    let mut held = keys.to_vec();
    while held.len() < most.min(count) {
        let distance = |index: &usize| held.iter().map(|it| it.abs_diff(*index)).min();
        held.extend((0..count).max_by_key(distance));
    }
    held.sort_unstable();
    held
}

/// The mouse meets the earliest summary, so after Next the Tab key finds Back behind it.
fn buttons(stepper: &Stepper, later_steps: &[usize], words: impl Fn(usize) -> String) -> String {
    let labels = [(0, "Back"), (BUTTON_PITCH, "Next")].map(|(top, word)| {
        format!(
            r#"<span inert style="{BUTTON};top:{top}px;font-size:13px;line-height:26px;text-align:center"><span style="display:block;border-radius:4px;background:rgba(128,128,128,.14)">{word}</span></span> "#
        )
    });
    let switches = later_steps.iter().zip((1..=later_steps.len()).rev()).map(|(&index, layer)| {
        format!(
            r#"<details style="margin:0;padding:0;border:0"><summary style="{BUTTON};display:block;z-index:{layer};outline-width:2px;background:none;cursor:pointer"><span style="display:block;box-sizing:border-box;height:100%;border:2px solid #2b7fd8;border-radius:4px;{UNSEEN}">{}</span></summary><div style="width:{PITCH}px;height:{BUTTON_PITCH}px;margin:0;overflow:hidden;{UNSEEN}">{}</div></details>"#,
            step_title(stepper, index),
            words(index),
        )
    });
    format!(
        r#"<div class="stackbook-switches" style="display:flex;flex:none;align-items:flex-end;height:{BUTTON_PITCH}px">{}{}</div>"#,
        labels.concat(),
        switches.collect::<String>(),
    )
}
