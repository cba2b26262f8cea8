//! Steppers: what stays put, what they cost, and what they show without a browser.

use std::collections::BTreeMap;
use std::sync::Arc;

use stackbook_pictures::{Figure, scene};
use stackbook_snapshot::{Highlight, Snapshot, Step, Stepper};
use stackbook_source::Source;

use crate::build::{block, value};
use crate::formats::{HOSTILE, assert_harmless};
use crate::geometry::{assert_tidy, tables, title};
use crate::{html, render, samples, stripped, text};

#[test]
fn nothing_moves_between_steps() {
    let stepper = samples::stepper();
    let pages = scene::steps(&stepper);
    let mut places = BTreeMap::new();
    for (page, step) in pages.iter().zip(&stepper.steps) {
        assert_eq!((page.width, page.height), (pages[0].width, pages[0].height));
        assert_tidy(page, &step.snapshot, &step.sentence);
        for table in tables(page) {
            assert_eq!(*places.entry(title(table)).or_insert(table.bounds()), table.bounds());
        }
    }
    assert_eq!(places.len(), 7);
}

#[test]
fn a_long_run_stores_its_key_steps_whole_and_the_others_in_under_1_kb() {
    let repeated = |count: usize| {
        let steps = samples::stepper().steps.into_iter().cycle().take(count).collect();
        html(Figure::Stepper(&Stepper { total: count as u64, steps, ..Stepper::default() }))
    };
    let (short, long) = (repeated(100), repeated(200));
    assert!((long.len() - short.len()) / 100 < 1000, "{} {}", short.len(), long.len());
    let stored = stripped(long.split("<script").next().unwrap());
    let held = stored.matches(" of 200:").count();
    assert!((11..=24).contains(&held), "{held}");
    assert!(stored.contains("Step 1 of") && stored.contains("Step 200 of"));
    assert!(stored.contains(&format!("Only {held} steps are shown here.")));
}

#[test]
fn markdown_finds_nothing_to_change_in_the_scripts() {
    assert!(!html(Figure::Stepper(&samples::stepper())).contains(['$', '`', '\n']));
}

#[test]
fn blocks_that_never_meet_share_a_place() {
    let step = |number| {
        let heap = vec![block(number, vec![("", value(0))])];
        Step { snapshot: Snapshot { heap, ..Snapshot::default() }, ..Step::default() }
    };
    let pages =
        scene::steps(&Stepper { steps: (1..=50).map(step).collect(), ..Stepper::default() });
    assert!(pages[0].height < 200);
}

#[test]
fn a_block_that_is_sometimes_folded_keeps_its_place_in_the_chain() {
    let mut folded = Snapshot { folded_blocks: 1, ..samples::list(3) };
    folded.heap.truncate(2);
    let steps = [folded, samples::list(3)].map(|snapshot| Step { snapshot, ..Step::default() });
    let pages = scene::steps(&Stepper { steps: steps.into(), ..Stepper::default() });
    let tops: Vec<_> = tables(&pages[1]).skip(1).map(|block| block.at.y).collect();
    assert_eq!(tops, [tops[0]; 3]);
}

#[test]
fn steps_are_numbered_within_the_whole_run() {
    let stepper = Stepper {
        total: 6000,
        skipped: 4999,
        rest: "Try `%trace`.".to_owned(),
        ..samples::stepper()
    };
    let rendering = render(Figure::Stepper(&stepper));
    let json = rendering.json.unwrap();
    assert_eq!(
        (json["total"].as_u64(), json["steps"].as_array().map(Vec::len)),
        (Some(6000), Some(9))
    );
    assert_eq!(json["steps"][0]["step"], 5000);
    assert!(rendering.html.unwrap().contains("Try <code>%trace</code>."));
    let text = rendering.text.unwrap();
    let titles = text.lines().filter_map(|line| line.strip_prefix("── Step ")?.split(' ').next());
    assert_eq!(titles.collect::<Vec<_>>(), ["5,000", "5,004", "5,005", "5,008"]);
}

#[test]
fn text_underlines_the_running_part() {
    let source = Arc::new(Source::new("cell 2", "x;\r\n\t값 := f(1);\r\n"));
    let highlight = Some(Highlight { source, range: 12..16 });
    let stepper = Stepper {
        total: 1,
        steps: vec![Step { highlight, ..Step::default() }],
        ..Stepper::default()
    };
    let text = text(Figure::Stepper(&stepper));
    assert!(text.contains("cell 2\n  2      값 := f(1);\n               ^^^^\n"), "{text}");
}

#[test]
fn a_run_of_no_steps_says_so() {
    let rendering = render(Figure::Stepper(&Stepper::default()));
    assert!(rendering.html.unwrap().contains("There are no steps."));
}

#[test]
fn user_text_stays_text() {
    let highlight =
        Some(Highlight { source: Arc::new(Source::new(HOSTILE, HOSTILE)), range: 2..13 });
    let step = Step {
        highlight,
        sentence: HOSTILE.to_owned(),
        output: HOSTILE.to_owned(),
        ..Step::default()
    };
    let steps = vec![step.clone(), step];
    assert_harmless(Figure::Stepper(&Stepper {
        steps,
        rest: HOSTILE.to_owned(),
        ..Stepper::default()
    }));
}
