//! Padding that is idle, that merges with other padding, or that can be given a sharper type.

use super::{are_equal, producer, source_of_same_type};
use crate::dialects::affine::apply_folded;
use crate::dialects::index_list::{self, OpFoldResult};
use crate::dialects::tensor::{
    before_forgetful_cast, cast, extract_slice, joined_shape, replace_casting, says_as_much, sizes, with_shape,
};
use crate::dialects::views::Slice;
use crate::ir::{DYNAMIC, Dialect, Ir, Op, OpSpec, Type, Value};
use crate::rewrite::{Attempt, Rewriter, require};

pub(super) fn define(d: &mut Dialect) {
    d.extend("tensor.pad")
        .fold("Drop idle padding", "The result is as large as the source, so nothing is added.", "the same static type for both, and no `nofold`", |ir, op| {
            source_of_same_type(ir, op).filter(|_| ir.has_static_shape(ir.result_type(op)) && may_fold(ir, op).is_ok())
        })
        .pattern("Drop padding of zero", "Nothing is added, so only the type changes.", drop_zero)
        .pattern("Pad before casting", "The cast only forgot static sizes. Padding first keeps them in the type, and a cast afterwards gives users the old type.", pad_uncast)
        .pattern("Pad to the type of a cast", "The only user casts the result to a type that says more, which the op can give itself.", absorb_cast)
        .pattern("Merge padding of different dimensions", "Each of the two slices and paddings works on dimensions of its own, so one of each can do both.", merge_orthogonal)
        .pattern("Make padding static", "Constant amounts settle sizes of the result; a cast keeps the old type.", make_static)
        .pattern("Merge two paddings", "Both add the same value, so one can add both amounts.", merge);
}

/// How much a `tensor.pad` adds before and after each dimension.
#[derive(Clone)]
pub struct Padding {
    pub low: Vec<OpFoldResult>,
    pub high: Vec<OpFoldResult>,
}

impl Padding {
    pub fn of(ir: &Ir, op: Op) -> Padding {
        Padding {
            low: index_list::of(ir, op, "low", "static_low"),
            high: index_list::of(ir, op, "high", "static_high"),
        }
    }

    /// Whether something may be added to the dimension.
    pub fn widens(&self, ir: &Ir, dim: usize) -> bool {
        self.low[dim].constant(ir) != Some(0) || self.high[dim].constant(ir) != Some(0)
    }

    /// The op that pads `source` so, without its body.
    pub fn spec(&self, ir: &Ir, source: Value, ty: Type) -> OpSpec<'static> {
        let spec = index_list::push(ir, OpSpec::new("tensor.pad").operand(source).result(ty), "static_low", &self.low);
        index_list::push(ir, spec, "static_high", &self.high)
    }

    /// The type that `like` has with the sizes that follow from padding `source`, if it can have them.
    fn sharpened(&self, ir: &Ir, source: &[i64], like: Type) -> Attempt<Type> {
        let sum = |dim: usize| {
            let terms = [source[dim], self.low[dim].or_dynamic(), self.high[dim].or_dynamic()];
            if terms.contains(&DYNAMIC) {
                Some(DYNAMIC)
            } else {
                terms.into_iter().try_fold(0, i64::checked_add).filter(|&sum| sum >= 0)
            }
        };
        let sums: Option<Vec<i64>> = (0..source.len()).map(sum).collect();
        let shape = sums.and_then(|sums| joined_shape(&sums, ir.shape(like)?)).ok_or("its sizes do not add up")?;
        Ok(with_shape(ir, like, shape))
    }

    /// An op at the cursor that takes over the body and the attributes of `op`.
    fn remake(&self, rw: &mut Rewriter, op: Op, source: Value, ty: Type) -> Op {
        let body = rw.take_region(rw.regions(op)[0]);
        rw.insert(self.spec(rw, source, ty).region(body).prop("nofold", rw.prop(op, "nofold")).attrs(rw.attrs(op)))
    }
}

/// What a `tensor.pad` adds everywhere, if that is a constant or comes from outside its body.
pub fn constant_padding(ir: &Ir, op: Op) -> Option<Value> {
    let value = ir.operand(ir.last_op(ir.body(op)?)?, 0);
    (ir.constant(value).is_some() || !ir.is_defined_inside(value, op)).then_some(value)
}

fn may_fold(ir: &Ir, op: Op) -> Attempt {
    require!(ir.prop(op, "nofold").is_none(), "{} is marked `nofold`", op);
    Ok(())
}

fn drop_zero(rw: &mut Rewriter, op: Op) -> Attempt {
    let (padding, source) = (Padding::of(rw, op), rw.operand(op, 0));
    require!(!(0..padding.low.len()).any(|dim| padding.widens(rw, dim)), "it may add something");
    require!(joined_shape(sizes(rw, source), sizes(rw, rw.result(op))).is_some(), "its sizes do not add up");
    may_fold(rw, op)?;
    rw.replace_with(op, cast(source, rw.result_type(op)));
    Ok(())
}

fn pad_uncast(rw: &mut Rewriter, op: Op) -> Attempt {
    let source =
        before_forgetful_cast(rw, rw.operand(op, 0)).ok_or("its source is not a cast that only forgets sizes")?;
    let padding = Padding::of(rw, op);
    let ty = padding.sharpened(rw, sizes(rw, source), rw.result_type(op))?;
    if ty == rw.result_type(op) {
        rw.set_operand(op, 0, source);
    } else {
        let new = padding.remake(rw, op, source, ty);
        replace_casting(rw, op, new);
    }
    Ok(())
}

fn absorb_cast(rw: &mut Rewriter, op: Op) -> Attempt {
    let user = rw.only_use(rw.result(op)).map(|slot| rw.user(slot)).filter(|&user| rw.is(user, "tensor.cast"));
    let user = user.ok_or("its only user is not a cast")?;
    require!(says_as_much(rw, rw.result_type(user), rw.result_type(op)), "the cast forgets sizes");
    let new = Padding::of(rw, op).remake(rw, op, rw.operand(op, 0), rw.result_type(user));
    rw.note_successor(op, new);
    rw.replace_op(user, &[rw.result(new)]);
    rw.erase_op(op);
    Ok(())
}

fn make_static(rw: &mut Rewriter, op: Op) -> Attempt {
    let (Padding { low, high }, source) = (Padding::of(rw, op), rw.operand(op, 0));
    let [low, high] = [low, high].map(|list| list.into_iter().map(|amount| amount.folded(rw, i64::MIN)).collect());
    let padding = Padding { low, high };
    let ty = padding.sharpened(rw, sizes(rw, source), rw.result_type(op))?;
    require!(ty != rw.result_type(op), "no constant amount settles a size that its type lacks");
    let new = padding.remake(rw, op, source, ty);
    replace_casting(rw, op, new);
    Ok(())
}

fn merge(rw: &mut Rewriter, op: Op) -> Attempt {
    let earlier = producer(rw, op, "tensor.pad")?;
    may_fold(rw, op).and(may_fold(rw, earlier))?;
    let value = constant_padding(rw, op);
    require!(value.is_some() && value == constant_padding(rw, earlier), "the two do not add one value");
    let (own, other, source) = (Padding::of(rw, op), Padding::of(rw, earlier), rw.operand(earlier, 0));
    let sums =
        |own: &[OpFoldResult], other: &[OpFoldResult], add: &mut dyn FnMut([OpFoldResult; 2]) -> OpFoldResult| {
            own.iter().zip(other).map(|(&own, &other)| add([own, other])).collect::<Vec<_>>()
        };
    // The amounts that are known tell whether the sizes add up, before anything is made.
    let mut known = |[own, other]: [OpFoldResult; 2]| {
        let sum = own.constant(rw).zip(other.constant(rw)).and_then(|(own, other)| own.checked_add(other));
        OpFoldResult::Static(sum.unwrap_or(DYNAMIC))
    };
    let foreseen =
        Padding { low: sums(&own.low, &other.low, &mut known), high: sums(&own.high, &other.high, &mut known) };
    let ty = foreseen.sharpened(rw, sizes(rw, source), rw.result_type(op))?;
    let sum = rw.affine_add(rw.affine_dim(0), rw.affine_dim(1));
    let mut add = |pair: [OpFoldResult; 2]| match apply_folded(rw, sum, &pair, &[]) {
        folded if pair.iter().all(|amount| amount.constant(rw).is_some()) => folded,
        folded => OpFoldResult::Dynamic(folded.materialize(rw)),
    };
    let high = sums(&own.high, &other.high, &mut add);
    let new = Padding { low: sums(&own.low, &other.low, &mut add), high }.remake(rw, op, source, ty);
    replace_casting(rw, op, new);
    Ok(())
}

/// `op` pads a slice of an earlier padding of a slice. Each pair works on dimensions that the other takes whole.
fn merge_orthogonal(rw: &mut Rewriter, op: Op) -> Attempt {
    let late_slice = producer(rw, op, "tensor.extract_slice")?;
    let earlier = producer(rw, late_slice, "tensor.pad").map_err(|_| "its slice is not one of a `tensor.pad`")?;
    let early_slice =
        producer(rw, earlier, "tensor.extract_slice").map_err(|_| "the earlier padding is not of a slice")?;
    may_fold(rw, earlier)?;
    let (source, between) = (rw.operand(early_slice, 0), sizes(rw, rw.result(earlier)));
    let (mut padding, early_padding) = (Padding::of(rw, op), Padding::of(rw, earlier));
    let (mut slice, early) = (Slice::of(rw, late_slice), Slice::of(rw, early_slice));
    require!(sizes(rw, source).len() == padding.low.len(), "a slice drops a dimension");
    let is = |entry: &OpFoldResult, wanted| entry.constant(rw) == Some(wanted);
    require!(slice.strides.iter().chain(&early.strides).all(|it| is(it, 1)), "a slice skips elements");
    require!(padding.low.iter().chain(&early_padding.low).all(|it| is(it, 0)), "something is added before a dimension");
    let values = constant_padding(rw, op).zip(constant_padding(rw, earlier));
    let is_one_constant = values.is_some_and(|(own, other)| rw.constant(own).is_some() && are_equal(rw, own, other));
    require!(is_one_constant, "the two do not add one constant");
    for (dim, &extent) in between.iter().enumerate() {
        let (is_late, is_early) = (padding.widens(rw, dim), early_padding.widens(rw, dim));
        require!(!(is_late && is_early), "both widen dimension {}", dim);
        if !is_late && is(&slice.offsets[dim], 0) {
            slice.offsets[dim] = early.offsets[dim];
        } else {
            require!(!is_early && is(&early.offsets[dim], 0), "both slices move along dimension {}", dim);
        }
        if is_early {
            require!(
                extent != DYNAMIC && is(&slice.sizes[dim], extent),
                "its slice leaves out some of the earlier padding"
            );
            (slice.sizes[dim], padding.high[dim]) = (early.sizes[dim], early_padding.high[dim]);
        }
    }
    require!(slice.check_in_bounds(sizes(rw, source)).is_ok(), "the slice would be out of bounds");
    let ty = padding.sharpened(rw, &slice.shape(), rw.result_type(op))?;
    let part = rw.insert_value(extract_slice(rw, source, &slice, with_shape(rw, rw.type_of(source), slice.shape())));
    let new = padding.remake(rw, op, part, ty);
    replace_casting(rw, op, new);
    Ok(())
}
