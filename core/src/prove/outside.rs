//! What a run shares with the world outside its function: arguments, globals and external calls.
//!
//! An external function may read and write every buffer that it could know of: those of the arguments, the globals, and
//! each that any call was handed before.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::graph::Origin;
use super::memory::Initial;
use super::run::{Path, Run};
use super::value::{Scalar, Value, unmodelled};
use crate::exec::scalar::{Format, Term};
use crate::exec::{Datum, Dims, Global, Ran, Sort, Start, Storage, View};

/// A name for a buffer that is the same in both programs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shared {
    Argument(usize),
    Global(usize),
    /// A buffer of the program's own that was handed to an external function, by the order of that.
    Escaped(usize),
}

pub struct Outside<'g> {
    /// The paths of the globals of both programs, in order.
    pub global_paths: &'g [&'g str],
    /// The number in memory of each shared buffer.
    pub shared: BTreeMap<Shared, usize>,
    pub calls: Vec<ExternalCall<'g>>,
}

pub struct ExternalCall<'g> {
    pub guard: Term<'g>,
    pub callee: usize,
    /// For each buffer among the arguments: which it is, and how it is laid out.
    pub views: Vec<(Shared, i64, i64, Dims, Dims)>,
    /// For each shared buffer, its name, its length and whether it is freed.
    pub buffers: Vec<(Shared, usize, Term<'g>)>,
    /// The numbers among the arguments, and then the cells of the shared buffers.
    pub numbers: Vec<Scalar<'g>>,
}

impl<'g> Run<'g> {
    /// An unknown value of `sort`. A buffer, a vector or a tensor has `sizes`.
    pub fn argument(&mut self, position: usize, sort: &Sort, sizes: &Dims) -> Ran<Value<'g>> {
        let (graph, origin) = (self.graph, Origin::Argument(position));
        let format = sort.shape().map_or(sort, |shape| &shape.element).format();
        let format = format.ok_or_else(|| unmodelled("has an argument of a type"))?;
        let unknown = |at| graph.scalar(&Value::Number(graph.plain(graph.variable(origin, at, format))), format);
        let Some(shape) = sort.shape() else { return unknown(0).map(Value::Number) };
        if !shape.is_buffer {
            let count = sizes.iter().fold(1, |count: u64, &size| count.saturating_mul(size as u64));
            graph.afford(count.saturating_mul(4))?;
            return Ok(Value::Elements(Rc::new((
                sizes.clone(),
                (0..count as usize).map(unknown).collect::<Ran<_>>()?,
            ))));
        }
        let view = self.allocate(graph.truth(true), shape, sizes.clone(), Storage::Heap, Initial::Unknown(origin))?;
        self.outside.shared.insert(Shared::Argument(position), self.memory.number(&view)?);
        Ok(Value::Known(view.into()))
    }

    /// A global that is not constant may hold anything, since an earlier call may have written it.
    pub fn global(&mut self, global: &Global) -> Ran<View> {
        let number = self.outside.global_paths.binary_search(&global.path.as_str()).unwrap_or_else(|next| next);
        if let Some(&buffer) = self.outside.shared.get(&Shared::Global(number)) {
            return Ok(self.memory.buffers[buffer].whole.clone());
        }
        let initial = match &global.start {
            Start::Given(constant) if global.is_constant => Initial::Given(constant.clone()),
            Start::Unwritten if global.is_constant => Initial::Unwritten,
            _ => Initial::Unknown(Origin::Global(number)),
        };
        if global.shape.layout.is_some() {
            return Err(unmodelled("has a global with a layout"));
        }
        let storage = if global.is_constant { Storage::ReadOnly } else { Storage::Variable };
        let sizes = global.shape.sizes.clone().unwrap_or_default();
        let view = self.allocate(self.graph.truth(true), &global.shape, sizes, storage, initial)?;
        self.outside.shared.insert(Shared::Global(number), self.memory.number(&view)?);
        Ok(view)
    }

    /// Notes what the callee sees, and then gives it unknown results and lets it write what it may.
    pub(super) fn call_external(&mut self, callee: usize, mut path: Path<'g>) -> Ran<Path<'g>> {
        let (graph, program, guard) = (self.graph, self.program, path.guard);
        let signature = &program.outline.functions[callee];
        if !path.concurrent.is_empty() {
            return Err(unmodelled("calls an external function in a parallel loop"));
        }
        let mut call = ExternalCall { guard, callee, views: Vec::new(), buffers: Vec::new(), numbers: Vec::new() };
        for (argument, (_, sort)) in path.slots.iter().zip(&signature.inputs) {
            match (argument, sort.format()) {
                (_, Some(format)) => call.numbers.push(graph.scalar(argument, format)?),
                (Value::Known(Datum::View(view)), _) => call.views.push((
                    self.escape(view)?,
                    view.base,
                    view.offset,
                    view.sizes.clone(),
                    view.strides.clone(),
                )),
                _ => return Err(unmodelled("hands an external function a value of this kind")),
            }
        }
        let globals = self.outside.global_paths.iter().filter_map(|&path| program.globals.get(path));
        globals.filter(|global| !global.is_constant).try_for_each(|global| self.global(global).map(drop))?;

        let (ordinal, mut parts) = (self.outside.calls.len(), 0);
        let mut origin = || {
            parts += 1;
            Origin::Call(ordinal, parts)
        };
        path.slots.clear();
        for (_, sort) in &signature.results {
            let format = sort.format().ok_or_else(|| unmodelled("gets from an external function a value of a type"))?;
            path.slots.push(Value::Number(graph.plain(graph.variable(origin(), 0, format))));
        }
        for (&name, &number) in &self.outside.shared {
            let buffer = &mut self.memory.buffers[number];
            let is_constant = buffer.storage() == Storage::ReadOnly;
            if is_constant && !call.views.iter().any(|view| view.0 == name) {
                continue;
            }
            graph.afford(16 * buffer.length as u64)?;
            call.buffers.push((name, buffer.length, buffer.is_freed));
            let [of_bits, of_poison] = [origin(), origin()];
            for cell in 0..buffer.length {
                let old = buffer.cell(graph, cell);
                call.numbers.push(old);
                // The callee may leave a cell as it is, so one that was poison may stay so.
                let is_poison = old.is_poison & graph.variable(of_poison, cell, Format::BIT);
                let new = Scalar { bits: graph.variable(of_bits, cell, buffer.format), is_poison, ..old };
                if !is_constant {
                    buffer.write(graph, guard, cell, new);
                }
            }
        }
        self.outside.calls.push(call);
        Ok(path)
    }

    fn escape(&mut self, view: &View) -> Ran<Shared> {
        let (number, shared) = (self.memory.number(view)?, &mut self.outside.shared);
        let known = shared.iter().find(|entry| *entry.1 == number).map(|entry| *entry.0);
        let name =
            known.unwrap_or(Shared::Escaped(shared.keys().filter(|it| matches!(it, Shared::Escaped(_))).count()));
        shared.insert(name, number);
        Ok(name)
    }
}
