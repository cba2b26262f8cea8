//! What a picture says in each format.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::json;
use stackbook_pictures::{Document, Figure, FontFile, Formats, Renderer};
use stackbook_snapshot::{Frame, Growth, Layout, Role, Snapshot, StackEntry, caps};
use unicode_width::UnicodeWidthStr;

use crate::build::{block, push, slot, statics, to_block, value};
use crate::{html, render, samples, stripped, text};

pub const HOSTILE: &str = "<img>$x$\x1b[2J\u{202e}\u{9b}\n";

#[test]
fn text_has_every_slot_and_both_registers() {
    let expected = "\
Stack  grows to lower addresses ↓
┌────────────────────────────────────────────────────────────────┐
│ sum(1)                                                         │
├──────┬────────────┬────────────────┬───────────────────────────┤
│      │ 0x7ffffff8 │ return address │ 0x00400040 cell 1, line 3 │
│ FP ► │ 0x7ffffff0 │ saved FP       │ 0x00000000                │
│      │ 0x7fffffe8 │ n              │ 1                         │
│ SP ► │ 0x7fffffe0 │ rest           │ ?                         │
└──────┴────────────┴────────────────┴───────────────────────────┘";
    assert_eq!(text(Figure::Picture(&samples::recursion(1))), expected);
}

#[test]
fn text_puts_elements_under_their_indices() {
    let text = text(Figure::Picture(&samples::aggregates()));
    assert!(text.contains("│ [0]  [1]  [2]  [3]  [4]"), "{text}");
    assert!(text.contains("│ h    i    ␣    !    \\0"), "{text}");
}

#[test]
fn text_is_aligned_for_hangul() {
    let text = text(Figure::Picture(&samples::aggregates()));
    let width = |part: &str| text.lines().find(|line| line.contains(part)).map(|line| line.width());
    assert_eq!(width("→ 이름"), width("main()"));
}

#[test]
fn states_are_told_in_words() {
    let cases = [
        (samples::cycle(), ["0x40000100 → H1 (changed)", "garbage"]),
        (samples::dangling(), ["(dangling)", "freed"]),
        (samples::overflow(), ["… 99,990 more frames of sum", "stack limit"]),
    ];
    for (snapshot, words) in cases {
        let text = text(Figure::Picture(&snapshot));
        assert!(words.iter().all(|word| text.contains(word)), "{text}");
    }
}

#[test]
fn html_without_styles_reads_in_order() {
    assert_eq!(
        stripped(&html(Figure::Picture(&samples::list(2)))),
        "Static data 0x10000000 head 0x40000100 → H1 Heap \
         H1 record 0x40000100 value 10 next → H2 0x40000200 \
         H2 record 0x40000200 value 20 next null"
    );
}

#[test]
fn the_legend_explains_only_what_appears() {
    let words = stripped(&html(Figure::Picture(&samples::cycle())));
    assert!(
        words.ends_with("self → H5 0x40000500 bold just changed garbage unreachable"),
        "{words}"
    );
}

#[test]
fn a_second_picture_is_folded_under_the_first() {
    let (picture, folded) = (&samples::list(1), &samples::recursion(1));
    let figure = Figure::PictureWithFolded { picture, summary: "Deepest", folded };
    let html = html(figure);
    let (first, second) = html.split_once("<details").unwrap();
    assert!(first.contains("head") && !first.contains("sum(1)") && second.contains("sum(1)"));
    assert_eq!(render(figure).json.unwrap()["folded"]["frames"][0]["function"], "sum");
}

#[test]
fn an_upward_stack_counts_from_its_base() {
    let slots = vec![
        slot("a", Role::Local, value(1)).at(0x7000, 4),
        slot("b", Role::Local, Default::default()).at(0x7004, 4),
    ];
    let snapshot = Snapshot {
        layout: Layout {
            name: "upward".to_owned(),
            growth: Growth::Up,
            decimal: Some(stackbook_snapshot::Decimal { start: 0x7000, zero: 0x7000 }),
        },
        sp: Some(0x7008),
        fp: Some(0x7000),
        stack: vec![StackEntry::Frame(Frame {
            function: "main".to_owned(),
            slots,
            ..Frame::default()
        })],
        ..Snapshot::default()
    };
    let rendering = render(Figure::Picture(&snapshot));
    assert!(rendering.text.unwrap().contains("│ SP ► │ 8 │ free │"));
    let json = rendering.json.unwrap();
    assert_eq!(
        [&json["layout"], &json["sp"], &json["fp"]],
        [&json!("upward"), &json!(8), &json!(0)]
    );
    assert_eq!(
        json["frames"][0]["slots"],
        json!([
            {"name": "a", "role": "local", "address": 0, "size": 4, "value": "1"},
            {"name": "b", "role": "local", "address": 4, "size": 4, "value": null},
        ])
    );
}

#[test]
fn user_text_stays_text() {
    let mut snapshot = Snapshot {
        statics: statics(vec![(HOSTILE, value(HOSTILE))]),
        heap: vec![block(1, vec![(HOSTILE, value(HOSTILE))])],
        ..Snapshot::default()
    };
    snapshot.heap[0].type_name = HOSTILE.to_owned();
    snapshot.statics[0].note = HOSTILE.to_owned();
    snapshot.statics[0].type_name = HOSTILE.to_owned();
    push(&mut snapshot, HOSTILE, Vec::new());
    assert_harmless(Figure::PictureWithFolded {
        picture: &snapshot,
        summary: HOSTILE,
        folded: &snapshot,
    });
}

#[test]
fn the_fullest_snapshot_stays_under_100_kb() {
    let blocks = caps::BLOCKS as u64;
    let fields = caps::SLOTS as u64 / blocks;
    let node = |number: u64| {
        let link = |field: u64| ("neighbour", to_block((number + field * field) % blocks + 1));
        block(number, (0..fields).map(link).collect())
    };
    let snapshot = Snapshot { heap: (1..=blocks).map(node).collect(), ..Snapshot::default() };
    let html = html(Figure::Picture(&snapshot));
    assert!(html.len() < 100_000, "{}", html.len());
    assert!(html.contains("No room for the arrows of"));
}

#[test]
fn a_png_is_twice_its_stated_size_and_small() {
    let png = render(Figure::Picture(&samples::recursion(3))).png.unwrap();
    let mut reader = png::Decoder::new(std::io::Cursor::new(&png.bytes)).read_info().unwrap();
    let mut dots = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut dots).unwrap();
    assert_eq!((frame.width, frame.height), (2 * png.width, 2 * png.height));
    assert!(dots.iter().filter(|&&pair| pair != 0).count() > dots.len() / 10);
    assert!(png.bytes.len() < 20_000, "{}", png.bytes.len());
}

#[test]
fn what_was_drawn_before_changes_no_byte() {
    let mut used = Renderer::with_png(Box::new(|_| None));
    for (name, snapshot) in samples::all() {
        let figure = Figure::Picture(&snapshot);
        assert!(used.render(figure, Formats::ALL) == render(figure), "{name}");
    }
}

#[test]
fn a_font_is_asked_for_once_and_only_when_it_is_needed() {
    let asked = Arc::new(AtomicUsize::new(0));
    let counter = Arc::clone(&asked);
    let mut renderer = Renderer::with_png(Box::new(move |_| {
        counter.fetch_add(1, Ordering::Relaxed);
        Some(FontFile { bytes: b"not a font".to_vec(), index: 0 })
    }));
    let mut draw = |text: &str| {
        renderer.render(Figure::Document(&Document::default().paragraph(text)), Formats::ALL);
        asked.load(Ordering::Relaxed)
    };
    assert_eq!([draw("café → ► … ✓ ✗ ␣ — ↓"), draw("가"), draw("가 가")], [0, 1, 1]);
}

/// Checks a figure that was given [`HOSTILE`] wherever it takes text.
pub fn assert_harmless(figure: Figure) {
    let (html, text) = (html(figure), text(figure));
    assert!(html.contains("&lt;img&gt;&#36;x") && text.contains("<img>$x$"));
    let html = html.split("<script>").next().unwrap_or_default();
    assert!(!html.contains("<img") && !html.contains(['$', '\n']));
    assert!(![html, &text].iter().any(|it| it.contains(['\x1b', '\u{202e}', '\u{9b}'])));
}
