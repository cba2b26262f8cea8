//! `%code`: a function's frame, and its instructions beside its source.

use std::collections::HashSet;
use std::ops::Range;

use stackbook_inspect::Inspector;
use stackbook_ir::{Function, FunctionId, Op, Program};
use stackbook_pictures::{Column, Document, Table, Tone};
use stackbook_source::{Diagnostic, Source, counted};

use super::instructions::Spelling;
use super::{assembly, displaced, functions_named};

const INSTRUCTIONS: u32 = 400;
const SLOTS: usize = 24;
/// The characters of a source line that are shown.
const LINE: usize = 64;

pub fn code(look: Inspector<'_>, name: &str) -> Result<Document, Diagnostic> {
    let mut document = Document::default();
    for id in functions_named(look, name)? {
        let function = look.program.function(id);
        document =
            document.heading(format!("`{name}`, compiled for `{}`", look.program.layout.name));
        document = match look.program.sources.get(function.span.source).is_withheld {
            true => document.paragraph(Source::WITHHELD),
            false => document.table(instructions(look, id)).paragraph(frame(look, function)),
        };
    }
    Ok(document)
}

fn instructions(look: Inspector<'_>, id: FunctionId) -> Table {
    let function = look.program.function(id);
    let spelling = Spelling::new(look, function);
    let address = |pc| look.address_text(Program::address_of(pc));
    let mut table =
        Table::new([Column::code("address"), Column::code("instruction"), Column::code("source")]);
    let frame_steps = |table: &mut Table, title, steps: Range<u32>| {
        table.section(title);
        for pc in steps {
            let op = look.program.op(pc);
            let (instruction, purpose) = frame_step(look.program, function, op);
            let instruction =
                assembly::frame_step(look.program, function, op).unwrap_or(instruction);
            table.toned_row(Tone::Marked, [address(pc), instruction, format!("; {purpose}")]);
            if matches!(op, Op::Reserve) {
                for (instruction, purpose) in assembly::spills(look.program, function) {
                    table.toned_row(
                        Tone::Marked,
                        [String::new(), instruction, format!("; {purpose}")],
                    );
                }
            }
        }
    };
    frame_steps(&mut table, "Prologue", function.code.start..function.body.start);
    table.section("Body");
    let mut previous = None;
    let shown = function.body.start..function.body.end.min(function.body.start + INSTRUCTIONS);
    let targets = jump_targets(look.program, function);
    let returns = |pc| matches!(look.program.op(pc), Op::Return { .. });
    // The `return` that closes every function is left out where nothing can reach it.
    let is_dead = |pc: u32| returns(pc) && returns(pc - 1) && !targets.contains(&pc);
    for pc in shown.clone().filter(|&pc| !is_dead(pc)) {
        let span = look.program.origin(pc).span;
        let line = look.program.sources.line(span);
        let mut quoted = String::new();
        if previous.replace((span.source, line)) != Some((span.source, line)) {
            let source = look.program.sources.get(span.source);
            let mut characters = source.text[source.line_range(line)].trim().chars();
            quoted = format!("{line}: {}", characters.by_ref().take(LINE).collect::<String>());
            quoted.extend(characters.next().map(|_| '…'));
        }
        table.row([address(pc), spelling.instruction(pc), quoted]);
    }
    if shown.end < function.body.end {
        table.section(format!(
            "… {}",
            counted((function.body.end - shown.end).into(), "more instruction")
        ));
    }
    frame_steps(&mut table, "Epilogue", function.body.end..function.code.end);
    table
}

fn jump_targets(program: &Program, function: &Function) -> HashSet<u32> {
    let targets = function.body.clone().flat_map(|pc| program.op(pc).targets(program));
    targets.map(|target| target.0).collect()
}

/// A step of the prologue or epilogue, and what it is for.
fn frame_step(program: &Program, function: &Function, op: &Op) -> (String, String) {
    let (layout, shape) = (program.layout, &function.frame);
    let fp_from_sp = -shape.origin - layout.onwards(shape.linked);
    let room = shape.size - shape.linked;
    let (instruction, purpose) = match (op, shape.fixed_fp) {
        (Op::SaveFp, _) => ("push FP".into(), "save FP: the caller's goes on the stack"),
        (Op::SetFp, Some(fp)) => {
            (format!("FP = {fp:#010x}"), "set FP: every call uses this one frame")
        }
        (Op::SetFp, None) => {
            (format!("FP = {}", displaced("SP", fp_from_sp)), "set FP: it now marks this frame")
        }
        (Op::Reserve | Op::Release, Some(_)) => ("nothing".into(), "there is no SP to move"),
        (Op::Reserve, None) => {
            let instruction = format!("SP = {}", displaced("SP", layout.onwards(room)));
            return (
                instruction,
                format!("move SP: {} for the variables", counted(room.into(), "byte")),
            );
        }
        (Op::Release, None) => (
            format!("SP = {}", displaced("FP", -fp_from_sp)),
            "move SP back: the variables are gone",
        ),
        (Op::RestoreFp, _) if shape.saved_fp.is_some() => {
            ("pop FP".into(), "restore FP: it marks the caller's frame again")
        }
        (Op::RestoreFp, _) => {
            ("FP = caller's FP".into(), "restore FP: it marks the caller's frame again")
        }
        (_, Some(_)) => ("ret".into(), "jump to whatever return address the frame holds"),
        _ if shape.return_address.is_none() => {
            ("ret".into(), "pop the link stack and jump to that return address")
        }
        _ => ("ret".into(), "pop the return address and jump to it"),
    };
    (instruction, purpose.into())
}

/// Where each name in the listing lies.
fn frame(look: Inspector<'_>, function: &Function) -> String {
    let shape = &function.frame;
    let header = [
        ("the return address", shape.return_address),
        ("the saved FP", shape.saved_fp),
        ("the result", shape.result),
    ];
    let header = header.into_iter().filter_map(|(name, offset)| Some((name.to_owned(), offset?)));
    let locals = (function.locals.iter())
        .filter_map(|local| Some((format!("`{}`", look.program.name(local.name?)), local.offset)));
    let slots: Vec<_> = (header.chain(locals))
        .map(|(name, offset)| format!("{name} at `{}`", displaced("FP", offset)))
        .collect();
    let more = if slots.len() > SLOTS { ", …" } else { "" };
    format!(
        "Its frame takes {}: {}{more}. `t1`, `t2`, … are temporaries, `[…]` is the memory at an address, and `return` jumps to the epilogue.",
        counted(shape.size.into(), "byte"),
        slots[..slots.len().min(SLOTS)].join(", ")
    )
}
