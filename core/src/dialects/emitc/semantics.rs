//! What the statements and places of `emitc` do.
//!
//! An array is a buffer. A place or a pointer is a view whose first element is the one that it stands for.

use super::semantics_operators::{promoted, read_as, sign_of};
use super::{CType, FUNC, YIELD, is_array, opaque_text, semantics_library, semantics_operators};
use crate::dialects::func::semantics::{calls, returns};
use crate::exec::scalar::{Cause, Format, Sign};
use crate::exec::{
    Compiler, Constant, Counted, Datum, Dims, Global, Poison, Semantics, Shape, Slot, Sort, Sorts, Start, Stop,
    Storage, Test, View, does_nothing, forwards, require, row_major, yields,
};
use crate::ir::{Attr, Dialect, Int, Ir, Op, Signedness, Type, Value, msg};

pub(super) fn define(d: &mut Dialect) {
    d.add(Sorts(sort));
    d.extend(FUNC).with(Semantics::Function);
    d.extend("emitc.call").semantics(calls);
    d.extend("emitc.return").semantics(returns);
    d.extend("emitc.include").semantics(does_nothing);
    d.extend("emitc.declare_func").semantics(does_nothing);
    define_places(d);
    define_statements(d);
    semantics_operators::define(d);
    semantics_library::define(d);
}

fn sort(ir: &Ir, ty: Type) -> Option<Sort> {
    let buffer = |sizes, element| Shape::dense(sizes, Sort::of(ir, element), true).into();
    Some(match CType::of(ir, ty)? {
        CType::Array(sizes, element) => buffer(Some(sizes), element),
        CType::LValue(held) => buffer(Some(&[]), held),
        CType::Pointer(target) => buffer(None, target),
        CType::Size => Sort::Number(Format::INDEX),
        CType::SignedSize | CType::PtrDiff => {
            Sort::Number(Format { signedness: Some(Signedness::Signed), ..Format::INDEX })
        }
        CType::Opaque(_) => Sort::Opaque,
    })
}

fn define_places(d: &mut Dialect) {
    for name in ["emitc.constant", "emitc.literal"] {
        d.extend(name).semantics(constant);
    }
    d.extend("emitc.variable").semantics(variable);
    d.extend("emitc.global").with(Semantics::Global(global));
    d.extend("emitc.get_global").semantics(|c, op| c.get_global(c.ir.prop(op, "name")));
    d.extend("emitc.load").semantics(load);
    d.extend("emitc.assign").semantics(|c, _| {
        let (value, place) = (c.get("value"), c.get("var"));
        c.store(value, place, Vec::new());
    });
    d.extend("emitc.address_of").semantics(forwards);
    d.extend("emitc.dereference").semantics(|c, _| {
        let (result, pointer, zero) = (c.result(), c.operand(0), c.int(0));
        advance(c, result, pointer, zero, 1);
    });
    d.extend("emitc.apply").semantics(|c, op| {
        if c.ir.str_prop(op, "applicableOperator") == Some("&") {
            return forwards(c, op);
        }
        let (result, place, pointer, zero) = (c.result(), c.temporary(), c.operand(0), c.int(0));
        advance(c, place, pointer, zero, 1);
        c.load(result, place, Vec::new());
    });
    d.extend("emitc.subscript").semantics(subscript);
}

fn define_statements(d: &mut Dialect) {
    d.extend(YIELD).semantics(yields);
    d.extend("emitc.if").semantics(|c, _| {
        let condition = c.get("condition");
        c.choose_region(Test::IsTrue(condition));
    });
    d.extend("emitc.for").semantics(|c, op| {
        let Sort::Number(format) = c.sort(c.ir.get(op, "lowerBound")) else { return c.unsupported() };
        let [lower, upper, step] = ["lowerBound", "upperBound", "step"].map(|name| c.get(name));
        let counter = c.arguments(c.ir.regions(op)[0])[0];
        c.carry(Counted { counter, lower, upper, step, width: format.width, sign: sign_of(format) }, &[], &[]);
    });
    d.extend("emitc.switch").semantics(|c, op| {
        let (ir, subject) = (c.ir, c.ir.operand(op, 0));
        let (Some(format), Some(selector)) = (c.sort(subject).format(), offset(c, subject)) else {
            return c.unsupported();
        };
        let cases: Vec<i64> = ir.ints_prop(op, "cases").iter().map(|&case| case_value(case, format)).collect();
        let region = |case: Option<usize>| ir.regions(op)[case.map_or(0, |case| case + 1)];
        c.switch(selector, &cases, |c, case| c.region(region(case), &[]));
    });
    d.extend("emitc.do").semantics(|c, op| {
        let (regions, again, goes_on) = (c.ir.regions(op), c.label(), c.temporary());
        c.place(again);
        c.region(regions[0], &[]);
        c.region(regions[1], &[goes_on]);
        c.jump_on(again, Test::IsTrue(goes_on));
    });
}

/// The number that a `case` stands for, which C converts to the promoted type of what the `switch` looks at.
fn case_value(case: i64, subject: Format) -> i64 {
    match (promoted(subject).width, sign_of(promoted(subject))) {
        (32, Sign::Signed) => (case as i32).into(),
        (32, Sign::Unsigned) => (case as u32).into(),
        _ => case,
    }
}

/// A `bool` that was never written may hold neither 0 nor 1. The heap is exempt, since a caller's buffers are there too.
fn load(c: &mut Compiler, op: Op) {
    let (result, place) = (c.result(), c.operand(0));
    c.load(result, place, Vec::new());
    if c.ir.result_type(op) == Type::I1 {
        c.emit(move |machine| {
            let is_unwritten = matches!(machine.get(result), Datum::Poison(Poison { cause: Cause::Unwritten, .. }));
            let is_local = machine.view(place)?.allocation.storage.get() != Storage::Heap;
            require!(!is_unwritten || !is_local, "reads a `bool` that was never written");
            Ok(())
        });
    }
}

/// An integer of any type, widened as C does it for a subscript.
pub(super) fn offset(c: &mut Compiler, value: Value) -> Option<Slot> {
    read_as(c, value, Format::INDEX)
}

/// Makes `result` point `distance` elements past `pointer`, or before it if `direction` is -1.
pub(super) fn advance(c: &mut Compiler, result: Slot, pointer: Slot, distance: Slot, direction: i64) {
    c.derive(result, move |machine| {
        let (view, distance) = (machine.view(pointer)?, machine.int(distance)?.wrapping_mul(direction));
        let (offset, size) = (view.offset.wrapping_add(distance), view.allocation.size() as i64);
        // Memory that is freed or empty has no size to go by, and any access to it stops the run.
        let is_inside = size == 0 || distance == 0 || (0..=size).contains(&view.address_of(offset));
        require!(is_inside, "is out of bounds: it moves a pointer by {} elements, out of its allocation", distance);
        Ok(view.relaid(offset, Dims::new(), Dims::new()))
    });
}

fn subscript(c: &mut Compiler, op: Op) {
    let (ir, result, base) = (c.ir, c.result(), c.get("value"));
    let indices: Option<Vec<Slot>> = ir.group(op, "indices").iter().map(|&index| offset(c, index)).collect();
    match (CType::of(ir, ir.get_type(op, "value")), indices) {
        (Some(CType::Pointer(_)), Some(indices)) => advance(c, result, base, indices[0], 1),
        (Some(CType::Array(sizes, _)), Some(indices)) => {
            // What was passed may have had another shape, but C knows only the one that the type states.
            let (sizes, strides) = (Dims::from_slice(sizes), row_major(sizes));
            c.define(result, move |machine| {
                let array = View { sizes: sizes.clone(), strides: strides.clone(), ..machine.view(base)?.clone() };
                let base = machine.address(&array, &indices)?;
                Ok(View { base, offset: 0, sizes: Dims::new(), strides: Dims::new(), ..array }.into())
            });
        }
        _ => c.unsupported(),
    }
}

/// The numbers of an initializer, which may be a literal of C.
fn initial(ir: &Ir, value: Attr, element: &Sort) -> Option<Constant> {
    let Some(text) = opaque_text(ir, value).or(ir.as_str(value)) else { return Constant::of(ir, value) };
    let format = element.format()?;
    let real = || match text.trim_start_matches('-') {
        "INFINITY" | "NAN" => text.parse().ok(),
        digits => text.trim_end_matches(['f', 'F']).parse().ok().filter(|_| !digits.starts_with(char::is_alphabetic)),
    };
    let whole = match text {
        "true" | "false" => Some(i64::from(text == "true")),
        // A leading zero means octal.
        _ => text.parse::<i64>().ok().filter(|whole| whole.to_string() == text),
    };
    let number = match (format.float, whole) {
        (Some(_), Some(whole)) => format.encode(whole as f64),
        (Some(_), None) => format.encode(real().filter(|_| text.contains(['.', 'e', 'N']))?),
        (None, whole) if format.width == 1 => Int::Small(-i64::from(whole? != 0)),
        (None, whole) => Int::Small(whole?).wrap(format.width),
    };
    Some(Constant { sizes: None, numbers: vec![number] })
}

fn unknown_text(c: &mut Compiler) {
    c.stop(Stop::unsupported(msg!("holds C that the interpreter does not read")));
}

fn constant(c: &mut Compiler, op: Op) {
    let (result, sort) = (c.result(), c.sort(c.ir.result(op)));
    match c.ir.prop(op, "value").and_then(|value| initial(c.ir, value, &sort)) {
        Some(constant) if constant.sizes.is_none() => c.preset(result, constant.at(0)),
        Some(constant) => c.define(result, move |machine| machine.materialize(&sort, &constant)),
        None => unknown_text(c),
    }
}

fn variable(c: &mut Compiler, op: Op) {
    let (ir, result) = (c.ir, c.result());
    let Sort::Shaped(shape) = c.sort(ir.result(op)) else { return c.unsupported() };
    let value = ir.prop(op, "value").filter(|&value| opaque_text(ir, value) != Some(""));
    let Some(start) = value.map_or(Some(None), |value| initial(ir, value, &shape.element).map(Some)) else {
        return unknown_text(c);
    };
    c.define(result, move |machine| {
        let place = machine.allocate(&shape, shape.sizes.clone().unwrap_or_default(), Storage::Variable)?;
        if let Some(start) = &start {
            machine.burn(place.count())?;
            place.fill(|ordinal| Ok(start.at(ordinal)))?;
        }
        Ok(Datum::from(place))
    });
}

fn global(ir: &Ir, op: Op, path: String) -> Option<Global> {
    let ty = ir.type_prop(op, "type")?;
    let place = if is_array(ir, ty) { ty } else { CType::LValue(ty).make(ir) };
    let shape = Sort::of(ir, place).shape()?.clone();
    let start = match ir.prop(op, "initial_value") {
        Some(value) => Start::Given(initial(ir, value, &shape.element)?),
        None if ir.prop(op, "extern_specifier").is_some() => Start::Generated,
        None => Start::Given(Constant { sizes: None, numbers: vec![Int::Small(0)] }),
    };
    Some(Global { path, shape, start, is_constant: ir.prop(op, "const_specifier").is_some() })
}
