//! The frees that a program has already, such as those that `add-out-parameter` adds.
//!
//! The pass takes over those of a function's own buffers. It keeps the others, and leaves alone what they may free.

use rustc_hash::FxHashSet;

use super::ownership::functions_with_buffers;
use super::preconditions;
use super::summaries::{Summaries, is_flagged_free, is_store};
use crate::analysis::{Access, AccessKind, Buffers, Origin};
use crate::ir::{Diagnostic, Ir, Op, Severity, Value, msg};
use crate::rewrite::Rewriter;

/// On an allocation or a free: the program sees to this buffer itself.
pub const MANUAL: &str = "bufferization.manual_deallocation";

#[derive(Default)]
pub struct Frees {
    manual: FxHashSet<Value>,
    replaced: Vec<Op>,
    /// Each op that stores an allocation which nothing frees, with that allocation.
    stored: Vec<(Op, Value)>,
}

impl Frees {
    pub fn survey(&mut self, ir: &Ir, buffers: &Buffers) {
        let made = |access: &Access| -> Vec<Value> {
            buffers.origins_of([access.through], |_| true).into_iter().filter_map(Origin::made).collect()
        };
        let is_marked = |op| ir.attr(op, MANUAL).is_some();
        let (mut frees, mut stored, mut frees_what_is_loaded) = (Vec::new(), Vec::new(), false);
        for access in buffers.all_accesses() {
            if is_store(ir, access) {
                stored.extend(made(access).into_iter().map(|buffer| (access.op, buffer)));
            } else if access.kind == AccessKind::Free {
                let freed = made(access);
                frees_what_is_loaded |= freed.is_empty();
                match ir.callee(access.op) {
                    Some(_) => self.manual.extend(freed),
                    None if !is_marked(access.op) && (!freed.is_empty() || is_flagged_free(ir, access.op)) => {
                        frees.push((access.op, freed))
                    }
                    None => {}
                }
            }
        }
        self.manual.extend(stored.iter().map(|&(_, buffer)| buffer));
        // A free that stays may free any of its allocations, so their other frees have to stay too.
        loop {
            let is_manual =
                |&buffer: &Value| self.manual.contains(&buffer) || ir.defining_op(buffer).is_some_and(is_marked);
            let staying: Vec<_> = frees.extract_if(.., |(_, freed)| freed.iter().any(is_manual)).collect();
            if staying.is_empty() {
                break;
            }
            self.manual.extend(staying.into_iter().flat_map(|(_, freed)| freed));
        }
        self.replaced.extend(frees.into_iter().map(|(op, _)| op));
        let is_on_heap = |buffer| ir.defining_op(buffer).is_some_and(|op| !ir.allocates_on_stack(op));
        let is_left =
            |buffer| is_on_heap(buffer) && buffers.first_access(Origin::Made(buffer), AccessKind::Free).is_none();
        self.stored.extend(stored.into_iter().filter(|&(_, buffer)| !frees_what_is_loaded && is_left(buffer)));
    }

    /// Erases the frees that the pass replaces, and gives the allocations that it must not free.
    pub fn take_over(self, rw: &mut Rewriter) -> FxHashSet<Value> {
        for (op, buffer) in self.stored {
            rw.focus(op);
            let warning =
                msg!("{} is not freed, since this {} stores it where it may be used at any later time", buffer, op);
            rw.report(Diagnostic::new(Severity::Warning, warning));
        }
        for op in self.replaced {
            let buffer = rw.operand(op, 0);
            rw.focus(op);
            rw.erase_op(op);
            rw.step("Take over a free", |_| {
                msg!("The block that owns {} will free it, so this {} would free it a second time.", buffer, op)
            });
        }
        self.manual
    }
}

/// The frees that the pipeline would replace, if the module shows that it has run, and it can run again. It frees what a
/// call, a region or a branch gives by its base buffer, as people do not.
pub fn frees_of_pipeline(ir: &Ir, module: Op) -> Option<Vec<Op>> {
    let is_base = |buffer| ir.defined_by(buffer, "memref.extract_strided_metadata").is_some();
    ir.descendants(module).filter_map(|op| ir.freed_buffer(op)).find(|&buffer| is_base(buffer))?;
    preconditions::check_pipeline(ir, module).ok()?;
    let functions = functions_with_buffers(ir, module);
    let (summaries, mut frees) = (Summaries::of(ir, &functions), Frees::default());
    functions.iter().for_each(|&function| frees.survey(ir, summaries.buffers(function)));
    Some(frees.replaced)
}
