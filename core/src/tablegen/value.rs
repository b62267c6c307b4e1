//! Values and their types. A value is immutable, and a clone shares it.

use std::rc::Rc;

use crate::ir::{Result, ensure, limits};

pub type Name = Rc<str>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct RecordId(pub(super) usize);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ClassId(pub(super) usize);

#[derive(Clone, PartialEq)]
pub enum ValueType {
    Bit,
    Bits(usize),
    Int,
    String,
    Dag,
    List(Rc<ValueType>),
    Class(ClassId),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// `?`.
    Unset,
    /// An `int` or a `bit`.
    Int(i64),
    /// The least significant first.
    Bits(Rc<[Option<bool>]>),
    String(Rc<str>),
    List(Rc<Items>),
    /// The first item is the operator.
    Dag(Rc<Items>),
    Def(RecordId),
}

/// The values in a list or a dag.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Items {
    pub values: Vec<Value>,
    /// The `$name` of each value of a dag. A list has none.
    pub labels: Vec<Option<Name>>,
    weight: usize,
    depth: usize,
}

impl Items {
    fn new(values: Vec<Value>, labels: Vec<Option<Name>>) -> Result<Rc<Items>> {
        let depth = |value: &Value| match value {
            Value::List(items) | Value::Dag(items) => items.depth,
            _ => 0,
        };
        let depth = 1 + values.iter().map(depth).max().unwrap_or(0);
        ensure!(
            depth <= limits::NESTING,
            "lists and dags are nested more than {} levels deep, which is the limit",
            limits::NESTING
        );
        let weight = values.iter().fold(1, |sum: usize, value| sum.saturating_add(value.weight()));
        let weight = labels.iter().flatten().fold(weight, |sum, label| sum.saturating_add(label.len() / 16));
        Ok(Rc::new(Items { values, labels, weight, depth }))
    }
}

impl Value {
    pub(super) fn list(values: Vec<Value>) -> Result<Value> {
        Items::new(values, Vec::new()).map(Value::List)
    }

    pub(super) fn dag(values: Vec<Value>, labels: Vec<Option<Name>>) -> Result<Value> {
        Items::new(values, labels).map(Value::Dag)
    }

    pub(super) fn bits(number: i64, width: usize) -> Value {
        Value::Bits((0..width).map(|bit| Some(bit < 64 && number >> bit & 1 == 1)).collect())
    }

    /// How many steps it takes to go through all of the value.
    pub(super) fn weight(&self) -> usize {
        match self {
            Value::Bits(bits) => 1 + bits.len(),
            Value::String(text) => 1 + text.len() / 16,
            Value::List(items) | Value::Dag(items) => items.weight,
            Value::Unset | Value::Int(_) | Value::Def(_) => 1,
        }
    }

    /// The number that an `int`, a `bit` or complete `bits` stand for.
    pub fn as_int(&self) -> Option<i64> {
        match self {
            Value::Int(number) => Some(*number),
            Value::Bits(bits) if bits.len() <= 64 => {
                bits.iter().rev().try_fold(0, |high: i64, bit| Some(high << 1 | i64::from((*bit)?)))
            }
            _ => None,
        }
    }

    pub fn as_str(&self) -> Option<&str> {
        if let Value::String(text) = self { Some(text) } else { None }
    }

    /// The items of a list, or the arguments of a dag. Any other value has none.
    pub fn items(&self) -> &[Value] {
        match self {
            Value::List(items) => &items.values,
            Value::Dag(items) => &items.values[1..],
            _ => &[],
        }
    }

    /// The `$name` of each argument of a dag.
    pub fn labels(&self) -> &[Option<Name>] {
        if let Value::Dag(items) = self { &items.labels[1..] } else { &[] }
    }
}

impl From<bool> for Value {
    fn from(flag: bool) -> Value {
        Value::Int(flag.into())
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Value {
        Value::String(text.into())
    }
}
