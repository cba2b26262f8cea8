//! The headings, paragraphs, tables, listings and trees that commands answer with.

use serde_json::Value;

#[derive(Clone, Debug, Default)]
pub struct Document {
    pub(crate) parts: Vec<Passage>,
    pub(crate) json: Option<Value>,
}

#[derive(Clone, Debug)]
pub struct Table {
    pub(crate) columns: Vec<Column>,
    pub(crate) rows: Vec<TableRow>,
}

/// A table whose columns all have empty titles has no heading row.
#[derive(Clone, Debug)]
pub struct Column {
    pub(crate) title: String,
    pub(crate) kind: ColumnKind,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tone {
    #[default]
    Plain,
    Marked,
    Dim,
    Bad,
}

/// One line of a tree: code, and a few words beside it.
#[derive(Clone, Debug, Default)]
pub struct Node {
    pub text: String,
    pub note: String,
    pub children: Vec<Node>,
}

#[derive(Clone, Debug)]
pub(crate) enum Passage {
    Heading(String),
    Paragraph(String),
    Listing(String),
    Table(Table),
    Tree(Vec<Node>),
}

#[derive(Clone, Debug)]
pub(crate) enum TableRow {
    Cells(Tone, Vec<String>),
    Section(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ColumnKind {
    Code,
    Number,
    Prose,
}

impl Document {
    #[must_use]
    pub fn heading(self, prose: impl Into<String>) -> Document {
        self.with(Passage::Heading(prose.into()))
    }

    /// Code in prose is quoted in backticks.
    #[must_use]
    pub fn paragraph(self, prose: impl Into<String>) -> Document {
        self.with(Passage::Paragraph(prose.into()))
    }

    #[must_use]
    pub fn listing(self, code: impl Into<String>) -> Document {
        self.with(Passage::Listing(code.into()))
    }

    #[must_use]
    pub fn table(self, table: Table) -> Document {
        self.with(Passage::Table(table))
    }

    /// In HTML, the deeper levels of a large tree start folded.
    #[must_use]
    pub fn tree(self, roots: Vec<Node>) -> Document {
        self.with(Passage::Tree(roots))
    }

    /// What the document gives as JSON, in place of a list of its parts.
    #[must_use]
    pub fn json(self, json: Value) -> Document {
        Document { json: Some(json), ..self }
    }

    fn with(mut self, part: Passage) -> Document {
        self.parts.push(part);
        self
    }
}

impl Table {
    pub fn new(columns: impl IntoIterator<Item = Column>) -> Table {
        Table { columns: columns.into_iter().collect(), rows: Vec::new() }
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = impl Into<String>>) {
        self.toned_row(Tone::Plain, cells);
    }

    /// Missing cells are empty.
    pub fn toned_row(&mut self, tone: Tone, cells: impl IntoIterator<Item = impl Into<String>>) {
        let mut cells: Vec<String> = cells.into_iter().map(Into::into).collect();
        cells.resize(self.columns.len(), String::new());
        self.rows.push(TableRow::Cells(tone, cells));
    }

    /// A heading across all columns, for the rows that follow.
    pub fn section(&mut self, prose: impl Into<String>) {
        self.rows.push(TableRow::Section(prose.into()));
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub(crate) fn is_titled(&self) -> bool {
        self.columns.iter().any(|column| !column.title.is_empty())
    }
}

impl Column {
    /// Shown exactly, in a monospace font.
    pub fn code(title: impl Into<String>) -> Column {
        Column { title: title.into(), kind: ColumnKind::Code }
    }

    /// Aligned to the right.
    pub fn number(title: impl Into<String>) -> Column {
        Column { title: title.into(), kind: ColumnKind::Number }
    }

    /// Wrapped, with code quoted in backticks.
    pub fn prose(title: impl Into<String>) -> Column {
        Column { title: title.into(), kind: ColumnKind::Prose }
    }
}
