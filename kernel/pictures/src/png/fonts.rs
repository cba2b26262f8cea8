//! Glyphs, drawn once each. The built-in font makes Latin text the same on every machine.

use std::collections::HashMap;

use ab_glyph::{Font, FontRef, FontVec};
use unicode_width::UnicodeWidthChar;

use super::canvas::{Glyph, SCALE};
use crate::scene::Point;

const REGULAR: &[u8] = include_bytes!("../../fonts/regular.ttf");
const BOLD: &[u8] = include_bytes!("../../fonts/bold.ttf");
/// The size of an em in CSS pixels. A wide character has two columns to fill.
const EM: f32 = 12.0;
const SMALL_EM: f32 = 10.0;
const WIDE_EM: f32 = 13.5;
/// A search of the system's fonts is slow, so one that keeps failing is given up.
const MOST_FAILED_SEARCHES: usize = 8;

/// Finds a font that has a character. It is called only when a PNG needs one that no font so far has.
pub type FontFinder = Box<dyn FnMut(char) -> Option<FontFile> + Send>;

/// A TrueType or OpenType file, and which of its faces to use.
pub struct FontFile {
    pub bytes: Vec<u8>,
    pub index: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Face {
    Regular,
    Bold,
    /// For captions, such as an array's indices.
    Small,
}

#[derive(Default)]
pub struct Fonts {
    glyphs: HashMap<(char, Face), Glyph>,
    fallbacks: Fallbacks,
}

#[derive(Default)]
struct Fallbacks {
    finder: Option<FontFinder>,
    found: Vec<FontVec>,
    failed_searches: usize,
}

impl FontFile {
    /// A copy of a font, if it can draw the character.
    pub fn if_it_has(character: char, bytes: &[u8], index: u32) -> Option<FontFile> {
        let font = FontRef::try_from_slice_and_index(bytes, index).ok()?;
        has(&font, character).then(|| FontFile { bytes: bytes.to_vec(), index })
    }
}

impl Fonts {
    pub fn new(finder: FontFinder) -> Fonts {
        Fonts {
            fallbacks: Fallbacks { finder: Some(finder), ..Fallbacks::default() },
            ..Fonts::default()
        }
    }

    /// A character that no font has is drawn as an empty box.
    pub fn glyph(&mut self, character: char, face: Face) -> &Glyph {
        self.glyphs.entry((character, face)).or_insert_with(|| {
            let built_in = FontRef::try_from_slice(if face == Face::Bold { BOLD } else { REGULAR });
            match built_in {
                _ if character.is_whitespace() || character.width() == Some(0) => Glyph::default(),
                Ok(font) if has(&font, character) => outline(&font, character, face),
                Ok(font) => match self.fallbacks.with(character) {
                    Some(fallback) => outline(fallback, character, face),
                    None => outline(&font, character, face),
                },
                Err(_) => Glyph::default(),
            }
        })
    }
}

impl Fallbacks {
    fn with(&mut self, character: char) -> Option<&FontVec> {
        let is_known = self.found.iter().any(|font| has(font, character));
        if !is_known && self.failed_searches < MOST_FAILED_SEARCHES {
            let file = self.finder.as_mut()?(character);
            let font =
                file.and_then(|file| FontVec::try_from_vec_and_index(file.bytes, file.index).ok());
            match font.filter(|font| has(font, character)) {
                Some(font) => self.found.push(font),
                None => self.failed_searches += 1,
            }
        }
        self.found.iter().find(|font| has(*font, character))
    }
}

/// A colour emoji font lists characters that it has only as bitmaps, which are of no use here.
fn has(font: &impl Font, character: char) -> bool {
    let glyph = font.glyph_id(character);
    glyph.0 != 0 && font.outline(glyph).is_some()
}

fn outline(font: &impl Font, character: char, face: Face) -> Glyph {
    let em = match character.width() {
        Some(2) => WIDE_EM,
        _ if face == Face::Small => SMALL_EM,
        _ => EM,
    };
    let scale = em * SCALE as f32 * font.height_unscaled() / font.units_per_em().unwrap_or(1000.0);
    let mut glyph = Glyph::default();
    if let Some(outline) = font.outline_glyph(font.glyph_id(character).with_scale(scale)) {
        let corner = outline.px_bounds().min;
        outline.draw(|x, y, coverage| {
            let at = Point { x: corner.x as i32 + x as i32, y: corner.y as i32 + y as i32 };
            let reached = [0.15, 0.45, 0.75].iter().filter(|&&least| coverage >= least).count();
            reached.checked_sub(1).into_iter().for_each(|shade| glyph.add(at, shade));
        });
    }
    glyph
}
