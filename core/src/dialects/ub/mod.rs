//! The `ub` dialect: values and places that a program promises never to depend on or reach.

mod semantics;

use crate::ir::{Attr, AttrKind, Dialect, Ir, OpSpec, Presence, PropKind, Trait, Type, TypeConstraint};
use crate::rewrite::{ConstantMaker, PoisonMaker};

pub(super) fn define(d: &mut Dialect) {
    d.define_attr("ub.poison", |_| Ok(Vec::new()), |_, _| {});
    d.add(ConstantMaker(|ir, attr, ty| is_poison(ir, attr).then(|| poison(ty))));
    d.add(PoisonMaker(poison));
    d.op("ub.poison", "A value that nothing may depend on.")
        .prop_with("value", PropKind::Where("`#ub.poison`", is_poison), Presence::Default(poison_attr))
        .result("result", TypeConstraint::Any)
        .traits(&[Trait::ConstantLike])
        .pure()
        .format(" attr-dict {<$value>} : type($result)");
    d.op("ub.unreachable", "Ends a block that control never reaches.")
        .traits(&[Trait::Terminator])
        .format(" attr-dict");
    semantics::define(d);
    d.inlinable();
}

pub fn poison(ty: Type) -> OpSpec<'static> {
    OpSpec::new("ub.poison").result(ty)
}

pub fn poison_attr(ir: &Ir) -> Attr {
    ir.make_attr(AttrKind::Dialect { name: "ub.poison", params: Vec::new() })
}

pub fn is_poison(ir: &Ir, attr: Attr) -> bool {
    matches!(ir.attr_kind(attr), AttrKind::Dialect { name: "ub.poison", .. })
}
