//! Stack allocations, addresses, loads, stores and atomic updates.

use super::flags::{ALIAS_PROPS, ATOMIC_OPERATION, NO_WRAP, ORDERING};
use super::types::{INT_LIKE, POINTER, POINTER_LIKE, VALUE, as_array_type, member_type, struct_type};
use crate::analysis::EffectKind;
use crate::dialects::constraints::ANY;
use crate::ir::{
    Attr, AttrConstraint, AttrKind, Dialect, Ir, Op, OpDef, OpSpec, Presence, Result, Type, TypeConstraint, Value,
    ensure, error,
};
use crate::syntax::{Directive, DirectiveArg, OpState, Parser, Printer};

/// Stands in `rawConstantIndices` where an index is an operand.
const DYNAMIC_INDEX: i64 = i32::MIN as i64;

/// An index of `llvm.getelementptr`.
#[derive(Clone, Copy)]
pub enum GepIndex {
    Static(i32),
    Dynamic(Value),
}

pub(super) fn define(d: &mut Dialect) {
    d.op("llvm.alloca", "Makes room for some values on the stack, until the function returns.")
        .operand("arraySize", TypeConstraint::AnySignlessInteger)
        .result("res", POINTER)
        .optional_prop("alignment", AttrConstraint::Int(Type::I64))
        .prop("elem_type", AttrConstraint::TypeAttr)
        .unit_props("inalloca")
        .format("(`inalloca` $inalloca^)? $arraySize `x` $elem_type attr-dict `:` functional-type($arraySize, $res)")
        .allocates("res");
    d.op("llvm.getelementptr", "The address of an element or a member, counted from a pointer. It reads no memory.")
        .operand("base", POINTER_LIKE)
        .operands("dynamicIndices", INT_LIKE)
        .result("res", POINTER_LIKE)
        .prop("rawConstantIndices", AttrConstraint::Ints(Type::I32))
        .prop("elem_type", AttrConstraint::TypeAttr)
        .keyword_prop("noWrapFlags", &NO_WRAP, Type::I32)
        .native_property("noWrapFlags")
        .format(
            "($noWrapFlags^)? $base `[` custom<Indices>($dynamicIndices, $rawConstantIndices) `]` attr-dict `:` \
             functional-type(operands, results) `,` $elem_type",
        )
        .directive(&INDICES)
        .verify_types(verify_indices)
        .pure();
    plain_access(d.op("llvm.load", "Reads a value from memory.").operand("addr", POINTER))
        .result("res", VALUE)
        .unit_props("invariant")
        .kept_props("dereferenceable")
        .format(
            "(`volatile` $volatile_^)? $addr (`atomic` (`syncscope` `(` $syncscope^ `)`)? $ordering^)? \
             (`invariant` $invariant^)? (`invariant_group` $invariantGroup^)? \
             `` custom<Dereferenceable>($dereferenceable) attr-dict `:` type($addr) `->` type($res)",
        )
        .directive(&DEREFERENCEABLE)
        .reads("addr");
    plain_access(d.op("llvm.store", "Writes a value to memory.").operand("value", VALUE).operand("addr", POINTER))
        .format(
            "(`volatile` $volatile_^)? $value `,` $addr (`atomic` (`syncscope` `(` $syncscope^ `)`)? $ordering^)? \
             (`invariant_group` $invariantGroup^)? attr-dict `:` type($value) `,` type($addr)",
        )
        .writes("addr");
    define_atomics(d);
}

const ATOMIC_ORDERING: AttrConstraint = AttrConstraint::keyword_of(&ORDERING, Type::I64);

fn define_atomics(d: &mut Dialect) {
    access(d.op("llvm.atomicrmw", "Combines a value in memory with another in one step, and gives what it was."))
        .prop("bin_op", AttrConstraint::keyword_of(&ATOMIC_OPERATION, Type::I64))
        .operand("ptr", POINTER)
        .operand("val", VALUE)
        .result("res", VALUE)
        .same_type(&["val", "res"])
        .prop("ordering", ATOMIC_ORDERING)
        .format(
            "(`volatile` $volatile_^)? $bin_op $ptr `,` $val (`syncscope` `(` $syncscope^ `)`)? $ordering attr-dict \
             `:` type($ptr) `,` type($val)",
        );
    access(d.op("llvm.cmpxchg", "Replaces a value in memory if it is the expected one, and says whether it was."))
        .operand("ptr", POINTER)
        .operand("cmp", VALUE)
        .operand("val", VALUE)
        .result("res", ANY)
        .same_type(&["cmp", "val"])
        .derive_type("res", "a struct of `i1` and the type", "val", |ir, ty| Some(struct_type(ir, &[ty, Type::I1])))
        .prop("success_ordering", ATOMIC_ORDERING)
        .prop("failure_ordering", ATOMIC_ORDERING)
        .unit_props("weak")
        .format(
            "(`weak` $weak^)? (`volatile` $volatile_^)? $ptr `,` $cmp `,` $val (`syncscope` `(` $syncscope^ `)`)? \
             $success_ordering $failure_ordering attr-dict `:` type($ptr) `,` type($val)",
        );
}

fn access(def: &mut OpDef) -> &mut OpDef {
    def.optional_prop("alignment", AttrConstraint::Int(Type::I64))
        .optional_prop("syncscope", AttrConstraint::String)
        .unit_props("volatile_")
        .kept_props(ALIAS_PROPS)
}

/// An access that is volatile or atomic counts as a write to any memory, so that no pass removes or moves it.
fn plain_access(def: &mut OpDef) -> &mut OpDef {
    access(def)
        .unit_props("nontemporal invariantGroup")
        .prop_with("ordering", ATOMIC_ORDERING, Presence::with_default(|ir| ir.int_attr(Type::I64, 0)))
        .effects_with(|ir, op, effects| {
            if ir.prop(op, "volatile_").is_some() || ir.int_prop(op, "ordering") > Some(1) {
                effects.push(EffectKind::Write.on(None));
            }
        })
}

/// The address of what `indices` name, where `base` points to an array of `element`s. `flags` may have
/// [`IN_BOUNDS`](super::IN_BOUNDS) and [`NO_UNSIGNED_WRAP`](super::NO_UNSIGNED_WRAP).
pub fn getelementptr(ir: &Ir, base: Value, element: Type, indices: &[GepIndex], flags: u32) -> OpSpec<'static> {
    let mut spec = OpSpec::new("llvm.getelementptr").operand(base).result(ir.type_of(base));
    let raw = indices.iter().map(|index| match *index {
        GepIndex::Static(index) => index.into(),
        GepIndex::Dynamic(index) => {
            spec.operands.push(index);
            DYNAMIC_INDEX
        }
    });
    let raw = ir.ints_attr(Type::I32, raw.collect());
    spec.prop("rawConstantIndices", raw)
        .prop("elem_type", ir.type_attr(element))
        .prop("noWrapFlags", (flags != 0).then(|| ir.int_attr(Type::I32, i64::from(flags))))
}

/// The indices of a verified `llvm.getelementptr`.
pub(super) fn indices_of(ir: &Ir, op: Op) -> Vec<GepIndex> {
    let mut operands = ir.operands(op)[1..].iter().copied().map(GepIndex::Dynamic);
    let index = |&raw: &i64| if raw == DYNAMIC_INDEX { operands.next() } else { Some(GepIndex::Static(raw as i32)) };
    ir.ints_prop(op, "rawConstantIndices").iter().map_while(index).collect()
}

static INDICES: Directive = Directive {
    name: "Indices",
    signatures: &[&[DirectiveArg::Operands, DirectiveArg::Prop]],
    parse: parse_indices,
    print: |printer, op, _| {
        printer.list(indices_of(printer.ir, op), |printer, index| match index {
            GepIndex::Static(index) => printer.int(index.into()),
            GepIndex::Dynamic(index) => printer.value(index),
        });
    },
};

fn parse_indices(parser: &mut Parser, state: &mut OpState, args: &[String]) -> Result {
    let mut index = |parser: &mut Parser| {
        if parser.at_operand() {
            state.add_operand(&args[0], parser.operand()?);
            return Ok(DYNAMIC_INDEX);
        }
        let (first, index) = (parser.here(), parser.integer()?);
        let fits = (DYNAMIC_INDEX + 1..=i32::MAX.into()).contains(&index);
        if fits { Ok(index) } else { Err(error!("a constant index must fit 32 bits").at(parser.since(first))) }
    };
    let raw = if parser.at("]") { Vec::new() } else { parser.comma_list(&mut index)? };
    state.set_prop(&args[1], parser.ir.ints_attr(Type::I32, raw))
}

fn verify_indices(ir: &Ir, op: Op) -> Result {
    let raw = ir.ints_prop(op, "rawConstantIndices");
    let (wanted, given) = (raw.iter().filter(|&&it| it == DYNAMIC_INDEX).count(), ir.operands(op).len() - 1);
    ensure!(wanted == given, "has {} operands as indices, but `rawConstantIndices` calls for {}", given, wanted);
    let mut ty = ir.type_prop(op, "elem_type").unwrap_or(Type::NONE);
    for &index in raw.iter().skip(1) {
        let element = as_array_type(ir, ty).map(|array| array.1).or_else(|| Some(ir.as_vector(ty)?.element));
        ty = match element.or_else(|| member_type(ir, ty, &[index])) {
            Some(member) => member,
            None if index == DYNAMIC_INDEX => return Err(error!("cannot index {} with an operand", ty)),
            None => return Err(error!("finds no member {} in {}", index, ty)),
        };
    }
    Ok(())
}

/// ` dereferenceable<bytes = 4>` or nothing. The attribute is kept as written.
pub(super) static DEREFERENCEABLE: Directive = Directive {
    name: "Dereferenceable",
    signatures: &[&[DirectiveArg::Prop]],
    parse: |parser, state, args| match parser.at("dereferenceable") {
        true => {
            let kind = AttrKind::Opaque(parser.opaque_in_dialect("llvm")?, Type::NONE);
            state.set_prop(&args[0], parser.ir.make_attr(kind))
        }
        false => Ok(()),
    },
    print: print_dereferenceable,
};

fn print_dereferenceable(printer: &mut Printer, op: Op, args: &[String]) {
    let ir = printer.ir;
    if let AttrKind::Opaque(opaque, _) = ir.attr_kind(ir.prop(op, &args[0]).unwrap_or(Attr::UNIT)) {
        printer.text(" ").text(&opaque.text);
    }
}
