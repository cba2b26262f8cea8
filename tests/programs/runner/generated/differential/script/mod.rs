//! What is done to a generated notebook, step by step. It depends on nothing of Stackbook's, since
//! the browser's tests use it too.

mod author;
mod c;
mod mini;

use std::ops::Range;

use fastrand::Rng;

use self::author::{Author, Dice, FUNCTIONS};

/// `NOTEBOOKS=FIRST..END` chooses others.
pub fn seeds(usual: Range<u64>) -> Range<u64> {
    std::env::var("NOTEBOOKS").map_or(usual, |text| {
        let bounds =
            text.split_once("..").and_then(|(a, b)| Some(a.parse().ok()?..b.parse().ok()?));
        bounds.expect("NOTEBOOKS is a range, such as 0..1000")
    })
}

const RULES: [&str; 9] = [
    "tailcalls=on",
    "scope=dynamic",
    "closures=static-link",
    "passing=reference",
    "passing=value-result",
    "passing=name",
    "passing=need tailcalls=on",
    "passing=name closures=static-link",
    "passing=need scope=dynamic",
];

pub struct Script {
    pub is_c: bool,
    pub layout: &'static str,
    pub rules: &'static str,
    pub hot_after: u32,
    /// The sizes of the stack and the heap, if they are not the usual ones.
    pub limits: Option<(u32, u32)>,
    /// Whether it starts by making more blocks than any lecture does.
    pub is_crowded: bool,
    pub steps: Vec<Step>,
}

pub enum Step {
    Define(String),
    Work {
        text: String,
        unchecked: bool,
    },
    Undo,
    /// `%calls`, `%stack`, and `%why` of this place.
    LookBack(&'static str),
}

impl Script {
    pub fn new(random: &mut Rng, seed: u64) -> Script {
        let dice = Dice::new(random.fork(), [30, 150, 2000][random.usize(..3)]);
        let (is_c, is_crowded) = (seed.is_multiple_of(2), random.u8(..3) == 0);
        let steps = match is_c {
            true => steps(c::Writer::new(dice), random, is_crowded),
            false => steps(mini::Writer::new(dice), random, is_crowded),
        };
        let limits = [(6000, 40_000), (60_000, 1_200_000), (60_000, 2_300_000)];
        Script {
            is_c,
            layout: ["x86-64", "x86", "upward", "dijkstra"][random.usize(..4)],
            rules: RULES.get(random.usize(..3 * RULES.len())).unwrap_or(&"passing=value"),
            hot_after: [0, 1, 2, 3, 5, 10, 30][random.usize(..7)],
            limits: limits.get(random.usize(..10)).copied(),
            is_crowded,
            steps,
        }
    }
}

fn steps<A: Author>(mut author: A, random: &mut Rng, is_crowded: bool) -> Vec<Step> {
    let mut definitions = A::GLOBALS.to_string() + &author.leaves();
    (0..FUNCTIONS).for_each(|number| definitions += &author.function(number));
    let mut steps = vec![Step::Define(definitions)];
    steps.extend(is_crowded.then(|| Step::Define(A::CROWD.into())));
    let (mut work, mut has_worked) = (author.work(), false);
    for _ in 0..10 {
        let step = match random.u8(..10) {
            0 if has_worked => Step::Undo,
            1 => Step::Define(author.function(random.usize(..FUNCTIONS))),
            2 if has_worked => Step::LookBack(A::WATCHED[random.usize(..A::WATCHED.len())]),
            turn => {
                if turn > 4 {
                    work = author.work();
                }
                has_worked = true;
                Step::Work { text: work.clone(), unchecked: random.u8(..4) == 0 }
            }
        };
        steps.push(step);
    }
    steps
}
