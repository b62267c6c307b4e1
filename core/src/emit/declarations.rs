//! What stands outside functions, and functions themselves.

use super::Emitter;
use super::inlining::is_inlined;
use super::linkage::TUPLES_IN_C_LINKAGE;
use crate::dialects::emitc::{ALIGNMENT, held_type, is_array, is_in_expression};
use crate::ir::{Block, Op, Result, Type, bail, error};

impl Emitter<'_> {
    /// Writes `op`, if it is a declaration or holds some.
    pub(super) fn declaration_op(&mut self, op: Op) -> Result<bool> {
        let ir = self.ir;
        match ir.op_name(op) {
            "emitc.file" if self.options.file_id.is_empty() || ir.str_prop(op, "id") != Some(self.options.file_id) => {}
            "builtin.module" | "emitc.file" => self.members(op)?,
            "emitc.class" => self.class(op)?,
            "emitc.global" | "emitc.field" => self.global(op)?,
            "emitc.include" => self.include(op)?,
            "emitc.func" | "func.func" if ir.body(op).is_some() => self.function(op)?,
            "emitc.func" | "func.func" => self.prototype(op)?,
            "emitc.declare_func" => {
                let function = ir.prop(op, "sym_name").and_then(|name| self.symbols.resolve(ir, op, name));
                function.into_iter().try_for_each(|function| self.prototype(function))?;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    pub(super) fn members(&mut self, container: Op) -> Result {
        let ir = self.ir;
        for member in ir.children(container) {
            // A global may have been written ahead of its first use.
            if ir.is(member, "emitc.global") && self.declared.contains(&member) {
                continue;
            }
            if self.options.standalone && !ir.is(container, "emitc.class") {
                self.on_behalf_of(member, |emitter| emitter.prepare_for(member))?;
            }
            self.statement(member, false)?;
        }
        Ok(())
    }

    fn own_name(&self, op: Op) -> String {
        self.names.symbol(self.ir.symbol_name(op).unwrap_or_default())
    }

    fn class(&mut self, op: Op) -> Result {
        let name = self.own_name(op);
        let specifier = if self.ir.prop(op, "final_specifier").is_some() { " final" } else { "" };
        self.out.is_cpp = true;
        self.text("class ")
            .text(&name)
            .text(specifier)
            .text(" {\n public:\n")
            .indented(|emitter| emitter.members(op))?;
        self.end("};")
    }

    /// Or a field, which has no specifiers.
    pub(super) fn global(&mut self, op: Op) -> Result {
        let (ir, name) = (self.ir, self.own_name(op));
        self.declared.insert(op);
        let has = |word: &&str| ir.prop(op, &format!("{word}_specifier")).is_some();
        let mut specifiers: Vec<&str> = ["extern", "static", "const"].into_iter().filter(has).collect();
        let has_c_linkage = self.needs_c_linkage(op, &specifiers);
        // In C++, a constant is private to its file unless it says otherwise.
        if has_c_linkage && specifiers == ["const"] {
            specifiers.insert(0, "extern");
        }
        self.text(if has_c_linkage { "extern \"C\" { " } else { "" }).alignment(op);
        specifiers.into_iter().for_each(|word| _ = self.text(word).text(" "));
        self.declaration(ir.type_prop(op, "type").unwrap_or(Type::NONE), &name)?;
        self.link_name(op);
        ir.prop(op, "initial_value").into_iter().try_for_each(|value| self.text(" = ").literal(value))?;
        self.end(if has_c_linkage { "; }" } else { ";" })
    }

    /// What starts the declaration of a variable or a global that has an alignment.
    pub(super) fn alignment(&mut self, op: Op) {
        if let Some(alignment) = self.ir.attr(op, ALIGNMENT).and_then(|alignment| self.ir.as_int(alignment)) {
            self.text(&format!("alignas({alignment}) ")).headers.insert("stdalign.h");
        }
    }

    fn include(&mut self, op: Op) -> Result {
        let header = self.string_prop(op, "include")?;
        let is_standard = self.ir.prop(op, "is_standard_include").is_some();
        self.out.is_cpp |= is_standard && !header.contains('.');
        let (open, close) = if is_standard { ("<", ">") } else { ("\"", "\"") };
        self.text("#include ").text(open).text(&header).end(close)
    }

    pub(super) fn prototype(&mut self, function: Op) -> Result {
        self.signature(function)?;
        self.link_name(function);
        self.end(";")
    }

    fn specifiers(&mut self, function: Op) {
        let ir = self.ir;
        let written = ir.prop(function, "specifiers").and_then(|all| ir.as_array(all)).unwrap_or_default();
        let mut specifiers: Vec<&str> = written.iter().filter_map(|&specifier| ir.as_str(specifier)).collect();
        // A `func.func` has no specifiers with which to say that it is private.
        let is_private =
            ir.is(function, "func.func") && ir.body(function).is_some() && ir.visibility(function) == "private";
        if is_private && self.options.standalone {
            specifiers.push("static");
        }
        if self.needs_c_linkage(function, &specifiers) {
            specifiers.retain(|&specifier| specifier != "extern");
            specifiers.insert(0, "extern \"C\"");
            if ir.signature(function).results.len() > 1 {
                self.require_preamble(TUPLES_IN_C_LINKAGE);
            }
        }
        specifiers.into_iter().for_each(|specifier| _ = self.text(specifier).text(" "));
    }

    fn signature(&mut self, function: Op) -> Result {
        let (ir, name) = (self.ir, self.own_name(function));
        let (signature, args) = (ir.signature(function), ir.body(function).map(|entry| ir.args(entry)));
        if let Some(&lvalue) = signature.inputs.iter().find(|&&ty| held_type(ir, ty).is_some()) {
            bail!("{} takes {}, but C passes only values", function, lvalue);
        }
        self.declared.insert(function);
        self.names.enter_function(ir.blocks(ir.regions(function)[0]), args.unwrap_or_default());
        self.specifiers(function);
        self.result_type(&signature.results)?;
        self.text(" ").text(&name).parenthesized(true, |emitter| match args {
            Some(args) => emitter.list(args.iter().copied(), Self::declare),
            None => emitter.list(signature.inputs.iter().copied(), Self::ty),
        })
    }

    fn function(&mut self, function: Op) -> Result {
        let blocks: Vec<Block> = self.ir.blocks(self.ir.regions(function)[0]).collect();
        self.signature(function)?;
        // A `goto` may not jump past a declaration.
        let outer = std::mem::replace(&mut self.is_declared_at_top, self.options.declare_at_top || blocks.len() > 1);
        self.braced(|emitter| {
            if emitter.is_declared_at_top {
                emitter.declare_variables(function, &blocks[1..])?;
            }
            blocks.iter().try_for_each(|&block| emitter.block(block))
        })?;
        self.is_declared_at_top = outer;
        Ok(())
    }

    fn declare_variables(&mut self, function: Op, later_blocks: &[Block]) -> Result {
        let ir = self.ir;
        for op in ir.walk(function).into_iter().filter(|&op| !is_in_expression(ir, op) && !is_inlined(ir, op)) {
            for &result in ir.results(op) {
                if !self.is_declared_in_place(op) {
                    self.on_behalf_of(op, |emitter| emitter.declare(result).and_then(|()| emitter.end(";\n")))?;
                }
            }
        }
        for &arg in later_blocks.iter().flat_map(|&block| ir.args(block)) {
            let ty = ir.type_of(arg);
            if is_array(ir, ty) || held_type(ir, ty).is_some() {
                let unassignable = error!("a block takes {}, which C cannot assign", ty);
                return Err(unassignable.at(ir.value_loc(arg)));
            }
            self.declare(arg)?;
            self.text(";\n");
        }
        Ok(())
    }

    fn block(&mut self, block: Block) -> Result {
        let ir = self.ir;
        if ir.predecessors(block).next().is_some() {
            let (label, indent) = (self.names.label(block), std::mem::take(&mut self.out.indent));
            // A label must be followed by a statement, which a declaration is not.
            let first = ir.ops(block).find(|&op| !is_inlined(ir, op));
            let ending = if first.is_some_and(|op| self.is_declared_in_place(op)) { ":;\n" } else { ":\n" };
            self.text(&label).text(ending).out.indent = indent;
        }
        ir.ops(block).try_for_each(|op| self.statement(op, true))
    }
}
