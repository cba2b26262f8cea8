//! The items of a scene as absolutely positioned elements.
//!
//! Notebook style sheets give rows a background and cells padding and alignment, so each row and
//! cell must set its own. Whatever can be inherited is left out, since a stepper has many.

use super::{BLUE, LINE_COLOUR, NO_QUARTO, RED, em, escape, fill, tinted};
use crate::scene::{
    Arrow, Border, Cell, Direction, HEAD, Ink, Item, Label, Point, ROW, Rect, Row, Run, Strip,
    Table,
};

pub fn item(item: &Item) -> String {
    match item {
        Item::Table(it) => table(it),
        Item::Label(it) => label(it),
        Item::Arrow(it) => arrow(it),
        Item::Outline(rect, style) => {
            let side = match (rect.width, rect.height) {
                (1, _) => "-left",
                (_, 1) => "-top",
                _ => "",
            };
            format!(r#"<i style="{};border{side}:{}"></i>"#, sized(*rect), border(*style))
        }
    }
}

fn placed(at: Point) -> String {
    format!("position:absolute;left:{};top:{}", em(at.x), em(at.y))
}

fn sized(rect: Rect) -> String {
    let (width, height) = (em(rect.width), em(rect.height));
    format!("{};width:{width};height:{height};box-sizing:border-box", placed(rect.corner()))
}

fn border(border: Border) -> String {
    match border {
        Border::Solid => format!("1px solid {LINE_COLOUR}"),
        Border::Dashed => format!("1px dashed {LINE_COLOUR}"),
        Border::Dotted => format!("1px dotted {LINE_COLOUR}"),
        Border::Heavy => "2px solid #28a060".to_owned(),
    }
}

fn table(table: &Table) -> String {
    let inner = border(if table.border == Border::Heavy { Border::Solid } else { table.border });
    let mut html = format!(
        r#"<table {NO_QUARTO} style="display:table;{};width:{};margin:0;border:{};border-collapse:collapse;table-layout:fixed;font-size:1em">"#,
        placed(table.at),
        em(table.bounds().width + 1),
        border(table.border),
    );
    if let [leading @ .., _] = table.columns.as_slice()
        && !leading.is_empty()
    {
        html.extend(leading.iter().map(|&it| format!(r#"<col style="width:{}">"#, em(it))));
        html += &format!(r#"<col style="border-left:{inner}">"#);
    }
    for (index, it) in table.rows.iter().enumerate() {
        let line = (index > 0 && !it.joined).then_some(inner.as_str());
        html += &row(it, table.columns.len(), line);
    }
    html + "</table>"
}

fn row(row: &Row, columns: usize, line: Option<&str>) -> String {
    let line = line.map(|line| format!(";border-top:{line}")).unwrap_or_default();
    let background = row.fill.map_or("none", fill);
    let mut html = format!(r#"<tr style="height:{};background:{background}{line}">"#, em(ROW));
    let spans = row.cells.len() < columns;
    let colspan = if spans { format!(r#" colspan="{columns}""#) } else { String::new() };
    for (index, it) in row.cells.iter().enumerate() {
        html += &match &row.strip {
            Some(cells) if index + 1 == row.cells.len() => strip(cells),
            _ if row.heading && !row.joined => cell(it, "th", &colspan, ";font-weight:400"),
            _ => cell(it, "td", &colspan, ""),
        };
    }
    html + "</tr>"
}

fn cell(cell: &Cell, tag: &str, attributes: &str, style: &str) -> String {
    if cell.fill.is_none() && Run::columns(&cell.runs) == 0 {
        return r#"<td style="padding:0"></td>"#.to_owned();
    }
    let mut characters = cell.runs.iter().flat_map(|run| run.text.bytes());
    let can_wrap = !characters.all(|byte| byte.is_ascii_alphanumeric());
    let keep = if can_wrap { ";white-space:pre" } else { "" };
    let (own, text) = styled(cell);
    format!(
        r#"<{tag}{attributes} style="padding:0 .5em;text-align:left{keep}{style}{own}">{text}</{tag}>"#
    )
}

fn strip(strip: &Strip) -> String {
    let cells = strip.cells.iter().enumerate().map(|(index, cell)| {
        let (mut own, text) = match strip.boxed {
            true => styled(cell),
            false => (String::new(), escape(&Run::joined(&cell.runs))),
        };
        if strip.boxed && index + 1 < strip.shares {
            own += &format!(";border-right:{}", border(Border::Solid));
        }
        format!(r#"<span style="flex:1{own}">{text}</span> "#)
    });
    format!(
        r#"<td style="padding:0"><div style="display:flex;width:{}%;line-height:{};text-align:center;white-space:pre{}">{}</div></td>"#,
        100 * strip.cells.len() / strip.shares,
        em(ROW - 1),
        if strip.boxed { "" } else { ";font-size:.84em;opacity:.7" },
        cells.collect::<String>(),
    )
}

/// The style that a cell's own element needs, and its content.
fn styled(cell: &Cell) -> (String, String) {
    let background = cell.fill.map(|it| format!(";background:{}", fill(it)));
    match cell.runs.as_slice() {
        [only] if background.is_none() => (style(only), escape(&only.text)),
        all => (background.unwrap_or_default(), runs(all)),
    }
}

fn runs(runs: &[Run]) -> String {
    let run = |run: &Run| match (style(run), escape(&run.text)) {
        (style, text) if style.is_empty() || text.is_empty() => text,
        (_, text) if run.bold && run.ink == Ink::Plain && run.mark.is_none() => {
            format!("<b>{text}</b>")
        }
        (style, text) => format!(r#"<span style="{}">{text}</span>"#, &style[1..]),
    };
    runs.iter().map(run).collect()
}

/// Declarations, each after a semicolon.
fn style(run: &Run) -> String {
    let mut style = match run.ink {
        Ink::Plain => String::new(),
        Ink::Dim => ";opacity:.7".to_owned(),
        Ink::Blue => format!(";{}", tinted(BLUE)),
        Ink::Red => format!(";{}", tinted(RED)),
        Ink::Unseen => ";color:transparent".to_owned(),
    };
    if run.bold {
        style += ";font-weight:700";
    }
    if let Some(mark) = run.mark {
        style += &format!(";background:{};border-bottom:2px solid #e09a00", fill(mark));
    }
    style
}

fn label(label: &Label) -> String {
    let mut style = placed(label.at) + ";white-space:pre";
    if label.padding() > 0 {
        style += &format!(";padding:0 {}", em(label.padding()));
    }
    if label.lines.iter().flatten().any(|run| run.ink == Ink::Unseen) {
        style += ";z-index:-1";
    }
    style.extend(label.fill.map(|it| format!(";background:{}", fill(it))));
    style.extend(label.border.map(|it| format!(";outline:{}", border(it))));
    let lines: Vec<_> = label.lines.iter().map(|line| runs(line)).collect();
    format!(r#"<div style="{style}">{}</div>"#, lines.join("<br>"))
}

/// Each element draws two legs of the shaft, with two of its borders, and the last the head.
fn arrow(arrow: &Arrow) -> String {
    let (colour, dashes) = if arrow.dangling { (RED, "dashed") } else { (BLUE, "solid") };
    let (tip, direction, shaft) = arrow.head_and_shaft();
    let mut html = String::new();
    for start in (0..shaft.len().saturating_sub(1)).step_by(2) {
        let points = &shaft[start..shaft.len().min(start + 3)];
        let rect = Rect::around(points);
        let mut widths = ["0"; 4];
        for leg in points.windows(2) {
            let side = match (leg[0].y == leg[1].y, leg[0]) {
                (true, at) if at.y == rect.y => 0,
                (true, _) => 2,
                (false, at) if at.x == rect.x => 3,
                (false, _) => 1,
            };
            widths[side] = "2px";
        }
        html += &format!(
            r#"<i style="{};border:{dashes} {colour};border-width:{}"></i>"#,
            sized(rect.grown(1)),
            widths.join(" "),
        );
    }
    let half = HEAD / 2;
    let (side, corner) = match direction {
        Direction::Right => ("left", Point { x: -HEAD, y: -half }),
        Direction::Down => ("top", Point { x: -half, y: -HEAD }),
        Direction::Left => ("right", Point { x: -half, y: -half }),
        Direction::Up => ("bottom", Point { x: -half, y: -half }),
    };
    html + &format!(
        r#"<i style="{};border:{half}px solid transparent;border-{side}:{HEAD}px solid {colour}"></i>"#,
        placed(tip.plus(corner)),
    )
}
