//! One sentence on what happened between two stops, and the source that did it.

mod instructions;
mod wording;

use std::ops::Range;

use stackbook_inspect::Variable;
use stackbook_ir::{Base, Function, Home, Op, Place, Program};
use stackbook_machine::Segment;
use stackbook_source::{Span, counted, quoted};

use super::{By, Replay, Replayed, held_text};
use crate::record::{Ending, LogPosition};
use wording::{list, printed_text, sentence};

/// The most writes that one step remembers, and the most that its sentence names.
const MOST_WRITES: usize = 32;
const MOST_NAMED: usize = 3;
/// The longest value that a sentence quotes.
const LONGEST_VALUE: usize = 40;

pub(super) struct Narrator {
    by: By,
    /// The statement under way in the innermost call of the user's own.
    statement: Option<Span>,
    definitions: Range<u32>,
    since: Since,
}

/// What has happened since the last stop.
struct Since {
    /// The user's instruction that completed last.
    last: Option<u32>,
    /// The last call instruction, and whether a function of the user's has been entered.
    call: Option<u32>,
    has_entered: bool,
    /// The user's function that has returned to its caller, by its last instruction.
    left: Option<u32>,
    /// The last built-in function that the user's code called.
    built_in: Option<String>,
    /// How the last test came out, and whether that was before anything was written.
    condition: Option<(String, bool)>,
    writes: Vec<Range<u32>>,
    /// The label of the block that was last given to `free`.
    freed: Option<u32>,
    has_read: bool,
    // As they were at the last stop.
    last_label: u32,
    heap_blocks: u32,
    printed: u64,
    input: LogPosition,
}

impl Since {
    fn now(replay: &mut Replay) -> Since {
        replay.gather_output();
        Since {
            last: None,
            call: None,
            has_entered: false,
            left: None,
            built_in: None,
            condition: None,
            writes: Vec::new(),
            freed: None,
            has_read: false,
            last_label: replay.machine.memory.last_label(),
            heap_blocks: replay.machine.memory.heap_blocks(),
            printed: replay.printed,
            input: replay.position,
        }
    }

    fn tell_condition(&self, clauses: &mut Vec<String>) {
        if let Some((condition, is_before_writes)) = &self.condition {
            let is_first = *is_before_writes && !self.writes.is_empty();
            clauses.insert(if is_first { 0 } else { clauses.len() }, condition.clone());
        }
    }
}

impl Narrator {
    pub fn new(replay: &mut Replay, by: By) -> Narrator {
        let is_running = replay.machine.is_running();
        let statement = is_running.then(|| statement_around(replay.program, replay.machine.pc()));
        let cell = replay.program.function(replay.run.start.function);
        let definitions = cell.definitions.clone();
        Narrator { by, statement, definitions, since: Since::now(replay) }
    }

    /// As [`Replay::step`], noting what the instruction does.
    pub async fn step(&mut self, replay: &mut Replay<'_>) -> Replayed<bool> {
        let (program, pc, since) = (replay.program, replay.machine.pc(), &mut self.since);
        let (op, function) = (program.op(pc), program.function_at(pc));
        if let Op::Native { native, arguments, .. } = op
            && program.native(*native).frees
            && let Some(&(scalar, pointer)) = arguments.first()
        {
            let pointer = replay.machine.operand(pointer, scalar.size(program.layout.pointer_size));
            since.freed = replay.machine.memory.owner(pointer).map(|(_, block)| block.number);
        }
        if !replay.step().await? {
            return Ok(false);
        }
        since.has_read |= replay.position.has_read_since(since.input);
        let is_own_business = match op {
            _ if function.definitions.contains(&pc) => true,
            Op::Store { .. } | Op::Copy { .. } | Op::Zero { .. } | Op::Native { .. } => false,
            Op::Leave => program.function_at(replay.machine.pc()).built_in,
            Op::Call(_) | Op::SaveFp | Op::Reserve | Op::Return { .. } => true,
            _ => function.built_in,
        };
        let temporary = instructions::temporary_written(replay, pc);
        let is_told = |write: &&Range<u32>| !is_own_business && Some(write.start) != temporary;
        for write in replay.machine.writes().iter().filter(is_told) {
            // An initialiser clears an object and then fills its parts, and that is one write.
            let covers = |whole: &Range<u32>| whole.start <= write.start && write.end <= whole.end;
            if since.writes.len() < MOST_WRITES && !since.writes.iter().any(covers) {
                since.writes.push(write.clone());
            }
        }
        let next = replay.machine.pc();
        if matches!(op, Op::Leave) && !program.function_at(next).built_in {
            self.statement = Some(statement_around(program, next.saturating_sub(1)));
        }
        if function.built_in {
            return Ok(true);
        }
        since.last = Some(pc);
        self.statement = program.origin(pc).statement.or(self.statement);
        match op {
            Op::Call(_) if program.function_at(next).built_in => {
                since.built_in = Some(program.function_at(next).name.clone());
            }
            Op::Call(_) => since.call = Some(pc),
            Op::Reserve => {
                // The title of the call tells its arguments.
                let (fp, parameters) = (replay.machine.fp(), function.locals.iter());
                for parameter in parameters.take_while(|local| local.is_parameter) {
                    let start = fp.wrapping_add_signed(parameter.offset);
                    since
                        .writes
                        .retain(|write| !(start..start + parameter.size).contains(&write.start));
                }
                since.has_entered = true;
            }
            Op::Leave => (since.left, since.call) = (Some(pc), None),
            _ if program.is_unseen(pc) => {}
            Op::Jump { .. } if self.by != By::Line || !instructions::steers_loop(program, pc) => {}
            Op::Jump { .. } if since.condition.is_some() => {}
            Op::Branch { .. } | Op::Test { .. } | Op::Switch { .. } | Op::Jump { .. } => {
                since.condition =
                    Some((instructions::condition(replay, pc), since.writes.is_empty()));
            }
            _ => {}
        }
        Ok(true)
    }

    /// What has been written since the last stop.
    pub fn written(&self) -> &[Range<u32>] {
        &self.since.writes
    }

    /// What to highlight and what to say at a stop.
    pub fn tell(&mut self, replay: &mut Replay) -> (Span, String) {
        let told = self.account(replay);
        self.since = Since::now(replay);
        told
    }

    pub fn tell_ending(&mut self, replay: &mut Replay) -> (Span, String) {
        let cell = replay.program.function(replay.run.start.function).span;
        let ending = match &replay.run.ending {
            Ending::Fault(fault) | Ending::Interrupted(fault) => {
                let diagnostic = &fault.diagnostic;
                let span = diagnostic.labels.first().map_or(cell, |label| label.span);
                return (span, format!("{}: {}", diagnostic.kind, diagnostic.message));
            }
            Ending::Exited(status) => format!("the program exits with status {status}"),
            Ending::Finished => {
                match replay.run.start.result.and_then(|local| replay.look().cell_result(local)) {
                    Some(value) => format!("the cell ends with the value {}", quoted(&value)),
                    None => "the cell ends".into(),
                }
            }
        };
        let mut clauses = if self.by == By::Call { Vec::new() } else { self.effects(replay) };
        if self.by == By::Line {
            self.since.tell_condition(&mut clauses);
        }
        clauses.push(ending);
        (self.statement.unwrap_or(cell), sentence(&list(&clauses)))
    }

    fn account(&self, replay: &Replay) -> (Span, String) {
        let (program, since) = (replay.program, &self.since);
        let cell = program.function(replay.run.start.function);
        // A cell's functions are defined before its first statement.
        let is_preparation = |pc: u32| {
            let is_statement = |pc| program.origin(pc).statement.is_some();
            self.definitions.contains(&pc)
                || self.by == By::Line
                    && cell.code.contains(&pc)
                    && !(cell.code.start..=pc).any(is_statement)
        };
        let Some(last) = since.last.filter(|&pc| !is_preparation(pc)) else {
            let next = program.origin(replay.machine.pc()).statement.unwrap_or(cell.span);
            return (Span { end: next.start, ..next }, "The cell is about to start.".into());
        };
        let (op, span) = (program.op(last), program.origin(last).span);
        let mut clauses = if self.by == By::Call { Vec::new() } else { self.effects(replay) };
        if self.by == By::Instruction
            && let Some(bookkeeping) = instructions::bookkeeping(replay, last)
        {
            clauses.insert(0, bookkeeping);
            return (span, sentence(&list(&clauses)));
        }
        let title = quoted(&current_call(replay));
        let is_returning = matches!(op, Op::Return { .. });
        if since.has_entered {
            let is_tail_call = replay.machine.has_reused_frame();
            let frame = if is_tail_call { "reuses its caller's frame" } else { "gets a frame" };
            clauses.push(format!("{title} is called and {frame}"));
        }
        if is_returning {
            // The title quotes what the parameters hold now, which may not be what was passed.
            let function = program.function_at(last);
            let subject = match since.has_entered {
                true => "it".into(),
                false if may_change_parameters(program, function) => quoted(&function.name),
                false => title,
            };
            let value = replay.look().returning().map(|value| format!(" {}", quoted(&value)));
            clauses.push(format!("{subject} returns{}", value.unwrap_or_default()));
            let whole = self.statement.filter(|statement| statement.to(span) == *statement);
            let span = whole.unwrap_or(span);
            return (span, sentence(&list(&clauses)));
        }
        if since.has_entered {
            let heading = program.origin(program.function_at(last).code.start).span;
            let site = since.call.map(|call| program.origin(call).span);
            return (
                site.filter(|_| since.built_in.is_none()).unwrap_or(heading),
                sentence(&list(&clauses)),
            );
        }

        let span = if self.by == By::Line { self.statement.unwrap_or(span) } else { span };
        since.tell_condition(&mut clauses);
        if self.by != By::Line {
            clauses.extend(instructions::value(replay, last));
        }
        if let Some(left) = since.left.filter(|_| self.by != By::Instruction) {
            clauses.insert(
                0,
                format!("the frame of {} is popped", quoted(&program.function_at(left).name)),
            );
        }
        if clauses.is_empty() {
            clauses.push(self.mere_progress(replay, span));
        }
        (span, sentence(&list(&clauses)))
    }

    /// What the user can see has changed, as clauses.
    fn effects(&self, replay: &Replay) -> Vec<String> {
        let (since, look, memory) = (&self.since, replay.look(), &replay.machine.memory);
        let mut clauses = Vec::new();
        if since.has_read {
            clauses.push("a line of input is read".into());
        }
        let allocated = memory.last_label() - since.last_label;
        match allocated {
            0 => {}
            1 => clauses.push(format!("H{} is allocated", memory.last_label())),
            2 => clauses.push(format!(
                "H{} and H{} are allocated",
                since.last_label + 1,
                memory.last_label()
            )),
            _ => clauses.push(format!(
                "H{} to H{} are allocated",
                since.last_label + 1,
                memory.last_label()
            )),
        }
        let is_new = |name: &str, address| {
            let digits = name.strip_prefix('H').and_then(|it| it.split(['.', '[']).next());
            let label = digits.and_then(|digits| digits.parse::<u32>().ok());
            Segment::of(address) == Segment::Heap && label.is_some_and(|it| it > since.last_label)
        };
        let mut written: Vec<String> = Vec::new();
        for write in &since.writes {
            if let Some(place) = look.place_at(write.start, write.len() as u32)
                && let name = name_in_source(replay, &place)
                && !is_new(&name, write.start)
            {
                let value = quoted(&held_text(look, &place, LONGEST_VALUE));
                let clause = format!("{} becomes {value}", quoted(&name));
                if !written.contains(&clause) {
                    written.push(clause);
                }
            }
        }
        if written.len() > MOST_NAMED {
            written.truncate(MOST_NAMED - 1);
            written.push("more is written".into());
        }
        clauses.extend(written);
        match ((since.heap_blocks + allocated).saturating_sub(memory.heap_blocks()), since.freed) {
            (0, _) => {}
            (1, Some(label)) => clauses.push(format!("H{label} is freed")),
            (1, None) => clauses.push("a block is freed".into()),
            (count, _) => clauses.push(format!("{} are freed", counted(count.into(), "block"))),
        }
        if replay.printed > since.printed {
            let count = (replay.printed - since.printed).min(replay.output.len() as u64) as usize;
            clauses.push(printed_text(&replay.output[replay.output.len() - count..]));
        }
        clauses
    }

    /// What to say of a step that changed nothing to be seen.
    fn mere_progress(&self, replay: &Replay, span: Span) -> String {
        let program = replay.program;
        match (&self.since.built_in, program.sources.quote(span)) {
            (Some(name), _) => format!("the library function {} runs", quoted(name)),
            (None, Some(quote)) => format!("{quote} runs"),
            (None, None) => format!("line {} runs", program.sources.line(span)),
        }
    }
}

/// A variable of the running call goes by its bare name, even if it lives in a heap cell.
fn name_in_source(replay: &Replay, place: &Variable) -> String {
    let look = replay.look();
    let Some(frame) = replay.machine.frames(replay.program).next() else {
        return place.name.clone();
    };
    let own = look.variables(frame).into_iter().find(|it| it.addresses().contains(&place.address));
    match own {
        Some(variable)
            if variable.addresses() == place.addresses() && look.is_scalar(&variable) =>
        {
            variable.name
        }
        Some(_) => {
            let function = format!("{}.", look.function_name(frame.function));
            place.name.strip_prefix(&function).unwrap_or(&place.name).into()
        }
        None => place.name.clone(),
    }
}

fn may_change_parameters(program: &Program, function: &Function) -> bool {
    let parameters = || function.locals.iter().take_while(|local| local.is_parameter);
    let writes_parameter = |op: &Op| match (op, op.destination(program)) {
        (Op::Store { place: Place { base: Base::Local(local), .. }, .. }, _) => {
            function.local(*local).is_parameter
        }
        (_, Some((register, _))) => parameters().any(|local| local.offset == register.0),
        _ => false,
    };
    parameters().any(|local| local.home != Home::Frame || local.address_taken)
        || function.body.clone().any(|pc| writes_parameter(program.op(pc)))
}

/// Such as `factorial(3)`.
fn current_call(replay: &Replay) -> String {
    let frame = replay.machine.frames(replay.program).next();
    frame.map(|frame| replay.look().title(frame)).unwrap_or_default()
}

/// The statement that an instruction is part of, or failing that its own expression.
fn statement_around(program: &Program, pc: u32) -> Span {
    let span = program.origin(pc).span;
    let holds = |statement: &Span| statement.to(span) == *statement;
    let earlier = (program.function_at(pc).code.start..=pc).rev();
    earlier.filter_map(|pc| program.origin(pc).statement).find(holds).unwrap_or(span)
}
