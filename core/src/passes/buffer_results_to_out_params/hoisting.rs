//! Which returned allocations an out-parameter can stand in for. MLIR takes every one, and so miscompiles some.

use rustc_hash::FxHashMap;

use crate::analysis::Origin;
use crate::ir::{Ir, Message, Op, Value, msg};
use crate::passes::Options;
use crate::passes::out_params::{Context, Homes};

#[derive(Default)]
pub(super) struct Hoisting {
    /// The allocations that are hoisted.
    pub homes: Homes,
    /// Why an allocation at a position of a `return` is copied, though the options ask for hoisting.
    pub not_hoisted: FxHashMap<(Op, usize), Message>,
}

pub(super) struct Hoister<'a> {
    ir: &'a Ir,
    cx: &'a Context<'a>,
    options: &'a Options,
    /// For each position, the allocations that were hoisted into its out-parameter.
    tenants: FxHashMap<usize, Vec<Op>>,
}

impl<'a> Hoister<'a> {
    pub fn new(cx: &'a Context, options: &'a Options) -> Self {
        Hoister { ir: cx.ir, cx, options, tenants: FxHashMap::default() }
    }

    pub fn choose(mut self, positions: &[usize]) -> Hoisting {
        let mut hoisting = Hoisting::default();
        for &return_op in &self.cx.returns {
            for &position in positions {
                let buffer = self.ir.operand(return_op, position);
                let Some(alloc) = self.candidate(buffer) else { continue };
                let obstacle = match hoisting.homes.get(&buffer) {
                    Some(&home) if home == position => continue,
                    Some(&home) => Some(msg!("the out-parameter of result {} stands in for it already", home)),
                    None => self.obstacle(alloc, position),
                };
                if let Some(obstacle) = obstacle {
                    hoisting.not_hoisted.insert((return_op, position), obstacle);
                } else {
                    hoisting.homes.insert(buffer, position);
                    self.tenants.entry(position).or_default().push(alloc);
                }
            }
        }
        hoisting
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
        let may_follow = |first, second| self.cx.sequence.may_follow(ir, first, second);
        if let Some(obstacle) = self.cx.obstacle_to_moving(ir.result(alloc)) {
            return Some(obstacle);
        }
        let mut tenants = self.tenants.get(&position).into_iter().flatten();
        if let Some(&other) = tenants.find(|&&other| may_follow(other, alloc) || may_follow(alloc, other)) {
            return Some(msg!("it may be live together with {}, which has that out-parameter", ir.result(other)));
        }
        let gives_another = |&&op: &&Op| ir.operand(op, position) != ir.result(alloc) && may_follow(alloc, op);
        let is_needed =
            |&op: &Op| ir.operands(op).iter().any(|&value| self.cx.buffers.origins(value).contains(&origin));
        self.cx.returns.iter().filter(gives_another).find_map(|other| {
            if !ir.has_static_shape(ir.result_type(alloc)) {
                return Some(msg!("another `return` may give a buffer of another size"));
            }
            is_needed(other).then(|| msg!("another `return` would overwrite it while it is needed"))
        })
    }
}
