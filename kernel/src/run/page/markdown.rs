//! A Markdown cell as HTML that can run no script and disturb nothing around it.

use std::borrow::Cow;
use std::collections::HashMap;

use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Options, Parser, Tag, TagEnd};
use stackbook_notebook::{Colouring, Language, LessonCell};

use super::code;

pub fn html(colouring: &Colouring, cell: &LessonCell) -> String {
    let options = Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_MATH;
    let mut events = Parser::new_ext(&cell.text, options).collect::<Vec<_>>().into_iter();
    let ours = std::iter::from_fn(|| {
        let mut event = events.next()?;
        if let Some(language) = fenced_language(&event) {
            let listing = text_until(events.by_ref(), TagEnd::CodeBlock);
            return Some(Event::Html(code::listing(colouring, language, &listing).into()));
        }
        match &mut event {
            // Links go to a heading by the name that Jupyter gives it.
            Event::Start(Tag::Heading { level, id, .. }) => {
                let words = text_until(events.as_slice().iter().cloned(), TagEnd::Heading(*level));
                *id = Some(words.replace(' ', "-").into());
            }
            // TeX is not typeset, but nor may its signs be read as Markdown.
            Event::InlineMath(tex) => return Some(Event::Text(format!("${tex}$").into())),
            Event::DisplayMath(tex) => return Some(Event::Text(format!("$${tex}$$").into())),
            _ => {}
        }
        Some(event)
    });
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, ours);
    made_safe(&html, cell.images.clone())
}

/// The words of the first heading of the top level.
pub fn title(markdown: &str) -> Option<String> {
    let (mut events, end) = (Parser::new(markdown), TagEnd::Heading(HeadingLevel::H1));
    events.find(|event| matches!(event, Event::Start(tag) if tag.to_end() == end))?;
    Some(text_until(events, end))
}

/// Jupyter colours Mini as JavaScript, so that is what its listings are marked as.
fn fenced_language(event: &Event) -> Option<Language> {
    let Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(name))) = event else { return None };
    match name.to_ascii_lowercase().as_str() {
        "c" | "cpp" => Some(Language::C),
        "mini" | "javascript" | "js" => Some(Language::Mini),
        _ => None,
    }
}

fn text_until<'a>(events: impl Iterator<Item = Event<'a>>, end: TagEnd) -> String {
    let words = events.take_while(|event| *event != Event::End(end)).map(|event| match event {
        Event::Text(text) | Event::Code(text) => text.into_string(),
        _ => String::new(),
    });
    words.collect()
}

fn made_safe(html: &str, images: HashMap<String, String>) -> String {
    let classes = ["line", "keyword", "number", "text", "comment", "command"];
    ammonia::Builder::default()
        .add_allowed_classes("span", classes)
        .add_allowed_classes("pre", ["code"])
        .add_tag_attributes("th", ["style"])
        .add_tag_attributes("td", ["style"])
        .filter_style_properties(["text-align"].into())
        .add_generic_attributes(["id"])
        .add_url_schemes(["attachment", "data"])
        .attribute_filter(move |_, attribute, value| match attribute {
            "src" => Some(images.get(value).map_or(value.into(), |data| data.clone().into())),
            "href" | "cite" => link(value),
            _ => Some(value.into()),
        })
        .clean(html)
        .to_string()
}

/// A link to a notebook beside this one becomes a link to its page. Only an image may be data.
fn link(target: &str) -> Option<Cow<'_, str>> {
    match (ammonia::Url::parse(target), target.split_once(".ipynb")) {
        (Ok(address), _) => (address.scheme() != "data").then_some(target.into()),
        (_, Some((name, rest))) if !target.starts_with("//") => {
            Some(format!("{name}.html{rest}").into())
        }
        _ => Some(target.into()),
    }
}
