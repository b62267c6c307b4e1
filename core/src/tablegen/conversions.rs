//! Values as the types that fields, parameters and operators ask for, and as words.

use super::evaluate::Evaluator;
use super::value::{Value, ValueType};
use crate::ir::{Diagnostic, Message, Result, error, msg};

impl Evaluator {
    pub fn convert(&mut self, value: Value, ty: &ValueType) -> Result<Value> {
        Ok(match (ty, &value) {
            (ValueType::Bits(width), Value::Unset) => {
                self.spend(*width)?;
                Value::Bits(vec![None; *width].into())
            }
            (_, Value::Unset) | (ValueType::String, Value::String(_)) | (ValueType::Dag, Value::Dag(_)) => value,
            (ValueType::Bit, Value::Bits(bits)) if bits.len() == 1 => bits[0].map_or(Value::Unset, Value::from),
            (ValueType::Bit, Value::Int(0 | 1)) => value,
            (ValueType::Int, _) if let Some(number) = value.as_int() => Value::Int(number),
            (ValueType::Bits(width), Value::Bits(bits)) if bits.len() == *width => value,
            (ValueType::Bits(width), &Value::Int(number)) if fits(number, *width) => {
                self.spend(*width)?;
                Value::bits(number, *width)
            }
            (ValueType::Class(class), Value::Def(record)) if self.records[record.0].shape.classes.contains(class) => {
                value
            }
            (ValueType::List(element), Value::List(list)) => {
                self.spend(list.values.len())?;
                let items = list.values.iter().map(|item| self.convert(item.clone(), element));
                Value::list(items.collect::<Result<_>>()?)?
            }
            _ => return Err(error!("expected a value of type `{}`, found {}", self.spell(ty), self.describe(&value))),
        })
    }

    pub fn as_int(&self, value: &Value) -> Result<i64> {
        value.as_int().ok_or_else(|| self.mismatch("a number", value))
    }

    pub fn as_str<'v>(&self, value: &'v Value) -> Result<&'v str> {
        value.as_str().ok_or_else(|| self.mismatch("a string", value))
    }

    pub fn as_list<'v>(&self, value: &'v Value) -> Result<&'v [Value]> {
        if let Value::List(list) = value { Ok(&list.values) } else { Err(self.mismatch("a list", value)) }
    }

    /// What pasting makes of a value.
    pub fn text(&self, value: &Value) -> Result<String> {
        match value {
            Value::String(text) => Ok(text.to_string()),
            Value::Def(record) => Ok(self.records[record.0].name.to_string()),
            _ => value.as_int().map(|it| it.to_string()).ok_or_else(|| self.mismatch("a string or a number", value)),
        }
    }

    /// The value as TableGen would read it.
    pub fn repr(&self, value: &Value) -> String {
        let labelled = |(item, label): (&Value, &Option<_>)| match label {
            Some(label) => format!("{}:${label}", self.repr(item)),
            None => self.repr(item),
        };
        match value {
            Value::Unset => "?".into(),
            Value::Int(number) => number.to_string(),
            Value::Bits(bits) => {
                let bits = bits.iter().rev().map(|bit| bit.map_or("?", |bit| if bit { "1" } else { "0" }));
                format!("{{ {} }}", bits.collect::<Vec<_>>().join(", "))
            }
            Value::String(text) => format!("\"{text}\""),
            Value::List(list) => {
                format!("[{}]", list.values.iter().map(|it| self.repr(it)).collect::<Vec<_>>().join(", "))
            }
            Value::Dag(dag) => {
                let parts: Vec<String> = dag.values.iter().zip(&dag.labels).map(labelled).collect();
                format!("({}{}{})", parts[0], if parts.len() > 1 { " " } else { "" }, parts[1..].join(", "))
            }
            Value::Def(record) => self.records[record.0].name.to_string(),
        }
    }

    pub fn mismatch(&self, wanted: &'static str, found: &Value) -> Diagnostic {
        error!("expected {}, found {}", wanted, self.describe(found))
    }

    pub fn describe(&self, value: &Value) -> Message {
        match value {
            Value::Unset => msg!("`?`, which is no value"),
            Value::Int(number) => msg!("the number {}", *number),
            Value::Bits(bits) => msg!("`bits<{}>`", bits.len()),
            Value::String(text) => msg!("the string \"{}\"", &text[..text.floor_char_boundary(80)]),
            Value::List(_) => msg!("a list"),
            Value::Dag(_) => msg!("a dag"),
            Value::Def(record) => {
                let record = &self.records[record.0];
                match record.shape.classes.last().filter(|_| record.is_anonymous) {
                    Some(class) => msg!("a `{}`", &*self.classes[class.0].name),
                    None => msg!("`{}`", &*record.name),
                }
            }
        }
    }

    fn spell(&self, ty: &ValueType) -> String {
        match ty {
            ValueType::Bit => "bit".into(),
            ValueType::Bits(width) => format!("bits<{width}>"),
            ValueType::Int => "int".into(),
            ValueType::String => "string".into(),
            ValueType::Dag => "dag".into(),
            ValueType::List(element) => format!("list<{}>", self.spell(element)),
            ValueType::Class(class) => self.classes[class.0].name.to_string(),
        }
    }
}

/// Whether `width` bits hold `number`, read as signed or as unsigned.
fn fits(number: i64, width: usize) -> bool {
    width >= 64 || number >> width == 0 || width > 0 && number >> (width - 1) == -1
}
