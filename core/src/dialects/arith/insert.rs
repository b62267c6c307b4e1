//! Shorthands for passes that write out arithmetic. Each makes one op at the cursor, and gives its result.

use super::family::bool_like;
use super::{FloatPredicate, IntPredicate, OVERFLOW, binary, cast, cmpi, constant, constant_index, select};
use crate::ir::{Attr, OpSpec, Type, Value};
use crate::rewrite::Rewriter;

impl Rewriter<'_> {
    pub fn literal(&mut self, value: Attr) -> Value {
        self.insert_value(constant(self, value))
    }

    pub fn index(&mut self, value: i64) -> Value {
        self.insert_value(constant_index(self, value))
    }

    /// An op such as `arith.addi`.
    pub fn arith(&mut self, name: &'static str, left: Value, right: Value) -> Value {
        self.insert_value(binary(self, name, left, right))
    }

    /// The same, with overflow flags.
    pub fn arith_with(&mut self, name: &'static str, left: Value, right: Value, flags: u32) -> Value {
        self.insert_value(binary(self, name, left, right).prop("overflowFlags", self.enum_attr(&OVERFLOW, flags)))
    }

    pub fn compare(&mut self, predicate: IntPredicate, left: Value, right: Value) -> Value {
        self.insert_value(cmpi(self, predicate, left, right))
    }

    pub fn compare_floats(&mut self, predicate: FloatPredicate, left: Value, right: Value) -> Value {
        let spec = OpSpec::new("arith.cmpf").prop("predicate", predicate.attr(self)).operand(left).operand(right);
        self.insert_value(spec.result(bool_like(self, self.type_of(left))))
    }

    pub fn choose(&mut self, condition: Value, if_true: Value, if_false: Value) -> Value {
        self.insert_value(select(self, condition, if_true, if_false))
    }

    /// An op such as `arith.extui`, which gives each element of `value` as an `element`.
    pub fn convert(&mut self, name: &'static str, value: Value, element: Type) -> Value {
        self.insert_value(cast(name, value, self.with_element(self.type_of(value), element)))
    }
}
