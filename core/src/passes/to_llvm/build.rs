//! Builders for llvm ops, and the steps that many patterns share.

use smallvec::SmallVec;

use super::Lowering;
use crate::dialects::arith::{IntPredicate, fast_math_of, overflow_flags_of};
use crate::dialects::builtin::UNREALIZED_CAST;
use crate::dialects::llvm::{self, GepIndex, as_array_type, member_type, pointer_type};
use crate::dialects::registry;
use crate::ir::{Attr, Op, OpSpec, SEGMENT_SIZES, Type, Value, limits};
use crate::rewrite::{Attempt, require};

pub(super) type Values = SmallVec<[Value; 4]>;

impl Lowering<'_, '_> {
    /// `value` in its llvm type. If an earlier pass has cast it from that type, that is the value before the cast.
    pub(super) fn lowered(&mut self, value: Value) -> Value {
        if self.replacement(value).is_none()
            && let Some(&[earlier]) = self.defined_by(value, UNREALIZED_CAST).map(|cast| self.operands(cast))
            && self.type_of(earlier) == self.llvm_type_of(value)
        {
            return earlier;
        }
        self.converted(value)[0]
    }

    /// All operands of `op` in their llvm types. A pattern asks for them once it is sure not to decline.
    pub(super) fn lowered_operands(&mut self, op: Op) -> Values {
        (0..self.operands(op).len()).map(|position| self.lowered(self.operand(op, position))).collect()
    }

    /// `value` takes the place of the one result of `op`.
    pub(super) fn finish(&mut self, op: Op, value: Value) -> Attempt {
        self.replace_converted(op, &[value]);
        Ok(())
    }

    /// An op at the cursor takes the place of `op`.
    pub(super) fn finish_with(&mut self, op: Op, spec: OpSpec) -> Attempt {
        let new = self.insert(spec);
        let results = Values::from_slice(self.results(new));
        if results.is_empty() {
            self.note_successor(op, new);
        }
        self.replace_converted(op, &results);
        Ok(())
    }

    /// An op with one result and no properties.
    pub(super) fn build(&mut self, name: &str, operands: &[Value], result: Type) -> Value {
        self.insert_value(OpSpec::new(name).operands(operands).result(result))
    }

    /// An op such as `llvm.add`, whose result has the type of its operands.
    pub(super) fn binary(&mut self, name: &str, left: Value, right: Value) -> Value {
        self.build(name, &[left, right], self.type_of(left))
    }

    pub(super) fn icmp(&mut self, predicate: IntPredicate, left: Value, right: Value) -> Value {
        let spec = OpSpec::new("llvm.icmp").prop("predicate", predicate.attr(self)).operands(&[left, right]);
        self.insert_value(spec.result(self.with_element(self.type_of(left), Type::I1)))
    }

    /// `value` cut or extended to the integer type `ty`, or to a vector of such. `extension` is `llvm.sext` or `llvm.zext`.
    pub(super) fn resize(&mut self, value: Value, ty: Type, extension: &str) -> Value {
        let [from, to] = [self.type_of(value), ty].map(|ty| self.int_width(self.element_or_self(ty)));
        if from == to { value } else { self.build(if to < from { "llvm.trunc" } else { extension }, &[value], ty) }
    }

    pub(super) fn constant_of(&mut self, value: Attr, ty: Type) -> Value {
        self.insert_value(OpSpec::new(llvm::CONSTANT).prop("value", value).result(ty))
    }

    /// An integer of type `ty`; for a vector type, that number in every element.
    pub(super) fn int_constant(&mut self, ty: Type, value: i64) -> Value {
        self.constant_of(self.splat_attr(ty, self.int_attr(self.element_or_self(ty), value)), ty)
    }

    /// A size, a stride or an offset: `llvm.mlir.constant(4 : index) : i64`.
    pub(super) fn index_constant(&mut self, value: i64) -> Value {
        let constant = self.constant_of(self.index_attr(value), self.index_type());
        self.name_value(constant, |_| format!("c{value}"));
        constant
    }

    pub(super) fn poison(&mut self, ty: Type) -> Value {
        self.build("llvm.mlir.poison", &[], ty)
    }

    /// The member of a struct or an array at `position`, which must exist.
    pub(super) fn extract_value(&mut self, container: Value, position: &[i64]) -> Value {
        let member = member_type(self, self.type_of(container), position).expect("the aggregate has this member");
        let position = self.ints_attr(Type::I64, position.to_vec());
        self.insert_value(OpSpec::new(llvm::EXTRACT_VALUE).operand(container).prop("position", position).result(member))
    }

    /// `container` with `value` at `position`.
    pub(super) fn with_member(&mut self, container: Value, position: &[i64], value: Value) -> Value {
        let spec = OpSpec::new(llvm::INSERT_VALUE).operands(&[container, value]).result(self.type_of(container));
        self.insert_value(spec.prop("position", self.ints_attr(Type::I64, position.to_vec())))
    }

    /// A struct of type `ty` with these members.
    pub(super) fn pack(&mut self, ty: Type, members: &[Value]) -> Value {
        let empty = self.poison(ty);
        members.iter().zip(0..).fold(empty, |so_far, (&member, index)| self.with_member(so_far, &[index], member))
    }

    /// The address of what `indices` name, where `base` points to an array of `element`s.
    pub(super) fn gep(&mut self, base: Value, element: Type, indices: &[GepIndex]) -> Value {
        self.insert_value(llvm::getelementptr(self, base, element, indices, 0))
    }

    /// The bytes that `count` values of type `element` take: the address of that element, counted from null.
    pub(super) fn size_of(&mut self, element: Type, count: GepIndex) -> Value {
        let null = self.build("llvm.mlir.zero", &[], pointer_type(self, 0));
        let end = self.gep(null, element, &[count]);
        let bytes = self.build("llvm.ptrtoint", &[end], self.index_type());
        self.name_value(bytes, |_| "bytes".into());
        bytes
    }

    pub(super) fn load(&mut self, ty: Type, address: Value) -> Value {
        self.build("llvm.load", &[address], ty)
    }

    pub(super) fn store(&mut self, value: Value, address: Value) {
        self.insert(OpSpec::new("llvm.store").operands(&[value, address]));
    }

    /// Room on the stack for `count` values of type `element`.
    pub(super) fn alloca(&mut self, count: Value, element: Type) -> Value {
        let spec = OpSpec::new("llvm.alloca").operand(count).prop("elem_type", self.type_attr(element));
        self.insert_value(spec.result(pointer_type(self, 0)))
    }

    /// A pointer to a copy of `value` on the stack.
    pub(super) fn spill(&mut self, value: Value) -> Value {
        let one = self.index_constant(1);
        let slot = self.alloca(one, self.type_of(value));
        self.store(value, slot);
        slot
    }

    pub(super) fn memcpy(&mut self, target: Value, source: Value, bytes: Value) {
        self.insert(OpSpec::new("llvm.intr.memcpy").operands(&[target, source, bytes]).prop("isVolatile", Attr::FALSE));
    }

    /// `spec` with the fast-math flags of `op`, which is of arith or math.
    pub(super) fn with_fast_math<'s>(&self, spec: OpSpec<'s>, op: Op) -> OpSpec<'s> {
        let flags = fast_math_of(self, op);
        spec.prop("fastmathFlags", (flags != 0).then(|| llvm::fast_math_attr(self, flags)))
    }

    /// An op called `name` with the flags and attributes of `op`. Those that it has no property for become attributes.
    pub(super) fn spec_like(&self, op: Op, name: &'static str) -> OpSpec<'static> {
        let mut spec = OpSpec::new(name);
        if self.has_only_defaults(op) {
            return spec;
        }
        let (def, mut attrs) = (registry().op_or_unknown(name), Vec::new());
        for entry in self.all_attrs(op) {
            match self.text(entry.name) {
                "fastmath" if def.prop_def("fastmathFlags").is_some() => spec = self.with_fast_math(spec, op),
                "overflowFlags" => {
                    spec = spec.prop("overflowFlags", self.int_attr(Type::I32, i64::from(overflow_flags_of(self, op))))
                }
                SEGMENT_SIZES => spec.props.push((SEGMENT_SIZES, entry.value)),
                other => match def.prop_def(other) {
                    Some(prop) => spec.props.push((&prop.name, entry.value)),
                    None => attrs.push(entry),
                },
            }
        }
        spec.attrs(self.dict_attr(attrs))
    }

    /// Replaces an elementwise op with what `build` makes of its llvm operands and result type. For a vector with
    /// several dimensions, which is an array of rows by now, it asks once for each row.
    pub(super) fn lower_by_rows(
        &mut self,
        op: Op,
        build: &mut dyn FnMut(&mut Self, &[Value], Type) -> Value,
    ) -> Attempt {
        let (result, first) = (self.llvm_type(self.result_type(op)), self.operands(op).first().copied());
        let (mut lengths, mut row) = (Vec::new(), result);
        if first.is_some_and(|first| self.as_vector(self.type_of(first)).is_some()) {
            while let Some((length, inner)) = as_array_type(self, row) {
                lengths.push(length);
                row = inner;
            }
        }
        let count = lengths.iter().fold(1i64, |count, &length| count.saturating_mul(length));
        require!(count <= limits::UNROLLED, "it has {} rows, and the limit is {}", count, limits::UNROLLED);
        let operands = self.lowered_operands(op);
        if lengths.is_empty() {
            let value = build(self, &operands, result);
            return self.finish(op, value);
        }
        let (mut whole, mut position) = (self.poison(result), vec![0; lengths.len()]);
        for ordinal in 0..count {
            lengths.iter().zip(&mut position).rev().fold(ordinal, |rest, (length, index)| {
                *index = rest % length;
                rest / length
            });
            let rows: Values = operands.iter().map(|&operand| self.extract_value(operand, &position)).collect();
            let value = build(self, &rows, row);
            whole = self.with_member(whole, &position, value);
        }
        self.finish(op, whole)
    }

    /// Replaces an elementwise op with the llvm op called `name`, which takes the same operands.
    pub(super) fn lower_one_to_one(&mut self, op: Op, name: &'static str) -> Attempt {
        self.lower_by_rows(op, &mut |this, operands, ty| {
            this.insert_value(this.spec_like(op, name).operands(operands).result(ty))
        })
    }

    /// Declines an op that computes with floats of a format which LLVM holds only as bits.
    pub(super) fn check_floats(&self, op: Op) -> Attempt {
        for &value in self.operands(op).iter().chain(self.results(op)) {
            let ty = self.element_or_self(self.type_of(value));
            require!(!self.is_float(ty) || self.llvm_type(ty) == ty, "LLVM cannot compute with {}", ty);
        }
        Ok(())
    }
}

/// The ops of a table that says which llvm op each becomes.
pub(super) const fn first_column<const N: usize>(table: &[(&'static str, &'static str); N]) -> [&'static str; N] {
    let (mut names, mut row) = ([""; N], 0);
    while row < N {
        names[row] = table[row].0;
        row += 1;
    }
    names
}

/// What `table` has beside `name`.
pub(super) fn counterpart(table: &[(&'static str, &'static str)], name: &str) -> &'static str {
    table.iter().find(|row| row.0 == name).expect("the pattern is only for the ops of its table").1
}
