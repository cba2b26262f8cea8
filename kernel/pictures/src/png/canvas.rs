//! An image of sixteen colours. So few keep the file small and quick to compress.

use super::fonts::Glyph;
use crate::painting::{PALETTE, Paint};
use crate::scene::{Ink, Point, Rect};

/// Dots to a CSS pixel.
pub const SCALE: i32 = 2;
/// The largest side, in CSS pixels. What lies beyond is cut off.
const LARGEST: i32 = 8000;

pub struct Canvas {
    /// In CSS pixels.
    width: i32,
    height: i32,
    /// Where the scene's corner lies, across and down.
    edge: i32,
    /// Rows as the file has them: two dots to a byte, so each byte is one CSS pixel wide.
    pairs: Vec<u8>,
}

impl Paint {
    /// Two dots of it, side by side.
    fn pair(self) -> u8 {
        self as u8 * 0x11
    }
}

impl Canvas {
    /// All three are in CSS pixels.
    pub fn new(width: i32, height: i32, edge: i32) -> Canvas {
        let [width, height] = [width, height].map(|side| side.min(LARGEST));
        let pairs = vec![Paint::White.pair(); (width * height * SCALE) as usize];
        Canvas { width, height, edge, pairs }
    }

    pub fn fill(&mut self, rect: Rect, paint: Paint) {
        let [left, right] = [rect.x, rect.right()].map(|x| (x + self.edge).clamp(0, self.width));
        let [top, bottom] = [rect.y, rect.bottom()].map(|y| (y + self.edge).clamp(0, self.height));
        for row in (top * SCALE..bottom * SCALE).map(|y| y * self.width) {
            // Most rows are of upright lines, which are not worth a call to `fill`.
            match &mut self.pairs[(row + left) as usize..(row + right) as usize] {
                [only] => *only = paint.pair(),
                pairs => pairs.fill(paint.pair()),
            }
        }
    }

    pub fn fill_dots(&mut self, rect: Rect, paint: Paint) {
        for y in rect.y..rect.bottom() {
            (rect.x..rect.right()).for_each(|x| self.dot(Point { x, y }, paint));
        }
    }

    /// Every fill is pale, so the same three shades smooth a glyph's edge on any of them.
    pub fn glyph(&mut self, glyph: &Glyph, pen: Point, ink: Ink) {
        let shades = match ink {
            Ink::Plain | Ink::Unseen => [Paint::Faint, Paint::Dim, Paint::Black],
            Ink::Dim => [Paint::Faint, Paint::Line, Paint::Dim],
            Ink::Blue => [Paint::FaintBlue, Paint::Blue, Paint::Blue],
            Ink::Red => [Paint::FaintRed, Paint::Red, Paint::Red],
        };
        for &(offset, shade) in &glyph.dots {
            self.dot(pen.plus(offset), shades[usize::from(shade)]);
        }
    }

    pub fn encode(&self) -> Vec<u8> {
        let palette: Vec<u8> =
            PALETTE.iter().flat_map(|rgb| rgb.to_be_bytes().into_iter().skip(1)).collect();
        let per_metre = 3780 * SCALE as u32;
        let mut bytes = Vec::new();
        let [width, height] = [self.width, self.height].map(|side| (side * SCALE) as u32);
        let mut encoder = png::Encoder::new(&mut bytes, width, height);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_depth(png::BitDepth::Four);
        encoder.set_palette(palette);
        encoder.set_pixel_dims(Some(png::PixelDimensions {
            xppu: per_metre,
            yppu: per_metre,
            unit: png::Unit::Meter,
        }));
        encoder.set_deflate_compression(png::DeflateCompression::Level(2));
        encoder.set_filter(png::Filter::NoFilter);
        let written =
            encoder.write_header().and_then(|mut writer| writer.write_image_data(&self.pairs));
        written
            .expect("the canvas has the size that its header states, and a vector takes any write");
        bytes
    }

    #[inline]
    fn dot(&mut self, at: Point, paint: Paint) {
        let [x, y] = [at.x, at.y].map(|it| it + self.edge * SCALE);
        if (0..self.width * SCALE).contains(&x) && (0..self.height * SCALE).contains(&y) {
            let pair = &mut self.pairs[(y * self.width + x / 2) as usize];
            let half = if x % 2 == 0 { 0xf0 } else { 0x0f };
            *pair = *pair & !half | paint.pair() & half;
        }
    }
}
