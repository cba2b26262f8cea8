//! What a scene is made of. All text in it is already clean.

use super::{GRID, HEAD, LINE, PADDING, ROW, text_width};
use crate::words;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    pub width: i32,
    pub height: i32,
    /// In reading order.
    pub items: Vec<Item>,
    /// What it is about: the fault, or else what changed, or else the newest frame.
    pub focus: Option<Rect>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Item {
    Table(Table),
    Label(Label),
    Arrow(Arrow),
    /// An empty box.
    Outline(Rect, Border),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    pub at: Point,
    /// The width of each column.
    pub columns: Vec<i32>,
    pub rows: Vec<Row>,
    pub border: Border,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Row {
    /// One for each column, or a single one across them all.
    pub cells: Vec<Cell>,
    /// Drawn in the last column, whose cell is then empty.
    pub strip: Option<Strip>,
    pub fill: Option<Fill>,
    /// It continues the row above, with no line between.
    pub joined: bool,
    pub heading: bool,
}

/// Elements of an array, or their indices, side by side.
#[derive(Clone, Debug, PartialEq)]
pub struct Strip {
    /// The least width of a cell.
    pub pitch: i32,
    /// How many cells share the column's width: more than there are, on a long array's last line.
    pub shares: usize,
    pub cells: Vec<Cell>,
    pub boxed: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cell {
    pub runs: Vec<Run>,
    pub fill: Option<Fill>,
}

/// Lines of text outside any table. With a fill or a border, it is padded as a cell is.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Label {
    pub at: Point,
    pub lines: Vec<Vec<Run>>,
    pub fill: Option<Fill>,
    pub border: Option<Border>,
}

/// Text in one style.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Run {
    pub text: String,
    pub ink: Ink,
    pub bold: bool,
    /// Shaded and underlined, as the running part of a listing is.
    pub mark: Option<Fill>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Arrow {
    /// From the edge of the pointer's row to the tip, each level with or above or below the last.
    pub points: Vec<Point>,
    pub dangling: bool,
    /// The same for two arrows of a scene exactly when they have the same target.
    pub target: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ink {
    #[default]
    Plain,
    Dim,
    Blue,
    Red,
    /// Takes up its space, to lie exactly over other text.
    Unseen,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fill {
    Stack,
    Heap,
    Grey,
    Changed,
    Fault,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Border {
    #[default]
    Solid,
    Dashed,
    Dotted,
    Heavy,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Right,
    Down,
    Left,
    Up,
}

impl Scene {
    /// The scenes one under another.
    pub fn stacked<'a>(scenes: impl IntoIterator<Item = &'a Scene>) -> Scene {
        let mut whole = Scene::default();
        for scene in scenes {
            let top = if whole.items.is_empty() { 0 } else { whole.height + 2 * GRID };
            whole.add(scene.clone(), Point { x: 0, y: top });
        }
        whole
    }

    /// Adds an item and grows to hold it.
    pub fn push(&mut self, item: Item) {
        let bounds = item.bounds();
        self.width = self.width.max(bounds.right() + 1);
        self.height = self.height.max(bounds.bottom() + 1);
        self.items.push(item);
    }

    pub fn add(&mut self, other: Scene, at: Point) {
        self.width = self.width.max(at.x + other.width);
        self.height = self.height.max(at.y + other.height);
        self.focus = self.focus.or(other.focus.map(|focus| focus.moved(at)));
        self.items.extend(other.items.into_iter().map(|item| item.moved(at)));
    }
}

impl Item {
    pub fn bounds(&self) -> Rect {
        match self {
            Item::Table(table) => table.bounds(),
            Item::Label(label) => label.bounds(),
            Item::Outline(rect, _) => *rect,
            Item::Arrow(arrow) => Rect::around(&arrow.points).grown(HEAD / 2),
        }
    }

    #[must_use]
    pub fn moved(mut self, by: Point) -> Item {
        match &mut self {
            Item::Table(Table { at, .. }) | Item::Label(Label { at, .. }) => *at = at.plus(by),
            Item::Outline(rect, _) => *rect = rect.moved(by),
            Item::Arrow(arrow) => arrow.points.iter_mut().for_each(|at| *at = at.plus(by)),
        }
        self
    }
}

impl Table {
    pub fn bounds(&self) -> Rect {
        Rect::new(self.at, self.columns.iter().sum(), self.rows.len() as i32 * ROW)
    }
}

impl Row {
    /// The fills of its cells, and its own if that is a sign of change.
    pub fn fills(&self) -> impl Iterator<Item = Fill> {
        let cells = self.cells.iter().chain(self.strip.iter().flat_map(|strip| &strip.cells));
        cells.filter_map(|cell| cell.fill).chain(self.fill.filter(|&fill| fill == Fill::Changed))
    }
}

impl Strip {
    /// Where one of its cells lies in its column.
    pub fn cell(&self, index: usize, column: Rect) -> Rect {
        let edge = |index: usize| column.x + column.width * index as i32 / self.shares as i32;
        Rect { x: edge(index), width: edge(index + 1) - edge(index), ..column }
    }
}

impl Label {
    pub fn new(at: Point, line: Vec<Run>) -> Label {
        Label { at, lines: vec![line], ..Label::default() }
    }

    pub fn padding(&self) -> i32 {
        if self.fill.is_some() || self.border.is_some() { PADDING } else { 0 }
    }

    pub fn bounds(&self) -> Rect {
        let columns = self.lines.iter().map(|line| Run::columns(line)).max().unwrap_or(0);
        let width = text_width(columns) + 2 * self.padding();
        Rect::new(self.at, width, self.lines.len() as i32 * LINE)
    }
}

impl Cell {
    pub fn new(runs: Vec<Run>) -> Cell {
        Cell { runs, fill: None }
    }

    /// The width it needs; none if it is empty.
    pub fn width(&self) -> i32 {
        match Run::columns(&self.runs) {
            0 => 0,
            columns => text_width(columns) + 2 * PADDING + 1,
        }
    }
}

impl Run {
    pub fn new(text: impl Into<String>, ink: Ink) -> Run {
        Run { text: text.into(), ink, ..Run::default() }
    }

    pub fn plain(text: impl Into<String>) -> Run {
        Run::new(text, Ink::Plain)
    }

    pub fn dim(text: impl Into<String>) -> Run {
        Run::new(text, Ink::Dim)
    }

    #[must_use]
    pub fn bold(self) -> Run {
        Run { bold: true, ..self }
    }

    pub fn columns(runs: &[Run]) -> usize {
        runs.iter().map(|run| words::columns(&run.text)).sum()
    }

    pub fn joined(runs: &[Run]) -> String {
        runs.iter().map(|run| run.text.as_str()).collect()
    }
}

impl Arrow {
    /// The tip, the way it points, and the points of the line that leads up to the head.
    pub fn head_and_shaft(&self) -> (Point, Direction, Vec<Point>) {
        let mut shaft = self.points.clone();
        let [.., before, end] = shaft.as_mut_slice() else {
            return (Point::default(), Direction::Right, Vec::new());
        };
        let (tip, direction) = (*end, Direction::between(*before, *end));
        *end = tip.step(direction, 1 - HEAD);
        (tip, direction, shaft)
    }
}

impl Point {
    #[must_use]
    pub fn plus(self, other: Point) -> Point {
        Point { x: self.x + other.x, y: self.y + other.y }
    }

    #[must_use]
    pub fn step(self, direction: Direction, length: i32) -> Point {
        match direction {
            Direction::Right => Point { x: self.x + length, ..self },
            Direction::Down => Point { y: self.y + length, ..self },
            Direction::Left => Point { x: self.x - length, ..self },
            Direction::Up => Point { y: self.y - length, ..self },
        }
    }
}

impl Rect {
    pub fn new(at: Point, width: i32, height: i32) -> Rect {
        Rect { x: at.x, y: at.y, width, height }
    }

    /// The smallest rectangle with these points in it or on its edge.
    pub fn around(points: &[Point]) -> Rect {
        let dots = points.iter().map(|&point| Rect::new(point, 0, 0));
        dots.reduce(Rect::union).unwrap_or_default()
    }

    pub fn corner(self) -> Point {
        Point { x: self.x, y: self.y }
    }

    pub fn right(self) -> i32 {
        self.x + self.width
    }

    pub fn bottom(self) -> i32 {
        self.y + self.height
    }

    #[must_use]
    pub fn moved(self, by: Point) -> Rect {
        Rect { x: self.x + by.x, y: self.y + by.y, ..self }
    }

    #[must_use]
    pub fn grown(self, by: i32) -> Rect {
        Rect::new(
            Point { x: self.x - by, y: self.y - by },
            self.width + 2 * by,
            self.height + 2 * by,
        )
    }

    #[must_use]
    pub fn union(self, other: Rect) -> Rect {
        let at = Point { x: self.x.min(other.x), y: self.y.min(other.y) };
        Rect::new(
            at,
            self.right().max(other.right()) - at.x,
            self.bottom().max(other.bottom()) - at.y,
        )
    }
}

impl Direction {
    pub const ALL: [Direction; 4] =
        [Direction::Right, Direction::Down, Direction::Left, Direction::Up];

    pub fn between(from: Point, to: Point) -> Direction {
        match (to.x - from.x, to.y - from.y) {
            (1.., _) => Direction::Right,
            (..=-1, _) => Direction::Left,
            (_, 1..) => Direction::Down,
            _ => Direction::Up,
        }
    }

    #[must_use]
    pub fn opposite(self) -> Direction {
        Direction::ALL[(self as usize + 2) % 4]
    }
}
