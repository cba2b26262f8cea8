//! Paints a scene as a PNG on white, at twice its size, so that it is crisp in print.

mod canvas;
mod fonts;

pub use fonts::{FontFile, FontFinder, Fonts};

use unicode_width::UnicodeWidthChar;

use crate::painting::{self, DOT_RADIUS, EDGE, Paint, Pen, Surface};
use crate::scene::{Point, Rect, Run, SMALL_COLUMN, Scene, Spot, text_width};
use canvas::{Canvas, SCALE};
use fonts::Face;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Png {
    pub bytes: Vec<u8>,
    /// The size to show it at, in CSS pixels: half its own.
    pub width: u32,
    pub height: u32,
}

pub fn draw(scene: &Scene, fonts: &mut Fonts) -> Png {
    let (width, height) = (scene.width + 2 * EDGE, scene.height + 2 * EDGE);
    let mut raster = Raster { canvas: Canvas::new(width, height, EDGE), fonts };
    painting::paint(scene, &mut raster);
    Png { bytes: raster.canvas.encode(), width: width as u32, height: height as u32 }
}

struct Raster<'a> {
    canvas: Canvas,
    fonts: &'a mut Fonts,
}

impl Surface for Raster<'_> {
    fn fill(&mut self, rect: Rect, paint: Paint) {
        self.canvas.fill(rect, paint);
    }

    /// Dashes keep step across the whole canvas, so that two lines along one track do not fill
    /// each other's gaps.
    fn path(&mut self, points: &[Point], Pen { paint, thickness, dash }: Pen) {
        for ends in points.windows(2) {
            let leg = Rect::around(ends);
            if leg.width > 0 && leg.height > 0 {
                let half = thickness as f32 / 2.0;
                let corners = [(0, half), (0, -half), (1, half), (1, -half)];
                let corner =
                    |(end, aside): (usize, f32)| Spot::along(ends[end], ends[1 - end], 0.0, aside);
                self.polygon(&corners.map(corner), paint);
                continue;
            }
            let corner = leg.corner().plus(Point { x: -thickness / 2, y: -thickness / 2 });
            let rect = Rect::new(corner, leg.width + thickness, leg.height + thickness);
            let Some((on, off)) = dash else {
                self.canvas.fill(rect, paint);
                continue;
            };
            let is_on = |at: &i32| at.rem_euclid(on + off) < on;
            if rect.width > rect.height {
                for x in (rect.x..rect.right()).filter(is_on) {
                    self.canvas.fill(Rect { x, width: 1, ..rect }, paint);
                }
            } else {
                for y in (rect.y..rect.bottom()).filter(is_on) {
                    self.canvas.fill(Rect { y, height: 1, ..rect }, paint);
                }
            }
        }
    }

    fn text(&mut self, run: &Run, at: Point) {
        let face = match run {
            Run { small: true, .. } => Face::Small,
            Run { bold: true, .. } => Face::Bold,
            _ => Face::Regular,
        };
        let mut dots = 0;
        for character in run.text.chars() {
            if character != ' ' {
                let x = if run.small { SMALL_COLUMN * dots as i32 } else { text_width(dots) };
                let pen = Point { x: at.x * SCALE + x, y: at.y * SCALE };
                self.canvas.glyph(self.fonts.glyph(character, face), pen, run.ink);
            }
            dots += character.width().unwrap_or(0) * SCALE as usize;
        }
    }

    /// Each row of dots is filled between the two sides that it meets. A dot that is only partly
    /// covered is paler.
    fn polygon(&mut self, corners: &[Spot], paint: Paint) {
        let scale = SCALE as f32;
        let span = |(least, most): (f32, f32), it: f32| (least.min(it), most.max(it));
        let (top, bottom) = corners.iter().map(|it| it.y * scale).fold((f32::MAX, f32::MIN), span);
        let pale = match paint {
            Paint::Blue => Paint::FaintBlue,
            Paint::Red => Paint::FaintRed,
            _ => Paint::Faint,
        };
        for y in top.round() as i32..bottom.round() as i32 {
            let level = (y as f32 + 0.5) / scale;
            let sides = corners.iter().zip(corners.iter().cycle().skip(1));
            let met = sides.filter(|(a, b)| (a.y <= level) != (b.y <= level));
            let met = met.map(|(a, b)| (a.x + (b.x - a.x) * (level - a.y) / (b.y - a.y)) * scale);
            let (left, right) = met.fold((f32::MAX, f32::MIN), span);
            for (more, paint) in [(0.25, pale), (-0.2, paint)].into_iter().filter(|_| left <= right)
            {
                let (x, end) = ((left - more).round() as i32, (right + more).round() as i32);
                self.canvas.fill_dots(Rect { x, y, width: end - x, height: 1 }, paint);
            }
        }
    }

    fn dot(&mut self, centre: Point, paint: Paint) {
        let radius = DOT_RADIUS * SCALE;
        for down in -radius..radius {
            let half = ((4 * radius * radius - (2 * down + 1).pow(2)).isqrt() + 1) / 2;
            let (x, y) = (centre.x * SCALE - half, centre.y * SCALE + down);
            self.canvas.fill_dots(Rect { x, y, width: 2 * half, height: 1 }, paint);
        }
    }
}
