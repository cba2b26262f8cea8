use stackbook_source::with_commas;

use super::*;

fn finish(mut output: BoundedOutput) -> Vec<Output> {
    output.release();
    output.take_ready()
}

fn text_of(outputs: &[Output], wanted: Stream) -> String {
    let texts = outputs.iter().filter_map(|output| match output {
        Output::Text(stream, text) if *stream == wanted => Some(text.as_str()),
        _ => None,
    });
    texts.collect()
}

#[test]
fn characters_may_arrive_a_byte_at_a_time() {
    let mut output = BoundedOutput::default();
    let mut shown = Vec::new();
    for byte in "합계".bytes().chain([0xff, b'!', 0xed]) {
        output.write(Stream::Output, &[byte]);
        shown.extend(output.take_ready());
    }
    shown.extend(finish(output));
    assert_eq!(text_of(&shown, Stream::Output), "합계\u{fffd}!\u{fffd}");
}

#[test]
fn a_flood_keeps_its_head_and_tail_and_accounts_for_the_rest() {
    let mut output = BoundedOutput::default();
    let all: String = (0..400_000).map(|line| format!("{line}\n")).collect();
    all.split_inclusive('\n').for_each(|line| output.write(Stream::Output, line.as_bytes()));
    let shown = finish(output);

    let kept = text_of(&shown, Stream::Output);
    assert!(kept.starts_with("0\n1\n") && kept.ends_with("\n399998\n399999\n"));
    let lines = all.matches('\n').count() - kept.matches('\n').count();
    let [lines, bytes] = [lines, all.len() - kept.len()].map(|count| with_commas(count as u64));
    let note = format!("[… {lines} lines ({bytes} bytes) left out …]\n");
    assert!(text_of(&shown, Stream::Error).ends_with(&note));
}

#[test]
fn output_just_past_the_head_loses_nothing() {
    let mut output = BoundedOutput::default();
    let all = "합".repeat(Limits::default().head_bytes / 3 + 100);
    output.write(Stream::Output, all.as_bytes());
    assert_eq!(finish(output), [Output::Text(Stream::Output, all)]);
}

#[test]
fn escapes_count_towards_the_limit() {
    let mut output = BoundedOutput::default();
    output.write(Stream::Output, &vec![1; 1 << 20]);
    let kept = text_of(&finish(output), Stream::Output);
    assert!(serde_json::to_string(&kept).unwrap().len() < 2_000_000);
}

#[test]
fn alternating_streams_take_a_bounded_number_of_messages() {
    let mut output = BoundedOutput::default();
    for turn in 0..10_000 {
        output.write(Stream::Error, b"e\n");
        output.write(Stream::Output, format!("{turn}\n").as_bytes());
    }
    let shown = finish(output);
    assert!(shown.len() < 2_500);
    assert_eq!(shown.last(), Some(&Output::Text(Stream::Output, "9999\n".into())));
}

#[test]
fn pictures_past_the_limit_are_counted_and_the_last_are_kept() {
    let mut output = BoundedOutput::default();
    (0..110).for_each(|number| output.display(Bundle::plain(number.to_string())));
    assert!(!output.wants_picture());
    let shown = finish(output);
    assert_eq!(shown[100], Output::Text(Stream::Error, "[… 8 pictures left out …]\n".into()));
    assert_eq!(shown[101..], ["107", "108", "109"].map(|n| Output::Display(Bundle::plain(n))));
}

#[test]
fn a_picture_waits_for_the_text_before_it() {
    let mut output = BoundedOutput::default();
    output.write(Stream::Output, &vec![b'x'; 2 << 20]);
    output.display(Bundle::plain("after"));
    assert_eq!(finish(output).last(), Some(&Output::Display(Bundle::plain("after"))));
}

#[test]
fn the_question_is_the_end_of_the_unfinished_line() {
    let mut output = BoundedOutput::default();
    for text in ["1. Add\n2. Quit\nCho", "ice: "] {
        output.write(Stream::Output, text.as_bytes());
        output.write(Stream::Error, b"warning\n");
    }
    assert_eq!([output.take_question(), output.take_question()], ["Choice: ", ""]);
    (0..5000).for_each(|_| output.write(Stream::Output, "합".as_bytes()));
    assert_eq!(output.take_question(), "합".repeat(LONGEST_PROMPT));
}
