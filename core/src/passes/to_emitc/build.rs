//! The C ops that the conversions are made of. Each is made at the cursor.

use super::Lowering;
use super::types::with_sign;
use crate::dialects::emitc::{self, CType, Predicate, is_array, is_pointer_wide};
use crate::exec::scalar::Sign;
use crate::ir::{Attr, Block, Ir, Op, OpSpec, Region, Type, Value};
use crate::rewrite::Cursor;

/// The numbers that are the same in every integer type from `int` up.
const SMALL: std::ops::RangeInclusive<i64> = 0..=i32::MAX as i64;

impl Lowering<'_, '_> {
    /// `value` in its C type.
    pub(super) fn converted(&mut self, value: Value) -> Value {
        self.rewriter.converted(value)[0]
    }

    /// A buffer as the array that it is, if it is one, since that reads better than a pointer.
    pub(super) fn array_or_converted(&mut self, buffer: Value) -> Value {
        let known = self.replacement(buffer).map_or(buffer, |values| values[0]);
        if is_array(self, self.type_of(known)) { known } else { self.converted(buffer) }
    }

    /// An operator whose result has the type of its first operand.
    pub(super) fn operator(&mut self, name: &'static str, operands: &[Value]) -> Value {
        let ty = self.type_of(operands[0]);
        self.insert_value(emitc::operator(name, operands, ty))
    }

    pub(super) fn compare(&mut self, predicate: Predicate, left: Value, right: Value) -> Value {
        let spec = emitc::cmp(self, predicate, left, right);
        self.insert_value(spec)
    }

    /// `value` itself, if it has that type.
    pub(super) fn cast(&mut self, value: Value, ty: Type) -> Value {
        if self.type_of(value) == ty { value } else { self.insert_value(cast(value, ty)) }
    }

    pub(super) fn cast_to_sign(&mut self, value: Value, sign: Sign) -> Value {
        let ty = with_sign(self, self.type_of(value), sign);
        self.cast(value, ty)
    }

    /// The number that `value` is when read with `sign`. A true `i1` is -1 when signed, but 1 to C.
    pub(super) fn read_as(&mut self, value: Value, sign: Sign) -> Value {
        if self.type_of(value) != Type::I1 || sign == Sign::Unsigned {
            return self.cast_to_sign(value, sign);
        }
        let byte = self.cast(value, Type::I8);
        self.operator("emitc.unary_minus", &[byte])
    }

    pub(super) fn constant_of(&mut self, value: Attr, ty: Type) -> Value {
        self.insert_value(emitc::constant(value, ty))
    }

    pub(super) fn integer(&mut self, value: i64, ty: Type) -> Value {
        let value = self.int_attr(if is_pointer_wide(self, ty) { Type::INDEX } else { ty }, value);
        self.constant_of(value, ty)
    }

    pub(super) fn size(&mut self, value: i64) -> Value {
        let ty = CType::Size.make(self);
        self.integer(value, ty)
    }

    /// In a complete conversion, a small constant as a literal, which needs no variable.
    /// C reads that as an `int`, so this is for subscripts and loop bounds, where the type makes no difference.
    pub(super) fn inlined_as(&mut self, value: Value, ty: Type) -> Option<Value> {
        let constant = self.defined_by(value, "emitc.constant").filter(|_| self.mode.is_complete)?;
        let number = constant_number(self, value).filter(|number| SMALL.contains(number))?;
        self.spend(constant);
        let text = self.string_attr(&number.to_string());
        Some(self.insert_value(OpSpec::new("emitc.literal").prop("value", text).result(ty)))
    }

    pub(super) fn call(&mut self, callee: &str, arguments: &[Value], results: &[Type]) -> Op {
        let spec = emitc::call_opaque(self, callee, arguments, results);
        self.insert(spec)
    }

    pub(super) fn call_for_value(&mut self, callee: &str, arguments: &[Value], ty: Type) -> Value {
        let call = self.call(callee, arguments, &[ty]);
        self.result(call)
    }

    pub(super) fn size_of(&mut self, ty: Type) -> Value {
        let args = self.array_attr(vec![self.type_attr(ty)]);
        let spec = emitc::call_opaque(self, "sizeof", &[], &[CType::Size.make(self)]);
        self.insert_value(spec.prop("args", args))
    }

    pub(super) fn byte_count(&mut self, element: Type, count: i64) -> Value {
        let factors = [self.size_of(element), self.integer(count, Type::INDEX)];
        self.operator("emitc.mul", &factors)
    }

    pub(super) fn void_pointer(&self) -> Type {
        CType::Pointer(CType::Opaque("void").make(self)).make(self)
    }

    /// `condition ? if_true : if_false`.
    pub(super) fn conditional(&mut self, condition: Value, if_true: Value, if_false: Value) -> Value {
        let ty = self.type_of(if_true);
        self.insert_value(emitc::operator("emitc.conditional", &[condition, if_true, if_false], ty))
    }

    /// An array, or a variable that holds a value of any other type, with no initializer.
    pub(super) fn variable(&mut self, ty: Type) -> Value {
        let spec = emitc::variable(self, if is_array(self, ty) { ty } else { CType::LValue(ty).make(self) });
        self.insert_value(spec)
    }

    pub(super) fn load(&mut self, variable: Value) -> Value {
        let spec = emitc::load(self, variable);
        self.insert_value(spec)
    }

    pub(super) fn assign(&mut self, variable: Value, value: Value) -> Op {
        self.insert(emitc::assign(variable, value))
    }

    pub(super) fn subscript(&mut self, buffer: Value, indices: &[Value]) -> Value {
        let indices: Vec<Value> =
            indices.iter().map(|&index| self.inlined_as(index, self.type_of(index)).unwrap_or(index)).collect();
        let spec = emitc::subscript(self, buffer, &indices);
        self.insert_value(spec)
    }

    pub(super) fn address_of(&mut self, variable: Value) -> Value {
        let ty = CType::Pointer(held_type(self, variable)).make(self);
        self.insert_value(OpSpec::new("emitc.address_of").operand(variable).result(ty))
    }

    /// A pointer to the first element of an array; a pointer as it is.
    pub(super) fn decayed(&mut self, buffer: Value) -> Value {
        let Some(CType::Array(shape, _)) = CType::of(self, self.type_of(buffer)) else { return buffer };
        let (rank, zero) = (shape.len(), self.integer(0, Type::INDEX));
        let first = self.subscript(buffer, &vec![zero; rank]);
        self.address_of(first)
    }

    /// A region of one block, which `fill` fills.
    pub(super) fn region_with(&mut self, fill: impl FnOnce(&mut Self)) -> Region {
        let (region, loc) = (self.new_region(), self.loc);
        let block = self.append_block(region, &[], loc);
        self.with_cursor(Cursor::EndOf(block), fill);
        region
    }

    pub(super) fn move_all_but_terminator(&mut self, block: Block) {
        while let Some(op) = self.first_op(block).filter(|&op| self.next_op(op).is_some()) {
            let cursor = self.cursor;
            self.move_op(op, cursor);
        }
    }

    pub(super) fn with_cursor<T>(&mut self, cursor: Cursor, build: impl FnOnce(&mut Self) -> T) -> T {
        let saved = std::mem::replace(&mut self.cursor, cursor);
        let built = build(self);
        self.cursor = saved;
        built
    }

    /// An `emitc.expression` of `captured`, whose operators `build` makes from the body's stand-ins for those.
    pub(super) fn expression(&mut self, captured: &[Value], build: impl FnOnce(&mut Self, &[Value]) -> Value) -> Value {
        let first_of = |value: &Value| captured.iter().position(|other| other == value);
        let distinct: Vec<Value> =
            captured.iter().enumerate().filter(|&(at, value)| first_of(value) == Some(at)).map(|it| *it.1).collect();
        let (region, types, loc) = (self.new_region(), self.types_of(&distinct), self.loc);
        let body = self.append_block(region, &types, loc);
        let stand_in = |value: &Value| Some(self.args(body)[distinct.iter().position(|other| other == value)?]);
        let stand_ins: Vec<Value> = captured.iter().filter_map(stand_in).collect();
        let result = self.with_cursor(Cursor::EndOf(body), |this| build(this, &stand_ins));
        self.at(Cursor::EndOf(body), |rw| rw.insert(emitc::yield_op(Some(result))));
        let ty = self.type_of(result);
        self.insert_value(emitc::expression(&distinct, ty, region))
    }
}

/// A cast that is made even between equal types.
pub(super) fn cast(value: Value, ty: Type) -> OpSpec<'static> {
    emitc::operator("emitc.cast", &[value], ty)
}

/// The type of what a variable or an element holds.
pub(super) fn held_type(ir: &Ir, place: Value) -> Type {
    emitc::held_type(ir, ir.type_of(place)).expect("a place is an lvalue")
}

pub(super) fn constant_number(ir: &Ir, value: Value) -> Option<i64> {
    ir.as_int(ir.prop(ir.defined_by(value, "emitc.constant")?, "value")?)
}
