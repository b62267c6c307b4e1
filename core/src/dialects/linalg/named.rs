//! The named ops whose indexing is fixed: elementwise functions, products, convolutions and pooling.

use super::bodies::Computes::{self, Apply, Copy, Fill, MultiplyAdd, Pool, QuantizedMultiplyAdd, Random};
use super::einsum::Einsum;
use super::structured::{Indexing, LoopKind, LoopsAndMaps, element_of, is_container, sizes_of};
use super::{CAST, maps_attr, structured_op, syntax};
use crate::ir::{AffineMap, Attr, AttrConstraint, Dialect, Ir, Op, OpDef, OpSpec, Result, Type, ensure};
use crate::syntax::{Parser, Printer};

/// Name, what it computes, summary.
const ELEMENTWISE: &[(&str, Computes, &str)] = &[
    ("linalg.copy", Copy, "Copies each element, converting it to the output's type."),
    ("linalg.fill", Fill, "Sets each element to one value."),
    ("linalg.exp", Apply("exp"), "Raises e to each element."),
    ("linalg.log", Apply("log"), "The natural logarithm of each element."),
    ("linalg.abs", Apply("abs"), "The absolute value of each element."),
    ("linalg.ceil", Apply("ceil"), "Rounds each element up."),
    ("linalg.floor", Apply("floor"), "Rounds each element down."),
    ("linalg.negf", Apply("negf"), "Negates each element."),
    ("linalg.reciprocal", Apply("reciprocal"), "Divides one by each element."),
    ("linalg.round", Apply("round"), "Rounds each element, halves away from zero."),
    ("linalg.sqrt", Apply("sqrt"), "The square root of each element."),
    ("linalg.rsqrt", Apply("rsqrt"), "Divides one by the square root of each element."),
    ("linalg.square", Apply("square"), "Multiplies each element by itself."),
    ("linalg.tanh", Apply("tanh"), "The hyperbolic tangent of each element."),
    ("linalg.erf", Apply("erf"), "The error function of each element."),
    ("linalg.add", Apply("add"), "Adds, element by element."),
    ("linalg.sub", Apply("sub"), "Subtracts, element by element."),
    ("linalg.mul", Apply("mul"), "Multiplies, element by element."),
    ("linalg.div", Apply("div"), "Divides, element by element; integers as signed."),
    ("linalg.div_unsigned", Apply("div_unsigned"), "Divides integers as unsigned, element by element."),
    ("linalg.max", Apply("max_signed"), "The larger of each two elements; integers as signed."),
    ("linalg.min", Apply("min_signed"), "The smaller of each two elements; integers as signed."),
    ("linalg.powf", Apply("powf"), "Raises to a power, element by element."),
    ("linalg.select", Apply("select"), "Chooses between two inputs by a third, element by element."),
];

/// Ops that differ in their indexing alone.
struct Family {
    summary: &'static str,
    computes: Computes,
    /// Whether its windows take `strides` and `dilations`.
    is_strided: bool,
    /// Name, indexing as an [`Einsum`].
    members: &'static [(&'static str, &'static str)],
}

#[rustfmt::skip]
const FAMILIES: &[Family] = &[
    Family { summary: "Fills a matrix with pseudo-random numbers between two bounds.", computes: Random, is_strided: false, members: &[
        ("linalg.fill_rng_2d", "mn: - - - mn"),
    ] },
    Family { summary: "Adds a product of vectors or matrices to the output.", computes: MultiplyAdd, is_strided: false, members: &[
        ("linalg.dot", "k: k k -"),
        ("linalg.matvec", "mk: mk k m"),
        ("linalg.vecmat", "nk: k kn n"),
        ("linalg.batch_matvec", "bmk: bmk bk bm"),
        ("linalg.batch_vecmat", "bnk: bk bkn bn"),
        ("linalg.mmt4d", "mnkpqr: mkpr nkqr mnpq"),
        ("linalg.batch_mmt4d", "bmnkpqr: bmkpr bnkqr bmnpq"),
    ] },
    Family { summary: "Adds a product of matrices, less their zero points, to the output.", computes: QuantizedMultiplyAdd, is_strided: false, members: &[
        ("linalg.quantized_matmul", "mnk: mk kn - - mn"),
        ("linalg.quantized_batch_matmul", "bmnk: bmk bkn - - bmn"),
    ] },
    Family { summary: "Adds a convolution without channels to the output.", computes: MultiplyAdd, is_strided: false, members: &[
        ("linalg.conv_1d", "wW: w W w"),
        ("linalg.conv_2d", "hwHW: hw HW hw"),
        ("linalg.conv_3d", "dhwDHW: dhw DHW dhw"),
    ] },
    Family { summary: "Adds a convolution to the output. The name lists the dimensions of image and filter.", computes: MultiplyAdd, is_strided: true, members: &[
        ("linalg.conv_1d_nwc_wcf", "nwfWc: nwc Wcf nwf"),
        ("linalg.conv_1d_ncw_fcw", "nfwcW: ncw fcW nfw"),
        ("linalg.conv_2d_nhwc_hwcf", "nhwfHWc: nhwc HWcf nhwf"),
        ("linalg.conv_2d_nhwc_fhwc", "nhwfHWc: nhwc fHWc nhwf"),
        ("linalg.conv_2d_nchw_fchw", "nfhwcHW: nchw fcHW nfhw"),
        ("linalg.conv_2d_ngchw_fgchw", "ngfhwcHW: ngchw fgcHW ngfhw"),
        ("linalg.conv_2d_ngchw_gfchw", "ngfhwcHW: ngchw gfcHW ngfhw"),
        ("linalg.conv_2d_nhwgc_gfhwc", "nhwgfHWc: nhwgc gfHWc nhwgf"),
        ("linalg.conv_3d_ndhwc_dhwcf", "ndhwfDHWc: ndhwc DHWcf ndhwf"),
        ("linalg.conv_3d_ncdhw_fcdhw", "nfdhwcDHW: ncdhw fcDHW nfdhw"),
        ("linalg.depthwise_conv_1d_nwc_wc", "nwcW: nwc Wc nwc"),
        ("linalg.depthwise_conv_1d_ncw_cw", "nwcW: ncw cW ncw"),
        ("linalg.depthwise_conv_1d_nwc_wcm", "nwcmW: nwc Wcm nwcm"),
        ("linalg.depthwise_conv_2d_nhwc_hwc", "nhwcHW: nhwc HWc nhwc"),
        ("linalg.depthwise_conv_2d_nchw_chw", "nhwcHW: nchw cHW nchw"),
        ("linalg.depthwise_conv_2d_nhwc_hwcm", "nhwcmHW: nhwc HWcm nhwcm"),
        ("linalg.depthwise_conv_3d_ndhwc_dhwc", "ndhwDHWc: ndhwc DHWc ndhwc"),
        ("linalg.depthwise_conv_3d_ncdhw_cdhw", "ndhwDHWc: ncdhw cDHW ncdhw"),
        ("linalg.depthwise_conv_3d_ndhwc_dhwcm", "ndhwmDHWc: ndhwc DHWcm ndhwcm"),
    ] },
    Family { summary: "Adds a convolution of image and filter, less their zero points, to the output.", computes: QuantizedMultiplyAdd, is_strided: true, members: &[
        ("linalg.conv_2d_nhwc_hwcf_q", "nhwfHWc: nhwc HWcf - - nhwf"),
        ("linalg.conv_2d_nhwc_fhwc_q", "nhwfHWc: nhwc fHWc - - nhwf"),
        ("linalg.conv_2d_nchw_fchw_q", "nfhwcHW: nchw fcHW - - nfhw"),
        ("linalg.conv_2d_ngchw_gfchw_q", "ngfhwcHW: ngchw gfcHW - - ngfhw"),
        ("linalg.conv_2d_nhwgc_gfhwc_q", "nhwgfHWc: nhwgc gfHWc - - nhwgf"),
        ("linalg.conv_3d_ndhwc_dhwcf_q", "ndhwfDHWc: ndhwc DHWcf - - ndhwf"),
        ("linalg.depthwise_conv_2d_nhwc_hwc_q", "nhwcHW: nhwc HWc - - nhwc"),
        ("linalg.depthwise_conv_2d_nhwc_hwcm_q", "nhwcmHW: nhwc HWcm - - nhwcm"),
    ] },
    Family { summary: "The sum of each window, whose shape is the second input's.", computes: Pool("add"), is_strided: true, members: &[
        ("linalg.pooling_nwc_sum", NWC), ("linalg.pooling_ncw_sum", NCW),
        ("linalg.pooling_nhwc_sum", NHWC), ("linalg.pooling_nchw_sum", NCHW), ("linalg.pooling_ndhwc_sum", NDHWC),
    ] },
    Family { summary: "The maximum of each window, whose shape is the second input's.", computes: Pool("max_signed"), is_strided: true, members: &[
        ("linalg.pooling_nwc_max", NWC), ("linalg.pooling_ncw_max", NCW),
        ("linalg.pooling_nhwc_max", NHWC), ("linalg.pooling_nchw_max", NCHW), ("linalg.pooling_ndhwc_max", NDHWC),
    ] },
    Family { summary: "The minimum of each window, whose shape is the second input's.", computes: Pool("min_signed"), is_strided: true, members: &[
        ("linalg.pooling_nwc_min", NWC), ("linalg.pooling_nhwc_min", NHWC), ("linalg.pooling_ndhwc_min", NDHWC),
    ] },
    Family { summary: "The unsigned maximum of each window, whose shape is the second input's.", computes: Pool("max_unsigned"), is_strided: true, members: &[
        ("linalg.pooling_nwc_max_unsigned", NWC), ("linalg.pooling_nhwc_max_unsigned", NHWC),
    ] },
    Family { summary: "The unsigned minimum of each window, whose shape is the second input's.", computes: Pool("min_unsigned"), is_strided: true, members: &[
        ("linalg.pooling_nwc_min_unsigned", NWC), ("linalg.pooling_nhwc_min_unsigned", NHWC),
    ] },
];

const NWC: &str = "nwcW: nwc W nwc";
const NCW: &str = "ncwW: ncw W ncw";
const NHWC: &str = "nhwcHW: nhwc HW nhwc";
const NCHW: &str = "nchwHW: nchw HW nchw";
const NDHWC: &str = "ndhwcDHW: ndhwc DHW ndhwc";

/// Where MLIR caches an op's maps. Its generic form shows that, so ours does. It must agree with the name.
const CACHED_MAPS: &str = "linalg.memoized_indexing_maps";
const WINDOW_FACTORS: [&str; 2] = ["strides", "dilations"];

pub(super) fn define(d: &mut Dialect) {
    for &(name, computes, summary) in ELEMENTWISE {
        named_op(d, name, summary, computes, Indexing(elementwise_indexing));
    }
    d.extend("linalg.copy").optional_prop("cast", CAST);
    d.extend("linalg.fill").verify(verify_fill);
    for family in FAMILIES {
        for &(name, indexing) in family.members {
            let def = named_op(d, name, family.summary, family.computes, Indexing(einsum_indexing));
            def.with(Einsum(indexing));
            if matches!(family.computes, MultiplyAdd) && Einsum(indexing).window_count() == 0 {
                def.verify(super::contraction::verify_body);
            }
            if family.is_strided {
                def.optional_prop("strides", AttrConstraint::Any).optional_prop("dilations", AttrConstraint::Any);
            }
        }
    }
}

fn named_op<'d>(
    d: &'d mut Dialect,
    name: &'static str,
    summary: &'static str,
    computes: Computes,
    indexing: Indexing,
) -> &'d mut OpDef {
    structured_op(d, name, summary, indexing, verify).with(computes).syntax(parse, print)
}

fn parse<'a>(p: &mut Parser<'a>, spec: &mut OpSpec<'a>) -> Result {
    syntax::parse_named(p, spec)?;
    if let Some(&einsum) = p.def().record::<Einsum>() {
        let maps = einsum_maps(p.ir, einsum, |name| spec.get_prop(name));
        let attrs = spec.attrs.unwrap_or(Attr::EMPTY_DICT);
        spec.attrs = Some(p.ir.with_entry(attrs, CACHED_MAPS, Some(maps_attr(p.ir, maps))));
    }
    Ok(())
}

fn print(p: &mut Printer, op: Op) {
    syntax::print_named(p, op, &[CACHED_MAPS]);
}

/// One loop for each dimension of the output. An input without dimensions is the same at every point.
fn elementwise_indexing(ir: &Ir, op: Op) -> LoopsAndMaps {
    let rank = sizes_of(ir, ir.get(op, "outputs")).len() as u32;
    let indexed = |operand| if sizes_of(ir, operand).is_empty() { 0 } else { rank };
    let maps = ir.operands(op).iter().map(|&operand| AffineMap::projection(ir, rank, 0..indexed(operand)));
    (vec![LoopKind::Parallel; rank as usize], maps.collect())
}

fn einsum_indexing(ir: &Ir, op: Op) -> LoopsAndMaps {
    let einsum = *ir.record::<Einsum>(op).expect("the table gives it one");
    (einsum.loops(), einsum_maps(ir, einsum, |name| ir.prop(op, name)))
}

fn einsum_maps(ir: &Ir, einsum: Einsum, prop: impl Fn(&str) -> Option<Attr>) -> Vec<AffineMap> {
    let [strides, dilations] = WINDOW_FACTORS.map(|name| window_factors(ir, prop(name)?, einsum.window_count()));
    einsum.maps(ir, &strides.unwrap_or_default(), &dilations.unwrap_or_default())
}

/// The elements of a dense list of `count` 64-bit integers.
fn window_factors(ir: &Ir, attr: Attr, count: usize) -> Option<Vec<i64>> {
    let dense = ir.as_dense(attr)?;
    let fits = ir.shape(dense.ty) == Some(&[count as i64]) && ir.element_type(dense.ty) == Some(Type::I64);
    fits.then(|| (0..count).filter_map(|position| ir.as_int(dense.element(ir, position))).collect())
}

fn verify(ir: &Ir, op: Op) -> Result {
    super::verify::operand_counts(ir, op)?;
    let windows = ir.record::<Einsum>(op).map_or(0, |einsum| einsum.window_count());
    for name in WINDOW_FACTORS {
        if let Some(attr) = ir.prop(op, name) {
            let wanted = ir.tensor_type(vec![windows as i64], Type::I64);
            let fits = window_factors(ir, attr, windows).is_some();
            ensure!(fits, "needs `{}` to be a dense {}, but it is {}", name, wanted, attr);
        }
    }
    if let Some(cached) = ir.attr(op, CACHED_MAPS).filter(|_| ir.record::<Einsum>(op).is_some()) {
        let implied = maps_attr(ir, einsum_indexing(ir, op).1);
        ensure!(cached == implied, "implies the maps {}, but its `{}` are {}", implied, CACHED_MAPS, cached);
    }
    Ok(())
}

fn verify_fill(ir: &Ir, op: Op) -> Result {
    let (given, wanted) = (ir.get_type(op, "inputs"), element_of(ir, ir.get(op, "outputs")));
    ensure!(!is_container(ir, given), "needs a scalar to fill with, but has {}", given);
    ensure!(given == wanted, "fills elements of type {} with a value of type {}", wanted, given);
    Ok(())
}
