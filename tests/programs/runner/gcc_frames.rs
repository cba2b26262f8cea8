//! Compares each variable's offset from FP under `x86-64` with gcc's debug information. With
//! `--nocapture`, it lists the functions that differ.
#![cfg(all(target_arch = "x86_64", target_os = "linux"))]

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Command;

use stackbook_c::C;
use stackbook_ir::{FrontEnd, Layout, Mode, Program, Request};
use stackbook_source::Source;

use crate::expectations::has_cells;
use crate::files::files_under;
use crate::harness::on_large_stack;

/// gcc counts from where SP was before the call, past the return address and the saved FP.
const FRAME_BASE: i32 = 16;

/// Each function's variables, as names and offsets.
type Frames = BTreeMap<String, Vec<(String, i32)>>;

#[test]
fn nine_in_ten_test_functions_have_gccs_frame() {
    require_share(&["c"], 90);
}

#[test]
fn so_do_most_in_whole_programs() {
    require_share(&["../gcc/course", "../gcc/system"], 85);
}

#[test]
fn every_way_of_passing_and_placing_is_gccs() {
    require_share(&["c/language/runs/frames.c"], 100);
}

fn require_share(paths: &'static [&str], percent: usize) {
    on_large_stack(move || {
        let root = Path::new(env!("CARGO_MANIFEST_DIR"));
        let (mut compared, mut differences) = (0, Vec::new());
        for path in paths.iter().flat_map(|path| files_under(&root.join(path))) {
            let is_c = path.extension().is_some_and(|it| it == "c");
            let text = fs::read_to_string(&path).ok().filter(|text| is_c && !has_cells(text));
            let Some(ours) = text.and_then(|text| our_frames(&text)) else { continue };
            for (function, theirs) in &gcc_frames(&path).unwrap_or_default() {
                let ours = ours.get(function).map_or(&[][..], Vec::as_slice);
                compared += 1;
                if !theirs.iter().all(|variable| ours.contains(variable)) {
                    let file = path.strip_prefix(root).unwrap_or(&path).display();
                    differences
                        .push(format!("{file}: {function}\n  gcc {theirs:?}\n  we  {ours:?}"));
                }
            }
        }
        let same = compared - differences.len();
        println!("{}\n{paths:?}: {same} of {compared} functions agree", differences.join("\n"));
        assert!(compared > 0 && same * 100 >= compared * percent);
    });
}

/// `None` for a program that is there to be rejected.
fn our_frames(text: &str) -> Option<Frames> {
    let mut program = Program::new(Layout::DEFAULT);
    let span = program.sources.add(Source::new("test", text));
    let read_file = &mut |_: &str| Err(String::new());
    let request = Request { span, later: &[], mode: Mode::File, read_file, arguments: &[] };
    C::default().compile(&mut program, request).ok()?;
    let functions = program.functions().iter().filter(|it| it.is_defined() && !it.built_in);
    let frames = functions.map(|function| {
        let named = (function.locals.iter())
            .filter_map(|local| Some((program.name(local.name?).to_owned(), local.offset)));
        (function.name.clone(), named.collect())
    });
    Some(frames.collect())
}

/// Of the functions that have a variable in their frame. `None` if gcc refuses the file.
fn gcc_frames(source: &Path) -> Option<Frames> {
    let thread = format!("{}-{:?}.o", std::process::id(), std::thread::current().id());
    let object = Path::new(env!("CARGO_TARGET_TMPDIR")).join(thread);
    let mut gcc = Command::new("gcc");
    gcc.args(["-std=gnu17", "-O0", "-g", "-w", "-fno-stack-protector", "-c"]).arg(source);
    gcc.arg("-o").arg(&object).output().expect("gcc runs").status.success().then_some(())?;
    let dump = Command::new("readelf").arg("--debug-dump=info").arg(&object).output();
    let dump = String::from_utf8(dump.expect("readelf runs").stdout).expect("it prints text");
    fs::remove_file(object).expect("gcc made it");

    let (mut frames, mut functions) = (Frames::new(), Vec::new());
    for entry in dump.split("\n <").skip(1) {
        let after = |key: &str| entry.split_once(key).and_then(|(_, rest)| rest.lines().next());
        let depth: u32 = entry.split('>').next()?.parse().ok()?;
        let name = after("DW_AT_name").and_then(|it| it.rsplit(' ').next());
        let offset = after("DW_OP_fbreg: ").and_then(|it| it.split([')', ';']).next());
        functions.retain(|&(outer, _)| outer < depth);
        if entry.contains("DW_TAG_subprogram") {
            functions.push((depth, name.unwrap_or_default()));
        } else if let (Some(name), Some(offset), Some(&(_, function))) =
            (name, offset, functions.last())
        {
            let offset = offset.parse::<i32>().expect("an offset is a number") + FRAME_BASE;
            frames.entry(function.to_owned()).or_default().push((name.to_owned(), offset));
        }
    }
    // The headers' inline functions are not the program's.
    frames.retain(|function, _| !function.starts_with("__"));
    Some(frames)
}
