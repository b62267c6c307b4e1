//! What gives each function and global of a standalone file the symbol that it has in MLIR.

use super::Emitter;
use crate::ir::{Ir, Op};

/// Gives a declaration another symbol than its name in C.
pub(super) const LINKED_AS: &str = r#"#ifdef __APPLE__
#define LINKED_AS(symbol) __asm__("_" symbol)
#else
#define LINKED_AS(symbol) __asm__(symbol)
#endif
"#;

/// Clang warns of a function that has C linkage and returns a class.
pub(super) const TUPLES_IN_C_LINKAGE: &str = r#"#ifdef __clang__
#pragma clang diagnostic ignored "-Wreturn-type-c-linkage"
#endif
"#;

/// Whether the program brings C++ of its own, which may declare its symbols with any linkage.
pub(super) fn chooses_its_linkage(ir: &Ir) -> bool {
    let is_own_header = |op| ir.is(op, "emitc.include") && ir.prop(op, "is_standard_include").is_none();
    ir.walk(ir.root()).into_iter().any(|op| ir.is(op, "emitc.verbatim") || is_own_header(op))
}

impl Emitter<'_> {
    /// Whether a function or a global with these specifiers must say `extern "C"`.
    pub(super) fn needs_c_linkage(&self, op: Op, specifiers: &[&str]) -> bool {
        let ir = self.ir;
        self.states_c_linkage
            && specifiers.iter().all(|specifier| ["extern", "inline", "const"].contains(specifier))
            && ir.symbol_name(op).is_some_and(|name| self.names.symbol(name) != "main")
            && !ir.parent_op(op).is_some_and(|parent| ir.is(parent, "emitc.class"))
    }

    /// Ends the declaration of something that is defined elsewhere, under a name that the headers have taken.
    pub(super) fn link_name(&mut self, op: Op) {
        if let Some(name) = self.ir.symbol_name(op).filter(|name| self.names.is_linked_elsewhere(name)) {
            self.text(" LINKED_AS(\"").text(name).text("\")").require_preamble(LINKED_AS);
        }
    }
}
