//! The prologue and epilogue of the two x86 layouts, in Intel's syntax.

use stackbook_ir::{Bank, Function, Growth, Op, Program};

/// The registers for integer arguments, each by its name for 1, 2, 4 and 8 bytes.
const ARGUMENTS: [[&str; 4]; 6] = [
    ["dil", "di", "edi", "rdi"],
    ["sil", "si", "esi", "rsi"],
    ["dl", "dx", "edx", "rdx"],
    ["cl", "cx", "ecx", "rcx"],
    ["r8b", "r8w", "r8d", "r8"],
    ["r9b", "r9w", "r9d", "r9"],
];

/// `None` in a layout that no processor has.
pub fn frame_step(program: &Program, function: &Function, op: &Op) -> Option<String> {
    let (sp, fp) = if program.layout.pointer_size == 8 { ("rsp", "rbp") } else { ("esp", "ebp") };
    (program.layout.growth == Growth::Down).then(|| match op {
        Op::SaveFp => format!("push {fp}"),
        Op::SetFp => format!("mov {fp}, {sp}"),
        Op::Reserve => format!("sub {sp}, {}", function.frame.size - function.frame.linked),
        Op::Release => format!("mov {sp}, {fp}"),
        Op::RestoreFp => format!("pop {fp}"),
        _ => "ret".into(),
    })
}

/// The instructions that put the arguments in their slots, and what each is for.
pub fn spills(program: &Program, function: &Function) -> Vec<(String, String)> {
    let registers = program.layout.header(program.signature(function.signature)).registers;
    let mut lines = Vec::new();
    for (local, registers) in function.locals.iter().zip(registers) {
        let name = local.name.map_or("the argument", |name| program.name(name));
        let slot = |offset: i32| format!("[rbp{offset:+}]");
        if registers.is_empty() && local.arrival > 0 && local.offset < 0 {
            let part = if local.size == 1 { "al" } else { "ax" };
            lines.push((format!("mov eax, {}", slot(local.arrival)), format!("fetch {name}")));
            lines.push((format!("mov {}, {part}", slot(local.offset)), format!("store {name}")));
        }
        for (&(bank, number), start) in registers.iter().zip([0, 8]) {
            let size = (local.size - start).min(8).next_power_of_two();
            let slot = slot(local.offset + start as i32);
            let instruction = match bank {
                Bank::General => {
                    format!("mov {slot}, {}", ARGUMENTS[usize::from(number)][size.ilog2() as usize])
                }
                Bank::Float if size == 4 => format!("movss {slot}, xmm{number}"),
                Bank::Float => format!("movsd {slot}, xmm{number}"),
            };
            lines.push((instruction, format!("store {name}, which came in a register")));
        }
    }
    lines
}
