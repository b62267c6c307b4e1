//! Turning ops into instructions. An op's meaning is a function that calls the [`Compiler`].

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::scalar::Cause;
use super::{
    Code, Constant, Datum, Global, Instruction, Label, Machine, Poison, Ran, Slot, Sort, Stop, elementwise, require,
};
use crate::ir::{AffineExpr, AffineKind, AffineMap, AffineOp, Attr, Block, Int, Ir, Op, OpDef, Symbols, Value, msg};

/// What an op does when it runs. An elementwise op needs none: its formula is enough.
pub enum Meaning {
    Op(fn(&mut Compiler, Op)),
    /// It has a `function_type`, and its region is the body.
    Function,
    /// Describes the global, given its path.
    Global(fn(&Ir, Op, String) -> Option<Global>),
}

impl OpDef {
    pub fn means(&mut self, compile: fn(&mut Compiler, Op)) -> &mut Self {
        self.with(Meaning::Op(compile))
    }
}

/// What the symbols of a module stand for.
pub(super) struct Symbolic {
    pub symbols: Symbols,
    pub functions: FxHashMap<Op, usize>,
    pub globals: FxHashMap<Op, Rc<Global>>,
    pub callees: FxHashSet<usize>,
}

pub struct Compiler<'a> {
    pub ir: &'a Ir,
    symbolic: &'a mut Symbolic,
    pub(super) code: Code,
    /// The op that new instructions are part of.
    pub(super) op: Op,
    pub(super) block_labels: FxHashMap<Block, Label>,
    /// For each region being compiled: where what it yields goes, and where control goes then.
    pub(super) exits: Vec<(Vec<Slot>, Label)>,
}

impl<'a> Compiler<'a> {
    pub(super) fn new(ir: &'a Ir, symbolic: &'a mut Symbolic, op: Op) -> Compiler<'a> {
        Compiler { ir, symbolic, code: Code::default(), op, block_labels: FxHashMap::default(), exits: Vec::new() }
    }

    pub(super) fn function(ir: &'a Ir, symbolic: &'a mut Symbolic, op: Op) -> Code {
        let mut compiler = Compiler::new(ir, symbolic, op);
        compiler.slots(ir.body(op).map_or(&[], |entry| ir.args(entry)));
        compiler.region(ir.regions(op)[0], &[]);
        // Only a function without results may end without a return.
        compiler.finish(&[]);
        compiler.code
    }

    pub fn compile(&mut self, op: Op) {
        let outer = std::mem::replace(&mut self.op, op);
        match self.ir.record::<Meaning>(op) {
            Some(Meaning::Op(compile)) => compile(self, op),
            Some(Meaning::Function | Meaning::Global(_)) => {}
            None => elementwise::compile(self, op),
        }
        self.op = outer;
    }

    pub(super) fn push(&mut self, instruction: Instruction) {
        self.code.instructions.push((instruction, self.op));
    }

    pub fn emit(&mut self, action: impl Fn(&mut Machine) -> Ran + 'static) {
        self.push(Instruction::Do(Box::new(action)));
    }

    /// Computes `result`.
    pub fn define(&mut self, result: Slot, compute: impl Fn(&mut Machine) -> Ran<Datum> + 'static) {
        self.emit(move |machine| {
            match compute(machine)? {
                Datum::Number(Int::Small(number)) => machine.set_small(result, number),
                datum => machine.set(result, datum),
            }
            Ok(())
        });
    }

    /// Computes `result` for an op that may be hoisted, and so must not stop the run. Poison passes through it, and
    /// `None`, for operands that it cannot work with, gives poison.
    pub fn derive<T: Into<Datum>>(&mut self, result: Slot, compute: impl Fn(&Machine) -> Ran<Option<T>> + 'static) {
        let op = self.op;
        self.define(result, move |machine| match compute(machine) {
            Ok(datum) => Ok(datum.map_or_else(|| Datum::poison(op, Cause::Misfit), Into::into)),
            Err(stop) => stop.poison.map(Datum::Poison).ok_or(stop),
        });
    }

    /// Ends the run, if it gets here.
    pub fn stop(&mut self, stop: Stop) {
        self.emit(move |_| Err(stop.clone()));
    }

    /// Stops at an op that has a meaning, but not for its types.
    pub fn unsupported(&mut self) {
        self.stop(Stop::unsupported_types());
    }

    /// A slot that belongs to no value.
    pub fn temporary(&mut self) -> Slot {
        self.holding(Datum::UNWRITTEN)
    }

    pub fn holding(&mut self, datum: Datum) -> Slot {
        self.code.frame.push(datum);
        Slot(self.code.frame.len() as u32 - 1)
    }

    pub fn int(&mut self, value: i64) -> Slot {
        self.holding(Datum::int(value))
    }

    pub fn slot(&mut self, value: Value) -> Slot {
        if let Some(&slot) = self.code.slots.get(&value) {
            return slot;
        }
        let slot = self.temporary();
        self.code.slots.insert(value, slot);
        slot
    }

    pub fn slots(&mut self, values: &[Value]) -> Vec<Slot> {
        values.iter().map(|&value| self.slot(value)).collect()
    }

    /// The slot of the current op's operand or result `name`.
    pub fn get(&mut self, name: &str) -> Slot {
        self.slot(self.ir.get(self.op, name))
    }

    pub fn group(&mut self, name: &str) -> Vec<Slot> {
        self.slots(self.ir.group(self.op, name))
    }

    pub fn operand(&mut self, position: usize) -> Slot {
        self.slot(self.ir.operand(self.op, position))
    }

    pub fn operands(&mut self) -> Vec<Slot> {
        self.slots(self.ir.operands(self.op))
    }

    pub fn result(&mut self) -> Slot {
        self.slot(self.ir.result(self.op))
    }

    pub fn results(&mut self) -> Vec<Slot> {
        self.slots(self.ir.results(self.op))
    }

    pub fn sort(&self, value: Value) -> Sort {
        Sort::of(self.ir, self.ir.type_of(value))
    }

    /// Makes `result` hold `datum` from the start of the function.
    pub fn preset(&mut self, result: Slot, datum: Datum) {
        self.code.frame[result.0 as usize] = datum;
    }

    /// Notes a number at which the function's behaviour may change.
    pub fn landmark(&mut self, number: i64) {
        self.code.landmarks.push(number);
    }

    /// Makes the current op's result the number, or the elements, of `value`.
    pub fn constant(&mut self, value: Attr) {
        let (result, sort) = (self.result(), self.sort(self.ir.result(self.op)));
        match Constant::of(self.ir, value) {
            Some(constant) if constant.sizes.is_some() => {
                self.define(result, move |machine| machine.materialize(&sort, &constant));
            }
            Some(constant) => {
                self.code.landmarks.extend(self.ir.as_int(value));
                self.preset(result, constant.at(0));
            }
            None => self.unsupported(),
        }
    }

    /// A slot that holds the function that `reference` names.
    pub fn callee(&mut self, reference: Option<Attr>) -> Option<Slot> {
        let definition = self.resolve(reference)?;
        let function = *self.symbolic.functions.get(&definition)?;
        if !self.ir.contains(definition, self.op) {
            self.symbolic.callees.insert(function);
        }
        Some(self.holding(Datum::Function(function)))
    }

    /// Makes the current op's result the global that `reference` names.
    pub fn get_global(&mut self, reference: Option<Attr>) {
        let global = self.resolve(reference).and_then(|definition| self.symbolic.globals.get(&definition)).cloned();
        match (global, self.result()) {
            (Some(global), result) => self.define(result, move |machine| machine.global(&global)),
            (None, _) => {
                self.stop(Stop::unsupported(msg!("names a global whose type or contents the interpreter cannot hold")))
            }
        }
    }

    fn resolve(&self, reference: Option<Attr>) -> Option<Op> {
        self.symbolic.symbols.resolve(self.ir, self.op, reference?)
    }

    /// The usual ranks get code of their own, with no loop over the indices. So do those of [`store`](Self::store).
    pub fn load(&mut self, result: Slot, memref: Slot, indices: Vec<Slot>) {
        match indices[..] {
            [i] => self.load_at(result, memref, [i]),
            [i, j] => self.load_at(result, memref, [i, j]),
            _ => self.load_at(result, memref, indices),
        }
    }

    pub fn store(&mut self, value: Slot, memref: Slot, indices: Vec<Slot>) {
        match indices[..] {
            [i] => self.store_at(value, memref, [i]),
            [i, j] => self.store_at(value, memref, [i, j]),
            _ => self.store_at(value, memref, indices),
        }
    }

    fn load_at(&mut self, result: Slot, memref: Slot, indices: impl AsRef<[Slot]> + 'static) {
        let op = Some(self.op);
        self.emit(move |machine| {
            let view = machine.view(memref)?;
            let address = machine.address(view, indices.as_ref())?;
            match view.allocation.load_small(address, view.element) {
                Some(number) => machine.set_small(result, number),
                None => match view.load(address)? {
                    Datum::Poison(Poison { op: None, cause }) => {
                        machine.set(result, Datum::Poison(Poison { op, cause }))
                    }
                    datum => machine.set(result, datum),
                },
            }
            Ok(())
        });
    }

    fn store_at(&mut self, value: Slot, memref: Slot, indices: impl AsRef<[Slot]> + 'static) {
        self.emit(move |machine| {
            let view = machine.view(memref)?;
            let (address, datum) = (machine.address(view, indices.as_ref())?, machine.get(value));
            match *datum {
                Datum::Number(Int::Small(bits))
                    if view.allocation.store_small(address, view.element, bits).is_some() =>
                {
                    Ok(())
                }
                _ => view.store(address, datum),
            }
        });
    }

    /// Like [`derive`](Self::derive), for affine arithmetic. That is exact, so `None` says that it overflows.
    pub fn index_arithmetic(&mut self, result: Slot, compute: impl Fn(&Machine) -> Ran<Option<i64>> + 'static) {
        let overflow = Datum::poison(self.op, Cause::IndexOverflow);
        self.code.is_affine = true;
        self.derive(result, move |machine| Ok(Some(compute(machine)?.map_or_else(|| overflow.clone(), Datum::int))));
    }

    /// The results of `map`, given its dimensions and then its symbols.
    pub fn affine_map(&mut self, map: &AffineMap, inputs: &[Slot]) -> Vec<Slot> {
        let (dims, symbols) = inputs.split_at((map.dims as usize).min(inputs.len()));
        map.results.iter().map(|&expr| self.affine(expr, dims, symbols)).collect()
    }

    pub fn affine(&mut self, expr: AffineExpr, dims: &[Slot], symbols: &[Slot]) -> Slot {
        let input = |slots: &[Slot], position: u32| slots.get(position as usize).copied();
        match self.ir.affine_kind(expr) {
            AffineKind::Constant(value) => self.int(value),
            AffineKind::Dim(position) => input(dims, position).unwrap_or_else(|| self.temporary()),
            AffineKind::Symbol(position) => input(symbols, position).unwrap_or_else(|| self.temporary()),
            AffineKind::Binary(operator, left, right) => {
                let (left, right) = (self.affine(left, dims, symbols), self.affine(right, dims, symbols));
                let result = self.temporary();
                self.index_arithmetic(result, move |machine| {
                    let (left, right) = (machine.int(left)?, machine.int(right)?);
                    let is_defined = right > 0 || matches!(operator, AffineOp::Add | AffineOp::Mul);
                    require!(is_defined, "divides {} by {}, which is not positive", left, right);
                    Ok(operator.apply(left, right))
                });
                result
            }
        }
    }
}
