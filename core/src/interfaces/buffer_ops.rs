//! What an op's effects do not say of its buffers: where they lie, and what it learns of them besides their elements.

use crate::ir::{Ir, Op, OpDef, Symbols, Trait, Value};

/// What an op learns or assumes of a buffer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Observation {
    /// Nothing but its rank and sizes.
    Shape,
    /// How it lies in its allocation.
    Layout,
    /// That its address is a multiple of this.
    Alignment(u64),
    /// Something of its address, but too little to reach the memory by.
    Address,
    /// Its address, by which the memory may be reached later.
    Pointer,
}

struct Observes {
    operand: String,
    what: fn(&Ir, Op) -> Observation,
}

/// MLIR's `AutomaticAllocationScopeResource`.
struct StackAllocation;

/// The property that names a global.
struct GlobalBuffer(String);

impl OpDef {
    /// An op that takes a buffer and has no effect on it, is no view of it and does not say this, may keep it.
    pub fn observes(&mut self, operand: &str, what: fn(&Ir, Op) -> Observation) -> &mut Self {
        self.with(Observes { operand: operand.into(), what })
    }

    /// What the op allocates lies on the stack, and needs no freeing.
    pub fn on_stack(&mut self) -> &mut Self {
        self.with(StackAllocation)
    }

    /// The result is the buffer of the global that the property `symbol` names.
    pub fn gets_global(&mut self, symbol: &str) -> &mut Self {
        self.with(GlobalBuffer(symbol.into()))
    }
}

impl Ir {
    pub fn is_buffer(&self, value: Value) -> bool {
        self.is_memref(self.type_of(value))
    }

    pub fn takes_buffers(&self, op: Op) -> bool {
        self.operands(op).iter().any(|&operand| self.is_buffer(operand))
    }

    pub fn observation(&self, op: Op) -> Option<(Value, Observation)> {
        self.record::<Observes>(op).map(|observes| (self.get(op, &observes.operand), (observes.what)(self, op)))
    }

    pub fn allocates_on_stack(&self, op: Op) -> bool {
        self.record::<StackAllocation>(op).is_some()
    }

    /// Whether the stack buffers made in `op` are freed when it ends. A loop is an `AutomaticAllocationScope` to MLIR,
    /// but is lowered to branches that free nothing, so it does not count.
    pub fn frees_stack(&self, op: Op) -> bool {
        self.has_trait(op, Trait::AutomaticAllocationScope) && !self.is_loop_like(op)
    }

    /// The nearest op around `op` that [frees the stack](Ir::frees_stack).
    pub fn stack_scope(&self, op: Op) -> Option<Op> {
        self.ancestors(op).skip(1).find(|&around| self.frees_stack(around))
    }

    /// The op that defines the global whose buffer `op` gives.
    pub fn global_of(&self, op: Op, symbols: &Symbols) -> Option<Op> {
        symbols.resolve(self, op, self.prop(op, &self.record::<GlobalBuffer>(op)?.0)?)
    }

    /// The `alignment` of an allocation, a global or an access. An unknown op may hold it as a property or an attribute.
    pub fn alignment(&self, op: Op) -> Option<u64> {
        let attr = self.prop(op, "alignment").or_else(|| self.attr(op, "alignment"))?;
        u64::try_from(self.as_int(attr)?).ok().filter(|alignment| alignment.is_power_of_two())
    }
}
