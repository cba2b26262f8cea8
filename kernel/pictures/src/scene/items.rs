//! What a scene is made of. All text in it is already clean.

use super::{GRID, HEAD, LINE, PADDING, Point, ROW, Rect, SMALL_COLUMN, Spot, text_width};
use crate::words;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    pub width: i32,
    pub height: i32,
    /// In reading order.
    pub items: Vec<Item>,
    /// What it is about: the fault, or else what changed, or else the newest frame.
    pub focus: Option<Rect>,
    /// Where memory ends, and the legend and remarks begin. All of a stepper's steps share it.
    pub floor: i32,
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
    /// The colour of a band along its sides and its foot.
    pub bands: Option<Fill>,
    /// A block's label, if it does not show it, for screen readers.
    pub unseen_label: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    /// One for each column, or a single one across them all.
    pub cells: Vec<Cell>,
    /// Drawn in the last column, whose cell is then empty.
    pub strip: Option<Strip>,
    pub fill: Option<Fill>,
    /// It continues the row above, with no line between.
    pub joined: bool,
    pub heading: bool,
    pub height: i32,
    /// The registers that point at it, for readers who cannot see their label beside it.
    pub registers: &'static str,
}

/// Elements of an array, or their indices, side by side.
#[derive(Clone, Debug, PartialEq)]
pub struct Strip {
    /// The least width of each cell. In a wider column they all grow alike.
    pub widths: Vec<i32>,
    /// The width that fills the column: more than the cells have, on a long array's last line.
    pub whole: i32,
    pub cells: Vec<Cell>,
    pub boxed: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Cell {
    pub runs: Vec<Run>,
    pub fill: Option<Fill>,
    /// What a cell with only an arrow in it means, for plain text and for screen readers.
    pub spoken: String,
    /// It is struck through from corner to corner, as a null pointer.
    pub is_null: bool,
    /// If there are any, it is a quiz's blank, and these are right.
    pub answers: Vec<String>,
    /// In a strip of several records, a heavy rule follows it.
    pub ends_record: bool,
    /// The address and the size of its value, if a page may ask about that.
    pub at: Option<(u64, u64)>,
}

/// Lines of text outside any table. With a fill or a border, it is padded as a cell is.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Label {
    pub at: Point,
    pub lines: Vec<Vec<Run>>,
    pub fill: Option<Fill>,
    pub border: Option<Border>,
    /// Screen readers pass over it, since a table says the same.
    pub is_unspoken: bool,
}

/// Text in one style.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Run {
    pub text: String,
    pub ink: Ink,
    pub bold: bool,
    pub small: bool,
    /// Shaded and underlined, as the running part of a listing is.
    pub mark: Option<Fill>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Arrow {
    /// From the pointer to the tip. Its legs are level or upright, unless it has only one.
    pub points: Vec<Point>,
    /// Where it starts, if that is inside a cell, and where it joins another.
    pub dots: Vec<Point>,
    /// Blue for a pointer, red for a dangling one, and dim for a saved FP.
    pub ink: Ink,
    /// False if it ends in the head of an arrow that it has joined.
    pub has_head: bool,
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
            Item::Arrow(Arrow { points, dots, .. }) => {
                points.iter_mut().chain(dots).for_each(|at| *at = at.plus(by));
            }
        }
        self
    }
}

impl Table {
    pub fn bounds(&self) -> Rect {
        Rect::new(self.at, self.columns.iter().sum(), self.rows.iter().map(|row| row.height).sum())
    }
}

impl Default for Row {
    fn default() -> Row {
        let (cells, strip, fill) = Default::default();
        // Unlike a bare "", this has a pointer that does not dangle: see how cells are compared.
        let registers = " ".trim_end();
        Row { cells, strip, fill, joined: false, heading: false, height: ROW, registers }
    }
}

impl Row {
    /// Its last cell, or one of its strip's.
    pub fn value(&self, cell: Option<usize>) -> Option<&Cell> {
        cell.map_or(self.cells.last(), |index| self.strip.as_ref()?.cells.get(index))
    }

    pub fn all_cells(&self) -> impl Iterator<Item = &Cell> {
        self.cells.iter().chain(self.strip.iter().flat_map(|strip| &strip.cells))
    }

    /// The fills of its cells, and its own if that is a sign of change.
    pub fn fills(&self) -> impl Iterator<Item = Fill> {
        self.all_cells()
            .filter_map(|cell| cell.fill)
            .chain(self.fill.filter(|&fill| fill == Fill::Changed))
    }
}

impl Strip {
    /// Where one of its cells lies in its column.
    pub fn cell(&self, index: usize, column: Rect) -> Rect {
        let before = |index: usize| self.widths[..index].iter().sum::<i32>();
        let edge = |index| column.x + column.width * before(index) / self.whole;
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

/// Steppers compare many cells, in most of which `spoken` is empty. glibc's `memcmp` can be very
/// slow over an empty string's dangling pointer, so that is compared byte by byte.
impl PartialEq for Cell {
    fn eq(&self, other: &Cell) -> bool {
        let Cell { runs, fill, spoken, is_null, answers, ends_record, at } = self;
        (*fill, *is_null, *ends_record, *at)
            == (other.fill, other.is_null, other.ends_record, other.at)
            && spoken.bytes().eq(other.spoken.bytes())
            && (runs, answers) == (&other.runs, &other.answers)
    }
}

impl Cell {
    pub fn new(runs: Vec<Run>) -> Cell {
        Cell { runs, ..Cell::default() }
    }

    /// Whether it is left empty for the dot that an arrow starts with.
    pub fn has_dot(&self) -> bool {
        self.runs.is_empty() && !self.spoken.is_empty()
    }

    /// The width it needs; none if it is empty.
    pub fn width(&self) -> i32 {
        match Run::width(&self.runs) {
            0 if self.spoken.is_empty() => 0,
            width => width + 2 * PADDING + 1,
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

    #[must_use]
    pub fn small(self) -> Run {
        Run { small: true, ..self }
    }

    pub fn width(runs: &[Run]) -> i32 {
        let small = runs.iter().filter(|run| run.small).map(|run| words::columns(&run.text));
        let small: usize = small.sum();
        text_width(Run::columns(runs) - small) + SMALL_COLUMN * small as i32
    }

    pub fn columns(runs: &[Run]) -> usize {
        runs.iter().map(|run| words::columns(&run.text)).sum()
    }

    pub fn joined(runs: &[Run]) -> String {
        runs.iter().map(|run| run.text.as_str()).collect()
    }
}

impl Arrow {
    /// The corners of its head, the tip first.
    pub fn head(&self) -> [Spot; 3] {
        let [.., before, tip] = self.points[..] else { return Default::default() };
        let corner = |aside: i32| Spot::along(tip, before, HEAD as f32, aside as f32);
        [tip.into(), corner(HEAD / 2), corner(-HEAD / 2)]
    }

    /// The points of the line that leads up to the head.
    pub fn shaft(&self) -> Vec<Point> {
        let mut shaft = self.points.clone();
        if let [.., before, end] = &mut shaft[..] {
            *end = Spot::along(*end, *before, (HEAD / 2) as f32, 0.0).rounded();
        }
        shaft
    }
}
