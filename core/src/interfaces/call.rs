//! `CallOpInterface` and `CallableOpInterface`: calls, and the functions that they go to.

use crate::ir::{Attr, Ir, Op, OpDef, Symbols, Trait, Value};

/// How a call says what it calls.
#[derive(Clone, Copy)]
pub enum Callee {
    Symbol(Attr),
    Value(Value),
}

struct CallOp {
    /// A property that holds a symbol, or else an operand.
    callee: String,
    arguments: String,
}

struct CallableOp;

impl OpDef {
    /// The op calls what its property or operand `callee` stands for with the operands `arguments`, and its results
    /// are what that returns.
    pub fn calls(&mut self, callee: &str, arguments: &str) -> &mut Self {
        self.with(CallOp { callee: callee.into(), arguments: arguments.into() })
    }

    /// A call runs the op's first region, which `ReturnLike` terminators leave. A declaration has no block there.
    pub fn callable(&mut self) -> &mut Self {
        self.with(CallableOp)
    }
}

impl Ir {
    /// What `op` calls, if it is a call.
    pub fn callee(&self, op: Op) -> Option<Callee> {
        let name = &self.record::<CallOp>(op)?.callee;
        Some(self.prop(op, name).map_or_else(|| Callee::Value(self.get(op, name)), Callee::Symbol))
    }

    /// The operands of a call that go to the callee.
    pub fn call_arguments(&self, call: Op) -> &[Value] {
        self.record::<CallOp>(call).map_or(&[], |interface| self.group(call, &interface.arguments))
    }

    /// The function that `call` goes to, if it names one or calls a constant that does.
    pub fn resolve_callable(&self, call: Op, symbols: &Symbols) -> Option<Op> {
        let reference = match self.callee(call)? {
            Callee::Symbol(reference) => reference,
            Callee::Value(value) => self.constant(value)?,
        };
        symbols.resolve(self, call, reference).filter(|&op| self.is_callable(op))
    }

    pub fn is_callable(&self, op: Op) -> bool {
        self.record::<CallableOp>(op).is_some()
    }

    /// The ops that return from `function`, in the order of the text.
    pub fn returns(&self, function: Op) -> Vec<Op> {
        let exits = self.regions(function).iter().take(1).flat_map(|&body| self.region_exits(body));
        exits.filter(|&op| self.has_trait(op, Trait::ReturnLike)).collect()
    }
}
