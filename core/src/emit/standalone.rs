//! What a file needs to compile as it is, beyond what `mlir-translate` prints.

use rustc_hash::FxHashMap;

use super::inlining::is_place;
use super::{Emitter, library};
use crate::ir::{Op, Result, ensure, error, msg};

/// What may stand outside a function.
const DECLARATIONS: [&str; 12] = [
    "builtin.module",
    "func.func",
    "emitc.func",
    "emitc.declare_func",
    "emitc.global",
    "emitc.class",
    "emitc.field",
    "emitc.file",
    "emitc.include",
    "emitc.verbatim",
    "emitc.constant",
    "emitc.variable",
];

/// Keeps the compiler from fusing a product and a sum, which rounds once where MLIR rounds twice. GCC ignores the
/// standard's pragma, and the vectorizer of GCC 12 ignores GCC's own.
const NO_CONTRACTION: &str = r#"// Each float operator rounds its own result.
#if defined(__clang__) || !defined(__GNUC__)
#pragma STDC FP_CONTRACT OFF
#elif __GNUC__ == 12
#pragma GCC optimize("fp-contract=off", "no-tree-vectorize")
#else
#pragma GCC optimize("fp-contract=off")
#endif
"#;

impl Emitter<'_> {
    /// Nested modules share the one namespace of C.
    pub(super) fn check_unique_names(&self) -> Result {
        let ir = self.ir;
        let members = ir.find_all(ir.root(), "builtin.module").into_iter().flat_map(|module| ir.children(module));
        let mut defined = FxHashMap::default();
        for op in members.filter(|&op| ir.is(op, "emitc.global") || ir.function_type_of(op).and(ir.body(op)).is_some())
        {
            let name = ir.symbol_name(op).unwrap_or_default();
            if let Some(first) = defined.insert(name, op) {
                let clash = error!("two modules define `@{}`, but in C they share one namespace", name);
                return Err(clash.at(ir.loc(op)).note(ir.loc(first), msg!("first defined here")));
            }
        }
        Ok(())
    }

    /// Writes what must come before a member of a module: what it uses that C has not seen yet, and an empty line.
    pub(super) fn prepare_for(&mut self, member: Op) -> Result {
        let ir = self.ir;
        let is_declaration = DECLARATIONS.contains(&ir.op_name(member)) || is_place(ir, member);
        ensure!(is_declaration, "{} stands outside a function, where C allows only declarations", member);
        if ir.is(member, "builtin.module") || ir.is(member, "emitc.file") {
            return Ok(());
        }
        if ir.prev_op(member).is_some_and(|previous| ir.body(previous).is_some()) {
            self.out.end_paragraph();
        }
        for user in ir.walk(member) {
            let reference = ir.prop(user, "callee").or_else(|| ir.prop(user, "name"));
            let used = reference.and_then(|reference| self.symbols.resolve(ir, user, reference));
            if let Some(used) = used.filter(|used| !ir.contains(member, *used) && !self.declared.contains(used)) {
                let write = if ir.function_type_of(used).is_some() { Self::prototype } else { Self::global };
                self.on_behalf_of(used, |emitter| write(emitter, used))?;
                self.text("\n");
            }
        }
        if ir.body(member).is_some() {
            self.out.end_paragraph();
        }
        Ok(())
    }

    /// Notes what a call of `callee`, which is any text, needs.
    pub(super) fn note_opaque_callee(&mut self, callee: &str) {
        self.out.is_cpp |= callee.contains("::");
        self.headers.extend(callee.strip_prefix("std::").map_or(library::header_of(callee), library::cpp_header_of));
    }

    /// Notes what an operator with this symbol needs.
    pub(super) fn note_operator(&mut self, op: Op, symbol: &str) {
        let ir = self.ir;
        if matches!((symbol, ir.operands(op)), ("+" | "-" | "*" | "/", &[a, b]) if [a, b].iter().any(|&it| ir.is_float(ir.type_of(it))))
        {
            self.require_preamble(NO_CONTRACTION);
        }
    }

    pub(super) fn prepend_includes_and_preambles(&mut self) {
        let ir = self.ir;
        let leading = ir.children(ir.root()).take_while(|&op| ir.is(op, "emitc.include"));
        for header in leading.filter_map(|op| ir.str_prop(op, "include")) {
            self.headers.remove(header);
        }
        let includes: String = self.headers.iter().map(|header| format!("#include <{header}>\n")).collect();
        let is_continued = includes.is_empty() || self.preambles.is_empty() && self.out.text.starts_with("#include");
        let preambles: String = self.preambles.iter().flat_map(|preamble| [preamble, "\n"]).collect();
        self.out.insert(0, &[includes.as_str(), if is_continued { "" } else { "\n" }, &preambles].concat());
    }
}
