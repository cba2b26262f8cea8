//! The arguments of `%rules` and `%%rules`.

use stackbook_ir::{Choice, Rule};
use stackbook_source::Diagnostic;

use super::{Arguments, Options, Order};
use crate::syntax::Piece;

type Read<T> = Result<T, Diagnostic>;

/// For completion.
pub fn words() -> Vec<&'static str> {
    Rule::ALL.iter().map(|rule| rule.name).chain(Choice::all().map(Choice::value)).collect()
}

pub fn line(arguments: Arguments) -> Read<Order> {
    let choices = choices(arguments, Vec::new())?;
    Ok(if choices.is_empty() { Order::ListRules } else { Order::SetRules(choices) })
}

pub fn cell(arguments: Arguments, options: &mut Options) -> Read<()> {
    arguments.required("a rule and its value")?;
    options.rules = choices(arguments, std::mem::take(&mut options.rules))?;
    Ok(())
}

fn choices(arguments: Arguments, mut chosen: Vec<Choice>) -> Read<Vec<Choice>> {
    let mut words = arguments.text.words(&['=', ',']);
    while let Some(name) = words.next() {
        let rule = rule(arguments, name)?;
        let Some(value) = words.next() else {
            let values: Vec<_> = rule.choices().map(|it| format!("`{it}`")).collect();
            let error = arguments.refuse(format!("`{}` needs a value.", rule.name), name.span);
            return Err(error.help(format!("Choose from {}.", values.join(", "))));
        };
        if chosen.iter().any(|it| it.rule() == rule.name) {
            return Err(arguments.refuse(format!("`{}` is set twice.", rule.name), name.span));
        }
        chosen.push(choice(arguments, rule, value)?);
    }
    Ok(chosen)
}

fn rule(arguments: Arguments, name: Piece) -> Read<&'static Rule> {
    arguments.choose(name, &Rule::ALL.iter().map(|rule| (rule.name, rule)).collect::<Vec<_>>())
}

fn choice(arguments: Arguments, rule: &'static Rule, value: Piece) -> Read<Choice> {
    arguments.choose(value, &rule.choices().map(|it| (it.value(), it)).collect::<Vec<_>>())
}
