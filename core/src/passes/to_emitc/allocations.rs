//! Making and freeing buffers, on the stack and on the heap.

use super::facts::Lifetime;
use super::types::{element_bytes, extra_alignment, with_sign};
use super::{Lowering, Row};
use crate::dialects::emitc::{self, CType};
use crate::dialects::index_list::{self, OpFoldResult};
use crate::dialects::memref::shape_of;
use crate::exec::scalar::Sign;
use crate::ir::{Ir, Op, Type, Value};
use crate::rewrite::{Attempt, Cursor, require};

pub(super) const PATTERNS: &[Row] = &[
    Row {
        ops: &["memref.alloca"],
        title: "Declare a local array",
        explanation: "A buffer on the stack is a local variable. If a loop hands it to the next round, each round calls `alloca`.",
        convert: on_stack,
    },
    Row {
        ops: &["memref.alloca_scope"],
        title: "Open an allocation scope",
        explanation: "Its buffers become local variables, which C frees by itself, so its ops need no scope.",
        convert: scope,
    },
    Row {
        ops: &["memref.alloc"],
        title: "Call malloc",
        explanation: "A buffer on the heap is memory from the C library, for as many elements as its type has.",
        convert: on_heap,
    },
    Row {
        ops: &["memref.dealloc"],
        title: "Call free",
        explanation: "What `malloc` gave, `free` takes back.",
        convert: free,
    },
];

/// The alignment of a pointer. `alloca` gives at least this, and `aligned_alloc` may refuse to give less.
const POINTER_ALIGNMENT: i64 = 8;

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
    let element = this.mode.element_type(this, ty)?;
    let buffer = match this.facts.lifetime(op) {
        Lifetime::BeyondItsRound if this.mode.is_complete => call_alloca(this, op, element),
        Lifetime::Function if this.mode.is_complete => {
            let function = this.ancestors(op).find(|&outer| this.function_type_of(outer).is_some());
            let entry = function.and_then(|it| this.body(it)).ok_or("it outlives its block, and is in no function")?;
            this.cursor = Cursor::start_of(this, entry);
            declare(this, op, element)
        }
        _ => declare(this, op, element),
    };
    clear_booleans(this, buffer, ty);
    this.replace_converted(op, &[buffer]);
    Ok(())
}

fn declare(this: &mut Lowering, op: Op, element: Type) -> Value {
    let ty = this.result_type(op);
    let flat = this.mode.flat_array_type(this, ty).filter(|_| this.mode.is_complete && this.facts.is_pointed_into(op));
    let array = flat.or(this.mode.array_type(this, ty).ok());
    let spec = emitc::variable(this, array.unwrap_or_else(|| CType::LValue(element).make(this)));
    let spec = emitc::aligned(this, spec, extra_alignment(this, op, ty));
    let variable = this.insert_value(spec);
    match (array, flat) {
        (None, _) => this.address_of(variable),
        (_, Some(_)) => this.decayed(variable),
        _ => variable,
    }
}

/// Stack memory that is new each time and lasts until the function returns, as `memref.alloca` is in LLVM.
fn call_alloca(this: &mut Lowering, op: Op, element: Type) -> Value {
    let count = this.element_count(this.result_type(op)).unwrap_or_default();
    let (mut bytes, untyped) = (this.byte_count(element, count), this.void_pointer());
    let alignment = this.int_prop(op, "alignment").filter(|&alignment| alignment > POINTER_ALIGNMENT);
    let mask = alignment.map(|alignment| this.size(alignment - 1));
    if let Some(mask) = mask {
        bytes = this.operator("emitc.add", &[bytes, mask]);
    }
    let mut memory = this.call_for_value("__builtin_alloca", &[bytes], untyped);
    if let Some(mask) = mask {
        let byte = with_sign(this, Type::I8, Sign::Unsigned);
        let (start, address) =
            (this.cast(memory, CType::Pointer(byte).make(this)), this.cast(memory, this.type_of(mask)));
        let negated = this.operator("emitc.unary_minus", &[address]);
        let padding = this.operator("emitc.bitwise_and", &[negated, mask]);
        let first = this.subscript(start, &[padding]);
        memory = this.address_of(first);
    }
    this.cast(memory, CType::Pointer(element).make(this))
}

/// A program may load an element that it never wrote and discard it. In C, a `bool` that holds neither 0 nor 1 must not
/// even be read.
fn clear_booleans(this: &mut Lowering, buffer: Value, memref: Type) {
    let count = this.element_count(memref).unwrap_or_default();
    if this.element_or_self(memref) == Type::I1 && count > 0 {
        let arguments = [this.decayed(buffer), this.integer(0, Type::I32), this.byte_count(Type::I1, count)];
        this.call("memset", &arguments, &[]);
    }
}

fn scope(this: &mut Lowering, op: Op) -> Attempt {
    this.go_beyond_mlir()?;
    let grows = this.walk(op).into_iter().any(|inner| this.facts.lifetime(inner) == Lifetime::BeyondItsRound);
    require!(!grows, "a loop in it carries stack buffers, which C frees only when the function returns");
    let body = this.body(op).ok_or("it has no body")?;
    let end = this.last_op(body).ok_or("it has no terminator")?;
    this.move_all_but_terminator(body);
    let results = this.converted_operands(end);
    this.erase_converted(end);
    this.replace_converted(op, &results);
    Ok(())
}

fn on_heap(this: &mut Lowering, op: Op) -> Attempt {
    let ty = this.result_type(op);
    require_plain_layout(this, ty)?;
    if this.mode.is_complete && !this.has_static_shape(ty) {
        return of_dynamic_size(this, op);
    }
    this.mode.element_type(this, ty)?;
    let alignment = this.int_prop(op, "alignment").map(|alignment| alignment.max(POINTER_ALIGNMENT));
    // `aligned_alloc` takes only a multiple of the alignment.
    let unit = alignment.map_or(1, |alignment| alignment / element_bytes(this, ty));
    let count = this.element_count(ty).and_then(|count| count.checked_add(unit - 1));
    let count = count.ok_or("it has more elements than C can count")? / unit * unit;
    let element = this.stored_type(ty);
    let bytes = this.byte_count(element, count);
    let pointer = call_malloc(this, element, bytes, alignment);
    clear_booleans(this, pointer, ty);
    this.replace_converted(op, &[pointer]);
    Ok(())
}

fn call_malloc(this: &mut Lowering, element: Type, bytes: Value, alignment: Option<i64>) -> Value {
    let untyped = this.void_pointer();
    let memory = match alignment.map(|alignment| this.size(alignment)) {
        Some(alignment) => this.call_for_value("aligned_alloc", &[alignment, bytes], untyped),
        None => this.call_for_value("malloc", &[bytes], untyped),
    };
    this.cast(memory, CType::Pointer(element).make(this))
}

fn given_sizes(this: &mut Lowering, op: Op) -> Vec<OpFoldResult> {
    let sizes = index_list::join(shape_of(this, this.result_type(op)), this.group(op, "dynamicSizes"));
    this.converted_list(&sizes)
}

fn of_dynamic_size(this: &mut Lowering, op: Op) -> Attempt {
    let element = this.mode.scalar_element(this, this.result_type(op))?;
    let alignment = this.int_prop(op, "alignment").map(|alignment| alignment.max(POINTER_ALIGNMENT));
    let factors = [vec![OpFoldResult::Dynamic(this.size_of(element))], given_sizes(this, op)].concat();
    let bytes = this.product(&factors);
    let mut bytes = this.as_size(bytes);
    if let Some(alignment) = alignment {
        let (padding, mask) = (this.size(alignment - 1), this.size(-alignment));
        let padded = this.operator("emitc.add", &[bytes, padding]);
        bytes = this.operator("emitc.bitwise_and", &[padded, mask]);
    }
    let pointer = call_malloc(this, element, bytes, alignment);
    if element == Type::I1 {
        let zero = this.integer(0, Type::I32);
        this.call("memset", &[pointer, zero, bytes], &[]);
    }
    this.replace_with_buffer(op, pointer, given_sizes, |_, _| Vec::new());
    Ok(())
}

fn free(this: &mut Lowering, op: Op) -> Attempt {
    this.go_beyond_mlir()?;
    let pointer = [this.converted(this.operand(op, 0))];
    let call = this.call("free", &pointer, &[]);
    this.note_successor(op, call);
    this.erase_converted(op);
    Ok(())
}
