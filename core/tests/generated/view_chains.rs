//! Chains of views still reach the same element once they are simplified, or folded into the load at their end.

use std::fmt::Write;

use fastrand::Rng;

use crate::pipelines::check;
use crate::seeds;

#[test]
fn views_keep_their_elements() {
    for seed in seeds(40) {
        check(seed, &chain(seed), ["canonicalize", "fold-memref-alias-ops"][seed as usize % 2]);
    }
}

/// A number, and whether types and ops spell it out.
#[derive(Clone, Copy)]
struct Number(i64, bool);

impl Number {
    fn times(self, other: Number) -> Number {
        let is_zero = |number: Number| number.1 && number.0 == 0;
        Number(self.0 * other.0, self.1 && other.1 || is_zero(self) || is_zero(other))
    }

    fn spell(self) -> String {
        if self.1 { self.0.to_string() } else { "?".into() }
    }
}

#[derive(Clone)]
struct View {
    /// Sizes and strides.
    dims: Vec<(Number, Number)>,
    /// `None` for the identity layout.
    offset: Option<Number>,
}

impl View {
    fn contiguous(sizes: &[Number]) -> View {
        View { dims: with_strides(sizes, Number(1, true)), offset: None }
    }

    fn sizes(&self) -> Vec<Number> {
        self.dims.iter().map(|dim| dim.0).collect()
    }

    /// What a reshape with these dimensions gives: MLIR keeps the identity layout, and `strided<[1]>` counts as that.
    fn reshaped(&self, dims: Vec<(Number, Number)>) -> View {
        let is_plain =
            matches!((self.offset, &self.dims[..]), (None, _) | (Some(Number(0, true)), [(_, Number(1, true))]));
        let view = View { dims, offset: self.offset };
        if is_plain { View::contiguous(&view.sizes()) } else { view }
    }

    fn ty(&self) -> String {
        let shape: String = self.dims.iter().map(|dim| dim.0.spell() + "x").collect();
        let strides: Vec<String> = self.dims.iter().map(|dim| dim.1.spell()).collect();
        let layout =
            self.offset.map(|offset| format!(", strided<[{}], offset: {}>", strides.join(", "), offset.spell()));
        format!("memref<{shape}i32{}>", layout.unwrap_or_default())
    }
}

fn with_strides(sizes: &[Number], innermost: Number) -> Vec<(Number, Number)> {
    let stride = |dim: usize| sizes[dim + 1..].iter().fold(innermost, |stride, &size| stride.times(size));
    sizes.iter().enumerate().map(|(dim, &size)| (size, stride(dim))).collect()
}

struct Chain {
    rng: Rng,
    body: String,
    values: usize,
}

pub fn chain(seed: u64) -> String {
    let mut chain = Chain { rng: Rng::with_seed(seed), body: String::new(), values: 0 };
    let sizes: Vec<Number> = (0..3).map(|_| Number([1, 2, 4, 6][chain.rng.usize(..4)], true)).collect();
    let (input, mut value) = (View::contiguous(&sizes), "%input".to_owned());
    let mut view = input.clone();
    for _ in 0..chain.rng.usize(2..7) {
        let make = [Chain::cast, Chain::subview, Chain::collapse, Chain::expand][chain.rng.usize(..4)];
        let (op, next) = make(&mut chain, &value, &view);
        let word = if op.contains("_shape") { "into" } else { "to" };
        value = chain.define(&format!("{op} : {} {word} {}", view.ty(), next.ty()));
        view = next;
    }
    let indices: Vec<Number> = view.dims.iter().map(|dim| Number(chain.rng.i64(0..dim.0.0), false)).collect();
    let indices = chain.list(&indices);
    let element = chain.define(&format!("memref.load {value}{indices} : {}", view.ty()));
    format!(
        "func.func private @zero() -> index {{\n  %zero = arith.constant 0 : index\n  return %zero : index\n}}\n\
         func.func @kernel(%input: {}) -> i32 {{\n  %zero = call @zero() : () -> index\n{}  return {element} : i32\n}}\n",
        input.ty(),
        chain.body
    )
}

impl Chain {
    fn define(&mut self, op: &str) -> String {
        self.values += 1;
        writeln!(self.body, "  %{} = {op}", self.values).unwrap();
        format!("%{}", self.values)
    }

    fn number(&mut self, value: i64) -> Number {
        Number(value, self.rng.u8(..3) > 0)
    }

    /// An operand is a constant, or a value that no fold can see through.
    fn list(&mut self, numbers: &[Number]) -> String {
        let mut entry = |&Number(value, is_static)| {
            if is_static {
                return value.to_string();
            }
            let constant = self.define(&format!("arith.constant {value} : index"));
            if self.rng.bool() { constant } else { self.define(&format!("arith.addi {constant}, %zero : index")) }
        };
        format!("[{}]", numbers.iter().map(&mut entry).collect::<Vec<_>>().join(", "))
    }

    fn cast(&mut self, source: &str, view: &View) -> (String, View) {
        let dims = view.dims.iter().map(|dim| (self.number(dim.0.0), self.number(dim.1.0))).collect();
        let cast = View { dims, offset: view.offset.map(|offset| self.number(offset.0)) };
        (format!("memref.cast {source}"), if cast.offset.is_none() { View::contiguous(&cast.sizes()) } else { cast })
    }

    fn subview(&mut self, source: &str, view: &View) -> (String, View) {
        let (mut lists, mut dims) = (<[Vec<Number>; 3]>::default(), Vec::new());
        let mut offset = view.offset.unwrap_or(Number(0, true));
        for &(extent, stride) in &view.dims {
            let (start, step) = (self.rng.i64(0..extent.0) / 2, self.rng.i64(1..5).max(3) - 2);
            let most = (extent.0 - 1 - start) / step + 1;
            let size = if self.rng.bool() { most } else { 1 };
            let [start, size, step] = [start, size, step].map(|value| self.number(value));
            lists.iter_mut().zip([start, size, step]).for_each(|(list, number)| list.push(number));
            let shift = start.times(stride);
            offset = Number(offset.0 + shift.0, offset.1 && shift.1);
            if !matches!(size, Number(1, true)) || self.rng.bool() {
                dims.push((size, stride.times(step)));
            }
        }
        let lists = lists.map(|list| self.list(&list)).join(" ");
        (format!("memref.subview {source}{lists}"), View { dims, offset: Some(offset) })
    }

    fn collapse(&mut self, source: &str, view: &View) -> (String, View) {
        let (mut groups, mut dims) = (Vec::<Vec<usize>>::new(), Vec::<(Number, Number)>::new());
        for (dim, &(size, stride)) in view.dims.iter().enumerate() {
            match (groups.last_mut(), dims.last_mut()) {
                (Some(group), Some(joined)) if joined.1.0 == stride.0 * size.0 && self.rng.u8(..3) > 0 => {
                    group.push(dim);
                    // A unit dimension's stride means nothing, and a dynamic one may be such.
                    let stride =
                        if matches!(size, Number(1, true)) { joined.1 } else { Number(stride.0, stride.1 && size.1) };
                    *joined = (joined.0.times(size), stride);
                }
                _ => {
                    groups.push(vec![dim]);
                    dims.push((size, stride));
                }
            }
        }
        (format!("memref.collapse_shape {source} {groups:?}"), view.reshaped(dims))
    }

    fn expand(&mut self, source: &str, view: &View) -> (String, View) {
        let (mut groups, mut dims) = (Vec::<Vec<usize>>::new(), Vec::new());
        for &(size, stride) in &view.dims {
            let factor =
                self.rng.choice((1..=size.0).filter(|factor| size.0 % factor == 0).collect::<Vec<_>>()).unwrap();
            let split = [Number(size.0 / factor, size.1), Number(factor, size.1 || self.rng.bool())];
            let sizes = if self.rng.bool() && view.dims.len() < 5 { &split[..] } else { &[size] };
            groups.push((dims.len()..dims.len() + sizes.len()).collect());
            dims.extend(with_strides(sizes, stride));
        }
        let expanded = view.reshaped(dims);
        let sizes = self.list(&expanded.sizes());
        (format!("memref.expand_shape {source} {groups:?} output_shape {sizes}"), expanded)
    }
}
