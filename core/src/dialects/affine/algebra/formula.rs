//! A map with its operands, while it is being rewritten.

use rustc_hash::FxHashSet;

use super::simplify::simplify;
use crate::dialects::affine::applied::{Applied, Numbering};
use crate::dialects::affine::scope::Roles;
use crate::ir::{AffineExpr, AffineKind, AffineMap, AffineOp, Ir, Value};

/// Through how many forms simplifying may go before it repeats one.
const MOST_FORMS: usize = 64;

#[derive(Clone, Default, PartialEq)]
pub struct Formula {
    pub results: Vec<AffineExpr>,
    pub dims: Vec<Value>,
    pub symbols: Vec<Value>,
}

impl From<Applied<'_>> for Formula {
    fn from(applied: Applied) -> Formula {
        let (dims, symbols) = (applied.dims().to_vec(), applied.symbols().to_vec());
        Formula { results: applied.map.results.clone(), dims, symbols }
    }
}

/// Why an expression has no constant value.
#[derive(PartialEq)]
pub enum NoValue {
    Unknown,
    /// It divides by zero, or its modulus is not positive.
    Undefined,
}

impl Formula {
    pub fn map(&self) -> AffineMap {
        AffineMap { dims: self.dims.len() as u32, symbols: self.symbols.len() as u32, results: self.results.clone() }
    }

    pub fn operands(&self) -> Vec<Value> {
        [&self.dims[..], &self.symbols].concat()
    }

    /// The value that `expr` stands for, if it is a dimension or a symbol.
    pub fn operand(&self, ir: &Ir, expr: AffineExpr) -> Option<Value> {
        match ir.affine_kind(expr) {
            AffineKind::Dim(position) => Some(self.dims[position as usize]),
            AffineKind::Symbol(position) => Some(self.symbols[position as usize]),
            _ => None,
        }
    }

    /// The value of `expr`, where that follows from constant operands.
    pub fn evaluate(&self, ir: &Ir, expr: AffineExpr) -> Result<i64, NoValue> {
        let AffineKind::Binary(op, left, right) = ir.affine_kind(expr) else {
            return ir
                .as_affine_constant(expr)
                .or_else(|| ir.constant_int(self.operand(ir, expr)?))
                .ok_or(NoValue::Unknown);
        };
        let (left, right) = (self.evaluate(ir, left)?, self.evaluate(ir, right)?);
        op.apply_wrapping(left, right).ok_or(if right == 0 || op == AffineOp::Mod {
            NoValue::Undefined
        } else {
            NoValue::Unknown
        })
    }

    /// Takes on the operands of `other` after its own, and gives the results of `other` in those terms.
    pub fn absorb(&mut self, ir: &Ir, other: Formula) -> Vec<AffineExpr> {
        let dims: Vec<_> = other.dims.iter().map(|&value| self.push_dim(ir, value)).collect();
        let symbols: Vec<_> = other.symbols.iter().map(|&value| self.push_symbol(ir, value)).collect();
        other.results.iter().map(|&expr| ir.affine_substitute(expr, &dims, &symbols)).collect()
    }

    pub(super) fn push_dim(&mut self, ir: &Ir, value: Value) -> AffineExpr {
        self.dims.push(value);
        ir.affine_dim(self.dims.len() as u32 - 1)
    }

    pub(super) fn push_symbol(&mut self, ir: &Ir, value: Value) -> AffineExpr {
        self.symbols.push(value);
        ir.affine_symbol(self.symbols.len() as u32 - 1)
    }

    pub(super) fn substitute(&mut self, ir: &Ir, dims: &[AffineExpr], symbols: &[AffineExpr]) {
        self.results.iter_mut().for_each(|expr| *expr = ir.affine_substitute(*expr, dims, symbols));
    }

    /// What `simplify` makes of it, if that is progress. The terms of some semi-affine sums change places for ever.
    pub fn improved(&self, simplify: impl Fn(Formula) -> Formula) -> Option<Formula> {
        let mut forms = vec![self.clone()];
        while forms.len() < MOST_FORMS {
            let next = simplify(forms[forms.len() - 1].clone());
            match forms.iter().position(|form| *form == next) {
                Some(0) => return None,
                Some(_) => return Some(forms.swap_remove(1)),
                None => forms.push(next),
            }
        }
        None
    }

    pub(super) fn simplified(mut self, ir: &Ir) -> Formula {
        self.results.iter_mut().for_each(|expr| *expr = simplify(ir, *expr));
        self
    }

    pub fn without_repeats(mut self) -> Formula {
        let mut seen = FxHashSet::default();
        self.results.retain(|&expr| seen.insert(expr));
        self
    }

    /// Each operand once, as a symbol if it can be one. Unused operands go, and constant ones move into the map.
    pub fn tidied(self, ir: &Ir) -> Formula {
        self.tidied_with(ir, &Roles::default())
    }

    pub(super) fn tidied_with(self, ir: &Ir, roles: &Roles) -> Formula {
        self.with_symbols_promoted(ir, roles).with_dimensions_demoted(ir, roles).with_operands_pruned(ir)
    }

    fn with_symbols_promoted(mut self, ir: &Ir, roles: &Roles) -> Formula {
        let old = std::mem::take(&mut self.dims);
        let place =
            |value| if roles.is_symbol(ir, value) { self.push_symbol(ir, value) } else { self.push_dim(ir, value) };
        let dims: Vec<_> = old.into_iter().map(place).collect();
        self.substitute(ir, &dims, &[]);
        self
    }

    /// Makes a dimension of each symbol that can only be one.
    pub(in crate::dialects::affine) fn with_dimensions_demoted(mut self, ir: &Ir, roles: &Roles) -> Formula {
        let old = std::mem::take(&mut self.symbols);
        let place = |value| match !roles.is_symbol(ir, value) && roles.is_dimension(ir, value) {
            true => self.push_dim(ir, value),
            false => self.push_symbol(ir, value),
        };
        let symbols: Vec<_> = old.into_iter().map(place).collect();
        self.substitute(ir, &[], &symbols);
        self
    }

    fn with_operands_pruned(mut self, ir: &Ir) -> Formula {
        let mut used = FxHashSet::default();
        self.results.iter().for_each(|&expr| ir.affine_walk(expr, &mut |part| _ = used.insert(part)));
        let renumber = |values: &[Value], input: fn(&Ir, u32) -> AffineExpr| {
            let mut kept = Numbering::default();
            let replace = |(&value, position)| match ir.constant_int(value) {
                None if used.contains(&input(ir, position)) => input(ir, kept.position(value)),
                constant => ir.affine_constant(constant.unwrap_or(0)),
            };
            let replacements: Vec<_> = values.iter().zip(0..).map(replace).collect();
            (replacements, kept.values)
        };
        let (dims, symbols) = (renumber(&self.dims, Ir::affine_dim), renumber(&self.symbols, Ir::affine_symbol));
        self.substitute(ir, &dims.0, &symbols.0);
        Formula { dims: dims.1, symbols: symbols.1, ..self }
    }
}
