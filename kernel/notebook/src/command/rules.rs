//! The arguments of `%rules`, `%%rules` and `%%compare`.

use stackbook_ir::{Choice, Layout, Rule};
use stackbook_source::Diagnostic;

use super::{Arguments, Options, Order};
use crate::syntax::Piece;

type Read<T> = Result<T, Diagnostic>;

const LAYOUT: &str = "layout";
/// The most runs that one comparison makes.
const MOST_VARIANTS: usize = 12;

/// One side of a comparison.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Variant {
    pub layout: Option<&'static Layout>,
    pub rules: Vec<Choice>,
}

/// For completion.
pub fn words() -> Vec<&'static str> {
    Rule::ALL.iter().map(|rule| rule.name).chain(Choice::all().map(Choice::value)).collect()
}

pub fn words_with_layouts() -> Vec<&'static str> {
    words().into_iter().chain([LAYOUT]).chain(Layout::ALL.iter().map(|it| it.name)).collect()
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

/// Each name takes the words up to the next one, or all its values if there are none. Several names
/// give every combination.
pub fn compare(arguments: Arguments, options: &mut Options) -> Read<()> {
    arguments.required("a rule and the values to compare")?;
    let mut subjects: Vec<_> = Rule::ALL.iter().map(|rule| (rule.name, Some(rule))).collect();
    subjects.push((LAYOUT, None));
    let mut words = arguments.text.words(&['=', ',']).peekable();
    let variants = &mut options.variants;
    variants.extend(variants.is_empty().then(Variant::default));
    while let Some(name) = words.next() {
        let (all, is_repeated): (Vec<_>, _) = match arguments.choose(name, &subjects)? {
            Some(rule) => (
                rule.choices().map(|it| (it.value(), (None, Some(it)))).collect(),
                variants[0].rules.iter().any(|it| it.rule() == rule.name),
            ),
            None => (
                Layout::ALL.iter().map(|it| (it.name, (Some(it), None))).collect(),
                variants[0].layout.is_some(),
            ),
        };
        if is_repeated {
            return Err(arguments.refuse(format!("`{}` is set twice.", name.text), name.span));
        }
        let mut values = Vec::new();
        while let Some(word) = words.next_if(|it| subjects.iter().all(|(name, _)| *name != it.text))
        {
            values.push(arguments.choose(word, &all)?);
        }
        if values.is_empty() {
            values.extend(all.iter().map(|&(_, value)| value));
        }
        if variants.len() * values.len() > MOST_VARIANTS {
            let message = format!("A comparison is limited to {MOST_VARIANTS} runs.");
            return Err(arguments.refuse(message, arguments.text.span));
        }
        let earlier = std::mem::take(variants);
        for variant in &earlier {
            variants.extend(values.iter().map(|&(layout, choice)| Variant {
                layout: layout.or(variant.layout),
                rules: variant.rules.iter().copied().chain(choice).collect(),
            }));
        }
    }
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
