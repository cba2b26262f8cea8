//! The playground. Each request holds all of the page's settings, as a link does, so the newest
//! one is all that matters, and a worker that has crashed loses nothing.

mod examples;
mod places;
mod run;
mod sandbox;

use serde_json::{Value, json};
use stackbook_notebook::{Choice, ErrorKind, Link, Rule};
use stackbook_pictures::{Figure, Formats, Renderer, Rendering};
use stackbook_session::{Failure, Provenance};
use stackbook_snapshot::Step;

use self::places::place;
use self::run::Run;
use crate::port::{Port, text};

const HTML: Formats = Formats { html: true, ..Formats::NONE };
const SVG: Formats = Formats { svg: true, ..Formats::NONE };

pub async fn serve(port: &Port) {
    let mut run = None;
    loop {
        let request = port.next().await;
        let outcome = match text(&request["type"]) {
            "open" => open(port, text(&request["fragment"])),
            "ask" if !port.has("ask") => answer(port, &request, &mut run).await,
            _ => Ok(()),
        };
        if let Err(sentence) = outcome {
            port.send(json!({"type": "refused", "sentence": sentence}));
        }
        if request["type"] == "ask" {
            port.send(json!({"type": "done", "id": request["id"]}));
        }
    }
}

fn open(port: &Port, fragment: &str) -> Result<(), String> {
    let examples = examples::all();
    let link = if fragment.is_empty() { Ok(examples[0].1.clone()) } else { Link::read(fragment) };
    let examples = examples.iter().map(|(name, link)| json!({"name": name, "link": fields(link)}));
    let rules = Rule::ALL.iter().map(|rule| {
        json!({"name": rule.name, "values": Value::from_iter(rule.choices().map(Choice::value))})
    });
    port.send(json!({
        "type": "opened",
        "rules": Value::from_iter(rules),
        "link": link.as_ref().ok().map(fields),
        "choices": Value::from_iter(Link::choices()),
        "examples": Value::from_iter(examples),
    }));
    link.map(drop)
}

fn fields(link: &Link) -> Value {
    Value::from_iter(link.fields())
}

async fn answer(port: &Port, request: &Value, kept: &mut Option<Run>) -> Result<(), String> {
    let fields = request["link"].as_object().into_iter().flatten();
    let link = Link::from_fields(fields.map(|(name, value)| (name, text(value))))?;
    // It goes before the run, so that a program that never ends can be shared too.
    let share = |link: &Link| port.send(json!({"type": "link", "fragment": link.fragment()}));
    if kept.as_ref().is_none_or(|run| run.script != link.script) {
        share(&link);
        // Two runs at once might not fit in memory.
        *kept = None;
        *kept = Run::new(port, link.script.clone()).await;
    }
    let Some(run) = kept else { return Ok(()) };
    match look(port, request, &link, run).await {
        Ok(Some(step)) => share(&Link { step: Some(step), ..link }),
        Ok(None) => {}
        // The user has stopped it or asked for something else, and the page keeps what it has.
        Err(failure) if failure.kind == ErrorKind::Interrupted => {}
        Err(failure) if run.is_counted() => return Err(failure.report.message),
        Err(failure) => port.send(json!({"type": "stepless", "sentence": failure.report.message})),
    }
    Ok(())
}

/// Gives the number of the step that it has shown.
async fn look(
    port: &Port,
    request: &Value,
    link: &Link,
    run: &mut Run,
) -> Result<Option<u64>, Failure> {
    run.look_as(link);
    let total = run.count(port, link.by).await?;
    if total == 0 {
        port.send(json!({"type": "stepless", "sentence": run.why_it_has_no_steps()}));
        return Ok(None);
    }
    let line = |name| request[name].as_u64().map(|line| line as u32);
    let asked = link.step.map(|step| step.clamp(1, total));
    let number = match (line("clickedLine"), line("editedLine"), asked) {
        (Some(line), ..) => run.next_visit(port, line, asked.unwrap_or(0)).await?.or(asked),
        (_, Some(line), _) => run.last_visit(port, line).await?,
        _ => asked,
    };
    let number = match number {
        Some(number) => number,
        None => run.most_telling_step(port).await?,
    };
    let step = run.step(port, number).await?;
    port.send(json!({
        "type": "step",
        "id": request["id"],
        "number": number,
        "total": total,
        "sentence": run.sentence(&step, number),
        "isFault": step.fault && run.last_words().is_none(),
        "place": step.highlight.as_ref().and_then(place),
        "printed": step.output,
        "html": draw(&step, HTML).html,
    }));
    if request["svg"] == true {
        port.send(json!({"type": "svg", "text": draw(&step, SVG).svg}));
    }
    if let Some(addresses) = places::addresses(text(&request["why"])) {
        port.send(why(run.provenance(port, number, addresses).await?));
    }
    Ok(Some(number))
}

fn draw(step: &Step, formats: Formats) -> Rendering {
    Renderer::default().render(Figure::Picture(&step.snapshot), formats)
}

fn why(found: Option<Provenance>) -> Value {
    let Some(found) = found else {
        let sentence = "No variable lies here at this step.";
        return json!({"type": "why", "sentence": sentence, "writes": []});
    };
    let writes = found.writes.iter().map(|write| {
        let line = write.highlight.line();
        let code = &write.highlight.source.text[write.highlight.source.line_range(line)];
        json!({"step": write.step, "line": line, "code": code.trim(), "value": write.value})
    });
    let rest = match (found.writes.is_empty(), found.more) {
        (true, _) => "Nothing has been written to it.",
        (false, false) => "Its writes, newest first:",
        (false, true) => "Its latest writes, newest first:",
    };
    let sentence = format!("`{}` holds `{}`. {rest}", found.name, found.value);
    json!({"type": "why", "sentence": sentence, "writes": Value::from_iter(writes)})
}
