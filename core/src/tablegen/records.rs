//! The records of a file, for those who read them.

use std::cell::RefCell;

use super::evaluate::Evaluator;
use super::value::{Name, RecordId, Value};
use crate::ir::{Diagnostic, Result, Span};

/// A field that cannot be worked out reads as `?`, and [`finish`](Self::finish) gives the first such error.
pub struct Records {
    pub(super) evaluator: RefCell<Evaluator>,
    error: RefCell<Option<Diagnostic>>,
}

/// One record.
#[derive(Clone, Copy)]
pub struct Def<'r> {
    records: &'r Records,
    pub id: RecordId,
}

impl Records {
    pub(super) fn new(evaluator: Evaluator) -> Records {
        Records { evaluator: RefCell::new(evaluator), error: RefCell::new(None) }
    }

    /// The defs that derive from `class`, in the order of their definition.
    pub fn deriving(&self, class: &str) -> Vec<Def<'_>> {
        self.evaluator.borrow().defs.iter().map(|&id| Def { records: self, id }).filter(|def| def.is(class)).collect()
    }

    pub fn def(&self, name: &str) -> Option<Def<'_>> {
        self.evaluator.borrow().def(name).map(|id| Def { records: self, id })
    }

    /// The remarks of the file's `dump`s, unless a field that was asked for has an error.
    pub fn finish(&self) -> Result<Vec<Diagnostic>> {
        self.error.take().map_or_else(|| Ok(std::mem::take(&mut self.evaluator.borrow_mut().remarks)), Err)
    }
}

impl<'r> Def<'r> {
    pub fn name(self) -> Name {
        self.records.evaluator.borrow().records[self.id.0].name.clone()
    }

    /// The name of the def or, if it has none, of its class.
    pub fn title(self) -> Name {
        let evaluator = self.records.evaluator.borrow();
        let record = &evaluator.records[self.id.0];
        let class = record.shape.classes.last().filter(|_| record.is_anonymous);
        class.map_or(&record.name, |class| &evaluator.classes[class.0].name).clone()
    }

    pub fn span(self) -> Span {
        self.records.evaluator.borrow().records[self.id.0].span
    }

    /// Where a field was last set, or else where the record is defined.
    pub fn span_of(self, field: &str) -> Span {
        let shape = self.records.evaluator.borrow().records[self.id.0].shape.clone();
        let assignment = shape.position(field).and_then(|position| shape.fields[position].assignments.last());
        assignment.map_or(self.span(), |(assignment, _)| assignment.value.span)
    }

    /// Whether it derives from a class of this name.
    pub fn is(self, class: &str) -> bool {
        let evaluator = self.records.evaluator.borrow();
        evaluator.records[self.id.0].shape.classes.iter().any(|id| &*evaluator.classes[id.0].name == class)
    }

    /// The value of a field, or `?` if the record has no such field.
    pub fn get(self, field: &str) -> Value {
        let mut evaluator = self.records.evaluator.borrow_mut();
        let Some(position) = evaluator.records[self.id.0].shape.position(field) else { return Value::Unset };
        evaluator.field_at(self.id, position).unwrap_or_else(|error| {
            self.records.error.borrow_mut().get_or_insert(error.at(evaluator.records[self.id.0].span));
            Value::Unset
        })
    }

    /// A string field without the white space around it. It is empty if it is not set.
    pub fn text(self, field: &str) -> String {
        self.get(field).as_str().unwrap_or_default().trim().to_owned()
    }

    pub fn texts(self, field: &str) -> Vec<String> {
        self.get(field).items().iter().filter_map(Value::as_str).map(str::to_owned).collect()
    }

    pub fn flag(self, field: &str) -> bool {
        self.get(field).as_int().is_some_and(|number| number != 0)
    }

    pub fn def(self, field: &str) -> Option<Def<'r>> {
        self.as_def(&self.get(field))
    }

    pub fn defs(self, field: &str) -> Vec<Def<'r>> {
        self.get(field).items().iter().filter_map(|item| self.as_def(item)).collect()
    }

    /// The record that a value from the same file is, if it is one.
    pub fn as_def(self, value: &Value) -> Option<Def<'r>> {
        if let Value::Def(id) = *value { Some(Def { records: self.records, id }) } else { None }
    }
}
