//! The printer. One walk gives the text and, on request, what each stretch of it stands for.

mod affine;
mod alias_initializer;
mod aliases;
mod as_written;
mod attrs;
mod dialects;
mod elements;
mod excerpt;
mod listing;
mod locations;
mod names;
mod numbers;
mod ops;
mod output;
mod pieces;
mod regions;
mod repeats;
mod resources;
mod sentences;
mod types;

pub use as_written::require_known_syntax;
pub use excerpt::Excerpt;
pub use listing::*;
pub use names::Naming;
pub use regions::RegionStyle;
pub use sentences::*;

use std::ops::Range;

use super::Source;
use crate::ir::{Attr, Ir, LikenessMemo, Memo, Op, Result, Type, ensure, limits};

#[derive(Clone, Copy, Default)]
pub struct PrintOptions<'a> {
    /// Generic form for every op. Only this is safe for IR that has not been verified.
    pub generic: bool,
    /// Print locations. Those of ops that had none written are places in this source.
    pub debug_info: Option<&'a Source>,
    /// No aliases.
    pub local_scope: bool,
    pub naming: Naming,
    /// Leave out the elements of a constant that has more than this many, unless they are all the same.
    pub most_elements: Option<u64>,
    /// Leave out the other ops, and all aliases. The text then does not read back.
    pub excerpt: Option<&'a Excerpt>,
}

/// The text of `op`. The root is printed as a file, with its aliases.
pub fn print(ir: &Ir, op: Op, options: PrintOptions) -> String {
    print_over(String::new(), ir, op, options)
}

/// The same, in the memory of a text that is no longer needed.
pub fn print_over(mut text: String, ir: &Ir, op: Op, options: PrintOptions) -> String {
    text.clear();
    let out = Listing { text, ..Listing::default() };
    Printer { out, options, ..Printer::new(ir) }.document(op).text
}

/// The same, with what each line and token stands for.
pub fn print_listing(ir: &Ir, op: Op, options: PrintOptions) -> Listing {
    Printer { is_annotating: true, options, ..Printer::new(ir) }.document(op)
}

/// Refuses a printed text that is over the limit, and so is not whole.
pub fn check_length(text: &str) -> Result {
    let mebibytes = limits::OUTPUT >> 20;
    ensure!(text.len() <= limits::OUTPUT, "the program prints as more than {} MiB, which is the limit", mebibytes);
    Ok(())
}

/// Methods return the printer, so that calls chain.
pub struct Printer<'a> {
    pub ir: &'a Ir,
    options: PrintOptions<'a>,
    out: Listing,
    is_annotating: bool,
    /// Whose lines are being written.
    owner: LineOwner,
    indent: usize,
    default_dialect: &'a str,
    names: names::SsaNames,
    /// What goes on naming as a module is printed.
    namer: Option<Box<names::SsaNamer<'a>>>,
    aliases: aliases::AliasState,
    /// Where types and attributes were last written out, since few of them make up much of a program's text.
    type_texts: Memo<Type, Range<usize>>,
    attr_texts: Memo<Attr, (attrs::ShowType, Range<usize>)>,
    /// Only the printer of a whole file, and without annotations, has these.
    templates: Option<Box<LikenessMemo<Option<repeats::Template>>>>,
}

impl<'a> Printer<'a> {
    /// A printer for types and attributes on their own.
    pub fn new(ir: &'a Ir) -> Self {
        Printer {
            ir,
            options: PrintOptions { local_scope: true, ..PrintOptions::default() },
            out: Listing::default(),
            is_annotating: false,
            owner: LineOwner::File,
            indent: 0,
            default_dialect: "builtin",
            names: names::SsaNames::default(),
            namer: None,
            aliases: aliases::AliasState::default(),
            type_texts: Memo::default(),
            attr_texts: Memo::default(),
            templates: None,
        }
    }

    /// A printer that knows what the values in and around `op` are called.
    pub fn for_op(ir: &'a Ir, op: Op, options: PrintOptions<'a>) -> Self {
        Printer { options, names: names::SsaNamer::name_all(ir, op, options), ..Printer::new(ir) }
    }

    /// What was printed since the last call.
    pub fn take_text(&mut self) -> String {
        self.type_texts.clear();
        self.attr_texts.clear();
        std::mem::take(&mut self.out.text)
    }

    fn document(mut self, op: Op) -> Listing {
        let is_file = self.ir.parent_op(op).is_none() && !self.options.local_scope && self.options.excerpt.is_none();
        self.start_naming(op);
        if is_file {
            self.file_header(op);
            let may_repeat = !self.is_annotating && !self.options.generic;
            self.templates = may_repeat.then(|| Box::new(LikenessMemo::for_ops(self.ir.op_count())));
        }
        self.op(op);
        if is_file {
            self.text("\n").file_footer();
        }
        self.out
    }

    /// Prints each item, with `, ` between them.
    #[inline]
    pub fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut print: impl FnMut(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        for (position, item) in items.into_iter().enumerate() {
            if position > 0 {
                self.text(", ");
            }
            print(self, item);
        }
        self
    }

    /// A new line at the current op's indentation.
    pub fn newline(&mut self) -> &mut Self {
        self.text("\n").start_line()
    }

    /// Runs `print` with lines indented one level more.
    pub fn indented(&mut self, print: impl FnOnce(&mut Self)) -> &mut Self {
        self.indent += 2;
        print(self);
        self.indent -= 2;
        self
    }
}
