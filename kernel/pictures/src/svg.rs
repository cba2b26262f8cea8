//! Paints a scene as SVG on white, with text that can be selected, searched and edited.

use crate::html::escape;
use crate::painting::{self, DOT_RADIUS, EDGE, PALETTE, Paint, Pen, Surface};
use crate::scene::{Point, Rect, Run, Scene, Spot};

pub fn draw(scene: &Scene) -> String {
    let (width, height) = (scene.width + 2 * EDGE, scene.height + 2 * EDGE);
    let mut svg = Svg(format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="-{EDGE} -{EDGE} {width} {height}" font-family="'DejaVu Sans Mono',Menlo,Consolas,monospace" font-size="12" xml:space="preserve">"#
    ));
    svg.fill(Rect { x: -EDGE, y: -EDGE, width, height }, Paint::White);
    painting::paint(scene, &mut svg);
    svg.0 + "\n</svg>\n"
}

struct Svg(String);

impl Svg {
    fn add(&mut self, element: String) {
        self.0.extend(["\n", &element]);
    }
}

impl Surface for Svg {
    fn fill(&mut self, Rect { x, y, width, height }: Rect, paint: Paint) {
        let fill = colour(paint);
        self.add(format!(
            r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{fill}"/>"#
        ));
    }

    fn path(&mut self, points: &[Point], Pen { paint, thickness, dash }: Pen) {
        let points =
            listed(points.iter().map(|&it| it.into()), if thickness == 1 { 0.5 } else { 0.0 });
        let dash = dash.map(|(on, off)| format!(r#" stroke-dasharray="{on} {off}""#));
        self.add(format!(
            r#"<polyline points="{points}" fill="none" stroke="{}" stroke-width="{thickness}"{}/>"#,
            colour(paint),
            dash.unwrap_or_default(),
        ));
    }

    fn text(&mut self, run: &Run, Point { x, y }: Point) {
        // XML has no way to write these two, even as references.
        let text = escape(&run.text.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}"));
        let bold = if run.bold { r#" font-weight="bold""# } else { "" };
        let small = if run.small { r#" font-size="10""# } else { "" };
        // Browsers collapse spaces in spite of `xml:space`, which other programs go by.
        let is_spaced = text.starts_with(' ') || text.contains("  ");
        let spaces = if is_spaced { r#" style="white-space:pre""# } else { "" };
        let fill = colour(run.ink.into());
        self.add(format!(
            r#"<text x="{x}" y="{y}" fill="{fill}"{bold}{small}{spaces}>{text}</text>"#
        ));
    }

    fn polygon(&mut self, corners: &[Spot], paint: Paint) {
        let points = listed(corners.iter().copied(), 0.0);
        self.add(format!(r#"<polygon points="{points}" fill="{}"/>"#, colour(paint)));
    }

    fn dot(&mut self, Point { x, y }: Point, paint: Paint) {
        self.add(format!(
            r#"<circle cx="{x}" cy="{y}" r="{DOT_RADIUS}" fill="{}"/>"#,
            colour(paint)
        ));
    }
}

fn colour(paint: Paint) -> String {
    format!("#{:06x}", PALETTE[paint as usize])
}

fn listed(points: impl Iterator<Item = Spot>, shift: f64) -> String {
    let rounded = |it: f32| (f64::from(it) * 10.0).round() / 10.0 + shift;
    let point = |at: Spot| format!("{},{}", rounded(at.x), rounded(at.y));
    points.map(point).collect::<Vec<_>>().join(" ")
}
