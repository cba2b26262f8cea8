//! An image of sixteen colours. So few keep the file small and quick to compress.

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

/// The dots that a character covers, in stretches that can each be painted as one word.
#[derive(Default)]
pub struct Glyph {
    /// Where each starts, from the pen's place, and a mask of its dots in each of three shades.
    stretches: Vec<(Point, [u64; 3])>,
}

impl Glyph {
    /// A word has room for one more, since a stretch may start in the middle of a byte.
    const STRETCH: i32 = 15;

    pub fn add(&mut self, at: Point, shade: usize) {
        let holds =
            |start: &Point| start.y == at.y && (0..Glyph::STRETCH).contains(&(at.x - start.x));
        if !self.stretches.last().is_some_and(|(start, _)| holds(start)) {
            self.stretches.push((at, [0; 3]));
        }
        if let Some((start, masks)) = self.stretches.last_mut() {
            masks[shade] |= 0xf << (60 - 4 * (at.x - start.x));
        }
    }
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
        let shades = shades.map(|shade| u64::from_be_bytes([shade.pair(); 8]));
        for (offset, masks) in &glyph.stretches {
            let [x, y] = [pen.x + offset.x, pen.y + offset.y].map(|it| it + self.edge * SCALE);
            if !self.has_dot(x, y) {
                continue;
            }
            let paint = |bytes: [u8; 8]| {
                let mut word = u64::from_be_bytes(bytes);
                for (mask, shade) in masks.iter().map(|it| it >> (x % 2 * 4)).zip(shades) {
                    word = word & !mask | shade & mask;
                }
                word.to_be_bytes()
            };
            let row = (y * self.width) as usize;
            let rest = &mut self.pairs[row + x as usize / 2..row + self.width as usize];
            if let Some(bytes) = rest.first_chunk_mut() {
                *bytes = paint(*bytes);
            } else {
                let bytes = paint(std::array::from_fn(|at| rest.get(at).map_or(0, |&it| it)));
                rest.copy_from_slice(&bytes[..rest.len()]);
            }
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

    fn has_dot(&self, x: i32, y: i32) -> bool {
        (0..self.width * SCALE).contains(&x) && (0..self.height * SCALE).contains(&y)
    }

    #[inline]
    fn dot(&mut self, at: Point, paint: Paint) {
        let [x, y] = [at.x, at.y].map(|it| it + self.edge * SCALE);
        if self.has_dot(x, y) {
            let pair = &mut self.pairs[(y * self.width + x / 2) as usize];
            let half = if x % 2 == 0 { 0xf0 } else { 0x0f };
            *pair = *pair & !half | paint.pair() & half;
        }
    }
}
