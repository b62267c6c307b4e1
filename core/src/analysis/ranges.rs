//! The integer range analysis: the least and the greatest number that each integer value can be.
//!
//! A range holds for arithmetic that wraps. No overflow flag is taken on trust, because a program may break the flag's
//! promise and then discard the poison.

use rustc_hash::FxHashMap;

use crate::ir::{Ir, Op, OpDef, Type, Value};

/// The numbers from `min` to `max`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct IntRange {
    pub min: i128,
    pub max: i128,
}

impl IntRange {
    pub fn exactly(number: i128) -> IntRange {
        IntRange { min: number, max: number }
    }

    /// Every number of `width` bits, read as signed. The width is from 1 to 64.
    pub fn full(width: u32) -> IntRange {
        IntRange { min: -1 << (width - 1), max: (1 << (width - 1)) - 1 }
    }

    pub fn contains(self, number: i128) -> bool {
        (self.min..=self.max).contains(&number)
    }

    pub fn is_within(self, other: IntRange) -> bool {
        other.min <= self.min && self.max <= other.max
    }

    pub fn union(self, other: IntRange) -> IntRange {
        IntRange { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The exact results of an operation that only rises or only falls as either operand grows.
    pub fn combine(self, other: IntRange, operation: fn(i128, i128) -> i128) -> IntRange {
        let with =
            |own| IntRange::exactly(operation(own, other.min)).union(IntRange::exactly(operation(own, other.max)));
        with(self.min).union(with(self.max))
    }
}

/// What an op knows when it is asked for the range of a value that it defines.
pub struct RangeQuery<'a> {
    pub ir: &'a Ir,
    pub op: Op,
    /// A result of `op`, or an argument of one of its regions.
    pub value: Value,
    known: &'a IntRanges,
}

impl RangeQuery<'_> {
    /// The range of an operand that is read as signed.
    pub fn signed(&self, position: usize) -> Option<IntRange> {
        self.known.range(self.ir, self.ir.operand(self.op, position))
    }

    /// The range of an operand that is read as unsigned.
    pub fn unsigned(&self, position: usize) -> Option<IntRange> {
        let (signed, width) = (self.signed(position)?, self.width(position)?);
        Some(if signed.min >= 0 { signed } else { IntRange { min: 0, max: (1 << width) - 1 } })
    }

    pub fn width(&self, position: usize) -> Option<u32> {
        width_of(self.ir, self.ir.type_of(self.ir.operand(self.op, position)))
    }
}

/// Gives the exact range of a value, or `None` if nothing is known. The analysis drops a range that would wrap.
pub type InferRange = fn(&RangeQuery) -> Option<IntRange>;

/// An op's record, as MLIR's `InferIntRangeInterface`.
struct InferIntRange(InferRange);

impl OpDef {
    /// Says how the ranges of the op's results and region arguments follow from those of its operands.
    pub fn infers_range(&mut self, infer: InferRange) -> &mut Self {
        self.with(InferIntRange(infer))
    }
}

/// The ranges of the values under an op, read as signed.
#[derive(Default)]
pub struct IntRanges(FxHashMap<Value, IntRange>);

impl IntRanges {
    /// Takes one pass in the order of the text. A value that is used before its definition may be any number there.
    pub fn of(ir: &Ir, scope: Op) -> IntRanges {
        let mut ranges = IntRanges::default();
        for op in ir.walk(scope) {
            let Some(&InferIntRange(infer)) = ir.record(op) else { continue };
            let entries = ir.regions(op).iter().filter_map(|&region| ir.entry_block(region));
            for &value in ir.results(op).iter().chain(entries.flat_map(|entry| ir.args(entry))) {
                let Some(full) = full_range(ir, ir.type_of(value)) else { continue };
                let range = infer(&RangeQuery { ir, op, value, known: &ranges });
                ranges.0.extend(range.filter(|range| range.is_within(full)).map(|range| (value, range)));
            }
        }
        ranges
    }

    /// `None` unless `value` is an `index` or an integer of 1 to 64 bits.
    pub fn range(&self, ir: &Ir, value: Value) -> Option<IntRange> {
        self.inferred(value).or_else(|| full_range(ir, ir.type_of(value)))
    }

    /// `None` if nothing is known of `value` but its type.
    pub fn inferred(&self, value: Value) -> Option<IntRange> {
        self.0.get(&value).copied()
    }
}

/// Every number of an `index` or of an integer type of 1 to 64 bits, read as signed.
pub fn full_range(ir: &Ir, ty: Type) -> Option<IntRange> {
    width_of(ir, ty).map(IntRange::full)
}

fn width_of(ir: &Ir, ty: Type) -> Option<u32> {
    ir.int_width(ty).filter(|width| (1..=64).contains(width))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dialects::registry;
    use crate::exec::scalar::{Computation, Fault};
    use crate::ir::Int;
    use crate::syntax::{Source, parse};

    const WIDTH: u32 = 3;

    fn all_ranges() -> Vec<IntRange> {
        let IntRange { min, max } = IntRange::full(WIDTH);
        (min..=max).flat_map(|min| (min..=max).map(move |max| IntRange { min, max })).collect()
    }

    /// Holds the range that `line` infers against what it computes, for every pair of ranges of `%a` and `%b`.
    fn assert_sound(line: &str) {
        let text = format!("func.func @f(%a: i3, %b: i3) {{\n  %r = arith.{line}\n  return\n}}");
        let (ir, outcome) = parse(registry(), &Source::new("test.mlir", text));
        outcome.unwrap();
        let op = ir.walk(ir.root())[2];
        let (value, args) = (ir.result(op), ir.args(ir.parent_block(op).unwrap()));
        let (computation, &InferIntRange(infer)) = (Computation::of(&ir, op, 0).unwrap(), ir.record(op).unwrap());
        let expression = computation.without_promises().expression(ir.operands(op).len());
        let (full, mut informative) = (full_range(&ir, ir.type_of(value)).unwrap(), 0);
        for (left, right) in all_ranges().into_iter().flat_map(|a| all_ranges().into_iter().map(move |b| (a, b))) {
            let known = IntRanges([(args[0], left), (args[1], right)].into_iter().collect());
            let inferred = infer(&RangeQuery { ir: &ir, op, value, known: &known });
            let Some(range) = inferred.filter(|range| range.is_within(full) && *range != full) else { continue };
            informative += 1;
            for (a, b) in (left.min..=left.max).flat_map(|a| (right.min..=right.max).map(move |b| (a, b))) {
                let [a, b] = [a, b].map(|number| Int::Small(number as i64));
                match expression.apply([&a, &b, &b]) {
                    Ok(result) => assert!(range.contains(result.to_i64().unwrap().into()), "{line} on {a} and {b}"),
                    Err(fault) => assert!(!matches!(fault, Fault::Poison(_)), "{line} is poison on {a} and {b}"),
                }
            }
        }
        assert!(informative > 0, "{line} never narrows the range");
    }

    #[test]
    fn the_ranges_of_arith_hold_every_result() {
        let binary = "addi subi muli divsi divui floordivsi ceildivsi remsi remui andi ori xori shli shrsi shrui \
                      maxsi minsi maxui minui";
        binary.split_whitespace().for_each(|name| assert_sound(&format!("{name} %a, %b : i3")));
        assert_sound("muli %a, %b overflow<nsw, nuw> : i3");
        for (name, to) in
            [("extsi", "i5"), ("extui", "i5"), ("trunci", "i2"), ("index_cast", "index"), ("index_castui", "index")]
        {
            assert_sound(&format!("{name} %a : i3 to {to}"));
        }
    }
}
