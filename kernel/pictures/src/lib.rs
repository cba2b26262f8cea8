//! Draws snapshots, steppers, reports and documents as HTML, SVG, PNG, text and JSON.
//!
//! Geometry is computed once, as a [`scene`], which HTML, SVG and PNG then only paint. The
//! same input always gives the same bytes. Callers pass raw user text: it is made harmless here.

mod comparison;
mod document;
mod figure;
mod html;
mod json;
mod locations;
mod painting;
mod png;
mod quiz;
pub mod scene;
mod shortening;
mod svg;
mod text;
mod traceback;
mod words;

pub use comparison::{Side, SidePart};
pub use document::{Column, Document, Node, Table, Tone};
pub use figure::{Figure, Formats, Image, Renderer, Rendering};
pub use locations::Locations;
pub use png::{FontFile, FontFinder, Png};
pub use quiz::Quiz;
pub use traceback::{Colour, traceback};
