//! Ops that rearrange and combine vectors.

use super::{Case, affine_map, list, mask_type};

pub(super) const FAMILIES: &[fn(&mut Case)] = &[
    broadcast,
    reshape,
    shuffle,
    slices,
    positions,
    reductions,
    scan,
    contract,
    contract,
    outer_product,
    mask,
    quotients,
];

fn broadcast(c: &mut Case) {
    let to = c.sizes(0..=3);
    let from: Vec<usize> =
        to[c.rng.usize(..=to.len())..].iter().map(|&size| if c.rng.bool() { 1 } else { size }).collect();
    let source = c.vector(&from);
    c.show(&format!("vector.broadcast {source} : {} to {}", c.ty(&from), c.ty(&to)), &c.ty(&to));
}

fn reshape(c: &mut Case) {
    let from = c.sizes(2..=3);
    let (source, mut order) = (c.vector(&from), (0..from.len()).collect::<Vec<_>>());
    c.rng.shuffle(&mut order);
    let to: Vec<usize> = order.iter().map(|&dim| from[dim]).collect();
    c.show(&format!("vector.transpose {source}, {order:?} : {} to {}", c.ty(&from), c.ty(&to)), &c.ty(&to));
    let cut = c.rng.usize(..to.len());
    let to = [&to[..cut], &[to[cut..].iter().product::<usize>()]].concat();
    c.show(&format!("vector.shape_cast {source} : {} to {}", c.ty(&from), c.ty(&to)), &c.ty(&to));
}

fn shuffle(c: &mut Case) {
    let rest = c.sizes(0..=1);
    let [first, second, result] = [(); 3].map(|()| [&[c.rng.usize(1..=3)], &rest[..]].concat());
    let picks: Vec<usize> = (0..result[0]).map(|_| c.rng.usize(..first[0] + second[0])).collect();
    let operands = list([c.vector(&first), c.vector(&second)]);
    c.show(&format!("vector.shuffle {operands} {picks:?} : {}, {}", c.ty(&first), c.ty(&second)), &c.ty(&result));
    let (mut both, operands) = (first.clone(), list([c.vector(&first), c.vector(&first)]));
    both[rest.len()] *= 2;
    c.show(&format!("vector.interleave {operands} : {} -> {}", c.ty(&first), c.ty(&both)), &c.ty(&both));
}

fn slices(c: &mut Case) {
    let all = c.sizes(1..=3);
    let sizes: Vec<usize> = all.iter().map(|&size| c.rng.usize(1..=size)).collect();
    let offsets: Vec<usize> = all.iter().zip(&sizes).map(|(whole, part)| c.rng.usize(..=whole - part)).collect();
    let (whole, part, ty, part_type) = (c.vector(&all), c.vector(&sizes), c.ty(&all), c.ty(&sizes));
    let place = format!("offsets = {offsets:?}, strides = {:?}", vec![1; all.len()]);
    c.show(
        &format!("vector.extract_strided_slice {whole} {{{place}, sizes = {sizes:?}}} : {ty} to {part_type}"),
        &part_type,
    );
    c.show(&format!("vector.insert_strided_slice {part}, {whole} {{{place}}} : {part_type} into {ty}"), &ty);
}

fn positions(c: &mut Case) {
    let all = c.sizes(0..=3);
    let (outer, inner) = all.split_at(c.rng.usize(..=all.len()));
    let position: Vec<usize> = outer.iter().map(|&size| c.rng.usize(..size)).collect();
    let position = if c.rng.bool() { list(&position) } else { c.indices(&position) };
    let (whole, part, ty, part_type) = (c.vector(&all), c.part(inner), c.ty(&all), c.part_type(inner));
    c.show(&format!("vector.extract {whole}[{position}] : {part_type} from {ty}"), &part_type);
    c.show(&format!("vector.insert {part}, {whole}[{position}] : {part_type} into {ty}"), &ty);
}

fn kind(c: &mut Case) -> &'static str {
    let kinds: &[&str] = match c.element {
        "f32" | "f64" => &["add", "add", "mul", "minnumf", "maxnumf", "minimumf", "maximumf"],
        _ => &["add", "add", "mul", "minsi", "maxsi", "minui", "maxui", "and", "or", "xor"],
    };
    kinds[c.rng.usize(..kinds.len())]
}

fn reductions(c: &mut Case) {
    let all = c.sizes(1..=3);
    let (reduced, kept): (Vec<usize>, Vec<usize>) = (0..all.len()).partition(|_| c.rng.bool());
    let kept: Vec<usize> = kept.iter().map(|&dim| all[dim]).collect();
    if !reduced.is_empty() {
        let (operands, ty, kind) = (list([c.vector(&all), c.part(&kept)]), c.part_type(&kept), kind(c));
        c.show_masked(
            &format!("vector.multi_reduction <{kind}>, {operands} {reduced:?} : {} to {ty}", c.ty(&all)),
            &all,
            &ty,
        );
    }
    let (row, kind, element) = (&all[..1], kind(c), c.element);
    let operands = [c.vector(row), c.part(&[])];
    let operands = list(&operands[..c.rng.usize(1..=2)]);
    c.show_masked(&format!("vector.reduction <{kind}>, {operands} : {} into {element}", c.ty(row)), row, element);
}

fn scan(c: &mut Case) {
    let all = c.sizes(1..=3);
    let (dim, is_inclusive, kind) = (c.rng.usize(..all.len()), c.rng.bool(), kind(c));
    let rest = [&all[..dim], &all[dim + 1..]].concat();
    let (operands, types, name) = (list([c.vector(&all), c.vector(&rest)]), [c.ty(&all), c.ty(&rest)], c.body.name());
    let attrs = format!("inclusive = {is_inclusive}, reduction_dim = {dim}");
    c.body.line(&format!("{name}:2 = vector.scan <{kind}>, {operands} {{{attrs}}} : {}", list(&types)));
    c.body.line(&format!("vector.print {name}#0 : {}\nvector.print {name}#1 : {}", types[0], types[1]));
}

fn contract(c: &mut Case) {
    // A loop is named by the one operand that does not have it, or by 3 if all have it. So 2 is a reduction.
    let mut loops = if c.rng.bool() { vec![0, 1] } else { (0..c.rng.usize(..=3)).map(|_| c.rng.usize(..4)).collect() };
    loops.insert(c.rng.usize(..=loops.len()), 2);
    let space: Vec<usize> = loops.iter().map(|_| c.rng.usize(1..=3)).collect();
    let maps = [0, 1, 2].map(|operand| {
        let mut map: Vec<usize> = (0..loops.len()).filter(|&dim| loops[dim] != operand).collect();
        c.rng.shuffle(&mut map);
        map
    });
    let sizes = maps.each_ref().map(|map| map.iter().map(|&dim| space[dim]).collect::<Vec<_>>());
    let (operands, types) = (list(sizes.iter().map(|it| c.part(it))), sizes.each_ref().map(|it| c.part_type(it)));
    let maps = list(maps.map(|map| affine_map(loops.len(), map.into_iter().map(Some))));
    let iterators = list(loops.iter().map(|&it| if it == 2 { "\"reduction\"" } else { "\"parallel\"" }));
    let traits = format!("indexing_maps = [{maps}], iterator_types = [{iterators}], kind = #vector.kind<{}>", kind(c));
    c.show_masked(
        &format!("vector.contract {{{traits}}} {operands} : {} into {}", list(&types[..2]), types[2]),
        &space,
        &types[2],
    );
}

fn outer_product(c: &mut Case) {
    let (all, kind) = (c.sizes(1..=2), kind(c));
    let operands = list([c.vector(&all[..1]), c.part(&all[1..]), c.vector(&all)]);
    let types = list([c.ty(&all[..1]), c.part_type(&all[1..])]);
    c.show_masked(
        &format!("vector.outerproduct {operands} {{kind = #vector.kind<{kind}>}} : {types}"),
        &all,
        &c.ty(&all),
    );
}

fn mask(c: &mut Case) {
    let all = c.sizes(1..=3);
    let sizes: Vec<usize> = all.iter().map(|_| [0, 1, 2, 2, 1 << 32][c.rng.usize(..5)]).collect();
    let (sizes, ty) = (c.indices(&sizes), mask_type(&all));
    c.show(&format!("vector.create_mask {sizes} : {ty}"), &ty);
}

fn quotients(c: &mut Case) {
    for name in ["ceildivs", "floordivs", "ceildivu", "rems"] {
        let numbers = [[i64::MIN, -7, 0, 6, 7, i64::MAX][c.rng.usize(..6)], [-3, -2, 2, 3][c.rng.usize(..4)]];
        let operands = list(numbers.map(|number| c.hidden(&number.to_string(), "index")));
        c.show(&format!("index.{name} {operands}"), "index");
    }
}
