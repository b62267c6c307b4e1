//! `memref-copy-to-loops`: spells each copy as loads and stores, which every later lowering knows.
//!
//! Any order of the elements will do, because a copy is undefined if it writes an element that it reads for another index.

use super::{Options, Pass};
use crate::dialects::{memref, scf};
use crate::ir::{DYNAMIC, Diagnostic, Op, Result, Severity, Value, msg};
use crate::rewrite::{Rewriter, check_loop_nest};

pub static PASS: Pass = Pass {
    name: "memref-copy-to-loops",
    summary: "Replaces each `memref.copy` with a nest of `scf.for` that copies one element at a time.",
    anchor: None,
    options: &[],
    run,
};

fn run(rw: &mut Rewriter, scope: Op, _: &Options) -> Result {
    for copy in rw.find_all(scope, "memref.copy") {
        rw.focus(copy);
        let (source, target) = (rw.get(copy, "source"), rw.get(copy, "target"));
        let obstacle = match (rw.shape(rw.type_of(source)), rw.shape(rw.type_of(target))) {
            (Some(shape), Some(_)) if let Err(declined) = check_loop_nest(rw, copy, shape.len()) => declined.reason(),
            (Some(from), Some(to)) => {
                let shape = from.iter().zip(to).map(|(&from, &to)| if from == DYNAMIC { to } else { from }).collect();
                replace_with_loops(rw, copy, shape);
                rw.valid_step("Copy in loops", |_| msg!("Each element of {} is stored in {}.", source, target))?;
                continue;
            }
            _ => msg!("a memref of unknown rank needs an unknown number of loops"),
        };
        rw.report(Diagnostic::new(Severity::Remark, msg!("this copy stays: {}", obstacle)));
    }
    Ok(())
}

fn replace_with_loops(rw: &mut Rewriter, copy: Op, shape: Vec<i64>) {
    let (source, target) = (rw.get(copy, "source"), rw.get(copy, "target"));
    let mut constants = Constants::default();
    let mut bounds = Vec::new();
    for (size, dim) in shape.into_iter().zip(0..) {
        let (zero, one) = (constants.get(rw, 0), constants.get(rw, 1));
        let number = constants.get(rw, if size == DYNAMIC { dim } else { size });
        bounds.push([zero, if size == DYNAMIC { rw.insert_value(memref::dim(source, number)) } else { number }, one]);
    }
    let indices: Vec<Value> = bounds.into_iter().map(|bounds| scf::enter_loop(rw, bounds)).collect();
    let element = rw.insert_value(memref::load(rw, source, &indices));
    let store = rw.insert(memref::store(element, target, &indices));
    rw.note_successor(copy, store);
    rw.erase_op(copy);
}

/// The constants made for one copy, so that none is made twice.
#[derive(Default)]
struct Constants(Vec<(i64, Value)>);

impl Constants {
    fn get(&mut self, rw: &mut Rewriter, number: i64) -> Value {
        match self.0.iter().find(|made| made.0 == number) {
            Some(made) => made.1,
            None => self.0.push_mut((number, rw.index(number))).1,
        }
    }
}
