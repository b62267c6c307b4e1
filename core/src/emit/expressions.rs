//! Operands and operators.

use super::Emitter;
use super::inlining::{array_that_starts_at, is_inlined, is_place, path_to};
use crate::dialects::emitc::{
    EXPRESSION, Operator, Precedence, Predicate, captured_value, is_in_expression, operators, repetitions, root_value,
};
use crate::ir::{Attr, Op, Result, Type, Value, ValueDef, ensure, limits};

impl Emitter<'_> {
    /// A value where nothing around it binds: after `=`, in brackets, as an argument.
    pub(super) fn value(&mut self, value: Value) -> Result {
        self.operand(value, None)
    }

    /// A value that a statement looks at, and so must have its own type.
    pub(super) fn typed_value(&mut self, value: Value) -> Result {
        let ir = self.ir;
        let Some(expression) = self.inlined_expression(value) else { return self.value(value) };
        self.prepare(expression)?;
        let is_unconverted = self.conversions.is_unconverted(root_value(ir, expression));
        if is_unconverted { self.cast(root_value(ir, expression), ir.type_of(value)) } else { self.value(value) }
    }

    pub(super) fn inlined_expression(&self, value: Value) -> Option<Op> {
        self.ir.defined_by(value, EXPRESSION).filter(|&op| is_inlined(self.ir, op))
    }

    pub(super) fn expression(&mut self, expression: Op) -> Result {
        self.prepare(expression)?;
        self.value(root_value(self.ir, expression))
    }

    fn prepare(&mut self, expression: Op) -> Result {
        let ir = self.ir;
        let size: u64 = repetitions(ir, expression).into_values().map(u64::from).sum();
        ensure!(
            size <= limits::C_OPERATORS.into(),
            "written out, this has more than {} operators",
            limits::C_OPERATORS
        );
        operators(ir, expression).for_each(|op| self.conversions.add(ir, op, true));
        Ok(())
    }

    /// As MLIR does, parentheses go around all that binds no tighter than the operator `beside` it, on either side.
    fn operand(&mut self, value: Value, beside: Option<Precedence>) -> Result {
        ensure!(self.depth < limits::C_DEPTH, "written as C, this is nested more than {} levels deep", limits::C_DEPTH);
        let (ir, value) = (self.ir, captured_value(self.ir, value));
        self.depth += 1;
        match ir.value_def(value) {
            ValueDef::Result(op, _) if is_in_expression(ir, op) => {
                let is_loose = Operator::of(ir, op).is_some_and(|operator| Some(operator.precedence) <= beside);
                self.on_behalf_of(op, |emitter| emitter.parenthesized(is_loose, |emitter| emitter.operator(op)))?;
            }
            ValueDef::Result(op, _) if is_place(ir, op) => self.on_behalf_of(op, |emitter| emitter.place(op))?,
            ValueDef::Result(op, _) if is_inlined(ir, op) => self.on_behalf_of(op, |emitter| emitter.expression(op))?,
            _ => _ = self.name_of(value),
        }
        self.depth -= 1;
        Ok(())
    }

    pub(super) fn name_of(&mut self, value: Value) -> &mut Self {
        let name = self.names.value(value);
        self.text(&name)
    }

    pub(super) fn parenthesized(&mut self, is_needed: bool, write: impl FnOnce(&mut Self) -> Result) -> Result {
        write(self.text(if is_needed { "(" } else { "" }))?;
        self.end(if is_needed { ")" } else { "" })
    }

    fn operand_of(&mut self, op: Op, position: usize, beside: Option<Precedence>) -> Result {
        let value = self.ir.operand(op, position);
        match self.conversions.cast(op, position) {
            Some(ty) => self.cast(value, ty),
            None => self.operand(value, beside),
        }
    }

    fn cast(&mut self, value: Value, ty: Type) -> Result {
        self.cast_to(ty)?;
        self.operand(value, Some(Precedence::Prefix))
    }

    /// What stands before the operand of a cast.
    pub(super) fn cast_to(&mut self, ty: Type) -> Result {
        self.text("(").ty(ty)?;
        self.end(") ")
    }

    /// An op that may stand in an expression, or a `func.call`, without what takes its result.
    pub(super) fn operator(&mut self, op: Op) -> Result {
        let ir = self.ir;
        let Some(Operator { symbol, precedence }) = Operator::of(ir, op) else { return self.call(op) };
        let beside = Some(precedence);
        self.note_operator(op, symbol);
        self.out.is_cpp |= Predicate::of(ir, op) == Some(Predicate::ThreeWay);
        match ir.op_name(op) {
            "emitc.constant" => self.literal(ir.prop(op, "value").unwrap_or(Attr::UNIT)),
            "emitc.load" => self.value(ir.operand(op, 0)),
            "emitc.call" => self.call(op),
            "emitc.call_opaque" => self.opaque_call(op),
            "emitc.apply" if ir.str_prop(op, "applicableOperator") == Some("*") => self.prefixed("*", op),
            "emitc.apply" | "emitc.address_of" => self.address_of(op),
            "emitc.cast" => {
                self.cast_to(ir.result_type(op))?;
                self.operand_of(op, 0, beside)
            }
            "emitc.conditional" => ["", " ? ", " : "]
                .into_iter()
                .enumerate()
                .try_for_each(|(position, before)| self.text(before).operand_of(op, position, beside)),
            _ if precedence == Precedence::Prefix => self.prefixed(symbol, op),
            _ => {
                self.operand_of(op, 0, beside)?;
                self.text(" ").text(symbol).text(" ").operand_of(op, 1, beside)
            }
        }
    }

    fn prefixed(&mut self, symbol: &str, op: Op) -> Result {
        let start = self.text(symbol).out.text.len();
        self.operand_of(op, 0, Some(Precedence::Prefix))?;
        // Minus a negative number is not `--`.
        if matches!(symbol, "-" | "+") && self.out.text[start..].starts_with(symbol) {
            self.out.insert(start, " ");
        }
        Ok(())
    }

    /// No pointer type of the dialect is `const`, so the address of a constant needs a cast.
    fn address_of(&mut self, op: Op) -> Result {
        let ir = self.ir;
        let place = captured_value(ir, ir.operand(op, 0));
        // A pointer to the first element may not leave the first row, so a standalone file converts the whole array.
        if let Some(array) = array_that_starts_at(ir, place).filter(|_| self.options.standalone) {
            return self.cast(array, ir.result_type(op));
        }
        let first = path_to(ir, place).find(|&step| !ir.is(step, "emitc.subscript"));
        let global = first.and_then(|first| self.symbols.resolve(ir, first, ir.prop(first, "name")?));
        let is_const = global.is_some_and(|global| ir.prop(global, "const_specifier").is_some());
        if is_const {
            self.parenthesized(true, |emitter| emitter.ty(ir.result_type(op)))?;
        }
        self.parenthesized(is_const, |emitter| emitter.prefixed("&", op))
    }

    fn call(&mut self, op: Op) -> Result {
        let callee = self.referenced_symbol(op, "callee");
        self.text(&callee).arguments(op)
    }

    fn arguments(&mut self, op: Op) -> Result {
        let positions = 0..self.ir.operands(op).len();
        self.parenthesized(true, |emitter| emitter.list(positions, |emitter, at| emitter.operand_of(op, at, None)))
    }

    /// In `args`, an `index` stands for the operand at that position.
    fn opaque_call(&mut self, op: Op) -> Result {
        let (ir, callee) = (self.ir, self.string_prop(op, "callee")?);
        let list = |name| ir.prop(op, name).and_then(|list| ir.as_array(list));
        self.text(&callee).note_opaque_callee(&callee);
        if let Some(template_args) = list("template_args") {
            self.out.is_cpp = true;
            self.text("<").list(template_args.iter().copied(), Self::literal)?;
            self.text(">");
        }
        let Some(args) = list("args") else { return self.arguments(op) };
        self.text("(").list(args, |emitter, &arg| {
            match ir.as_int(arg).filter(|_| ir.attr_type(arg) == Some(Type::INDEX)) {
                Some(position) => emitter.operand_of(op, position as usize, Some(Precedence::Postfix)),
                None => emitter.literal(arg),
            }
        })?;
        self.end(")")
    }

    fn place(&mut self, op: Op) -> Result {
        let ir = self.ir;
        let text = match ir.op_name(op) {
            "emitc.literal" => self.string_prop(op, "value")?,
            "emitc.get_global" => self.referenced_symbol(op, "name"),
            "emitc.get_field" => self.referenced_symbol(op, "field_name"),
            "emitc.dereference" => return self.text("*").value(ir.operand(op, 0)),
            "emitc.subscript" => {
                self.value(ir.operand(op, 0))?;
                let mut indices = ir.group(op, "indices").iter();
                return indices.try_for_each(|&index| self.text("[").value(index).and_then(|()| self.end("]")));
            }
            name => {
                let whole = ir.operand(op, 0);
                self.parenthesized(ir.defined_by(whole, "emitc.dereference").is_some(), |it| it.value(whole))?;
                self.text(if name == "emitc.member" { "." } else { "->" }).string_prop(op, "member")?
            }
        };
        self.end(&text)
    }

    fn referenced_symbol(&self, op: Op, prop: &str) -> String {
        let name = self.ir.prop(op, prop).and_then(|reference| self.ir.as_flat_symbol(reference));
        self.names.symbol(name.unwrap_or_default())
    }
}
