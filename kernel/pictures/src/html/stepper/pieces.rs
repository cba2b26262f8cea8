//! Pieces of HTML by number. Most of a picture recurs from step to step, and is written only once.

use std::collections::HashMap;
use std::rc::Rc;

use crate::html::items;
use crate::scene::{Item, Point, Scene};

#[derive(Default)]
pub struct Pieces {
    pub html: Vec<Rc<str>>,
    /// For each step, the number of each item of its picture.
    pub pictures: Vec<Vec<usize>>,
    numbers: HashMap<Rc<str>, usize>,
}

impl Pieces {
    pub fn of(pictures: &[Scene]) -> Pieces {
        let mut pieces = Pieces::default();
        let mut by_place: HashMap<Point, Vec<(&Item, usize)>> = HashMap::new();
        for picture in pictures {
            let numbers = picture.items.iter().map(|item| {
                let here = by_place.entry(item.bounds().corner()).or_default();
                if let Some(&(_, number)) = here.iter().rfind(|(known, _)| *known == item) {
                    return number;
                }
                let number = pieces.number(items::item(item));
                here.push((item, number));
                number
            });
            let numbers = numbers.collect();
            pieces.pictures.push(numbers);
        }
        pieces
    }

    pub fn number(&mut self, piece: String) -> usize {
        *self.numbers.entry(piece.into()).or_insert_with_key(|piece| {
            self.html.push(piece.clone());
            self.html.len() - 1
        })
    }
}
