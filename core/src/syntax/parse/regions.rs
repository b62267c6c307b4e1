//! Regions, blocks and their arguments.

use super::{Operand, Parser};
use crate::ir::{Attr, Block, Loc, OpSpec, Region, Result, Trait, Type, bail, error};
use crate::syntax::TokenKind;

/// An entry argument that an op's own syntax declares, ahead of the region.
#[derive(Clone, Copy)]
pub struct Argument {
    pub name: Operand,
    pub ty: Type,
    pub loc: Option<Attr>,
}

impl Argument {
    pub fn new(name: Operand, ty: Type) -> Argument {
        Argument { name, ty, loc: None }
    }
}

impl Parser<'_> {
    /// `{ ... }`, whose entry block takes `args`. In custom form, the op's implicit terminator is added if left out.
    pub fn region(&mut self, args: &[Argument]) -> Result<Region> {
        let region = self.region_as_written(args, false)?;
        self.ensure_terminator(region);
        Ok(region)
    }

    /// `{ ... }` with nothing added. With `hides_outer_names`, it may reuse the names of values outside it.
    pub fn region_as_written(&mut self, args: &[Argument], hides_outer_names: bool) -> Result<Region> {
        let opening = self.here();
        self.expect("{")?;
        let region = self.ir.new_region();
        let is_isolated = self.def.has(Trait::IsolatedFromAbove);
        let first_name = args.first().filter(|_| !hides_outer_names).map_or(opening, |arg| arg.name.span);
        // A brace that is still open puts the next function inside this one, whose names it may well reuse.
        self.open_scope(hides_outer_names || is_isolated && self.is_lenient(), first_name.start);
        self.nested(|parser| parser.blocks(region, args))?;
        if !self.eat("}") && !self.is_lenient() {
            return Err(error!("this `{` is never closed").at(opening));
        }
        self.close_scope(is_isolated)?;
        Ok(region)
    }

    /// Gives `region` a block if it has none, and ends that with the op's implicit terminator, if it has one.
    pub fn ensure_terminator(&mut self, region: Region) {
        let Some(terminator) = &self.def.implicit_terminator else { return };
        let block = self.ir.last_block(region).unwrap_or_else(|| self.ir.append_block(region, &[], self.op_loc));
        if !self.ir.last_op(block).is_some_and(|op| self.ir.has_trait(op, Trait::Terminator)) {
            let op = self.ir.create_op(&OpSpec::new(terminator), self.op_loc);
            self.ir.place_op(op, block, None);
        }
    }

    /// `%x: type`, and its location if one follows.
    pub fn argument(&mut self) -> Result<Argument> {
        let name = self.value_name()?;
        Ok(Argument { name, ty: self.colon_type()?, loc: self.trailing_location()? })
    }

    fn blocks(&mut self, region: Region, args: &[Argument]) -> Result {
        let is_labelled = self.at_kind(TokenKind::Block);
        if is_labelled && !args.is_empty() {
            bail!("the entry block already has its arguments, so it takes no label");
        }
        if !is_labelled && (!args.is_empty() || !self.at("}")) {
            let entry = self.ir.append_block(region, &[], self.op_loc);
            self.block_body(entry, args)?;
        }
        while self.at_kind(TokenKind::Block) {
            let block = self.define_block()?;
            self.ir.place_block(block, region, None);
            let args = if self.at("(") { self.delimited("(", ")", Self::argument)? } else { Vec::new() };
            self.expect(":")?;
            self.block_body(block, &args)?;
        }
        Ok(())
    }

    fn block_body(&mut self, block: Block, args: &[Argument]) -> Result {
        for arg in args {
            let value = self.ir.add_arg(block, arg.ty, Loc { offset: arg.name.span.start, attr: arg.loc });
            self.define(arg.name, &[value])?;
        }
        while !self.at("}") && !matches!(self.token.kind, TokenKind::Block | TokenKind::End) {
            self.op_or_skip(block)?;
        }
        Ok(())
    }
}
