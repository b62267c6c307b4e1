//! Allocating, reading, writing and copying buffers.

use rustc_hash::FxHashSet;

use super::build::{constant_number, held_type};
use super::types::{array_type, element_type};
use super::{Conversion, Lowering};
use crate::dialects::emitc::{self, CType, is_array};
use crate::dialects::index_list::OpFoldResult;
use crate::exec::scalar::Sign;
use crate::ir::{Diagnostic, Ir, Op, Severity, Strided, Trait, Type, Value, msg};
use crate::rewrite::{Attempt, Cursor, require};

pub(super) const CONVERSIONS: &[Conversion] = &[
    Conversion {
        ops: &["memref.alloca"],
        title: "Declare a local array",
        explanation: "A buffer on the stack is a local variable.",
        convert: on_stack,
    },
    Conversion {
        ops: &["memref.alloc"],
        title: "Call malloc",
        explanation: "A buffer on the heap is memory from the C library, for as many elements as its type has.",
        convert: on_heap,
    },
    Conversion {
        ops: &["memref.dealloc"],
        title: "Call free",
        explanation: "What `malloc` gave, `free` takes back.",
        convert: free,
    },
    Conversion {
        ops: &["memref.load", "memref.store"],
        title: "Subscript a buffer",
        explanation: "An array takes the indices as they are, and a pointer takes their sum, each times its stride.",
        convert: access,
    },
    Conversion {
        ops: &["memref.copy"],
        title: "Call memcpy",
        explanation: "Both buffers hold their elements in one run and in the same order.",
        convert: copy,
    },
];

fn require_plain_layout(ir: &Ir, ty: Type) -> Attempt {
    require!(ir.has_identity_layout(ty), "C allocates elements one after the other, and {} has another layout", ty);
    Ok(())
}

fn on_stack(this: &mut Lowering, op: Op) -> Attempt {
    let ty = this.result_type(op);
    require_plain_layout(this, ty)?;
    if this.int_prop(op, "alignment").is_some_and(|alignment| alignment > 1) {
        this.go_beyond_mlir()?;
    }
    if this.is_complete && may_outlive_block(this, op) {
        let function = this.ancestors(op).find(|&outer| this.function_type_of(outer).is_some());
        let Some(entry) = function.and_then(|it| this.body(it)).filter(|_| !this.sequence.may_follow(this, op, op))
        else {
            let why = msg!("this buffer outlives a round of its loop, and a C variable would not");
            let warning = Diagnostic::new(Severity::Warning, msg!("{}, so it is on the heap and never freed", why));
            return on_heap(this, op).map(|()| this.report(warning));
        };
        this.cursor = Cursor::start_of(this, entry);
    }
    let buffer = match array_type(this, ty) {
        Ok(array) => this.variable(array),
        Err(_) => {
            let variable = this.variable(element_type(this, ty)?);
            this.address_of(variable)
        }
    };
    this.replace(op, &[buffer]);
    Ok(())
}

/// A stack buffer lasts until its function returns, but a C variable only while its block runs.
fn may_outlive_block(ir: &Ir, alloca: Op) -> bool {
    let is_in_function = ir.parent_op(alloca).is_some_and(|parent| ir.function_type_of(parent).is_some());
    if is_in_function && ir.parent_block(alloca).is_some_and(|block| ir.is_entry_block(block)) {
        return false;
    }
    let (mut pending, mut seen) = (vec![ir.result(alloca)], FxHashSet::default());
    while let Some(buffer) = pending.pop() {
        for user in ir.users(buffer).filter(|&user| seen.insert(user)) {
            // The op that holds it may be converted already, and then hands it on by an assignment or a cast.
            if ir.has_trait(user, Trait::Terminator) || ir.is(user, "emitc.assign") {
                return true;
            }
            let is_buffer = |&&result: &&Value| {
                ir.is_memref(ir.type_of(result)) || emitc::pointee(ir, ir.type_of(result)).is_some()
            };
            pending.extend(ir.results(user).iter().filter(is_buffer));
        }
    }
    false
}

fn on_heap(this: &mut Lowering, op: Op) -> Attempt {
    let ty = this.result_type(op);
    require_plain_layout(this, ty)?;
    let (alignment, mut count) = (this.int_prop(op, "alignment"), this.element_count(ty).unwrap_or_default());
    if let Some(alignment) = alignment.filter(|&alignment| this.is_complete && alignment > 1) {
        // `aligned_alloc` takes only a multiple of the alignment. An `index` may be as narrow as a byte to C.
        let element_bytes = this.element_type(ty).filter(|&it| it != Type::INDEX).and_then(|it| this.bit_width(it));
        let unit = (alignment / i64::from(element_bytes.unwrap_or(8).div_ceil(8))).max(1);
        count = count.checked_add(unit - 1).ok_or("it has more elements than C can count")? / unit * unit;
    }
    let element = stored_type(this, ty);
    let bytes = byte_count(this, element, count);
    let untyped = CType::Pointer(CType::Opaque("void").make(this)).make(this);
    let memory = match alignment.map(|alignment| this.size(alignment)) {
        Some(alignment) => this.call_for_value("aligned_alloc", &[alignment, bytes], untyped),
        None => this.call_for_value("malloc", &[bytes], untyped),
    };
    let pointer = this.cast(memory, CType::Pointer(element).make(this));
    this.replace(op, &[pointer]);
    Ok(())
}

/// MLIR leaves `index` elements as they are here, though it makes them `size_t` in an array.
fn stored_type(this: &Lowering, memref: Type) -> Type {
    let element = this.element_or_self(memref);
    if this.is_complete { this.checked_type(element) } else { element }
}

fn byte_count(this: &mut Lowering, element: Type, count: i64) -> Value {
    let factors = [this.size_of(element), this.integer(count, Type::INDEX)];
    this.operator("emitc.mul", &factors)
}

fn free(this: &mut Lowering, op: Op) -> Attempt {
    this.go_beyond_mlir()?;
    let pointer = this.converted_operands(op);
    let call = this.call("free", &pointer, &[]);
    this.note_successor(op, call);
    this.retire(op);
    Ok(())
}

fn access(this: &mut Lowering, op: Op) -> Attempt {
    let stored = this.is(op, "memref.store").then(|| this.converted(this.operand(op, 0)));
    let memref = this.get(op, "memref");
    let buffer = this.array_or_converted(memref);
    let indices: Vec<Value> = this.group(op, "indices").to_vec().into_iter().map(|it| this.converted(it)).collect();
    let element = match is_array(this, this.type_of(buffer)) {
        true => this.subscript(buffer, &indices),
        false => {
            let indices: Vec<OpFoldResult> = indices.into_iter().map(OpFoldResult::Dynamic).collect();
            let position = position(this, this.type_of(memref), &indices);
            this.subscript(buffer, &[position])
        }
    };
    if let Some(stored) = stored {
        let stored = this.cast(stored, held_type(this, element));
        let assignment = this.assign(element, stored);
        this.note_successor(op, assignment);
        this.retire(op);
    } else {
        let loaded = this.load(element);
        let loaded = this.cast(loaded, this.checked_type(this.result_type(op)));
        this.replace(op, &[loaded]);
    }
    Ok(())
}

/// How many elements past the first of `memref` the one at `indices` lies. The indices are converted.
pub(super) fn position(this: &mut Lowering, memref: Type, indices: &[OpFoldResult]) -> Value {
    let strides = this.strided(memref).map(|layout| layout.strides).unwrap_or_default();
    let (mut fixed, mut terms) = (0i64, Vec::new());
    for (&index, &stride) in indices.iter().zip(&strides) {
        match (index, index.value().and_then(|value| Some((this.defining_op(value)?, constant_number(this, value)?)))) {
            (OpFoldResult::Static(number), _) => fixed = fixed.wrapping_add(number.wrapping_mul(stride)),
            (_, Some((constant, number))) => {
                this.spend(constant);
                fixed = fixed.wrapping_add(number.wrapping_mul(stride));
            }
            (OpFoldResult::Dynamic(value), None) if stride == 1 => terms.push(value),
            (OpFoldResult::Dynamic(value), None) => {
                let stride = this.size(stride);
                terms.push(this.operator("emitc.mul", &[value, stride]));
            }
        }
    }
    if fixed != 0 || terms.is_empty() {
        terms.push(this.size(fixed));
    }
    let sum = terms[1..].iter().fold(terms[0], |sum, &term| this.operator("emitc.add", &[sum, term]));
    // Going backwards by a huge unsigned number is undefined.
    let may_be_negative = strides.iter().any(|&stride| stride < 0);
    if may_be_negative { this.cast_to_sign(sum, Sign::Signed) } else { sum }
}

fn copy(this: &mut Lowering, op: Op) -> Attempt {
    for ty in this.types_of(this.operands(op)) {
        require!(
            this.has_static_shape(ty),
            "the size of {} is unknown; `memref-copy-to-loops` copies such buffers",
            ty
        );
        let dense = Strided::row_major(this.shape(ty).unwrap_or_default());
        let is_dense = this.strided(ty).is_some_and(|layout| layout.strides == dense.strides);
        require!(is_dense, "{} has gaps, or another order; `memref-copy-to-loops` copies such buffers", ty);
    }
    let ty = this.get_type(op, "source");
    let buffers = this.converted_operands(op);
    let (source, target) = (this.decayed(buffers[0]), this.decayed(buffers[1]));
    let bytes = byte_count(this, stored_type(this, ty), this.element_count(ty).unwrap_or_default());
    let call = this.call("memcpy", &[target, source, bytes], &[]);
    this.note_successor(op, call);
    this.retire(op);
    Ok(())
}
