//! Every command. Reading a cell, help and completion all work from this table.

use stackbook_ir::Layout;
use stackbook_snapshot::View;
use stackbook_source::{ErrorKind, Language};

use super::Action::{Cell, Line, Supply, Text};
use super::arguments::{COLLECTIONS, FORMATS, LIMITS, SHOWINGS, STEP_KINDS};
use super::{Command, Offers, Order, rules, stored};
use crate::help;

pub const COMMANDS: &[Command] = &[
    Command {
        name: "%memory",
        arguments: "[EXPRESSION [as TYPE], …]",
        summary: "Draw all of memory, or only what some expressions reach.",
        details: "Alone, it shows the four segments: code, static data, heap and stack. \
            `pool as long[4]` draws bytes as another C type. Working them out changes nothing.",
        example: "let list = {head := 1, tail := {head := 2, tail := null}}\n%memory list",
        offers: Offers::Variables,
        action: Line(|arguments| arguments.expressions()),
    },
    Command {
        name: "%stack",
        arguments: "",
        summary: "Draw the frames of the last fault, or of the last cell at its deepest.",
        details: "Between cells no call is running, so it looks back at the last cell that ran.",
        example: "function down(n) { return n == 0 ? 0 : down(n - 1); }\ndown(2)\n%stack",
        offers: Offers::Nothing,
        action: Line(|arguments| arguments.none(Order::Stack)),
    },
    Command {
        name: "%heap",
        arguments: "",
        summary: "List the heap's blocks.",
        details: "Each has its label, address, size, state, contents and where it was allocated.",
        example: "let p = new 5\n%heap",
        offers: Offers::Nothing,
        action: Line(|arguments| arguments.none(Order::Heap)),
    },
    Command {
        name: "%env",
        arguments: "",
        summary: "List the environment and the memory.",
        details: "The environment takes a name to a location, and memory a location to a value.",
        example: "let x = 1\nlet p = &x\n%env",
        offers: Offers::Nothing,
        action: Line(|arguments| arguments.none(Order::Environment)),
    },
    Command {
        name: "%bytes",
        arguments: "EXPRESSION",
        summary: "Show an object's bytes, with its fields, padding and byte order.",
        details: "The expression is in the cell's language. Working it out changes nothing.",
        example: "%%c\nstruct { char tag; int count; } item = {'a', 258};\n%bytes item",
        offers: Offers::Variables,
        action: Line(|arguments| arguments.required("an expression").map(Order::Bytes)),
    },
    Command {
        name: "%gc",
        arguments: "[auto|manual]",
        summary: "Collect garbage now, step by step, or set whether it runs by itself.",
        details: "The steps go through the roots, marking and sweeping. Under `auto` the collector \
            also runs by itself once the heap is large. It never frees a block from `malloc`.",
        example: "%gc manual\nlet p = new 1\np := null;\n%gc",
        offers: Offers::Words(|| names(&COLLECTIONS)),
        action: Line(|arguments| {
            Ok(arguments
                .optional_choice(&COLLECTIONS)?
                .map_or(Order::Collect, Order::SetCollection))
        }),
    },
    Command {
        name: "%layout",
        arguments: "[NAME]",
        summary: "Switch to another frame layout, or list them.",
        details: "Data restarts, because every address changes. Functions and types stay.",
        example: "%layout upward",
        offers: Offers::Words(|| Layout::ALL.iter().map(|layout| layout.name).collect()),
        action: Line(|arguments| arguments.layout()),
    },
    Command {
        name: "%rules",
        arguments: "[NAME=VALUE…]",
        summary: "Run programs under other rules, or list the rules.",
        details: "What is defined is compiled again, and the variables stay. `%undo` goes back.",
        example: "%rules passing=reference tailcalls=on",
        offers: Offers::Words(rules::words),
        action: Line(rules::line),
    },
    Command {
        name: "%%rules",
        arguments: "NAME=VALUE…",
        summary: "Use other rules for this cell only.",
        details: "What the cell defines and changes stays. `%rules` lists the rules.",
        example: "%%rules scope=dynamic\nlet x = 1 in let f = proc (y) x + y in let x = 10 in f(1)",
        offers: Offers::Words(rules::words),
        action: Cell(rules::cell),
    },
    Command {
        name: "%%compare",
        arguments: "NAME=VALUE,VALUE…",
        summary: "Run the cell once under each value of a rule, and show the runs side by side.",
        details: "Everything is put back after each run. It takes `layout=` too, under which \
            data restarts. Several names give every combination.",
        example: "%%compare passing=value,reference\nlet f = proc (x) x := 2 in let a = 1 in f(a); a",
        offers: Offers::Words(rules::words_with_layouts),
        action: Cell(rules::compare),
    },
    Command {
        name: "%storage",
        arguments: "[FUNCTION]",
        summary: "Say where each variable lives, and why.",
        details: "A variable is in static data, on the stack or on the heap, or could be a register.",
        example: "function adder(n) { return function (m) { return n + m; }; }\n%storage adder",
        offers: Offers::Functions,
        action: Line(|arguments| arguments.function().map(Order::Storage)),
    },
    Command {
        name: "%code",
        arguments: "FUNCTION",
        summary: "List a function's instructions beside its source.",
        details: "Each has its address, and the prologue and epilogue are spelled out.",
        example: "function twice(n) { return 2 * n; }\n%code twice",
        offers: Offers::Functions,
        action: Line(|arguments| {
            let function = arguments.function()?;
            function.map(Order::Code).ok_or_else(|| arguments.missing("the name of a function"))
        }),
    },
    Command {
        name: "%%trace",
        arguments: "[--by call|line|expression|instruction]",
        summary: "Run the cell and show it step by step.",
        details: "Steps go by line unless you choose otherwise. If the cell faults, they end at \
            the fault. The stepper is saved with the notebook, and works without a kernel.",
        example: "%%trace --by call\nfunction twice(n) { return 2 * n; }\ntwice(twice(1))",
        offers: Offers::Words(step_options),
        action: Cell(|arguments, options| arguments.trace(options)),
    },
    Command {
        name: "%trace",
        arguments: "[A..B] [--by KIND]",
        summary: "Step through steps A to B of the last cell, however long it ran.",
        details: "Steps count from 1, and are of the kind that the cell was last traced by. The \
            cell is replayed, so it neither prints nor asks for input again.",
        example: "var sum = 0;\nfor i := 1 to 1000 do sum := sum + i\n%trace 501..510",
        offers: Offers::Words(step_options),
        action: Line(|arguments| arguments.trace_window()),
    },
    Command {
        name: "%calls",
        arguments: "",
        summary: "Show the last cell's calls as a tree, with arguments and results.",
        details: "A large tree is folded, and says how many calls it leaves out.",
        example: "function fib(n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }\nfib(3)\n%calls",
        offers: Offers::Nothing,
        action: Line(|arguments| arguments.none(Order::Calls)),
    },
    Command {
        name: "%why",
        arguments: "PLACE",
        summary: "List the writes that gave a place its value, newest first.",
        details: "A place is a variable, a field, an element or `*p`. Writes through pointers count.",
        example: "let total = 1\nlet p = &total\n*p := 5;\n%why total",
        offers: Offers::Variables,
        action: Line(|arguments| arguments.required("a variable or other place").map(Order::Why)),
    },
    Command {
        name: "%undo",
        arguments: "[N]",
        summary: "Put the machine back to before the last N cells that changed it.",
        details: "Names, definitions, the heap and the layout all go back. N is 1 if left out.",
        example: "%undo 2",
        offers: Offers::Nothing,
        action: Line(|arguments| arguments.count_of_cells().map(Order::Undo)),
    },
    Command {
        name: "%redo",
        arguments: "[N]",
        summary: "Bring back the last N cells that %undo took back.",
        details: "Nothing runs again. It works until a cell changes something. N is 1 if left out.",
        example: "%redo",
        offers: Offers::Nothing,
        action: Line(|arguments| arguments.count_of_cells().map(Order::Redo)),
    },
    Command {
        name: "%%try",
        arguments: "",
        summary: "Run the cell, show its output, then put everything back.",
        details: "Everything goes back even if the cell faults.",
        example: "%%try\nlet scratch = [1, 2, 3]",
        offers: Offers::Nothing,
        action: Cell(|arguments, options| arguments.none(true).map(|on| options.is_trial = on)),
    },
    Command {
        name: "%%expect",
        arguments: "ERROR",
        summary: "The cell must stop with this error. Its report is shown, and Run All goes on.",
        details: "Any other outcome is an `AssertionFailed`. `%help errors` lists the names.",
        example: "%%expect UseAfterFree\nlet p = new 1 in free(p); *p",
        offers: Offers::Words(|| ErrorKind::ALL.iter().map(|kind| kind.name()).collect()),
        action: Cell(|arguments, options| arguments.expect(options)),
    },
    Command {
        name: "%%unchecked",
        arguments: "",
        summary: "Memory faults become warnings, and the program sees what raw memory holds.",
        details: "It lasts for this cell. The program may ruin its own data, but not the kernel.",
        example: "%%unchecked\nlet p = new 1 in free(p); let q = new 2 in *p",
        offers: Offers::Nothing,
        action: Cell(|arguments, options| arguments.none(true).map(|on| options.unchecked = on)),
    },
    Command {
        name: "%%c",
        arguments: "",
        summary: "This cell is in C.",
        details: "Each language has its own names. They share one memory and one picture.",
        example: "%%c\nint *p = malloc(sizeof *p);",
        offers: Offers::Nothing,
        action: Cell(|arguments, options| arguments.language(options, Language::C)),
    },
    Command {
        name: "%%mini",
        arguments: "",
        summary: "This cell is in Mini.",
        details: "Each language has its own names. They share one memory and one picture.",
        example: "%%mini\nlet x = 2 in x * x",
        offers: Offers::Nothing,
        action: Cell(|arguments, options| arguments.language(options, Language::Mini)),
    },
    Command {
        name: "%%time",
        arguments: "",
        summary: "Say how long the cell took.",
        details: "The time includes compiling, but not drawing the automatic picture.",
        example: "%%time\nfor i := 1 to 10000 do ()",
        offers: Offers::Nothing,
        action: Cell(|arguments, options| arguments.none(true).map(|on| options.is_timed = on)),
    },
    Command {
        name: "%show",
        arguments: "[auto|off]",
        summary: "Turn automatic pictures on or off.",
        details: "`show()`, commands and faults draw their pictures either way.",
        example: "%show off",
        offers: Offers::Words(|| names(&SHOWINGS)),
        action: Line(|arguments| arguments.optional_choice(&SHOWINGS).map(Order::Show)),
    },
    Command {
        name: "%view",
        arguments: "[machine|simple|environment] [--flip]",
        summary: "Choose how pictures and steppers are drawn, or list the views.",
        details: "`machine` has every slot and address, `simple` only names, values and arrows, \
            and `environment` two tables. `--flip` draws the newest frame on top.",
        example: "%view simple",
        offers: Offers::Words(view_options),
        action: Line(|arguments| arguments.viewing().map(Order::View)),
    },
    Command {
        name: "%%view",
        arguments: "[machine|simple|environment] [--flip]",
        summary: "Use a view for this cell only.",
        details: "`%help %view` describes the views.",
        example: "%%view environment\nlet x = 1 in let p = &x in show()",
        offers: Offers::Words(view_options),
        action: Cell(|arguments, options| {
            let viewing = arguments.viewing()?.ok_or_else(|| arguments.missing("a view"))?;
            options.viewing = Some(viewing);
            Ok(())
        }),
    },
    Command {
        name: "%hide",
        arguments: "[NAME…|--none]",
        summary: "Leave variables out of pictures.",
        details: "`i` hides every variable of that name, and `sort.i` only the one of `sort`. \
            Alone, it says which are hidden. `--none` brings them all back.",
        example: "%hide i scratch",
        offers: Offers::Variables,
        action: Line(|arguments| arguments.hiding()),
    },
    Command {
        name: "%%quiz",
        arguments: "",
        summary: "Run the cell, hold back its output, and leave blank what it changed.",
        details: "The reader fills in the blanks, or unfolds the answer. The picture is the \
            cell's last `show`, or else its automatic one.",
        example: "%%quiz\nlet a = [1, 2]\nlet b = a\nb[0] := 7;",
        offers: Offers::Nothing,
        action: Cell(|arguments, options| arguments.none(true).map(|on| options.is_quiz = on)),
    },
    Command {
        name: "%save",
        arguments: "FILE [--step N]",
        summary: "Write the last picture to an .svg or .png file.",
        details: "The file lies under the working directory, and only a picture is replaced. \
            A stepper gives its key steps, or step N. A quiz gives its question and its key.",
        example: "let pair = {left := 1, right := 2}\n%save pair.svg",
        offers: Offers::Nothing,
        action: Line(|arguments| arguments.saving()),
    },
    Command {
        name: "%formats",
        arguments: "[html] [svg] [png] [text] [json]",
        summary: "Choose which renderings a picture carries.",
        details: "They start as `html png text`. PDF exports use `png`, and graders `json`.",
        example: "%formats html text json",
        offers: Offers::Words(|| names(&FORMATS)),
        action: Line(|arguments| arguments.formats()),
    },
    Command {
        name: "%load",
        arguments: "FILE…",
        summary: "Run source files from under the working directory.",
        details: "A `.c`, `.cpp` or `.h` file is C, a `.mini` file is Mini, and any other is in the \
            cell's language. Lines that start with `// %%` divide it into cells. Each `.c` file \
            has its own macros and `static`s, and those that are named together, as by `*.c`, are linked.",
        example: "%load lists.mini",
        offers: Offers::Files,
        action: Line(|arguments| arguments.paths().map(Order::Load)),
    },
    Command {
        name: "%stdin",
        arguments: "\"TEXT\"|< FILE",
        summary: "Give this cell its input, so that nobody has to type it.",
        details: "Several such lines add up, wherever they stand. After them comes the end of the input.",
        example: "%stdin \"20 22\\n\"\nread + read",
        offers: Offers::Nothing,
        action: Supply(stored::input),
    },
    Command {
        name: "%args",
        arguments: "[WORD…]",
        summary: "Give this cell's `main` its arguments.",
        details: "They are split as a shell does it, so quotes keep words together.",
        example: "%%c\n%args north \"two words\"\nint main(int argc, char *argv[]) { puts(argv[2]); }",
        offers: Offers::Nothing,
        action: Supply(stored::words),
    },
    Command {
        name: "%%file",
        arguments: "NAME",
        summary: "Make the rest of the cell a file in memory.",
        details: "`fopen`, `#include` and `%load` find it before a file of that name on the disk.",
        example: "%%file marks.txt\nAda 91\nOmar 78",
        offers: Offers::Nothing,
        action: Text(|arguments, text| Ok(Order::MakeFile(arguments.path()?, text))),
    },
    Command {
        name: "%files",
        arguments: "[NAME]",
        summary: "List the files in memory, or show one file.",
        details: "They are those that `%%file` and programs have written. None is on the disk.",
        example: "%files",
        offers: Offers::Files,
        action: Line(|arguments| {
            let has_name = !arguments.text.is_empty();
            has_name.then(|| arguments.path()).transpose().map(Order::Files)
        }),
    },
    Command {
        name: "%share",
        arguments: "SITE",
        summary: "Give a link that opens this notebook's code in a site's playground.",
        details: "It holds the last cell that ran code, the cells that defined or changed \
            something before it, and their input. Nothing is sent anywhere.",
        example: "let x = 1\n%share https://example.org/course/",
        offers: Offers::Nothing,
        action: Line(|arguments| arguments.required("the address of a site").map(Order::Share)),
    },
    Command {
        name: "%limits",
        arguments: "[stack|heap SIZE] [frames|blocks|elements N]",
        summary: "List every limit, or set those of the stack, the heap and a picture.",
        details: "A size is in bytes, or in `KiB` or `MiB`. `default` puts any of them back.",
        example: "%limits stack 256",
        offers: Offers::Words(|| [names(&LIMITS), vec!["default"]].concat()),
        action: Line(|arguments| arguments.limits()),
    },
    Command {
        name: "%reset",
        arguments: "",
        summary: "Forget every name and file, and empty memory.",
        details: "The layout and the other settings stay as they are.",
        example: "%reset",
        offers: Offers::Nothing,
        action: Line(|arguments| arguments.none(Order::Reset)),
    },
    Command {
        name: "%help",
        arguments: "[TOPIC]",
        summary: "List the commands, or explain one topic.",
        details: "A topic is a command, an error's name, a library function, `mini`, `c`, \
            `pictures` or `errors`.",
        example: "%help undo",
        offers: Offers::Words(help::topics),
        action: Line(|arguments| arguments.optional_word().map(Order::Help)),
    },
];

fn names<T>(choices: &[(&'static str, T)]) -> Vec<&'static str> {
    choices.iter().map(|&(name, _)| name).collect()
}

fn view_options() -> Vec<&'static str> {
    [&View::ALL.map(View::name)[..], &["--flip"]].concat()
}

fn step_options() -> Vec<&'static str> {
    [vec!["--by"], names(&STEP_KINDS)].concat()
}
