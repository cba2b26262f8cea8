//! Cells of code and of prose, from a saved notebook or from a source file.

use std::collections::HashMap;

use serde_json::{Deserializer, Value};
use stackbook_source::Language;

use super::{Piece, file};

#[derive(Clone, Debug)]
pub struct Lesson {
    pub language: Language,
    pub title: Option<String>,
    /// The language of its prose, as HTML names it.
    pub prose_language: Option<String>,
    pub cells: Vec<LessonCell>,
    /// Whether `// %memory` is a command in it.
    pub(crate) hides_commands: bool,
    /// Whether it is a saved notebook, whose cells go on after one of them exits.
    pub(crate) is_notebook: bool,
}

#[derive(Clone, Debug)]
pub struct LessonCell {
    pub kind: CellKind,
    pub text: String,
    /// The `data:` address of each attached image, by the address that its Markdown gives.
    pub images: HashMap<String, String>,
    tags: Vec<String>,
}

impl LessonCell {
    pub fn is_solution(&self) -> bool {
        self.tags.iter().any(|tag| tag == "solution")
    }

    /// Jupyter's tools go on past a cell with this tag.
    pub(crate) fn may_fail(&self) -> bool {
        self.tags.iter().any(|tag| tag == "raises-exception")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellKind {
    Code,
    Markdown,
    Raw,
}

impl Lesson {
    /// Gives nothing for a file with no `// %%`, which is a program and not cells.
    pub fn from_script(text: &str, language: Language) -> Option<Lesson> {
        let file = file::split(Piece::loose(text), language);
        let cell = |cell: &file::FileCell| {
            let text = cell.piece.trim_blank_lines().text;
            let (kind, text) = match cell.is_prose {
                false => (CellKind::Code, text.to_owned()),
                true if cell.title.contains("[raw]") => (CellKind::Raw, file::uncommented(text)),
                true => (CellKind::Markdown, file::uncommented(text)),
            };
            let after = cell.title.split_once("tags=").map_or("", |(_, rest)| rest);
            let tags = Deserializer::from_str(after).into_iter().next().and_then(Result::ok);
            LessonCell { kind, text, images: HashMap::new(), tags: tags.unwrap_or_default() }
        };
        file.has_markers.then(|| Lesson {
            language: file.language,
            title: file.setting("title"),
            prose_language: file.setting("lang"),
            cells: file.cells.iter().map(cell).collect(),
            hides_commands: file.hides_commands,
            is_notebook: false,
        })
    }

    /// Reads an `.ipynb`, without its saved outputs. The error is the end of a sentence about it.
    pub fn from_notebook(json: &[u8]) -> Result<Lesson, String> {
        let notebook: Value =
            serde_json::from_slice(json).map_err(|error| format!("is not a notebook: {error}."))?;
        let cells = notebook["cells"].as_array().ok_or("is not a notebook of format 4.")?;
        let metadata = &notebook["metadata"];
        let kernel = &metadata["kernelspec"];
        let language = match (kernel["name"].as_str(), kernel["language"].as_str()) {
            (Some("stackbook-c"), _) | (_, Some("c")) => Language::C,
            (Some("stackbook") | None, _) | (_, Some("mini")) => Language::Mini,
            (Some(other), _) => return Err(format!("is for the kernel `{other}`, not Stackbook.")),
        };
        let mut cells = cells.iter().map(saved_cell).collect::<Result<Vec<_>, _>>()?;
        // Jupyter gives an empty cell no number.
        cells.retain(|cell| !cell.text.trim().is_empty());
        let setting = |name: &str| metadata[name].as_str().map(str::to_owned);
        let (title, prose_language) = (setting("title"), setting("lang"));
        Ok(Lesson {
            language,
            title,
            prose_language,
            cells,
            hides_commands: false,
            is_notebook: true,
        })
    }
}

fn saved_cell(cell: &Value) -> Result<LessonCell, &'static str> {
    let kind = match cell["cell_type"].as_str() {
        Some("code") => CellKind::Code,
        Some("markdown") => CellKind::Markdown,
        _ => CellKind::Raw,
    };
    let text = joined(&cell["source"]).ok_or("has a cell with no source.")?;
    let image = |(name, formats): (&String, &Value)| {
        let (format, data) = formats.as_object()?.iter().next()?;
        let data: String = joined(data)?.split_whitespace().collect();
        Some((format!("attachment:{name}"), format!("data:{format};base64,{data}")))
    };
    let images = cell["attachments"].as_object().into_iter().flatten().filter_map(image).collect();
    let tags = serde_json::from_value(cell["metadata"]["tags"].clone()).unwrap_or_default();
    Ok(LessonCell { kind, text, tags, images })
}

/// A notebook may hold a text whole, or as a list of its lines.
fn joined(text: &Value) -> Option<String> {
    match text {
        Value::Array(lines) => lines.iter().map(Value::as_str).collect(),
        _ => text.as_str().map(str::to_owned),
    }
}
