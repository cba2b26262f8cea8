use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use serde_json::{Value, json};

use crate::{Page, last, text};

/// Links like these sit in slides. Add to this file, and never change what is in it.
const SAMPLES: &str = include_str!("sample_links.json");

fn open(fragment: &str) -> Result<Value, String> {
    let said = Page::new("playground").send(json!({"type": "open", "fragment": fragment}));
    let refusal = last(&said, "refused")["sentence"].as_str().map(str::to_owned);
    refusal.map_or(Ok(last(&said, "opened")["link"].clone()), Err)
}

fn show(link: Value) -> Vec<Value> {
    Page::new("playground").send(json!({"type": "ask", "link": link}))
}

#[test]
fn sample_links_open_at_their_step_and_can_be_shared_again() {
    let samples: Vec<Value> = serde_json::from_str(SAMPLES).expect("it is JSON");
    for sample in samples {
        let link = open(text(&sample["fragment"])).expect("it opens");
        for (name, value) in sample["fields"].as_object().expect("a map") {
            assert_eq!(&link[name], value, "{name}");
        }
        let said = show(link.clone());
        let from = last(&said, "step")["place"]["from"].as_u64().expect("a place") as usize;
        let rest = Vec::from_iter(text(&link["code"]).encode_utf16().skip(from));
        let rest = String::from_utf16_lossy(&rest);
        assert!(rest.starts_with(text(&sample["at"])), "{sample} opens at {rest}");
        assert_eq!(open(text(&last(&said, "link")["fragment"])), Ok(link));
    }
}

#[test]
fn bad_links_are_refused_with_the_reason() {
    let bomb = miniz_oxide::deflate::compress_to_vec_zlib(&vec![b' '; 2 << 20], 1);
    let bomb = format!("v1={}", BASE64_URL_SAFE_NO_PAD.encode(bomb));
    let long = format!("code={}", "x".repeat(300_000));
    for (fragment, reason) in [
        (&bomb[..], "at most 256 KiB"),
        (&long, "at most 256 KiB"),
        (&bomb[..43], "damaged"),
        ("v1=<b>", "damaged"),
        ("v2=abcd", "newer Stackbook"),
        ("language=java", "one of `c`, `mini`, not `java`"),
        ("step=-1", "`step` cannot be `-1`"),
        ("colour=red", "no field `colour`"),
    ] {
        let refusal = open(fragment).expect_err("it is refused");
        assert!(refusal.contains(reason), "{refusal}");
    }
}

fn shared(service: &str, cells: &[&str]) -> Vec<Value> {
    let mut page = Page::new(service);
    for code in cells {
        if last(&page.execute(code), "prompt") != Value::Null {
            page.send(json!({"type": "answer", "value": "5"}));
        }
    }
    let display = last(&page.execute("%share https://example.org/course"), "publish");
    let address = text(&display["content"]["data"]["text/plain"]);
    let fragment = address.strip_prefix("https://example.org/course/play/#").expect("its site");
    let link = open(fragment).expect("it opens");
    vec![link.clone(), last(&show(link), "ran")]
}

#[test]
fn a_shared_notebook_runs_as_it_did() {
    let cells = [
        "%layout upward",
        "#include <stdio.h>\nint total = 1;\n%memory\nvoid add(int n) { total += n; }",
        "printf(\"left out\");",
        "add(10); int *none = 0; *none = 1;",
        "add(1000);",
        "%undo",
        "int n; scanf(\"%d\", &n);",
        "add(n); printf(\"%d\", total);",
    ];
    let [link, ran] = &shared("c", &cells)[..] else { panic!() };
    assert_eq!([&link["layout"], &link["input"], &ran["ending"]], ["upward", "5\n", "finished"]);
    assert_eq!(ran["transcript"], json!([{"kind": "printed", "text": "5\n16"}]));
}

#[test]
fn sharing_keeps_both_languages_and_definitions_from_before_a_layout() {
    let cells = ["function twice(n) { return 2 * n; }", "%layout x86", "%%c\nint x;", "twice(4)"];
    assert_eq!(shared("mini", &cells)[1]["transcript"], json!([{"kind": "noted", "text": "8"}]));
}

#[test]
fn sharing_keeps_the_rules_of_each_cell() {
    let cells = [
        "%rules tailcalls=on\nvar n = 1; function bump(x) { x += 1; }",
        "%%rules passing=reference\nbump(n)",
        "bump(n); n",
    ];
    let [link, ran] = &shared("mini", &cells)[..] else { panic!() };
    assert_eq!(link["rules"], "tailcalls=on");
    assert_eq!(ran["transcript"], json!([{"kind": "noted", "text": "2"}]));
}

#[test]
fn share_takes_only_a_sites_address() {
    let mut page = Page::new("mini");
    assert_eq!(
        page.error("%share https://example.org")["evalue"],
        "There is nothing to share yet."
    );
    page.execute("let x = 1");
    for site in ["javascript:alert(1)", "https://a.org/\"><b>", "example.org", "https://"] {
        assert_eq!(page.error(&format!("%share {site}"))["ename"], "UsageError");
    }
}
