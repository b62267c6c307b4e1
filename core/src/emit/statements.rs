//! Statements: one op after another, with its variable if it has a result.

use super::Emitter;
use super::inlining::is_inlined;
use crate::dialects::emitc::{EXPRESSION, Operator, YIELD, is_array, opaque_text, verbatim_pieces};
use crate::ir::{Attr, Op, Region, Result, Value, dialect_of, error, msg};

impl Emitter<'_> {
    /// `op` on lines of its own. MLIR ends it with a semicolon only `in_function`.
    pub(super) fn statement(&mut self, op: Op, in_function: bool) -> Result {
        if is_inlined(self.ir, op) || self.ir.is(op, YIELD) {
            return Ok(());
        }
        self.on_behalf_of(op, |emitter| {
            let is_simple = !emitter.compound_statement(op)?;
            if is_simple {
                emitter.simple_statement(op)?;
            }
            let needs_semicolon = is_simple && (in_function || emitter.options.standalone);
            emitter.end(if needs_semicolon { ";\n" } else { "\n" })
        })
    }

    /// Writes `op` if it is one of those that take no semicolon, or write their own.
    fn compound_statement(&mut self, op: Op) -> Result<bool> {
        match self.ir.op_name(op) {
            "emitc.for" => self.for_loop(op)?,
            "emitc.do" => self.do_loop(op)?,
            "emitc.if" => self.if_else(op)?,
            "emitc.switch" => self.switch(op)?,
            "emitc.verbatim" => self.verbatim(op)?,
            "cf.cond_br" => self.conditional_branch(op)?,
            _ => return self.declaration_op(op),
        }
        Ok(true)
    }

    fn simple_statement(&mut self, op: Op) -> Result {
        let ir = self.ir;
        match ir.op_name(op) {
            "emitc.variable" | "emitc.constant" => self.variable(op),
            "emitc.assign" => {
                self.value(ir.get(op, "var"))?;
                self.text(" = ").value(ir.get(op, "value"))
            }
            "emitc.return" | "func.return" => self.return_statement(ir.operands(op)),
            "cf.br" => self.branch(op, 0),
            EXPRESSION => self.assign_results(op).and_then(|()| self.expression(op)),
            name if name == "func.call" || ir.record::<Operator>(op).is_some() => {
                self.conversions.add(ir, op, false);
                self.assign_results(op).and_then(|()| self.operator(op))
            }
            name => {
                let help = match dialect_of(name) {
                    "builtin" => msg!("what uses or defines its values has not been lowered to EmitC"),
                    _ => msg!("`convert-to-emitc` lowers arith, func, scf and memref, and says why where it cannot"),
                };
                Err(error!("{} cannot be written as C", op).help(help))
            }
        }
    }

    /// An array cannot be assigned, so one that has a value is declared where it gets that.
    pub(super) fn is_declared_in_place(&self, op: Op) -> bool {
        let has_value = |value| opaque_text(self.ir, value) != Some("");
        self.ir.prop(op, "value").is_some_and(|value| has_value(value) && is_array(self.ir, self.ir.result_type(op)))
    }

    fn variable(&mut self, op: Op) -> Result {
        let (result, value) = (self.ir.result(op), self.ir.prop(op, "value").unwrap_or(Attr::UNIT));
        let is_declared = self.is_declared_at_top && !self.is_declared_in_place(op);
        match (opaque_text(self.ir, value), is_declared) {
            (Some(""), true) => Ok(()),
            (Some(""), false) => self.declare(result),
            (_, true) => self.name_of(result).text(" = ").literal(value),
            (_, false) => self.declare(result).and_then(|()| self.text(" = ").literal(value)),
        }
    }

    pub(super) fn declare(&mut self, value: Value) -> Result {
        let name = self.names.value(value);
        self.ir.defined_by(value, "emitc.variable").into_iter().for_each(|variable| self.alignment(variable));
        self.declaration(self.ir.type_of(value), &name)
    }

    /// What stands before the text that computes the results of `op`.
    fn assign_results(&mut self, op: Op) -> Result {
        match *self.ir.results(op) {
            [] => return Ok(()),
            [only] if self.is_declared_at_top => _ = self.name_of(only),
            [only] => self.declare(only)?,
            ref results => {
                let undeclared = if self.is_declared_at_top { &[] } else { results };
                for &result in undeclared {
                    self.declare(result)?;
                    self.text(";\n");
                }
                self.tuple_name("std::tie(").list(results.iter().copied(), Self::value)?;
                self.text(")");
            }
        }
        self.end(" = ")
    }

    fn return_statement(&mut self, values: &[Value]) -> Result {
        match *values {
            [] => self.end("return"),
            [only] => self.text("return ").value(only),
            _ => {
                self.text("return ").tuple_name("std::make_tuple(").list(values.iter().copied(), Self::value)?;
                self.end(")")
            }
        }
    }

    /// ` {`, the lines that `write` gives one level deeper, and `}`.
    pub(super) fn braced(&mut self, write: impl FnOnce(&mut Self) -> Result) -> Result {
        self.text(" {\n").indented(write)?;
        self.end("}")
    }

    pub(super) fn indented(&mut self, write: impl FnOnce(&mut Self) -> Result) -> Result {
        self.out.indent += 2;
        let outcome = write(self);
        self.out.indent -= 2;
        outcome
    }

    fn statements(&mut self, region: Region) -> Result {
        let ir = self.ir;
        ir.blocks(region).flat_map(|block| ir.ops(block)).try_for_each(|op| self.statement(op, true))
    }

    fn body(&mut self, region: Region) -> Result {
        self.braced(|emitter| emitter.statements(region))
    }

    fn for_loop(&mut self, op: Op) -> Result {
        let ir = self.ir;
        let (Some(&[variable]), &[lower, upper, step]) = (ir.body(op).map(|it| ir.args(it)), ir.operands(op)) else {
            unreachable!("a verified loop has one variable and three operands")
        };
        let name = self.names.loop_variable(variable);
        self.text("for (").declare(variable)?;
        self.text(" = ").value(lower)?;
        let is_expression = self.inlined_expression(upper).is_some();
        self.text("; ").text(&name).text(" < ").parenthesized(is_expression, |emitter| emitter.typed_value(upper))?;
        self.text("; ").text(&name).text(" += ").value(step)?;
        self.text(")").names.loop_depth += 1;
        self.body(ir.regions(op)[0])?;
        self.names.loop_depth -= 1;
        Ok(())
    }

    fn do_loop(&mut self, op: Op) -> Result {
        let ir = self.ir;
        self.text("do").body(ir.regions(op)[0])?;
        let condition = ir.entry_block(ir.regions(op)[1]).and_then(|block| ir.first_op(block));
        self.text(" while (")
            .list(condition, |emitter, it| emitter.on_behalf_of(it, |emitter| emitter.expression(it)))?;
        self.end(");")
    }

    fn if_else(&mut self, op: Op) -> Result {
        let (ir, regions) = (self.ir, self.ir.regions(op));
        self.text("if (").value(ir.operand(op, 0))?;
        self.text(")").body(regions[0])?;
        if ir.entry_block(regions[1]).is_some() { self.text(" else").body(regions[1]) } else { Ok(()) }
    }

    fn switch(&mut self, op: Op) -> Result {
        let (ir, regions) = (self.ir, self.ir.regions(op));
        self.text("switch (").typed_value(ir.operand(op, 0))?;
        self.text(") {\n");
        let cases = ir.ints_prop(op, "cases").iter().map(Some).zip(&regions[1..]);
        for (case, &region) in cases.chain([(None, &regions[0])]) {
            match case {
                Some(&case) => self.case_label(case, ir.type_of(ir.operand(op, 0)))?,
                None => self.end("default:")?,
            }
            self.braced(|emitter| emitter.statements(region).and_then(|()| emitter.end("break;\n")))?;
            self.text("\n");
        }
        self.end("}")
    }

    fn verbatim(&mut self, op: Op) -> Result {
        let mut operands = self.ir.operands(op).iter();
        for piece in verbatim_pieces(self.ir, op)? {
            self.text(&piece);
            operands.next().into_iter().try_for_each(|&operand| self.typed_value(operand))?;
        }
        Ok(())
    }
}
