//! Draws snapshots, steppers, reports and documents as HTML, PNG, text and JSON.
//!
//! Geometry is computed once, as a [`scene`], which the HTML and the PNG then only paint. The
//! same input always gives the same bytes. Callers pass raw user text: it is made harmless here.

mod document;
mod figure;
mod html;
mod json;
mod png;
pub mod scene;
mod shortening;
mod text;
mod traceback;
mod words;

pub use document::{Column, Document, Node, Table, Tone};
pub use figure::{Figure, Formats, Renderer, Rendering};
pub use png::{FontFile, FontFinder, Png};
pub use traceback::{Colour, traceback};
