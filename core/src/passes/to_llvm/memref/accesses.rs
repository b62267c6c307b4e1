//! Loads, stores, prefetches and atomic updates.

use crate::dialects::arith::ATOMIC_KIND;
use crate::dialects::builtin::UNREALIZED_CAST;
use crate::dialects::llvm::{ATOMIC_OPERATION, ORDERING, keyword_attr, struct_type};
use crate::ir::{Attr, Op, OpSpec, Type, Value, dialect_of};
use crate::passes::scf_to_cf::check_room;
use crate::passes::to_llvm::cf::{br, cond_br};
use crate::passes::to_llvm::descriptors::MemRef;
use crate::passes::to_llvm::{Lowering, Row};
use crate::rewrite::{Attempt, Cursor, decline, require};

pub(super) const ROWS: &[Row] = &[
    Row {
        ops: &["memref.load"],
        title: "Lower a load",
        explanation: "The element is at the aligned pointer, plus the offset, plus each index times its stride.",
        convert: |this, op| {
            let (address, _) = address(this, op, true);
            this.finish_with(
                op,
                access(this, op, "llvm.load").operand(address).result(this.llvm_type(this.result_type(op))),
            )
        },
    },
    Row {
        ops: &["memref.store"],
        title: "Lower a store",
        explanation: "The element is at the aligned pointer, plus the offset, plus each index times its stride.",
        convert: |this, op| {
            let (address, value) = address(this, op, true);
            this.finish_with(op, access(this, op, "llvm.store").operands(&[value, address]))
        },
    },
    Row {
        ops: &["memref.prefetch"],
        title: "Lower a prefetch",
        explanation: "LLVM's intrinsic takes the element's address, and the same hints as numbers.",
        convert: |this, op| {
            let spec = OpSpec::new("llvm.intr.prefetch").operand(address(this, op, false).0);
            let number = |name| this.prop(op, name).and_then(|it| this.as_keyword_value(it)).unwrap_or(0);
            let hints = [("rw", "isWrite"), ("hint", "localityHint"), ("cache", "isDataCache")];
            let spec =
                hints.iter().fold(spec, |spec, it| spec.prop(it.0, this.int_attr(Type::I32, i64::from(number(it.1)))));
            this.finish_with(op, spec)
        },
    },
    Row {
        ops: &["memref.atomic_rmw"],
        title: "Lower an atomic update",
        explanation: "LLVM has an instruction that makes this update at the element's address in one step.",
        convert: atomic_update,
    },
    Row {
        ops: &["memref.generic_atomic_rmw"],
        title: "Lower an atomic update to a loop",
        explanation: "The body computes the new element. If another thread has changed the old one by then, \
                      `llvm.cmpxchg` fails, and the loop tries again.",
        convert: atomic_loop,
    },
];

/// The address of the element that `op` accesses, and its first operand, which is the value of a store.
fn address(this: &mut Lowering, op: Op, is_in_bounds: bool) -> (Value, Value) {
    let (operands, position) = (this.lowered_operands(op), this.group_range(op, "memref").start);
    let memref = MemRef { ty: this.type_of(this.operand(op, position)), descriptor: operands[position] };
    (this.element_address(memref, &operands[position + 1..], is_in_bounds), operands[0])
}

fn access(this: &Lowering, op: Op, name: &'static str) -> OpSpec<'static> {
    let nontemporal = (this.prop(op, "nontemporal") == Some(Attr::TRUE)).then_some(Attr::UNIT);
    OpSpec::new(name).prop("alignment", this.prop(op, "alignment")).prop("nontemporal", nontemporal)
}

#[rustfmt::skip]
const ATOMIC_OPERATIONS: [(&str, &str); 14] = [
    ("addf", "fadd"), ("addi", "add"), ("andi", "_and"), ("ori", "_or"), ("xori", "_xor"), ("assign", "xchg"),
    ("maximumf", "fmaximum"), ("maxnumf", "fmax"), ("maxs", "max"), ("maxu", "umax"),
    ("minimumf", "fminimum"), ("minnumf", "fmin"), ("mins", "min"), ("minu", "umin"),
];

fn atomic_update(this: &mut Lowering, op: Op) -> Attempt {
    this.check_floats(op)?;
    let kind = this.int_prop(op, "kind").and_then(|kind| ATOMIC_KIND.keyword(kind as u32)).unwrap_or_default();
    let Some((_, operation)) = ATOMIC_OPERATIONS.iter().find(|row| row.0 == kind) else {
        decline!("LLVM has no atomic `{}`", kind)
    };
    let (address, value) = address(this, op, false);
    let spec = OpSpec::new("llvm.atomicrmw")
        .prop("bin_op", keyword_attr(this, &ATOMIC_OPERATION, operation))
        .prop("ordering", keyword_attr(this, &ORDERING, "acq_rel"));
    this.finish_with(op, spec.operands(&[address, value]).result(this.type_of(value)))
}

fn atomic_loop(this: &mut Lowering, op: Op) -> Attempt {
    check_room(this, op)?;
    this.check_floats(op)?;
    let is_ready =
        |inner| this.lowers(inner) || dialect_of(this.op_name(inner)) == "llvm" || this.is(inner, UNREALIZED_CAST);
    if let Some(inner) = this.children(op).find(|&inner| !is_ready(inner)) {
        decline!("its body has a {}, which must be lowered first", inner);
    }
    let (Some(body), Some(next)) = (this.body(op), this.next_op(op)) else { decline!("nothing follows it") };
    let (end, ty) = (this.last_op(body).ok_or("its body is empty")?, this.result_type(op));
    require!(this.is(end, "memref.atomic_yield"), "its body does not end with a `memref.atomic_yield`");

    let (address, _) = address(this, op, false);
    let first = this.load(ty, address);
    let rest = this.split_block(next);
    this.place_block_before(body, rest);
    this.insert(br(body, &[first]));
    this.cursor = Cursor::Before(end);
    // `llvm.cmpxchg` compares bits, and takes only integers and pointers.
    let bits = this.int_type(this.bit_width(ty).unwrap_or(64));
    let cast =
        |this: &mut Lowering, value, to| if ty == bits { value } else { this.build("llvm.bitcast", &[value], to) };
    let [old, new] = [this.args(body)[0], this.operand(end, 0)].map(|value| cast(this, value, bits));
    let spec = OpSpec::new("llvm.cmpxchg")
        .operands(&[address, old, new])
        .prop("success_ordering", keyword_attr(this, &ORDERING, "acq_rel"))
        .prop("failure_ordering", keyword_attr(this, &ORDERING, "monotonic"));
    let outcome = this.insert_value(spec.result(struct_type(this, &[bits, Type::I1])));
    let [found, is_done] = [0, 1].map(|position| this.extract_value(outcome, &[position]));
    let found = cast(this, found, ty);
    this.insert(cond_br(is_done, (rest, &[]), (body, &[found])));
    this.erase_converted(end);
    this.finish(op, found)
}
