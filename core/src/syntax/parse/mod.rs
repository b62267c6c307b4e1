//! The parser. It stops at the first error, unless it is asked to be lenient.

mod affine;
mod aliases;
mod as_written;
mod attrs;
mod dialects;
mod elements;
mod former;
mod hints;
mod locations;
mod numbers;
mod opaque;
mod ops;
mod pieces;
mod recovery;
mod regions;
mod repeats;
mod resources;
mod scopes;
mod shaped;
mod snippets;
mod spellings;
mod tokens;
mod types;

pub use affine::AffineOperands;
pub use as_written::SimilarOps;
pub use elements::unpack_elements;
pub use former::{FormerOp, FormerOps, FormerSpelling, UpgradeFn};
pub use recovery::parse_leniently;
pub use regions::Argument;
pub use scopes::Operand;
pub use snippets::{parse_attr, parse_snippet};

use rustc_hash::FxHashSet;
use spellings::Spellings;

use super::{Source, Token, TokenKind, token_at};
use crate::ir::{
    Attr, Block, Diagnostic, Ir, Loc, Name, Op, OpDef, OpSpec, OperationName, Region, Registry, Result, SideTable,
    Span, Type,
};

#[cfg(any(test, fuzzing))]
pub fn parse(registry: &Registry, source: &Source) -> (Ir, Result) {
    parse_part(registry, source, 0..source.text.len(), &mut Vec::new())
}

/// Reads a stretch of a file as if it were all of it; places still count from the start of the file. Unless it holds
/// just one module, a module is wrapped around it. The result is not yet verified.
///
/// The `Ir` comes back even after an error, since the diagnostic may mention its types.
pub fn parse_part(
    registry: &Registry,
    source: &Source,
    part: std::ops::Range<usize>,
    warnings: &mut Vec<Diagnostic>,
) -> (Ir, Result) {
    let (mut ir, text) = (Ir::new(registry), &source.text[..part.end]);
    ir.reserve(likely_ops(&text[part.start..]));
    let mut parser = Parser {
        token: token_at(text, part.start),
        consumed: part.start as u32,
        ..Parser::new(&mut ir, registry, text)
    };
    let root = parser.file(&source.name).map_err(|error| parser.take_slip().unwrap_or(error));
    warnings.append(&mut parser.warnings);
    let outcome = root.map(|root| ir.set_root(root));
    (ir, outcome)
}

/// A guess from the number of lines, with some room for what passes add.
fn likely_ops(text: &str) -> usize {
    const MOST: usize = 1 << 20;
    let count = |byte| memchr::memchr_iter(byte, text.as_bytes()).count();
    (count(b'\n').min(count(b'%') / 2) / 4 * 5).min(MOST)
}

const MODULE: &str = "builtin.module";

pub struct Parser<'a> {
    pub ir: &'a mut Ir,
    /// The release of MLIR that wrote the input, which only bytecode tells.
    pub release: Option<u32>,
    /// The registry of `ir`, borrowed apart from it, so that definitions can be held while the program grows.
    registry: &'a Registry,
    /// The definitions that have been looked up in it, each with how earlier releases spelt the op.
    defs: SideTable<OperationName, Option<(&'a OpDef, Option<&'static FormerOp>)>>,
    text: &'a str,
    /// The next token, not yet consumed.
    token: Token<'a>,
    /// Where the last consumed token ends.
    consumed: u32,
    depth: usize,
    /// How many more faulty ops may be skipped. It is 0 unless the parser is lenient.
    errors_to_skip: u32,
    /// The op whose syntax is being read.
    def: &'a OpDef,
    op_loc: Loc,
    /// The block of the op whose reading began last.
    block: Option<Block>,
    default_dialect: &'a str,
    scopes: scopes::Scopes,
    aliases: aliases::AliasTable<'a>,
    known_types: Spellings<'a, Type>,
    known_dictionaries: Spellings<'a, Attr>,
    templates: repeats::Templates<'a>,
    /// The properties that an op in generic form has been seen to keep just as they are written.
    complete_props: FxHashSet<(OperationName, Attr)>,
    warnings: Vec<Diagnostic>,
    /// The unknown properties that have had their warning, with the name of their op.
    unknown_props: FxHashSet<(&'a str, Name)>,
    kept: as_written::KeptOps,
    /// The last type of an unknown dialect that was read, and where it ends.
    last_opaque_type: Option<(Type, u32)>,
    /// The former spellings that were read, each with its first place.
    former_ops: Vec<(&'static FormerOp, Span)>,
}

impl<'a> Parser<'a> {
    /// `registry` is that of `ir`, or a clone of it.
    pub fn new(ir: &'a mut Ir, registry: &'a Registry, text: &'a str) -> Self {
        Parser {
            def: registry.op_or_unknown(MODULE),
            registry,
            defs: SideTable::default(),
            ir,
            release: None,
            text,
            token: token_at(text, 0),
            consumed: 0,
            depth: 0,
            errors_to_skip: 0,
            op_loc: Loc::default(),
            block: None,
            default_dialect: "builtin",
            scopes: scopes::Scopes::default(),
            aliases: aliases::AliasTable::default(),
            known_types: Spellings::default(),
            known_dictionaries: Spellings::default(),
            templates: repeats::Templates::default(),
            complete_props: FxHashSet::default(),
            warnings: Vec::new(),
            unknown_props: FxHashSet::default(),
            kept: as_written::KeptOps::default(),
            last_opaque_type: None,
            former_ops: Vec::new(),
        }
    }

    fn file(&mut self, name: &str) -> Result<Op> {
        let region = self.ir.new_region();
        let start = Loc { offset: self.consumed, attr: Some(self.ir.file_location(name, (0, 0))) };
        let top = self.ir.append_block(region, &[], Loc::default());
        self.kept.are_allowed = true;
        self.open_scope(false, 0);
        while self.token.kind != TokenKind::End {
            if !self.file_level_definition().or_else(|error| if self.is_lenient() { Ok(false) } else { Err(error) })? {
                self.op_or_skip(top)?;
            }
        }
        self.close_scope(true)?;
        self.finish_aliases()?;
        self.finish_ops_as_written()?;
        self.report_former_ops();
        Ok(self.root_of(region, start))
    }

    /// The one module among the ops of a file, which stand in `region`, or else a new module at `loc` around them.
    pub fn root_of(&mut self, region: Region, loc: Loc) -> Op {
        match self.ir.entry_block(region).and_then(|top| self.ir.first_op(top)) {
            Some(op) if self.ir.is(op, MODULE) && self.ir.next_op(op).is_none() => {
                self.ir.detach_op(op);
                op
            }
            _ => {
                self.ir.has_implicit_root = true;
                self.ir.create_op(&OpSpec::new(MODULE).region(region), loc)
            }
        }
    }

    /// The warnings and remarks about the ops that have been made from their parts.
    pub fn into_warnings(mut self) -> Vec<Diagnostic> {
        self.report_former_ops();
        self.warnings
    }
}
