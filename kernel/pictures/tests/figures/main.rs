//! Figures of snapshots that are written out or made at random.

mod build;
mod documents;
mod formats;
mod geometry;
mod samples;
mod steppers;
mod structures;

use stackbook_pictures::{Figure, Formats, Renderer, Rendering};

fn render(figure: Figure) -> Rendering {
    Renderer::with_png(Box::new(|_| None)).render(figure, Formats::ALL)
}

fn html(figure: Figure) -> String {
    let formats = Formats { html: true, text: false, ..Formats::TEXT };
    Renderer::default().render(figure, formats).html.unwrap_or_default()
}

fn text(figure: Figure) -> String {
    Renderer::default().render(figure, Formats::TEXT).text.unwrap_or_default()
}

/// The words that are left of HTML when its tags are taken out.
fn stripped(html: &str) -> String {
    let pieces = html.split('<').filter(|piece| !piece.starts_with("style>"));
    let between_tags = pieces.filter_map(|piece| Some(piece.split_once('>')?.1));
    between_tags.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}
