//! Affine expressions, maps and sets, over declared names (`d0`) or over values (`%i`, `symbol(%n)`).

use rustc_hash::FxHashMap;

use super::{Operand, Parser};
use crate::ir::{
    AffineConstraint, AffineExpr, AffineMap, AffineOp, IntegerSet, Name, Result, Span, error, limits, msg, suggest,
};
use crate::syntax::TokenKind;

/// The values that an expression was written over, each once, in the order of their first use.
#[derive(Default)]
pub struct AffineOperands {
    pub dims: Vec<Operand>,
    pub symbols: Vec<Operand>,
    known: FxHashMap<(Name, u32), AffineExpr>,
}

/// What the leaves of an expression may name.
enum LeafNames<'a, 'b> {
    Declared(&'b FxHashMap<&'a str, AffineExpr>),
    Values(&'b mut AffineOperands),
}

const PRODUCTS: [(&str, AffineOp); 4] =
    [("*", AffineOp::Mul), ("floordiv", AffineOp::FloorDiv), ("ceildiv", AffineOp::CeilDiv), ("mod", AffineOp::Mod)];

impl<'a> Parser<'a> {
    /// `[%i + 1, symbol(%n)]`, between `open` and `close`: the map, and its operands with the dimensions first.
    pub fn affine_map_of_values(&mut self, open: &str, close: &str) -> Result<(AffineMap, Vec<Operand>)> {
        let mut operands = AffineOperands::default();
        let results = self.delimited(open, close, |parser| parser.affine_expr_of_values(&mut operands))?;
        let map = AffineMap { dims: operands.dims.len() as u32, symbols: operands.symbols.len() as u32, results };
        Ok((map, [operands.dims, operands.symbols].concat()))
    }

    /// One expression over values. Those that `operands` lacks are added to it.
    pub fn affine_expr_of_values(&mut self, operands: &mut AffineOperands) -> Result<AffineExpr> {
        self.affine_sum(&mut LeafNames::Values(operands))
    }

    /// `(d0)[s0] -> (d0 + s0)`.
    pub fn affine_map_body(&mut self) -> Result<AffineMap> {
        let (names, dims, symbols) = self.affine_declarations()?;
        self.expect("->")?;
        let results = self.delimited("(", ")", |parser| parser.affine_sum(&mut LeafNames::Declared(&names)))?;
        Ok(AffineMap { dims, symbols, results })
    }

    /// `(d0)[s0] : (d0 >= s0)`.
    pub(super) fn integer_set_body(&mut self) -> Result<IntegerSet> {
        let (names, dims, symbols) = self.affine_declarations()?;
        self.expect(":")?;
        let mut constraints = self.delimited("(", ")", |parser| parser.constraint(&mut LeafNames::Declared(&names)))?;
        if constraints.is_empty() {
            constraints.push(AffineConstraint { expr: self.ir.affine_constant(0), is_equality: true });
        }
        Ok(IntegerSet { dims, symbols, constraints })
    }

    /// `(d0, d1)[s0]`: the names, and how many dimensions and symbols there are.
    fn affine_declarations(&mut self) -> Result<(FxHashMap<&'a str, AffineExpr>, u32, u32)> {
        let name = |parser: &mut Self| parser.expect_kind(TokenKind::Word, "a name such as `d0`");
        let dims = self.delimited("(", ")", name)?;
        let symbols = if self.at("[") { self.delimited("[", "]", name)? } else { Vec::new() };
        let dim_leaves = dims.iter().zip(0..).map(|(name, position)| (name, self.ir.affine_dim(position)));
        let symbol_leaves = symbols.iter().zip(0..).map(|(name, position)| (name, self.ir.affine_symbol(position)));
        let mut names = FxHashMap::default();
        for (name, leaf) in dim_leaves.chain(symbol_leaves) {
            if names.insert(name.text, leaf).is_some() {
                return Err(error!("`{}` is declared twice", name.text).at(name.span()));
            }
        }
        Ok((names, dims.len() as u32, symbols.len() as u32))
    }

    fn constraint(&mut self, leaves: &mut LeafNames<'a, '_>) -> Result<AffineConstraint> {
        let first = self.here();
        let left = self.affine_sum(leaves)?;
        let relation = self.token.text;
        if !matches!(relation, ">" | "<" | "=") || self.peek_second().text != "=" {
            return Err(self.expected("`>=`, `<=` or `==`"));
        }
        self.advance();
        self.advance();
        let right = self.affine_sum(leaves)?;
        let expr = if relation == "<" { self.ir.affine_sub(right, left) } else { self.ir.affine_sub(left, right) };
        Ok(AffineConstraint { expr: self.within_affine_limits(expr, first)?, is_equality: relation == "=" })
    }

    fn affine_sum(&mut self, leaves: &mut LeafNames<'a, '_>) -> Result<AffineExpr> {
        let first = self.here();
        let mut sum = self.affine_product(leaves)?;
        while self.at("+") || self.at("-") {
            let adds = self.advance().text == "+";
            let term = self.affine_product(leaves)?;
            let longer = if adds { self.ir.affine_add(sum, term) } else { self.ir.affine_sub(sum, term) };
            sum = self.within_affine_limits(longer, first)?;
        }
        Ok(sum)
    }

    fn affine_product(&mut self, leaves: &mut LeafNames<'a, '_>) -> Result<AffineExpr> {
        let first = self.here();
        let mut product = self.affine_factor(leaves)?;
        while let Some(&(spelling, op)) = PRODUCTS.iter().find(|product| self.at(product.0)) {
            let operator = self.advance().span();
            let factor = self.affine_factor(leaves)?;
            let is_affine =
                self.ir.affine_is_symbolic(factor) || op == AffineOp::Mul && self.ir.affine_is_symbolic(product);
            if !is_affine {
                let side = if op == AffineOp::Mul { "one side" } else { "the right side" };
                let fault = error!("this is not affine: {} of `{}` must be constant or symbolic", side, spelling);
                return Err(fault.at(operator));
            }
            product = self.within_affine_limits(self.ir.affine_binary(op, product, factor), first)?;
        }
        Ok(product)
    }

    fn affine_factor(&mut self, leaves: &mut LeafNames<'a, '_>) -> Result<AffineExpr> {
        let token = self.token;
        if self.eat("-") {
            // The lowest integer has no positive counterpart to negate.
            if self.token.text.parse() == Ok(i64::MIN.unsigned_abs()) {
                self.advance();
                return Ok(self.ir.affine_constant(i64::MIN));
            }
            return self.nested(|parser| parser.affine_factor(leaves)).map(|factor| self.ir.affine_neg(factor));
        }
        if self.eat("(") {
            let inside = self.nested(|parser| parser.affine_sum(leaves))?;
            return self.expect(")").map(|()| inside);
        }
        match (token.kind, leaves) {
            (TokenKind::Integer, _) => self.integer().map(|value| self.ir.affine_constant(value)),
            (TokenKind::Word, LeafNames::Declared(names)) => {
                self.advance();
                names.get(token.text).copied().ok_or_else(|| {
                    let undeclared = error!("`{}` is not among the dimensions and symbols", token.text);
                    undeclared.at(token.span()).help(suggest(token.text, names.keys().copied()))
                })
            }
            (_, LeafNames::Declared(_)) => Err(self.expected("a dimension, a symbol, a number or `(`")),
            (_, LeafNames::Values(operands)) => self.affine_value(operands),
        }
    }

    /// `%i` or `symbol(%n)`. A value keeps the role that it had first.
    fn affine_value(&mut self, operands: &mut AffineOperands) -> Result<AffineExpr> {
        let is_symbol = self.eat("symbol");
        if is_symbol {
            self.expect("(")?;
        } else if !self.at_operand() {
            return Err(self.expected("a value, `symbol(...)`, a number or `(`"));
        }
        let operand = self.operand()?;
        if is_symbol {
            self.expect(")")?;
        }
        Ok(*operands.known.entry((operand.name, operand.number)).or_insert_with(|| {
            let list = if is_symbol { &mut operands.symbols } else { &mut operands.dims };
            let position = list.len() as u32;
            list.push(operand);
            if is_symbol { self.ir.affine_symbol(position) } else { self.ir.affine_dim(position) }
        }))
    }

    fn within_affine_limits(&self, expr: AffineExpr, first: Span) -> Result<AffineExpr> {
        if self.ir.affine_is_within_limits(expr) {
            return Ok(expr);
        }
        let help =
            msg!("the limits are {} operators deep and {} terms in all", limits::AFFINE_DEPTH, limits::AFFINE_SIZE);
        Err(error!("this affine expression is too large").at(self.since(first)).help(help))
    }
}
