//! BASIC's variables, found by what a command calls them.

use std::fmt;
use std::ops::RangeInclusive;

use machine::{Shape, Value, Variable};
use serde_json::Value as Json;

use crate::Error;
use crate::language::{Expression, Scope};
use crate::reply::value_json;

/// `a`, `a(i,2)`, or `a()` for a whole array.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Reference {
    pub(crate) name: String,
    pub(crate) subscripts: Option<Vec<Expression>>,
}

/// What a [`Reference`] stands for.
pub(crate) struct Found {
    /// An element of an array appears as a simple variable.
    pub(crate) variable: Variable,
    /// Which element that is.
    pub(crate) element: Option<usize>,
}

impl Reference {
    /// A bare name means the array if there is no simple variable.
    pub(crate) fn find(&self, scope: Scope) -> Result<Found, Error> {
        let (inspector, hardware) = (scope.machine.inspector(), scope.machine.hardware());
        let look_up = |shape| inspector.variable(hardware, &self.name, shape);
        let simple = if self.subscripts.is_none() { look_up(Shape::Simple) } else { None };
        let Some(mut variable) = simple.or_else(|| look_up(Shape::Array)) else {
            let brackets = if self.subscripts.is_some() { "()" } else { "" };
            return Err(Error::UnknownVariable(format!("{}{brackets}", self.name)));
        };
        let Some(subscripts) = self.subscripts.as_ref().filter(|list| !list.is_empty()) else {
            return Ok(Found { variable, element: None });
        };
        let subscripts: Vec<f64> =
            subscripts.iter().map(|each| each.number(scope)).collect::<Result<_, _>>()?;
        let element = element_index(&variable.bounds, &subscripts)
            .filter(|&index| index < variable.values.len())
            .ok_or_else(|| wrong_subscripts(&variable))?;
        variable.values = vec![variable.values.swap_remove(element)];
        variable.bounds.clear();
        Ok(Found { variable, element: Some(element) })
    }

    /// The one value that it stands for.
    pub(crate) fn value(&self, scope: Scope) -> Result<Value, Error> {
        let Found { variable, .. } = self.find(scope)?;
        match (&variable.bounds[..], &variable.values[..]) {
            ([], [value]) => Ok(value.clone()),
            _ => Err(wrong_subscripts(&variable)),
        }
    }
}

impl fmt::Display for Reference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)?;
        self.subscripts.as_ref().map_or(Ok(()), |list| write!(f, "({})", joined(list, ",")))
    }
}

pub(crate) fn joined(items: impl IntoIterator<Item = impl ToString>, between: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(between)
}

fn element_index(bounds: &[RangeInclusive<u16>], subscripts: &[f64]) -> Option<usize> {
    if bounds.len() != subscripts.len() {
        return None;
    }
    bounds.iter().zip(subscripts).try_fold(0, |index: usize, (range, &subscript)| {
        let offset = range.clone().position(|allowed| f64::from(allowed) == subscript)?;
        index.checked_mul(range.len())?.checked_add(offset)
    })
}

/// The subscripts of the element at an index, as `(1,2)`; nothing for a simple variable.
pub(crate) fn subscripts_of(variable: &Variable, mut index: usize) -> String {
    let mut subscripts = Vec::new();
    for range in variable.bounds.iter().rev() {
        let length = range.len().max(1);
        subscripts.insert(0, usize::from(*range.start()) + index % length);
        index /= length;
    }
    if subscripts.is_empty() { String::new() } else { format!("({})", joined(subscripts, ",")) }
}

fn wrong_subscripts(variable: &Variable) -> Error {
    let ranges =
        variable.bounds.iter().map(|range| format!("{} to {}", range.start(), range.end()));
    Error::Subscripts { name: variable.name.clone(), bounds: joined(ranges, ", ") }
}

/// A variable's value, or an array's as nested lists.
pub(crate) fn contents_json(variable: &Variable) -> Json {
    let mut items: Vec<Json> = variable.values.iter().map(value_json).collect();
    for range in variable.bounds.iter().rev() {
        items = items.chunks(range.len().max(1)).map(Json::from).collect();
    }
    items.into_iter().next().unwrap_or_default()
}

/// `a = 1` or `b(1..2,1..3) = 1, 2, …`, with at most `most` values.
pub(crate) fn summary(variable: &Variable, most: usize) -> String {
    let ranges = variable.bounds.iter().map(|range| format!("{}..{}", range.start(), range.end()));
    let bounds = if variable.bounds.is_empty() {
        String::new()
    } else {
        format!("({})", joined(ranges, ","))
    };
    let more = if variable.values.len() > most { ", …" } else { "" };
    format!("{}{bounds} = {}{more}", variable.name, joined(variable.values.iter().take(most), ", "))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn table() -> Variable {
        let values = (0..6).map(|number| Value::Number(number.into())).collect();
        Variable { name: "t".into(), bounds: vec![1..=2, 1..=3], values }
    }

    #[test]
    fn the_last_subscript_changes_fastest() {
        assert_eq!(element_index(&table().bounds, &[2.0, 1.0]), Some(3));
        assert_eq!(subscripts_of(&table(), 3), "(2,1)");
        assert_eq!(contents_json(&table()).to_string(), "[[0,1,2],[3,4,5]]");
        assert_eq!(summary(&table(), 2), "t(1..2,1..3) = 0, 1, …");
    }

    #[test]
    fn subscripts_must_be_whole_and_in_range() {
        for subscripts in [&[0.0, 1.0][..], &[1.0, 4.0], &[1.5, 1.0], &[1.0]] {
            assert_eq!(element_index(&table().bounds, subscripts), None);
        }
    }
}
