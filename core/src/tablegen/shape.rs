//! The shape of a class or a def: all that it inherits, laid out flat, with nothing worked out yet.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::tree::{Arguments, Assertion, Bindings, Expr};
use super::value::{ClassId, Name, ValueType};
use crate::ir::{Result, Span, error, suggest};

#[derive(Clone, Default)]
pub struct Shape {
    /// One for the class or def itself, and one for each class that it inherits from.
    pub frames: Vec<Frame>,
    pub fields: Vec<Field>,
    positions: FxHashMap<Name, usize>,
    /// Each class that it derives from, after those that that class derives from.
    pub classes: Vec<ClassId>,
    /// Each with the frame that it stands in.
    pub assertions: Vec<(Rc<Assertion>, usize)>,
}

/// What the expressions of one class or def can see besides the record's fields.
#[derive(Clone, Default)]
pub struct Frame {
    pub locals: Rc<Vec<Local>>,
    /// The arguments for the first locals, and the frame that they stand in.
    pub arguments: Option<(Arguments, usize)>,
    pub bindings: Bindings,
}

/// A parameter or a `defvar`.
#[derive(Clone)]
pub struct Local {
    pub name: Name,
    /// A `defvar` has none.
    pub ty: Option<ValueType>,
    /// A parameter's default.
    pub value: Option<Rc<Expr>>,
}

#[derive(Clone)]
pub struct Field {
    pub name: Name,
    pub ty: ValueType,
    /// The last assignment to all of the field, then those to some of its bits. Each has the frame that it stands in.
    pub assignments: Vec<(Rc<Let>, usize)>,
}

/// `let name{bits} = value`, or the value in a field's declaration.
pub struct Let {
    pub name: Name,
    pub span: Span,
    pub bits: Option<Expr>,
    pub value: Expr,
}

impl Shape {
    /// The shape of a class or def that has nothing yet but its own frame.
    pub fn new() -> Shape {
        Shape { frames: vec![Frame::default()], ..Shape::default() }
    }

    /// How many steps it takes to copy.
    pub fn weight(&self) -> usize {
        let fields: usize = self.fields.iter().map(|field| 4 + field.assignments.len()).sum();
        2 * self.frames.len() + fields + self.classes.len() + self.assertions.len()
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.positions.get(name).copied()
    }

    /// Adds a field, or unsets the one of that name.
    pub fn declare(&mut self, name: Name, ty: ValueType) -> &mut Field {
        let position = *self.positions.entry(name.clone()).or_insert(self.fields.len());
        if position == self.fields.len() {
            self.fields.push(Field { name, ty, assignments: Vec::new() });
        }
        self.fields[position].assignments.clear();
        &mut self.fields[position]
    }

    pub fn assign(&mut self, assignment: &Rc<Let>, frame: usize) -> Result {
        let Some(position) = self.position(&assignment.name) else {
            let help = suggest(&assignment.name, self.fields.iter().map(|field| &*field.name));
            return Err(error!("there is no field `{}` to set", &*assignment.name).at(assignment.span).help(help));
        };
        let assignments = &mut self.fields[position].assignments;
        if assignment.bits.is_none() {
            assignments.clear();
        }
        assignments.push((assignment.clone(), frame));
        Ok(())
    }

    /// Takes over all of `parent`, whose arguments stand in the frame `caller`.
    pub fn inherit(&mut self, parent: &Shape, arguments: &Arguments, caller: usize) {
        let first = self.frames.len();
        self.frames.extend(parent.frames.iter().map(|frame| {
            let inner = frame.arguments.clone().map(|(arguments, caller)| (arguments, caller + first));
            Frame { arguments: inner.or_else(|| Some((arguments.clone(), caller))), ..frame.clone() }
        }));
        for field in &parent.fields {
            let assignments = field.assignments.iter().map(|(assignment, frame)| (assignment.clone(), frame + first));
            self.declare(field.name.clone(), field.ty.clone()).assignments.extend(assignments);
        }
        self.classes.extend(&parent.classes);
        self.assertions.extend(parent.assertions.iter().map(|(assertion, frame)| (assertion.clone(), frame + first)));
    }
}
