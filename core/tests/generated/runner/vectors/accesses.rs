//! Transfers, loads and stores. Each prints what it reads, and then the whole buffer.

use super::{Case, affine_map, list, mask_type, shaped};

pub(super) const FAMILIES: &[fn(&mut Case)] = &[transfers, transfers, transfers, rows, indexed];

/// Runs `access` on a new buffer and its type. The buffer is filled and printed with scalar ops.
fn with_buffer(c: &mut Case, sizes: &[usize], access: impl FnOnce(&mut Case, &str, &str)) {
    let (ty, element) = (shaped("memref", sizes, c.element), c.element);
    let buffer = c.body.value(&format!("memref.alloca() : {ty}"));
    let numbers = [0, 1, 2].map(|number| c.body.value(&format!("arith.constant {number} : index")));
    let mut places = vec![Vec::new()];
    for &size in sizes {
        places = places
            .iter()
            .flat_map(|place| numbers[..size].iter().map(move |it| [&place[..], &[it]].concat()))
            .collect();
    }
    for place in &places {
        let value = c.part(&[]);
        c.body.line(&format!("memref.store {value}, {buffer}[{}] : {ty}", list(place)));
    }
    access(c, &buffer, &ty);
    for place in &places {
        c.show(&format!("memref.load {buffer}[{}] : {ty}", list(place)), element);
    }
}

fn transfers(c: &mut Case) {
    let all = c.sizes(0..=3);
    let first: Vec<usize> = all.iter().map(|&size| c.rng.usize(..size)).collect();
    with_buffer(c, &all, |c, buffer, memref| {
        for is_read in [true, false] {
            let mut along: Vec<Option<usize>> = (0..all.len()).map(Some).collect();
            c.rng.shuffle(&mut along);
            along.truncate(c.rng.usize(..=all.len()));
            if is_read && c.rng.u8(..3) == 0 {
                along.insert(c.rng.usize(..=along.len()), None);
            }
            let mut dims: Vec<(Option<usize>, usize)> = along.iter().map(|&dim| (dim, c.rng.usize(1..=3))).collect();
            let sizes: Vec<usize> = dims.iter().map(|dim| dim.1).collect();
            let in_bounds = list(
                dims.iter().map(|&(dim, size)| dim.is_none_or(|dim| first[dim] + size <= all[dim] && c.rng.bool())),
            );
            dims.sort();
            let masked: Vec<usize> = dims.iter().filter_map(|&(dim, size)| dim.map(|_| size)).collect();
            let mask = if masked.is_empty() || c.rng.bool() {
                String::new()
            } else {
                format!(", {}", c.vector_of(&masked, "i1"))
            };
            let attrs = format!("{{permutation_map = {}, in_bounds = [{in_bounds}]}}", affine_map(all.len(), along));
            let (place, ty) = (format!("{buffer}[{}]", c.indices(&first)), c.ty(&sizes));
            if is_read {
                let read = format!("vector.transfer_read {place}, {}{mask} {attrs} : {memref}, {ty}", c.part(&[]));
                if masked.is_empty() { c.show(&read, &ty) } else { c.show_masked(&read, &masked, &ty) }
            } else {
                let value = c.vector(&sizes);
                c.body.line(&format!("vector.transfer_write {value}, {place}{mask} {attrs} : {ty}, {memref}"));
            }
        }
    });
}

fn rows(c: &mut Case) {
    let all = c.sizes(1..=2);
    let first: Vec<usize> = all.iter().map(|&size| c.rng.usize(..size)).collect();
    let sizes: Vec<usize> =
        all.iter().zip(&first).map(|(size, first)| size - first).skip(c.rng.usize(..all.len())).collect();
    with_buffer(c, &all, |c, buffer, memref| {
        let (place, ty, value) = (format!("{buffer}[{}]", c.indices(&first)), c.ty(&sizes), c.vector(&sizes));
        c.show(&format!("vector.load {place} : {memref}, {ty}"), &ty);
        c.body.line(&format!("vector.store {value}, {place} : {memref}, {ty}"));
        for [load, store] in [["maskedload", "maskedstore"], ["expandload", "compressstore"]] {
            let rest = format!(
                "{place}, {}, {} : {memref}, {}, {ty}",
                c.vector_of(&sizes, "i1"),
                c.vector(&sizes),
                mask_type(&sizes)
            );
            c.show(&format!("vector.{load} {rest} into {ty}"), &ty);
            c.body.line(&format!("vector.{store} {rest}"));
        }
    });
}

fn indexed(c: &mut Case) {
    let (all, sizes) = (c.sizes(1..=2), c.sizes(1..=2));
    with_buffer(c, &all, |c, buffer, memref| {
        let (numbers, ty, any) = (shaped("vector", &sizes, "i8"), c.ty(&sizes), c.vector_of(&sizes, "i8"));
        let count = c.body.value(&format!("arith.constant dense<{}> : {numbers}", all.iter().product::<usize>()));
        let inside = c.body.value(&format!("arith.remui {any}, {count} : {numbers}"));
        let operands = format!(
            "{buffer}[{}] [{inside}], {}, {}",
            c.indices(&vec![0; all.len()]),
            c.vector_of(&sizes, "i1"),
            c.vector(&sizes)
        );
        let rest = format!("{operands} : {memref}, {numbers}, {}, {ty}", mask_type(&sizes));
        c.show_masked(&format!("vector.gather {rest} into {ty}"), &sizes, &ty);
        c.body.line(&format!("vector.scatter {rest}"));
    });
}
