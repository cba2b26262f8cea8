//! The box around a scene, which shrinks it to the room that it has, and only then scrolls.
//!
//! A scene's lengths are in `em`, so its font size is its scale, and `fitting.css` chooses that.
//! A sanitiser drops the style sheet and allows no unit that follows the room, so the inline size
//! is the one that suits a narrow notebook.

use std::ops::Range;

use super::{MONOSPACE, NO_MATHJAX, em, embedding, more};
use crate::scene::{Direction, LINE, Rect, Scene};

const FULL_FONT: i32 = 12;
/// Larger than the style sheet's floor, because a reader with a wide screen gets it too.
const LEAST_FONT: i32 = 9;
/// Under a minimum font size of 16 pixels: the size at which small text fits, and the size of `ex`.
const GROWN_FONT: i32 = 19;
const EX_AT_16: f32 = 8.75;
/// The width of an output in a JupyterLab of 1,000 pixels with its file browser open.
const NARROW_NOTEBOOK: i32 = 548;

/// A scene's `items`, ready to stand in any page.
pub fn fitted(scene: &Scene, items: &str) -> String {
    Window::onto(scene).around(items) + &style()
}

pub fn style() -> String {
    embedding::style(include_str!("fitting.css"))
}

/// How a scene is seen where there is no style sheet or script to decide.
pub struct Window<'a> {
    pub scene: &'a Scene,
    font: i32,
    /// Declarations for the box that scrolls, each after a semicolon.
    scrolling: String,
    is_tab_stop: bool,
    /// Which way it scrolls if the room is narrow, and which way it does in any room.
    across: Direction,
    along: Option<Direction>,
}

impl Window<'_> {
    pub fn onto(scene: &Scene) -> Window<'_> {
        let font = font_to_fit(scene.width, NARROW_NOTEBOOK);
        Window {
            scene,
            font,
            scrolling: String::new(),
            is_tab_stop: true,
            across: Direction::Right,
            along: None,
        }
    }

    /// One that is at most `tallest`, and opens at the corner nearest to the scene's focus. Its
    /// text is of the size that suits a scene of `height`.
    pub fn onto_focus(scene: &Scene, height: i32, tallest: i32) -> Window<'_> {
        let font = Window::onto(scene).font.min(font_to_fit(height, tallest));
        let is_late = |part: Range<i32>, whole: i32| part.start > whole - part.end;
        let focus: Rect = scene.focus.unwrap_or_default();
        let is_low = focus.bottom() * font > tallest * FULL_FONT
            && is_late(focus.y..focus.bottom(), scene.height);
        let is_right = is_late(focus.x..focus.right(), scene.width);
        let scrolling = format!(
            ";max-height:{}px;display:flex;flex-direction:column{}{}",
            tallest + LINE,
            if is_low { "-reverse" } else { "" },
            if is_right { ";direction:rtl" } else { "" },
        );
        let across = if is_right { Direction::Left } else { Direction::Right };
        let along = Some(if is_low { Direction::Up } else { Direction::Down })
            .filter(|_| scene.height * font > (tallest + LINE) * FULL_FONT);
        Window { scene, font, scrolling, is_tab_stop: false, across, along }
    }

    pub fn width(&self) -> i32 {
        self.scene.width * self.font / FULL_FONT + 1
    }

    pub fn around(&self, items: &str) -> String {
        let Window { scene, font, scrolling, .. } = self;
        let (width, height) = (scene.width, scene.height);
        // Chromium's minimum font size enlarges letters but not `em`. It does enlarge `ex`, which
        // is otherwise nothing in so small a font.
        let growth = (GROWN_FONT - font) as f32 / EX_AT_16;
        let tab_stop = if self.is_tab_stop { r#" tabindex="0""# } else { "" };
        format!(
            r#"<div class="stackbook-picture {NO_MATHJAX}" style="margin:4px 0;--wide:{width};--tall:{height}"><div class="stackbook-window" role="group" aria-label="Memory"{tab_stop} style="overflow:auto;font-size:.01px{scrolling}"><div class="stackbook-scene" style="position:relative;flex:none;width:{};height:{};margin-right:auto;{MONOSPACE};font-size:{font}px;font-size:calc({font}px + {growth:.2}ex);line-height:1.5;direction:ltr;text-align:left;white-space:normal;overflow-wrap:normal;word-break:normal">{items}</div></div>{}</div>"#,
            em(width),
            em(height),
            self.hint(),
        )
    }

    /// Unless the scene is too tall, it has height only in a room that is too narrow, since
    /// percentages of padding are of the room's width.
    fn hint(&self) -> String {
        let (height, way) = match self.along {
            Some(way) => (format!("{LINE}px"), way),
            None => (format!("calc({}px - 10000%)", 100 * (self.width() - 1)), self.across),
        };
        format!(
            r#"<div class="stackbook-hint" aria-hidden="true" style="position:relative;max-height:{LINE}px;overflow:hidden"><div style="padding-top:{height}"></div>{}</div>"#,
            more(way),
        )
    }
}

/// Whole sizes only, and not 11: where letters snap to pixels, those are as wide as at 12.
fn font_to_fit(length: i32, room: i32) -> i32 {
    let fits = |font: &i32| length * font <= room * FULL_FONT;
    [FULL_FONT, 10].into_iter().find(fits).unwrap_or(LEAST_FONT)
}
