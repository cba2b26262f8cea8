//! What a program asks of the system that it runs on, other than files and memory.

use std::time::Duration;

use stackbook_ir::{Program, STATIC_START, Scalar, Value};
use stackbook_machine::{BlockKind, NativeCall, NativeFunction, Stop, StreamId};
use stackbook_source::{Diagnostic, ErrorKind, quoted};

use crate::descriptors::path;
use crate::streams::{StreamAccess, standard};
use crate::{NOTHING, NULL, Outcome, function, is_null, size, write_string};

pub const NATIVES: &[NativeFunction] = &[
    function("system", system),
    function("__keep", |call| Ok(call.allocate(BlockKind::Kept, size(call, 0)).unwrap_or(NULL))),
    function("__wait", |call| {
        call.sleep(Duration::try_from_secs_f64(call.float(0).min(1e9)).unwrap_or_default());
        NOTHING
    }),
    function("setjmp", |call| call.mark_return(call.value(0), call.value(1)).and(NOTHING)),
    function("__unwind", |call| call.unwind_to(call.value(0), call.int(1) as i32).and(NOTHING)),
    function("__wait_for_post", |_| {
        let message = "The semaphore is 0, and there is no other thread to raise it.";
        Err(Diagnostic::new(ErrorKind::NeverReturns, message).into())
    }),
    function("__word_or_zero", |call| {
        let (_, state) = call.require_readable(call.value(0), 4)?;
        if state.contains(&0) { NOTHING } else { call.load(call.value(0), Scalar::U32) }
    }),
    function("__takes_nothing", |call| {
        let program = call.program;
        let function = program.function_starting_at(call.value(0).bits);
        let signature = function.map(|id| program.signature(program.function(id).signature));
        Ok(Value::plain(signature.is_some_and(|it| it.parameters.is_empty()).into()))
    }),
    function("__name_program", name_program),
    function("__builtin_frame_address", |call| {
        Ok(Value::plain(call.frame(call.int(0) as usize).map_or(0, |it| it.fp.into())))
    }),
    function("__builtin_return_address", |call| {
        let caller = call.frame(call.int(0) as usize + 1);
        Ok(Value::plain(caller.map_or(0, |it| Program::address_of(it.pc + 1).into())))
    }),
    function("__address_of_etext", |call| {
        Ok(Value::plain(Program::address_of(call.program.size().code as u32).into()))
    }),
    function("__address_of_end", |call| {
        let last = call.program.statics().iter().map(|it| it.end()).max();
        Ok(Value::plain(last.unwrap_or(STATIC_START).into()))
    }),
    function("show", |call| {
        call.show();
        NOTHING
    }),
];

/// The code of every function that a header calls unsupported.
pub const UNSUPPORTED: NativeFunction = function("", |call| {
    let name = call.name();
    let reason = stackbook_c_headers::find(name).map_or("", |entry| entry.summary);
    Err(unsupported(&format!("`{name}`"), reason))
});

/// The commands that only hold, clear, colour or name the console's window. There is none here.
const WINDOW_COMMANDS: [&str; 7] = ["pause", "cls", "clear", "color", "title", "mode", "chcp"];

fn system(call: &mut NativeCall) -> Outcome {
    if is_null(call, call.value(0)) {
        return NOTHING;
    }
    let line = path(call, 0)?;
    let printed = line.split(['&', '|', ';', '\n']).map(|command| output_of(command, &line));
    let Some(printed) = printed.collect::<Option<String>>() else {
        let reason = "A program here cannot start other programs. `system` takes only `echo` of \
            plain words, and commands for the console's window, such as `pause`, `cls` and `clear`.";
        return Err(unsupported(&format!("The command {}", quoted(&line)), reason));
    };
    if !printed.is_empty() {
        standard(call, StreamId::OUTPUT)?.write(call, printed.as_bytes())?;
    }
    NOTHING
}

/// What one command of a `line` prints, if it is known. Shells differ over all but plain words.
fn output_of(command: &str, line: &str) -> Option<String> {
    let command = command.trim().trim_start_matches('@');
    let (name, rest) = command.split_at(command.find([' ', '>']).unwrap_or(command.len()));
    let is_plain = |text: &str| {
        !text.starts_with('-') && !text.contains(|it| "<>$%*?~#\"'`\\^()[]{}".contains(it))
    };
    let words = rest.split_whitespace().collect::<Vec<_>>().join(" ");
    match &*name.to_ascii_lowercase() {
        "echo" if ["off", "on"].iter().any(|it| it.eq_ignore_ascii_case(&words)) => Some("".into()),
        "echo" | "echo." => (is_plain(&words) && !line.contains('|')).then(|| words + "\n"),
        name => (name.is_empty() || WINDOW_COMMANDS.contains(&name)).then(String::new),
    }
}

fn unsupported(what: &str, reason: &str) -> Stop {
    Diagnostic::new(ErrorKind::Unsupported, format!("{what} is not supported.")).help(reason).into()
}

fn name_program(call: &mut NativeCall) -> Result<Value, Stop> {
    let name = call.program_name().bytes().take(size(call, 1) as usize - 1).collect();
    write_string(call, call.value(0), name).and(Ok(call.value(0)))
}
