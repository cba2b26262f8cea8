//! The WebAssembly back end against the native general path, on generated notebooks. Everything that
//! they show must be the same.

#[path = "../../../../tests/programs/runner/generated/differential/script/mod.rs"]
#[expect(dead_code, reason = "some of a script is for the native test")]
mod script;

use std::io::Write;
use std::process::{Command, Stdio};

use fastrand::Rng;
use serde_json::{Value, json};
use stackbook_browser::Worker;

use self::script::{Script, Step, seeds};
use crate::{clock, text};

/// A cell that takes more turns than this ends its notebook, since no interrupt would come at the
/// same moment on both sides.
const MOST_TURNS: usize = 3;

#[test]
#[ignore = "it needs Node, and kernel/browser/build"]
fn webassembly_agrees_with_the_general_path() {
    let run = || {
        let (mut cells, mut regions) = (0, 0);
        for seed in seeds(0..40) {
            let script = Script::new(&mut Rng::with_seed(seed), seed);
            let (service, mut code) = (if script.is_c { "c" } else { "mini" }, cells_of(&script));
            let expected = natively(json!({"service": service, "hotAfter": null}), &code);
            code.truncate(expected.len());
            let found =
                under_node(json!({"service": service, "hotAfter": script.hot_after}), &code);
            let said = found["said"].as_array().expect("a list for each cell");
            assert_eq!(said.len(), expected.len(), "seed {seed}: {:?}", said.last());
            for (index, (said, expected)) in said.iter().zip(expected).enumerate() {
                let (said, story) =
                    (said.as_array().expect("messages"), code[..=index].join("\n// %%\n"));
                assert_eq!(shown(said), shown(&expected), "seed {seed}\n{story}");
            }
            (cells, regions) =
                (cells + said.len(), regions + found["regions"].as_u64().unwrap_or(0));
        }
        println!("{cells} cells, in which {regions} regions were compiled");
        assert!(regions as usize > cells / 4, "hardly anything was compiled");
    };
    let thread = std::thread::Builder::new().stack_size(256 << 20).spawn(run);
    thread.expect("a thread can be started").join().expect("they agree");
}

fn cells_of(script: &Script) -> Vec<String> {
    let (stack, heap) = script.limits.unwrap_or((60_000, 32 << 20));
    let mut cells = vec![format!(
        "%layout {}\n%rules {}\n%limits stack {stack}\n%limits heap {heap}",
        script.layout, script.rules
    )];
    for step in &script.steps {
        match step {
            Step::Define(text) => cells.push(text.clone()),
            Step::Work { text, unchecked } => {
                let heading = if *unchecked { "%%unchecked\n" } else { "" };
                cells.extend([format!("{heading}{text}"), "%memory".into()]);
            }
            Step::Undo => cells.push("%undo".into()),
            Step::LookBack(place) => {
                cells.extend(["%calls".into(), "%stack".into(), format!("%why {place}")])
            }
        }
    }
    cells
}

fn request((index, code): (usize, &String)) -> Value {
    json!({"type": "execute", "code": code, "count": index + 1})
}

/// What is said of each cell, until one takes too long.
fn natively(first: Value, cells: &[String]) -> Vec<Vec<Value>> {
    let mut worker = Worker::new(clock);
    worker.turn(vec![first]);
    let run = |request| {
        let (mut given, mut said) = (vec![request], Vec::new());
        for _ in 0..MOST_TURNS {
            let turn = worker.turn(std::mem::take(&mut given));
            said.extend(turn["messages"].as_array().into_iter().flatten().cloned());
            if turn["pause"].is_null() {
                return Some(said);
            }
        }
        None
    };
    cells.iter().enumerate().map(request).map_while(run).collect()
}

fn under_node(first: Value, cells: &[String]) -> Value {
    let root = env!("CARGO_MANIFEST_DIR");
    let built = std::env::var("STACKBOOK_WEB").unwrap_or(format!("{root}/../../target/web"));
    let mut node = Command::new("node");
    node.args([format!("{root}/tests/browser/under_node.cjs"), built + "/wheel/extension/static"]);
    let mut node = node.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().expect("Node starts");
    let given =
        json!({"first": first, "requests": Vec::from_iter(cells.iter().enumerate().map(request))});
    write!(node.stdin.take().expect("a pipe"), "{given}").expect("Node reads its input");
    let output = node.wait_with_output().expect("Node ends");
    assert!(output.status.success(), "Node has failed");
    serde_json::from_slice(&output.stdout).expect("Node gives JSON")
}

/// What was printed, what was warned of, and the rest. How text is cut up follows the clock.
fn shown(said: &[Value]) -> ([String; 2], Vec<&Value>) {
    let (mut streams, mut rest) = <([String; 2], Vec<_>)>::default();
    for message in said.iter().filter(|it| it["type"] != "log") {
        let content = &message["content"];
        match message["kind"] == "stream" {
            true => streams[usize::from(content["name"] != "stdout")] += text(&content["text"]),
            false => rest.push(message),
        }
    }
    (streams, rest)
}
