use serde_json::{Value, json};

use crate::{Page, last, text};

const SUMS: &str = "int total;
int add(int amount) {
  int doubled = 2 * amount;
  total += doubled;
  return total;
}
int main(void) {
  for (int i = 1; i <= COUNT; i++)
    add(i % 10);
  return 0;
}";

fn sums(count: u32) -> String {
    SUMS.replace("COUNT", &count.to_string())
}

fn request(link: Value, mut wish: Value) -> Value {
    (wish["type"], wish["link"]) = ("ask".into(), link);
    wish
}

impl Page {
    fn ask(&mut self, link: Value, wish: Value) -> Vec<Value> {
        self.send(request(link, wish))
    }

    fn step(&mut self, code: &str, by: &str, number: u64) -> Value {
        let link = json!({"code": code, "by": by, "step": number.to_string()});
        last(&self.ask(link, json!({})), "step")
    }
}

fn run(link: Value) -> (Value, Value) {
    let said = Page::new("playground").ask(link, json!({}));
    (last(&said, "ran"), last(&said, "step"))
}

fn marked(code: &str, place: &Value) -> String {
    let offset = |name| place[name].as_u64().expect("it has a place") as usize;
    String::from_utf16_lossy(&Vec::from_iter(code.encode_utf16())[offset("from")..offset("to")])
}

fn number(step: &Value) -> u64 {
    step["number"].as_u64().expect("it is a step")
}

#[test]
fn every_example_runs_cleanly_and_opens_on_a_picture() {
    let opened = last(&Page::new("playground").send(json!({"type": "open"})), "opened");
    let endings = opened["examples"].as_array().expect("a list").iter().map(|example| {
        let (ran, step) = run(example["link"].clone());
        assert!(text(&step["html"]).contains("data-at"), "{example}");
        assert!(!ran["transcript"].to_string().contains("warned"), "{ran}");
        text(&ran["ending"]).to_owned()
    });
    let unusual: Vec<_> = endings.filter(|ending| ending != "finished").collect();
    assert_eq!(unusual, ["faulted", "needs-input"]);
}

#[test]
fn a_step_is_the_same_however_it_is_reached() {
    let code = sums(4);
    for by in ["call", "line", "expression"] {
        let mut page = Page::new("playground");
        let total = page.step(&code, by, 1)["total"].as_u64().expect("a count");
        let forwards: Vec<_> = (1..=total).map(|it| page.step(&code, by, it)).collect();
        for number in (1..=total).rev().chain((1..=total).step_by(7)) {
            let (step, expected) = (page.step(&code, by, number), &forwards[number as usize - 1]);
            assert_eq!(
                [&step["sentence"], &step["html"]],
                [&expected["sentence"], &expected["html"]]
            );
        }
    }
}

#[test]
fn a_clicked_line_goes_to_its_next_visit_and_round_again() {
    // This run is several stretches long.
    let (code, mut page) = (sums(12_000), Page::new("playground"));
    let mut click = |line: u32, from: u64| {
        let link = json!({"code": code, "step": from.to_string()});
        last(&page.ask(link, json!({"clickedLine": line})), "step")
    };
    let first = click(4, 1);
    let second = click(4, number(&first));
    let period = number(&second) - number(&first);
    let late = click(4, number(&first) + 9_000 * period);
    assert_eq!(number(&late), number(&first) + 9_001 * period);
    assert!(marked(&code, &late["place"]).starts_with("total += doubled"));
    let end = click(10, 1);
    assert!(marked(&code, &end["place"]).starts_with("return 0"));
    assert_eq!(number(&click(4, number(&end))), number(&first));
    assert_eq!(number(&click(1, 7)), 7, "a line that never runs leads nowhere");
}

#[test]
fn an_edit_shows_what_its_line_last_did() {
    let said = Page::new("playground").ask(json!({"code": sums(3)}), json!({"editedLine": 4}));
    let sentence = last(&said, "step")["sentence"].to_string();
    assert!(sentence.contains("total") && sentence.contains("12"), "{sentence}");
}

#[test]
fn closing_main_leaves_its_variables_in_sight() {
    let code = "int main(void) {\nint n = 42;\nreturn 0;\n}";
    let said = Page::new("playground").ask(json!({"code": code}), json!({"editedLine": 4}));
    assert_eq!(last(&said, "step")["sentence"], "`main()` returns `0`.");
}

/// The answer for each value in the picture, by its name.
fn whys(link: &Value, line: u32) -> Vec<(String, Vec<(u64, String)>)> {
    let mut page = Page::new("playground");
    let step = last(&page.ask(link.clone(), json!({"editedLine": line})), "step");
    let mut link = link.clone();
    link["step"] = number(&step).to_string().into();
    let places = text(&step["html"]).split("data-at=\"").skip(1);
    let answers = places.map(|place| {
        let wish = json!({"why": place.split('"').next()});
        let why = last(&page.ask(link.clone(), wish), "why");
        let write = |it: &Value| (it["line"].as_u64().unwrap_or(0), text(&it["value"]).to_owned());
        let writes = why["writes"].as_array().into_iter().flatten().map(write).collect();
        (text(&why["sentence"]).split('`').nth(1).unwrap_or_default().to_owned(), writes)
    });
    answers.collect()
}

#[track_caller]
fn assert_writes(found: &[(String, Vec<(u64, String)>)], name: &str, expected: &[(u64, &str)]) {
    let expected = expected.iter().map(|&(line, value)| (line, value.to_owned())).collect();
    assert!(found.contains(&(name.to_owned(), expected)), "{name} in {found:?}");
}

#[test]
fn why_tells_a_variable_from_those_that_had_its_place_before() {
    for layout in ["x86-64", "upward"] {
        let found = whys(&json!({"code": sums(3), "layout": layout}), 4);
        assert_writes(&found, "total", &[(4, "12"), (4, "6"), (4, "2")]);
        assert_writes(&found, "main.i", &[(8, "3"), (8, "2"), (8, "1")]);
        assert_writes(&found, "add.doubled", &[(3, "6")]);
        assert_writes(&found, "add.amount", &[(9, "3")]);
    }
}

#[test]
fn why_reaches_into_the_heap_and_across_cells_and_stops_at_twenty() {
    let code = "// %%\nvar box = {items: [1, 2]};\nvar n = 0;\n// %%\n\
        while (n < 30000) n += 1;\nbox.items[1] = 7;";
    let found = whys(&json!({"language": "mini", "code": code}), 6);
    assert_writes(&found, "H1[1]", &[(6, "7"), (2, "2")]);
    let (_, writes) = found.iter().find(|(name, _)| name == "n").expect("it is drawn");
    assert_eq!((writes.len(), &*writes[0].1, &*writes[19].1), (20, "30000", "29981"));
}

#[test]
fn errors_are_underlined_in_the_editors_own_units() {
    let code = "// 합계 🙂\nint main(void) { return missing; }";
    let (ran, step) = run(json!({"code": code}));
    assert_eq!((text(&ran["ending"]), step), ("rejected", Value::Null));
    assert_eq!(marked(code, &ran["problems"][0]), "missing");
}

#[test]
fn input_is_waited_for_echoed_and_ended() {
    let code = "#include <stdio.h>\nint main(void) { int n, sum = 0;\n\
        while (scanf(\"%d\", &n) == 1) sum += n;\nprintf(\"sum %d\", sum); }";
    let (ran, step) = run(json!({"code": code, "input": "3\n"}));
    assert_eq!((text(&ran["ending"]), &ran["error"]), ("needs-input", &Value::Null));
    assert_eq!(step["sentence"], "The program is waiting for input.");
    let (ran, _) = run(json!({"code": code, "input": "3\n4\n^D"}));
    assert_eq!(ran["transcript"], json!([{"kind": "printed", "text": "3\n4\n^D\nsum 7"}]));
}

#[test]
fn the_clock_is_the_links_and_endless_sleep_is_cut_short() {
    let code = "#include <stdio.h>\n#include <time.h>\n#include <unistd.h>\n\
        int main(void) { sleep(5); printf(\"%ld\", time(NULL)); for (;;) sleep(1); }";
    let (ran, _) = run(json!({"code": code, "time": "1000"}));
    assert_eq!([&ran["transcript"][0]["text"], &ran["ending"]], ["1005", "cut-short"]);
}

#[test]
fn an_endless_loop_yields_to_stop_and_to_the_next_edit() {
    let endless =
        json!({"language": "mini", "code": "var n = 0; while (true) n++;", "longer": "255"});
    let mut page = Page::new("playground");
    page.start(request(endless.clone(), json!({})));
    let said = page.ask(json!({"language": "mini", "code": "print(6 * 7)"}), json!({}));
    assert_eq!(last(&said, "ran")["transcript"][0]["text"], "42\n");

    page.start(request(endless, json!({})));
    let said = page.send(json!({"type": "stop"}));
    assert_eq!(last(&said, "ran")["ending"], "cut-short");
    assert!(number(&last(&said, "step")) > 1000);
}

#[test]
fn a_run_that_fills_the_heap_can_be_stepped_through() {
    let code = "var all = null;\nwhile (true) all = [all, array(10000, 0)];";
    let (ran, step) = run(json!({"language": "mini", "code": code}));
    assert_eq!(ran["ending"], "faulted");
    assert!(text(&step["sentence"]).starts_with("OutOfMemory"), "{step}");
}

#[test]
fn only_a_file_of_cells_is_told_of_cells() {
    for (code, sentence) in [
        ("\"the cell \"", "The program ends with the value `\"the cell \"`."),
        ("// %%\n1", "The cell ends with the value `1`."),
    ] {
        assert_eq!(run(json!({"language": "mini", "code": code})).1["sentence"], sentence);
    }
}
