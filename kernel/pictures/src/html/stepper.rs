//! A stepper that works with no script, and holds each item only once for as long as it lasts.
//!
//! Every step but the first is a `<details>`, and the reader is at step `n` when the first `n` are
//! open. Each open one adds a page's height to the box around them all, so that box's height counts
//! the steps, and the stage shows only its top page. An item appears when the `<details>` that holds
//! it opens. It hangs from a strut that is as tall as that box but never shorter than at the item's
//! last step: so it stays put until then, and afterwards is pushed down out of sight.

use std::collections::HashMap;

use stackbook_snapshot::Stepper;

use super::{MONOSPACE, NO_MATHJAX, SCENE_FONT, fill, items, paragraph};
use crate::scene::{BUTTON, Fill, Rect, Scene, step_title};

const SCRIPT: &str = include_str!("stepper.js");
const NEXT_LEFT: i32 = BUTTON.width + 6;

pub fn stepper(stepper: &Stepper, pages: &[Scene]) -> String {
    let rest = if stepper.rest.is_empty() { String::new() } else { paragraph(&stepper.rest) };
    let Some(&Scene { width, height, .. }) = pages.first() else {
        return format!(r#"<div class="{NO_MATHJAX}"><p>There are no steps.</p>{rest}</div>"#);
    };
    let mut html = format!(
        r#"<div class="stackbook-stepper {NO_MATHJAX}" style="overflow-x:auto"><div style="position:relative;width:{width}px;height:{height}px;margin:4px 0;z-index:0;overflow:hidden;{MONOSPACE};{SCENE_FONT}"><div style="position:relative">"#
    );
    // What shows at either end of the run, where no button covers it.
    for (left, label) in [(0, "Back"), (NEXT_LEFT, "Next")] {
        html += &format!(
            r#"<span style="{};left:{left}px;top:0;background:{};opacity:.6">{label}</span> "#,
            button(),
            fill(Fill::Grey),
        );
    }
    for (step, lasting) in lifetimes(pages).into_iter().enumerate() {
        let items = lasting.into_iter().map(|(last, items)| match last + 1 == pages.len() {
            true => format!(r#"<div style="position:absolute;top:0">{items}</div>"#),
            false => strut(last as i32 * height, &items),
        });
        let items: String = items.collect();
        html += &match step {
            0 => items,
            _ => details(&step_title(stepper, step), step as i32, height, &items),
        };
    }
    let script: String =
        SCRIPT.lines().map(str::trim).filter(|line| !line.starts_with("//")).collect();
    html + &format!("</div></div>{rest}</div><script>{script}</script>")
}

/// For each step, the HTML of the items that appear at it, in groups with the last step that shows
/// them. The first step is what a reader sees with no styles, so its items keep their order.
fn lifetimes(pages: &[Scene]) -> Vec<Vec<(usize, String)>> {
    let mut lifetimes = vec![Vec::<(usize, String)>::new(); pages.len()];
    let mut lives: Vec<(usize, usize)> = Vec::new();
    let mut order = Vec::new();
    let mut showing: HashMap<String, usize> = HashMap::new();
    for (step, page) in pages.iter().enumerate() {
        for html in page.items.iter().map(items::item) {
            match showing.get(&html) {
                Some(&life) if lives[life].1 + 1 >= step => lives[life].1 = step,
                _ => {
                    showing.insert(html.clone(), lives.len());
                    lives.push((step, step));
                    order.push(html);
                }
            }
        }
    }
    for ((first, last), html) in lives.into_iter().zip(order) {
        let groups = &mut lifetimes[first];
        let joinable = if first == 0 { groups.len().saturating_sub(1) } else { 0 };
        match groups[joinable..].iter_mut().find(|(until, _)| *until == last) {
            Some((_, group)) => group.push_str(&html),
            None => groups.push((last, html)),
        }
    }
    lifetimes
}

fn strut(least: i32, items: &str) -> String {
    format!(
        r#"<div style="position:absolute;top:{}px;height:100%;min-height:{least}px"><div style="position:absolute;top:100%">{items}</div></div>"#,
        -least
    )
}

/// Its summary is both buttons: Next is on the stage one step before this, and Back at this step.
fn details(title: &str, step: i32, height: i32, items: &str) -> String {
    let face = button() + ";background:#1f6fc5";
    format!(
        r#"<details style="margin:0;padding:0;border:0"><summary style="display:block;position:absolute;top:100%;margin:{}px 0 0;padding:0;font-size:0;color:#fff;cursor:pointer;z-index:1">{title} <span style="{face};left:{NEXT_LEFT}px;top:0">Next</span> <span style="{face};left:0;top:{}px">Back</span></summary><div style="height:{height}px;margin:0"></div>{items}</details>"#,
        (1 - step) * height,
        -height,
    )
}

fn button() -> String {
    let Rect { width, height, .. } = BUTTON;
    format!(
        "position:absolute;width:{width}px;font:13px/{height}px sans-serif;text-align:center;border-radius:4px"
    )
}
