//! Geometry: where every table, label and arrow goes, in CSS pixels.
//!
//! A snapshot, as its view has it (`simple`, `environment`), becomes panels (`panels`, `blocks`,
//! `nodes`, `rows`, `strips`), which a plan gives their places (`plan`, `forest`, `heap`, `placing`),
//! between which arrows are drawn (`wires`, `direct`, `router`, `arrows`).

mod across;
mod arrows;
mod blocks;
mod direct;
mod document;
mod environment;
mod fields;
mod forest;
mod forms;
mod frontier;
mod geometry;
mod heap;
mod items;
mod legend;
pub(crate) mod listing;
mod memory;
mod nodes;
pub(crate) mod panels;
mod placing;
mod plan;
mod registers;
mod router;
mod rows;
mod simple;
mod stepper;
mod strips;
mod wires;

pub(crate) use blocks::{has_label, remark};
pub(crate) use document::{document, report};
pub use geometry::{Direction, Point, Rect, Spot};
pub use items::{Arrow, Border, Cell, Fill, Ink, Item, Label, Row, Run, Scene, Strip, Table};
pub(crate) use legend::EMPTY;
pub use memory::{picture, picture_alone};
pub use stepper::steps;
pub(crate) use stepper::{
    SOURCE_LINES, StepPages, key_steps, step_pictures, step_sentence, step_title,
};

/// Tables and arrows lie on a grid of this pitch.
pub const GRID: i32 = 7;
/// The height of a table's row: three tracks, so that several arrows can meet one row.
pub const ROW: i32 = 3 * GRID;
/// The height of a row of small text.
pub const CAPTION: i32 = 2 * GRID;
/// The width of a column of small text.
pub const SMALL_COLUMN: i32 = 6;
/// The height of a line of a label.
pub const LINE: i32 = 18;
/// The space between a cell's edge and its text.
pub const PADDING: i32 = 6;
/// The length of an arrowhead.
pub const HEAD: i32 = 8;
/// The width of the band round a table that has one.
pub const BAND: i32 = 4;
/// The width of a notebook's output area.
pub const PAGE: i32 = 900;

/// The width of so many columns of text. No common 12-pixel monospace font is wider.
pub fn text_width(columns: usize) -> i32 {
    (columns * 29).div_ceil(4) as i32
}

/// The least multiple of [`GRID`] that is not smaller.
fn snap(length: i32) -> i32 {
    (length + GRID - 1).div_euclid(GRID) * GRID
}
