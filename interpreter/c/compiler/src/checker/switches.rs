//! `switch`, whose cases become labels.

use std::collections::BTreeMap;

use stackbook_source::{Span, limit_exceeded, syntax_error, type_error};

use super::Checker;
use super::unsupported::unsupported;
use crate::limits::MAX_CASES;
use crate::tree::{Expression, LabelIndex, StatementKind, Switch};
use crate::types::{Rank, Type};
use crate::{Result, syntax};

/// A longer range of values is tested by its two ends.
const LONGEST_LISTED: i128 = 256;

pub struct Cases {
    ty: Type,
    /// By its first value, each range's last value, label and text.
    ranges: BTreeMap<i128, (i128, LabelIndex, Span)>,
    default: Option<(LabelIndex, Span)>,
}

impl Checker<'_, '_> {
    pub(super) fn switch(
        &mut self,
        value: &syntax::Expression,
        body: &syntax::Statement,
    ) -> Result<StatementKind> {
        let checked = self.switched(value);
        let value = self.or_failing(checked, value.span)?;
        self.context.body.has_jump_targets = true;
        let written_type = value.ty.clone();
        let (value, end) = (self.promote(value), self.add_label());
        self.context.switches.push(Cases {
            ty: value.ty.clone(),
            ranges: BTreeMap::new(),
            default: None,
        });
        self.context.breaks.push(end);
        let body = self.body(body)?;
        self.context.breaks.pop();
        let found = self.context.switches.pop();
        let default = found.as_ref().and_then(|it| it.default).map_or(end, |(label, _)| label);
        let all = found.map(|it| it.ranges).unwrap_or_default();
        let ends =
            all.iter().flat_map(|(&low, &(high, _, span))| [low, high].map(|it| (it as i64, span)));
        if self.context.unsupported_case.is_none() {
            self.suspect_switch(&written_type, &body, ends);
        }
        let (mut cases, mut ranges) = (Vec::new(), Vec::new());
        for (low, (high, label, _)) in all {
            match high - low < LONGEST_LISTED {
                true => cases.extend((low..=high).map(|it| (it as i64, label))),
                false => ranges.push((low as i64, high as i64, label)),
            }
        }
        cases.sort_unstable();
        Ok(StatementKind::Switch(Box::new(Switch { value, cases, ranges, default, body, end })))
    }

    fn switched(&mut self, written: &syntax::Expression) -> Result<Expression> {
        let value = self.value(written)?;
        if !value.ty.is_integer() {
            let message = format!("`switch` needs an integer or a character, not `{}`.", value.ty);
            return Err(type_error(message, value.span));
        }
        if value.ty.is_wide() {
            return Err(unsupported(&format!("a `switch` on `{}`", value.ty), value.span));
        }
        Ok(value)
    }

    pub(super) fn case(
        &mut self,
        low: &syntax::Expression,
        high: Option<&syntax::Expression>,
        span: Span,
    ) -> Result<LabelIndex> {
        let ty = innermost(&mut self.context.switches, "case", span)?.ty.clone();
        let mut end = |written: &syntax::Expression| {
            let value = self.integer_constant(written, "A `case` value")?;
            let widest = Type::integer(Rank::LongLong, true);
            self.suspect_narrowing(&Expression::integer(value, widest, written.span), &ty);
            Result::<_>::Ok(self.exact(self.wrap(value, &ty), &ty))
        };
        let low = end(low)?;
        let (high, label) = (high.map_or(Ok(low), end)?, self.add_label());
        if low > high {
            self.warn(type_error("This range ends before it starts.", span));
            return Ok(label);
        }
        self.count_cases((high - low + 1).min(LONGEST_LISTED) as usize, span)?;
        let ranges = &mut innermost(&mut self.context.switches, "case", span)?.ranges;
        if let Some((&start, &(_, _, first))) =
            ranges.range(..=high).next_back().filter(|(_, it)| it.0 >= low)
        {
            let message = format!("This `switch` already has a case for {}.", low.max(start));
            return Err(type_error(message, span).label(first, "the first one"));
        }
        ranges.insert(low, (high, label, span));
        Ok(label)
    }

    pub(super) fn count_cases(&mut self, count: usize, span: Span) -> Result<()> {
        self.case_count = self.case_count.saturating_add(count);
        if self.case_count > MAX_CASES {
            let message = format!("A cell or file is limited to {MAX_CASES} `case` values.");
            return Err(limit_exceeded(message, span));
        }
        Ok(())
    }

    pub(super) fn default_case(&mut self, span: Span) -> Result<LabelIndex> {
        let label = self.add_label();
        match innermost(&mut self.context.switches, "default", span)?.default.replace((label, span))
        {
            Some((_, first)) => Err(syntax_error("This `switch` already has a `default`.", span)
                .label(first, "the first one")),
            None => Ok(label),
        }
    }
}

fn innermost<'a>(switches: &'a mut [Cases], keyword: &str, span: Span) -> Result<&'a mut Cases> {
    switches
        .last_mut()
        .ok_or_else(|| syntax_error(format!("`{keyword}` must be inside a `switch`."), span))
}
