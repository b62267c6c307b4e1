//! Which neighbouring dimensions a `collapse_shape` joins, or an `expand_shape` makes of one: `[[0, 1], [2]]`.

use std::ops::Range;

use smallvec::SmallVec;

use crate::ir::{
    Attr, AttrConstraint, DYNAMIC, Ir, Op, Result, Type, attr_constraint, bail, counted, ensure, list, static_product,
};

/// For each dimension of the collapsed side, its dimensions on the expanded side.
pub type Groups = SmallVec<[Range<usize>; 4]>;

/// The kind of the `reassociation` property.
pub const KIND: AttrConstraint =
    attr_constraint!("an array of arrays of 64-bit integers", ArrayOf(list![ArrayOf(list![Int(Type::I64)])]));

pub fn attr(ir: &Ir, groups: &[Range<usize>]) -> Attr {
    let group =
        |dims: &Range<usize>| ir.array_attr(dims.clone().map(|dim| ir.int_attr(Type::I64, dim as i64)).collect());
    ir.array_attr(groups.iter().map(group).collect())
}

/// The groups of a verified op.
pub fn of(ir: &Ir, op: Op) -> Groups {
    from_lengths(written(ir, op).map(<[Attr]>::len))
}

/// Groups of these lengths, one after the other.
pub fn from_lengths(lengths: impl IntoIterator<Item = usize>) -> Groups {
    let mut end = 0;
    let next = |length| {
        end += length;
        end - length..end
    };
    lengths.into_iter().map(next).collect()
}

fn written(ir: &Ir, op: Op) -> impl Iterator<Item = &[Attr]> {
    let elements = |attr| ir.as_array(attr).unwrap_or_default();
    ir.prop(op, "reassociation").map(elements).unwrap_or_default().iter().map(move |&group| elements(group))
}

/// Checks that the groups of `op` take each dimension of `expanded` in turn, and give the sizes of `collapsed`.
pub fn verified(ir: &Ir, op: Op, collapsed: Type, expanded: Type) -> Result<Groups> {
    let [few, many] = [collapsed, expanded].map(|ty| ir.shape(ty).unwrap_or_default());
    let groups = of(ir, op);
    ensure!(few.len() <= many.len(), "goes the wrong way: {} has more dimensions than {}", collapsed, expanded);
    let given = || counted(groups.len(), "group");
    ensure!(groups.len() == few.len(), "has {} of dimensions, but {} needs {}", given(), collapsed, few.len());
    for (&dim, wanted) in written(ir, op).flatten().zip(0..) {
        let dim = ir.as_int(dim).unwrap_or(DYNAMIC);
        ensure!(dim == wanted, "must list the dimensions in order, but has {} where {} belongs", dim, wanted);
    }
    let Some(listed) = groups.last().map(|group| group.end) else {
        // MLIR asks this of memrefs only.
        let fits = ir.is_tensor(expanded) || many.iter().all(|&size| size == 1);
        ensure!(fits, "can pair rank 0 only with sizes of 1, not with {}", expanded);
        return Ok(groups);
    };
    ensure!(listed == many.len(), "lists {}, but {} has {}", counted(listed, "dimension"), expanded, many.len());
    for (dim, (group, &size)) in groups.iter().zip(few).enumerate() {
        ensure!(!group.is_empty(), "has no dimension in group {}", dim);
        let sizes = &many[group.clone()];
        if size != joined_size(sizes) || size == DYNAMIC && !sizes.contains(&DYNAMIC) {
            let spelt: Vec<String> = sizes.iter().map(|&size| spell_size(size)).collect();
            bail!("pairs size `{}` in dimension {} of {} with `{}`", spell_size(size), dim, collapsed, spelt.join("x"));
        }
    }
    Ok(groups)
}

/// A size as a type spells it.
pub fn spell_size(size: i64) -> String {
    if size == DYNAMIC { "?".into() } else { size.to_string() }
}

/// The size that a group collapses to. It is dynamic if one of `sizes` is, even beside a zero.
pub fn joined_size(sizes: &[i64]) -> i64 {
    if sizes.contains(&DYNAMIC) { DYNAMIC } else { sizes.iter().copied().fold(1, static_product) }
}

pub fn collapsed_shape(shape: &[i64], groups: &[Range<usize>]) -> Vec<i64> {
    groups.iter().map(|group| joined_size(&shape[group.clone()])).collect()
}
