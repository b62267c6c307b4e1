//! Which unknown names are kept as written, and which are slips.

use strsim::osa_distance;

use crate::ir::{
    Diagnostic, Dialect, Message, Name, OpSpec, Result, Severity, Span, Trait, Type, TypeKind, ensure, limits, msg,
};
use crate::syntax::{Parser, Token};

/// The record of a dialect that is known in part: the ops that MLIR has in it, and that are one letter away from one
/// that is defined. Any other such name is taken for a slip.
pub struct SimilarOps(pub &'static [&'static str]);

pub(super) struct KeptDialect {
    name: Name,
    first_op: Span,
    /// The error for its first op, as long as each of its ops looks like a slip for one of a known dialect.
    slip: Option<Diagnostic>,
}

impl<'a> Parser<'a> {
    /// Refuses the op that `token` names, unless it is to be kept as written.
    #[inline(never)]
    pub(super) fn admit(&mut self, token: Token<'a>, name: &str, dialect: &str, results: usize) -> Result {
        ensure!(results <= limits::KEPT_RESULTS, "an op of unknown syntax may have {} results", limits::KEPT_RESULTS);
        if !self.kept.names.insert(self.ir.name(name)) {
            return Ok(());
        }
        let known = self.registry.dialect(dialect);
        let is_refused = !self.kept.are_allowed
            || dialect.is_empty()
            || name.ends_with('.')
            || self.registry.op(name).is_none()
                && !self.is_removed_op(name)
                && (known.is_some_and(|known| !known.is_partial || is_slip_within(known, name))
                    || self.todays_name(name).is_some());
        if is_refused {
            self.kept.names.remove(&self.ir.name(name));
            return Err(self.unknown_op(token.text));
        }
        let is_slip = known.is_none() && self.is_slip_for_known_op(name, dialect);
        self.note_kept_dialect(self.ir.name(dialect), token, is_slip)
    }

    fn note_kept_dialect(&mut self, dialect: Name, token: Token, is_slip: bool) -> Result {
        match self.kept.dialects.iter_mut().rfind(|kept| kept.name == dialect) {
            Some(kept) => _ = kept.slip.take_if(|_| !is_slip),
            None => {
                let slip = is_slip.then(|| self.unknown_op(token.text).at(token.span()));
                ensure!(
                    self.kept.dialects.len() < limits::KEPT_DIALECTS,
                    "a file may have ops of {} dialects whose syntax is not known",
                    limits::KEPT_DIALECTS
                );
                self.kept.dialects.push(KeptDialect { name: dialect, first_op: token.span(), slip });
            }
        }
        Ok(())
    }

    /// Whether the known op `name` is to be kept as written after all, given what reading it has led to. A dialect may have
    /// containers of its own that `arith` and `math` take, as they do vectors, and nothing is known of an op on those.
    #[inline(never)]
    pub(in crate::syntax::parse) fn admit_for_types(
        &mut self,
        name: Token,
        spec: &OpSpec,
        is_read: bool,
    ) -> Result<bool> {
        let (ir, def) = (&*self.ir, self.def);
        let container_dialect = |ty: Type| match ir.type_kind(ty) {
            TypeKind::Opaque(opaque) if has_shape(&opaque.text) => Some(opaque.dialect),
            _ => None,
        };
        let dialect = if is_read && def.has(Trait::Elementwise) {
            let operands = spec.operands.iter().map(|&operand| ir.type_of(operand)).zip(&def.operands);
            let mut all = operands.chain(spec.results.iter().copied().zip(&def.results));
            all.find_map(|(ty, group)| container_dialect(ty).filter(|_| !group.constraint.holds(ir, ty)))
        } else {
            let last = self.last_opaque_type.filter(|&(_, end)| end == self.consumed && end > name.start);
            last.filter(|_| !is_read && def.has(Trait::ConstantLike)).and_then(|(ty, _)| container_dialect(ty))
        };
        let Some(dialect) = dialect.filter(|_| self.kept.are_allowed) else { return Ok(false) };
        self.kept.names.insert(self.ir.name(&def.name));
        self.note_kept_dialect(dialect, name, false).map(|()| true)
    }

    /// Whether `name`, whose dialect is not known, is nearly the name of a known op. A dialect of two letters is too
    /// close to too many others.
    fn is_slip_for_known_op(&self, name: &str, dialect: &str) -> bool {
        let (name, dialect) = (name.to_ascii_lowercase(), dialect.to_ascii_lowercase());
        let is_near = |known: &&str| osa_distance(known, &dialect) <= usize::from(known.len() > 2);
        let near = self.registry.dialect_names().filter(is_near).filter_map(|known| self.registry.dialect(known));
        near.flat_map(Dialect::ops)
            .any(|def| def.name.len().abs_diff(name.len()) <= 2 && osa_distance(&def.name, &name) <= 2)
    }

    /// The error for a dialect whose name is a slip, if there is one. It explains any later error better than that does.
    pub(in crate::syntax::parse) fn take_slip(&mut self) -> Option<Diagnostic> {
        self.kept.dialects.iter_mut().find_map(|kept| kept.slip.take())
    }

    pub(super) fn report_kept_dialects(&mut self) -> Result {
        if let Some(slip) = self.take_slip() {
            return Err(slip);
        }
        let Some(first) = self.kept.dialects.first() else { return Ok(()) };
        let names: Vec<Message> = self.kept.dialects.iter().map(|kept| msg!("`{}`", self.ir.text(kept.name))).collect();
        let remark = msg!("ops of {} are kept as written, since their syntax is not known", names);
        let help = msg!("passes take such an op to be able to do anything, and work around it");
        self.warnings.push(Diagnostic::new(Severity::Remark, remark).at(first.first_op).help(help));
        Ok(())
    }
}

fn is_slip_within(dialect: &Dialect, name: &str) -> bool {
    dialect.records::<SimilarOps>().next().is_some_and(|similar| !similar.0.contains(&name))
        && dialect.ops().any(|def| def.name.len().abs_diff(name.len()) <= 1 && osa_distance(&def.name, name) == 1)
}

/// Whether the text of a type has a size, as `4xf32` and `vec<?xi8>` do.
fn has_shape(text: &str) -> bool {
    text.as_bytes().windows(2).any(|pair| matches!(pair, [b'0'..=b'9' | b'?', b'x']))
}
