//! Has the linker put the functions that a launch runs side by side.
//!
//! Linux maps the pages around each one that a program touches. Those functions are a twentieth of
//! the code, but scattered they would bring in half of it. The list only orders functions, so a
//! stale one is harmless. `tests/benchmarks/launch_functions.py` writes it.

use std::env::var;
use std::error::Error;
use std::fs;
use std::process::Command;

const FUNCTIONS: &str = include_str!("launch_functions.txt");

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=launch_functions.txt");
    if var("CARGO_CFG_TARGET_OS")? != "linux" || var("PROFILE")? != "release" {
        return Ok(());
    }
    let folder = var("OUT_DIR")?;
    // Within a group, functions keep their order, in which those of a crate lie together.
    let group = |patterns: &str| {
        let sections = patterns.lines().map(|it| format!(" .text.{it} .text.unlikely.{it}\n"));
        format!("*({})\n", sections.collect::<String>())
    };
    let sections: String = FUNCTIONS.split("\n\n").map(group).collect();
    let script = format!("{folder}/launch.ld");
    fs::write(
        &script,
        format!("SECTIONS {{ .text.launch : {{\n{sections}}} }} INSERT BEFORE .text;"),
    )?;
    let argument = format!("-T{script}");
    if linker_takes(&argument, &folder)? {
        println!("cargo::rustc-link-arg-bins={argument}");
    }
    Ok(())
}

/// gold and mold refuse such a script.
fn linker_takes(argument: &str, folder: &str) -> Result<bool, Box<dyn Error>> {
    let source = format!("{folder}/probe.rs");
    fs::write(&source, "fn main() {}")?;
    let linked = Command::new(var("RUSTC")?)
        .args([&source, "--out-dir", folder, "--target", &var("TARGET")?])
        .args(var("RUSTC_LINKER").map(|linker| format!("-Clinker={linker}")))
        .args(var("CARGO_ENCODED_RUSTFLAGS")?.split_terminator('\x1f'))
        .arg(format!("-Clink-arg={argument}"))
        .output()?;
    Ok(linked.status.success())
}
