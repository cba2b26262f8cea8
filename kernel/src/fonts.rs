//! The system's fonts, for characters such as Hangul that a PNG's built-in font lacks.

use std::sync::LazyLock;

use fontdb::{Database, FaceInfo, Style, Weight};
use stackbook_pictures::{FontFile, FontFinder};

/// Tried before any others: the usual Korean faces of Linux, macOS and Windows.
const PREFERRED: [&str; 5] =
    ["Noto Sans CJK KR", "Noto Sans KR", "NanumGothic", "Apple SD Gothic Neo", "Malgun Gothic"];

/// Nothing is read until a character is asked for.
pub fn system() -> FontFinder {
    let fonts = LazyLock::new(|| {
        let mut fonts = Database::new();
        fonts.load_system_fonts();
        fonts
    });
    Box::new(move |character| find(&fonts, character))
}

fn find(fonts: &Database, character: char) -> Option<FontFile> {
    let mut faces: Vec<_> = fonts.faces().collect();
    faces.sort_by_key(|face| rank(face));
    faces.into_iter().find_map(|face| {
        fonts
            .with_face_data(face.id, |bytes, index| FontFile::if_it_has(character, bytes, index))?
    })
}

/// The name settles ties, so that the choice does not depend on the order of a directory.
fn rank(face: &FaceInfo) -> (bool, usize, &str) {
    let is_regular = face.style == Style::Normal && face.weight == Weight::NORMAL;
    let is_family = |name: &&str| face.families.iter().any(|(family, _)| family == name);
    let preference = PREFERRED.iter().position(is_family).unwrap_or(PREFERRED.len());
    (!is_regular, preference, &face.post_script_name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_font_with_the_character_is_found() {
        let mut fonts = Database::new();
        fonts.load_font_data(include_bytes!("../pictures/fonts/bold.ttf").to_vec());
        let regular = include_bytes!("../pictures/fonts/regular.ttf");
        fonts.load_font_data(regular.to_vec());
        assert!(find(&fonts, 'é').is_some_and(|file| file.bytes == regular));
        assert!(find(&fonts, '가').is_none());
    }
}
