//! Statements: one op after another, with its variable if it has a result.

use rustc_hash::FxHashSet;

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
            Ok(_ = emitter.text(if needs_semicolon { ";\n" } else { "\n" }))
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
        self.declaration(self.ir.type_of(value), &name)
    }

    /// What stands before the text that computes the results of `op`.
    fn assign_results(&mut self, op: Op) -> Result {
        match *self.ir.results(op) {
            [] => return Ok(()),
            [only] if self.is_declared_at_top => _ = self.name_of(only),
            [only] => self.declare(only)?,
            ref results => {
                for &result in results.iter().filter(|_| !self.is_declared_at_top).collect::<Vec<_>>() {
                    self.declare(result)?;
                    self.text(";\n");
                }
                self.tuple_name("std::tie(").list(results.iter().copied(), Self::value)?;
                self.text(")");
            }
        }
        Ok(_ = self.text(" = "))
    }

    fn return_statement(&mut self, values: &[Value]) -> Result {
        match *values {
            [] => Ok(_ = self.text("return")),
            [only] => self.text("return ").value(only),
            _ => {
                self.text("return ").tuple_name("std::make_tuple(").list(values.iter().copied(), Self::value)?;
                Ok(_ = self.text(")"))
            }
        }
    }

    /// ` {`, the lines that `write` gives one level deeper, and `}`.
    pub(super) fn braced(&mut self, write: impl FnOnce(&mut Self) -> Result) -> Result {
        self.text(" {\n").out.indent += 2;
        write(self)?;
        self.out.indent -= 2;
        Ok(_ = self.text("}"))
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
        Ok(_ = self.text(");"))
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
        let cases = ir.ints_prop(op, "cases").iter().map(|case| format!("case {case}:")).zip(&regions[1..]);
        for (label, &region) in cases.chain([("default:".to_owned(), &regions[0])]) {
            self.text(&label).braced(|emitter| emitter.statements(region).map(|()| _ = emitter.text("break;\n")))?;
            self.text("\n");
        }
        Ok(_ = self.text("}"))
    }

    fn verbatim(&mut self, op: Op) -> Result {
        let mut operands = self.ir.operands(op).iter();
        for piece in verbatim_pieces(self.ir, op)? {
            self.text(&piece);
            operands.next().into_iter().try_for_each(|&operand| self.typed_value(operand))?;
        }
        Ok(())
    }

    fn conditional_branch(&mut self, op: Op) -> Result {
        let arm = |successor| move |emitter: &mut Self| emitter.branch(op, successor).map(|()| _ = emitter.text(";\n"));
        let condition = self.ir.operand(op, 0);
        self.text("if (").value(condition)?;
        self.text(")").braced(arm(0))?;
        self.text(" else").braced(arm(1))
    }

    /// A block takes all its arguments at once, so a value that an earlier assignment would spoil is saved first.
    fn branch(&mut self, op: Op, successor: usize) -> Result {
        let (ir, target) = (self.ir, self.ir.successors(op)[successor]);
        let pairs = ir.args(target).iter().copied().zip(ir.successor_operands(op, successor).unwrap_or_default());
        let (mut overwritten, mut assignments) = (FxHashSet::default(), Vec::new());
        for (arg, &value) in pairs {
            let reads = self.inlined_expression(value).map_or(vec![value], |it| ir.operands(it).to_vec());
            let saved = reads.iter().any(|read| overwritten.contains(read)).then(|| self.names.temporary());
            overwritten.extend((arg != value).then_some(arg));
            assignments.push((arg, value, saved));
        }
        let saves_any = assignments.iter().any(|(.., saved)| saved.is_some());
        // The braces keep a `goto` from crossing the new variables.
        self.text(if saves_any { "{\n" } else { "" }).out.indent += 2 * usize::from(saves_any);
        for (_, value, saved) in &assignments {
            if let Some(saved) = saved {
                self.declaration(ir.type_of(*value), saved)?;
                self.text(" = ").value(*value)?;
                self.text(";\n");
            }
        }
        for (arg, value, saved) in &assignments {
            self.name_of(*arg).text(" = ");
            match saved {
                Some(saved) => _ = self.text(saved),
                None => self.value(*value)?,
            }
            self.text(";\n");
        }
        self.out.indent -= 2 * usize::from(saves_any);
        let label = self.names.label(target);
        Ok(_ = self.text(if saves_any { "}\n" } else { "" }).text("goto ").text(&label))
    }
}
