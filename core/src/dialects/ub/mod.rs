//! The `ub` dialect: values and places that a program promises never to depend on or reach.

mod semantics;

use crate::ir::{Attr, Dialect, Ir, OpSpec, Presence, Shared, Trait, Type, TypeConstraint, attr_constraint};
use crate::rewrite::{ConstantMaker, PoisonMaker};

/// The name of the attribute that `ub.poison` holds.
const POISON: &str = "ub.poison";

pub(super) fn define(d: &mut Dialect) {
    d.attr_def(POISON);
    d.add(ConstantMaker(|ir, attr, ty| is_poison(ir, attr).then(|| poison(ty))));
    d.add(PoisonMaker(poison));
    d.op("ub.poison", "A value that nothing may depend on.")
        .prop_with(
            "value",
            attr_constraint!("`#ub.poison`", Dialect(Shared::Static(POISON))),
            Presence::with_default(poison_attr),
        )
        .result("result", TypeConstraint::Any)
        .traits(&[Trait::ConstantLike])
        .pure()
        .format("attr-dict (` ` `<` $value^ `>`)? `:` type($result)");
    d.op("ub.unreachable", "Ends a block that control never reaches.").traits(&[Trait::Terminator]).format("attr-dict");
    semantics::define(d);
    d.inlinable();
}

pub fn poison(ty: Type) -> OpSpec<'static> {
    OpSpec::new("ub.poison").result(ty)
}

pub fn poison_attr(ir: &Ir) -> Attr {
    ir.dialect_attr(POISON, Vec::new())
}

pub fn is_poison(ir: &Ir, attr: Attr) -> bool {
    matches!(ir.as_dialect_attr(attr), Some((POISON, _)))
}
