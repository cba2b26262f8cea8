//! Paints a scene as a PNG on white, at twice its size, so that it is crisp in print.

mod canvas;
mod fonts;

pub use fonts::{FontFile, FontFinder, Fonts};

use unicode_width::UnicodeWidthChar;

use crate::painting::{self, DOT_RADIUS, EDGE, Paint, Pen, Surface};
use crate::scene::{Direction, HEAD, Point, Rect, Run, SMALL_COLUMN, Scene, text_width};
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
        for leg in points.windows(2).map(Rect::around) {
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

    fn head(&mut self, tip: Point, direction: Direction, paint: Paint) {
        let (tip, across) = (Point { x: tip.x * SCALE, y: tip.y * SCALE }, direction.turned());
        for back in 0..HEAD * SCALE {
            let half = back / 2 + 1;
            let near = tip.step(direction, -back).step(across, -half);
            let far = tip.step(direction, -back - 1).step(across, half);
            self.canvas.fill_dots(Rect::around(&[near, far]), paint);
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
