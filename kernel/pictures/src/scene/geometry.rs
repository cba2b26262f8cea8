//! Points, rectangles and directions, in CSS pixels with `y` running down the page.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

/// A point that may lie between pixels, as the corners of what is slanted do.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spot {
    pub x: f32,
    pub y: f32,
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

impl Spot {
    /// So far on the way from one point to another, and so far to the right of that way.
    pub fn along(from: Point, to: Point, ahead: f32, aside: f32) -> Spot {
        let (x, y) = ((to.x - from.x) as f32, (to.y - from.y) as f32);
        let length = (x * x + y * y).sqrt().max(1.0);
        Spot {
            x: from.x as f32 + (x * ahead - y * aside) / length,
            y: from.y as f32 + (y * ahead + x * aside) / length,
        }
    }

    pub fn rounded(self) -> Point {
        Point { x: self.x.round() as i32, y: self.y.round() as i32 }
    }
}

impl From<Point> for Spot {
    fn from(point: Point) -> Spot {
        Spot { x: point.x as f32, y: point.y as f32 }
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

    pub fn centre(self) -> Point {
        Point { x: self.x + self.width / 2, y: self.y + self.height / 2 }
    }

    pub fn holds(self, point: Point) -> bool {
        (self.x..self.right()).contains(&point.x) && (self.y..self.bottom()).contains(&point.y)
    }

    /// Whether the straight line between two points passes through it.
    pub fn is_crossed_by(self, from: Point, to: Point) -> bool {
        let line = Rect::around(&[from, to]);
        let side = |x: i32, y: i32| {
            let product = |a: i32, b: i32| i64::from(a) * i64::from(b);
            product(x - from.x, to.y - from.y) > product(y - from.y, to.x - from.x)
        };
        let (left, top, right, bottom) = (self.x, self.y, self.right(), self.bottom());
        let others = [(right, top), (left, bottom), (right, bottom)];
        (line.x < right && left < line.right() && line.y < bottom && top < line.bottom())
            && others.iter().any(|&(x, y)| side(x, y) != side(left, top))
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

    /// A quarter turn clockwise.
    #[must_use]
    pub fn turned(self) -> Direction {
        Direction::ALL[(self as usize + 1) % 4]
    }

    #[must_use]
    pub fn opposite(self) -> Direction {
        Direction::ALL[(self as usize + 2) % 4]
    }
}
