//! EmitC to the text of C or C++, as `mlir-translate --mlir-to-cpp` prints it.

mod branches;
mod conversions;
mod declarations;
mod expressions;
mod inlining;
mod library;
mod linkage;
mod literals;
mod names;
mod standalone;
mod statements;
mod text;
mod types;

pub use text::CText;

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use crate::ir::{Ir, Op, Result, Symbols, error};

#[derive(Clone, Copy, Default)]
pub struct EmitOptions<'a> {
    /// Make a file that compiles as it is: with includes, declarations ahead of uses, and names that C accepts.
    pub standalone: bool,
    /// Declare all variables at the top of each function, and not only of those that have several blocks.
    pub declare_at_top: bool,
    /// Which `emitc.file` to write. The others are left out.
    pub file_id: &'a str,
}

/// The C for a verified program, or an error at the op that is in the way.
pub fn emit_c(ir: &Ir, options: EmitOptions) -> Result<CText> {
    let text = emit(ir, options, false)?;
    // Only the whole text shows whether it is C++, which would give its symbols other names.
    let loses_c_linkage = options.standalone && text.is_cpp && !linkage::chooses_its_linkage(ir);
    if loses_c_linkage { emit(ir, options, true) } else { Ok(text) }
}

fn emit(ir: &Ir, options: EmitOptions, states_c_linkage: bool) -> Result<CText> {
    let mut emitter = Emitter {
        ir,
        options,
        states_c_linkage,
        out: CText::new(ir.root()),
        names: names::Names::new(ir, options.standalone),
        conversions: conversions::Conversions::default(),
        symbols: Symbols::default(),
        declared: FxHashSet::default(),
        headers: BTreeSet::new(),
        preambles: BTreeSet::new(),
        is_declared_at_top: false,
        depth: 0,
    };
    if options.standalone {
        emitter.check_unique_names()?;
        emitter.members(ir.root())?;
        emitter.prepend_includes_and_preambles();
    } else {
        emitter.statement(ir.root(), false)?;
    }
    Ok(emitter.out)
}

struct Emitter<'a> {
    ir: &'a Ir,
    options: EmitOptions<'a>,
    /// Whether the file is C++ that must say `extern "C"`.
    states_c_linkage: bool,
    out: CText,
    names: names::Names<'a>,
    conversions: conversions::Conversions,
    symbols: Symbols,
    /// The functions and globals that C has seen so far.
    declared: FxHashSet<Op>,
    /// The standard headers that the text so far needs.
    headers: BTreeSet<&'static str>,
    /// The pragmas and macros that the text so far needs.
    preambles: BTreeSet<&'static str>,
    /// Whether the variables of the current function are declared already.
    is_declared_at_top: bool,
    /// How many operands are being written inside each other.
    depth: usize,
}

impl Emitter<'_> {
    fn text(&mut self, text: &str) -> &mut Self {
        self.out.push(text);
        self
    }

    fn require_preamble(&mut self, preamble: &'static str) {
        self.preambles.insert(preamble);
    }

    /// The last text of something that could have failed.
    fn end(&mut self, text: &str) -> Result {
        self.out.push(text);
        Ok(())
    }

    /// Writes each item, with `, ` between them.
    fn list<T>(&mut self, items: impl IntoIterator<Item = T>, mut write: impl FnMut(&mut Self, T) -> Result) -> Result {
        let mut items = items.into_iter().enumerate();
        items.try_for_each(|(position, item)| write(self.text(if position == 0 { "" } else { ", " }), item))
    }

    /// Runs `write`, whose text and errors are those of `op` unless an op inside claims them.
    fn on_behalf_of(&mut self, op: Op, write: impl FnOnce(&mut Self) -> Result) -> Result {
        let outer = std::mem::replace(&mut self.out.owner, op);
        let outcome = write(self);
        self.out.owner = outer;
        outcome.map_err(|error| error.at(self.ir.loc(op)))
    }

    fn string_prop(&self, op: Op, name: &str) -> Result<String> {
        let text = self.ir.str_prop(op, name).map(str::to_owned);
        text.ok_or_else(|| error!("{} needs its `{}` to be UTF-8 to be written as C", op, name))
    }
}
