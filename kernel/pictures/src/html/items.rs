//! The items of a scene as absolutely positioned elements.
//!
//! Notebook style sheets give rows a background and cells padding and alignment, so each row and
//! cell must set its own. Whatever can be inherited is left out, since a stepper has many.

use super::{BLUE, LINE_COLOUR, NO_QUARTO, RED, em, escape, fill, quiz, tinted};
use crate::scene::{
    Arrow, BAND, Border, Cell, Direction, GRID, HEAD, Ink, Item, Label, Point, ROW, Rect, Row, Run,
    Spot, Strip, Table,
};

const SMALL: &str = "font-size:.83em";
/// Enough for most rows.
const ROW_BYTES: usize = 400;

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
    ["position:absolute;left:", &em(at.x), ";top:", &em(at.y)].concat()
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
    let band = |it| format!(";box-shadow:inset 0 0 0 {BAND}px {}", fill(it));
    let label = Some(&table.unseen_label).filter(|it| !it.is_empty());
    let title = label.map(|it| format!(r#" title="{it}""#)).unwrap_or_default();
    let bands = table.bands.map(band).unwrap_or_default();
    let mut html = format!(
        r#"<table {NO_QUARTO}{title} style="display:table;{};width:{};margin:0;border:{};border-collapse:collapse;table-layout:fixed;font-size:1em{bands}">"#,
        placed(table.at),
        em(table.bounds().width + 1),
        border(table.border),
    );
    html.reserve(ROW_BYTES * table.rows.len());
    if let [leading @ .., _] = table.columns.as_slice()
        && !leading.is_empty()
    {
        html.extend(leading.iter().map(|&it| format!(r#"<col style="width:{}">"#, em(it))));
        html += &format!(r#"<col style="border-left:{inner}">"#);
    }
    for (index, it) in table.rows.iter().enumerate() {
        add_row(&mut html, it, table.columns.len(), &inner, index == 0);
    }
    html + "</table>"
}

fn add_row(html: &mut String, row: &Row, columns: usize, line: &str, is_first: bool) {
    html.extend([
        r#"<tr style="height:"#,
        &em(row.height),
        ";background:",
        row.fill.map_or("none", fill),
    ]);
    if !(is_first || row.joined) {
        html.extend([";border-top:", line]);
    }
    if row.height < ROW {
        *html += ";line-height:1";
    }
    *html += r#"">"#;
    let middle = if row.height == ROW { "" } else { ";vertical-align:middle" };
    let spans = row.cells.len() < columns;
    let colspan = if spans { format!(r#" colspan="{columns}""#) } else { String::new() };
    for (index, it) in row.cells.iter().enumerate() {
        let registers = if index == 0 { row.registers } else { "" };
        *html += &match &row.strip {
            Some(cells) if index + 1 == row.cells.len() => strip(cells, row, line),
            _ if row.heading && !row.joined => {
                cell(it, "th", &colspan, ";font-weight:400", registers)
            }
            _ => cell(it, "td", &colspan, middle, registers),
        };
    }
    *html += "</tr>";
}

fn cell(cell: &Cell, tag: &str, attributes: &str, style: &str, registers: &str) -> String {
    let (own, text) = styled(cell);
    let (text, attributes) =
        (unseen(registers) + &text, attributes.to_owned() + &whereabouts(cell));
    if own.is_empty() && text.is_empty() {
        return format!(r#"<td{attributes} style="padding:0"></td>"#);
    }
    let mut characters = cell.runs.iter().flat_map(|run| run.text.bytes());
    let can_wrap = !characters.all(|byte| byte.is_ascii_alphanumeric());
    let keep = if can_wrap { ";white-space:pre" } else { "" };
    let start = r#" style="padding:0 .5em;text-align:left"#;
    ["<", tag, &attributes, start, keep, style, &own, r#"">"#, &text, "</", tag, ">"].concat()
}

fn strip(strip: &Strip, row: &Row, line: &str) -> String {
    let mut used = 0;
    let cells = strip.cells.iter().zip(&strip.widths).map(|(cell, width)| {
        let (mut own, text) = match strip.boxed {
            true => styled(cell),
            false => (String::new(), escape(&Run::joined(&cell.runs))),
        };
        used += width;
        if strip.boxed && used < strip.whole {
            let line = if cell.ends_record { "2px solid" } else { line };
            own += &format!(";border-right:{line}");
        }
        let at = whereabouts(cell);
        format!(r#"<span{at} style="flex:{};min-width:0{own}">{text}</span> "#, width / GRID)
    });
    let cells: String = cells.collect();
    let text = match strip.boxed {
        true => format!("line-height:{}", em(row.height - 1)),
        false => format!("{SMALL};line-height:1;opacity:.8"),
    };
    format!(
        r#"<td style="padding:0;vertical-align:middle{}"><div style="display:flex;width:{}%;{text};text-align:center;white-space:pre">{cells}</div></td>"#,
        if row.joined { format!(";border-top:{line}") } else { String::new() },
        100 * used / strip.whole,
    )
}

fn whereabouts(cell: &Cell) -> String {
    cell.at.map(|(address, size)| format!(r#" data-at="{address}:{size}""#)).unwrap_or_default()
}

/// The style that a cell's own element needs, and its content.
fn styled(cell: &Cell) -> (String, String) {
    let background = cell.fill.map(|it| format!(";background:{}", fill(it)));
    match cell.runs.as_slice() {
        _ if !cell.answers.is_empty() => (String::new(), quiz::blank(&cell.answers, "100%")),
        all if cell.is_null => {
            let stroke = format!("to right bottom,#0000 47%,{LINE_COLOUR} 50%,#0000 53%");
            let under = cell.fill.map_or("", fill);
            (format!(";background:linear-gradient({stroke}) {under}"), runs(all) + &unseen("null"))
        }
        [only] if background.is_none() && !only.small && cell.spoken.is_empty() => {
            (style(only), escape(&only.text))
        }
        all => (background.unwrap_or_default(), runs(all) + &unseen(&cell.spoken)),
    }
}

/// Text for screen readers, and for pages that strip styles and so lose the arrows.
fn unseen(text: &str) -> String {
    match text {
        "" => String::new(),
        text => format!(r#"<span style="font-size:0;line-height:0">{} </span>"#, escape(text)),
    }
}

fn runs(runs: &[Run]) -> String {
    let run = |run: &Run| match (style(run), escape(&run.text)) {
        (style, text) if style.is_empty() || text.is_empty() => text,
        (_, text) if run.bold && !run.small && run.ink == Ink::Plain && run.mark.is_none() => {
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
        Ink::Dim => ";opacity:.8".to_owned(),
        Ink::Blue => format!(";{}", tinted(BLUE)),
        Ink::Red => format!(";{}", tinted(RED)),
        Ink::Unseen => ";color:transparent".to_owned(),
    };
    if run.small {
        style += &format!(";{SMALL};line-height:1");
    }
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
    let hidden = if label.is_unspoken { " inert" } else { "" };
    format!(r#"<div{hidden} style="{style}">{}</div>"#, lines.join("<br>"))
}

/// Each element draws two legs of the shaft, with two of its borders.
fn arrow(arrow: &Arrow) -> String {
    let (colour, dashes) = match arrow.ink {
        Ink::Red => (RED, "dashed"),
        Ink::Dim => (LINE_COLOUR, "solid"),
        _ => (BLUE, "solid"),
    };
    let [.., before, tip] = arrow.points[..] else { return String::new() };
    let dot = |&dot: &Point| {
        let style = format!("margin:-3px;border:3px solid {colour};border-radius:3px");
        format!(r#"<i style="{};{style}"></i>"#, placed(dot))
    };
    let (mut html, shaft) = (arrow.dots.iter().map(dot).collect::<String>(), arrow.shaft());
    if before.x != tip.x && before.y != tip.y {
        let barb = |aside| stroke(tip, Spot::along(tip, before, 7.0, aside), colour, "");
        let level = if tip.y > before.y { "top" } else { "bottom" };
        let upright = if tip.x < before.x { "left" } else { "right" };
        // Forced colours take gradients away and paint clear borders, which then stand in.
        let elbow = format!(" border-box;border-{level}:solid #0000;border-{upright}:solid #0000");
        return html + &stroke(before, tip.into(), colour, &elbow) + &barb(2.7) + &barb(-2.7);
    }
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
    html.extend(arrow.has_head.then(|| head(tip, Direction::between(before, tip), colour)));
    html
}

/// A slanted line, as a stripe across the box around it: a sanitiser lets nothing be rotated.
fn stroke(from: Point, to: Spot, colour: &str, style: &str) -> String {
    let (across, down) = (to.x - from.x as f32, to.y - from.y as f32);
    let rect = Rect::around(&[from, to.rounded()]).grown(1);
    // The gradient runs square to the line, from one corner of the box to another.
    let length = (rect.width as f32 * down.abs() + rect.height as f32 * across.abs())
        / (across * across + down * down).sqrt();
    let [a, b, c, d] = [-1.5, -0.6, 0.6, 1.5].map(|pixels| 50.0 + 100.0 * pixels / length);
    format!(
        r#"<i style="{};background:linear-gradient({:.1}deg,#0000 {a:.1}%,{colour} {b:.1}% {c:.1}%,#0000 {d:.1}%){style}"></i>"#,
        sized(rect),
        down.atan2(across).to_degrees(),
    )
}

/// A pile of ever shorter bars. The usual triangle is a box with transparent sides, and a reader's
/// forced colours paint those too.
fn head(tip: Point, direction: Direction, colour: &str) -> String {
    let half = HEAD / 2;
    let (flow, up, back) = match direction {
        Direction::Right => ("row", half, HEAD),
        Direction::Down => ("column", HEAD, half),
        Direction::Left => ("row-reverse", half, 0),
        Direction::Up => ("column-reverse", 0, half),
    };
    let padding = |long: i32| match flow.starts_with("row") {
        true => format!("{long}px 0"),
        false => format!("0 {long}px"),
    };
    let bar = |long| format!(r#"<i style="border:1px solid;padding:{}"></i>"#, padding(long));
    format!(
        r#"<i style="{};margin:-{up}px -{back}px;display:flex;flex-direction:{flow};align-items:center;color:{colour}">{}</i>"#,
        placed(tip),
        (0..half).rev().map(bar).collect::<String>(),
    )
}
