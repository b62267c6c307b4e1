//! Which returned allocations an out-parameter can stand in for. MLIR takes every one, and so miscompiles some.

use rustc_hash::FxHashMap;

use super::plan::Conversion;
use crate::analysis::{AccessKind, Buffers, Origin, Sequence};
use crate::dialects::func;
use crate::ir::{Ir, Message, Op, Value, msg};
use crate::passes::Options;

pub(super) struct Hoister<'a> {
    ir: &'a Ir,
    buffers: &'a Buffers,
    options: &'a Options,
    returns: Vec<Op>,
    sequence: Sequence,
    /// For each position, the allocations that were hoisted into its out-parameter.
    tenants: FxHashMap<usize, Vec<Op>>,
}

impl<'a> Hoister<'a> {
    pub fn new(ir: &'a Ir, function: Op, buffers: &'a Buffers, options: &'a Options) -> Self {
        let (sequence, tenants) = Default::default();
        Hoister { ir, buffers, options, returns: func::returns(ir, function), sequence, tenants }
    }

    pub fn choose(mut self, conversion: &mut Conversion) {
        for return_op in self.returns.clone() {
            for &position in &conversion.positions {
                let buffer = self.ir.operand(return_op, position);
                let Some(alloc) = self.candidate(buffer) else { continue };
                let obstacle = match conversion.homes.get(&buffer) {
                    Some(&home) if home == position => continue,
                    Some(&home) => Some(msg!("the out-parameter of result {} stands in for it already", home)),
                    None => self.obstacle(alloc, position),
                };
                if let Some(obstacle) = obstacle {
                    conversion.not_hoisted.insert((return_op, position), obstacle);
                } else {
                    conversion.homes.insert(buffer, position);
                    self.tenants.entry(position).or_default().push(alloc);
                }
            }
        }
    }

    /// The allocation that `buffer` is, if the options ask for its kind. A `realloc` is none: it has contents.
    fn candidate(&self, buffer: Value) -> Option<Op> {
        let ir = self.ir;
        let option =
            if ir.has_static_shape(ir.type_of(buffer)) { "hoist-static-allocs" } else { "hoist-dynamic-allocs" };
        let alloc = ir.defined_by(buffer, "memref.alloc").or_else(|| ir.defined_by(buffer, "memref.alloca"));
        alloc.filter(|_| self.options.flag(option))
    }

    fn obstacle(&self, alloc: Op, position: usize) -> Option<Message> {
        let (ir, origin) = (self.ir, Origin::Made(self.ir.result(alloc)));
        let may_follow = |first, second| self.sequence.may_follow(ir, first, second);
        if may_follow(alloc, alloc) {
            return Some(msg!("it is made in a loop, so it stands for more than one buffer"));
        }
        if let Some(free) = self.buffers.first_access(origin, AccessKind::Free) {
            return Some(msg!("{} may free it, and the caller's memory must not be freed", free));
        }
        let mut tenants = self.tenants.get(&position).into_iter().flatten();
        if let Some(&other) = tenants.find(|&&other| may_follow(other, alloc) || may_follow(alloc, other)) {
            return Some(msg!("it may be live together with {}, which has that out-parameter", ir.result(other)));
        }
        let gives_another = |&&op: &&Op| ir.operand(op, position) != ir.result(alloc) && may_follow(alloc, op);
        let has_escaped = self.buffers.first_access(origin, AccessKind::Escape).is_some();
        let is_needed = |&op: &Op| ir.operands(op).iter().any(|&value| self.buffers.origins(value).contains(&origin));
        self.returns.iter().filter(gives_another).find_map(|other| {
            if !ir.has_static_shape(ir.result_type(alloc)) {
                return Some(msg!("another `return` may give a buffer of another size"));
            }
            (has_escaped || is_needed(other)).then(|| msg!("another `return` would overwrite it while it is needed"))
        })
    }
}
