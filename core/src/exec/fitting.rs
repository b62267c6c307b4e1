//! Choosing the dynamic sizes and the indices of an input so that they fit the function's ops.
//!
//! While a function with tensors is compiled, each size is followed back to the arguments. The ops' rules then speak of
//! the input alone, and a local search mends one broken rule after another. Nothing rests on its success: a run tests
//! the rules again.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::scalar::{Computation, Format};
use super::sizes::SizeOperator;
use super::{Compiler, Counted, Datum, Given, Program, Rule, Size, Slot, Sort, Trial};
use crate::ir::{AffineOp, DYNAMIC, Int, Value};

/// A formula with more operators than this is not followed.
const HEAVIEST: u32 = 48;
const MOST_RULES: usize = 256;
/// No size or index is made larger than this.
const LARGEST: i64 = 1 << 20;
/// After so many tests of a rule, the search gives up.
const MOST_TESTS: u64 = 20_000;

/// A number of an input: an argument's position, and the dimension whose size it is unless it is the argument itself.
pub type InputNumber = (usize, Option<usize>);

/// What is known of a function's sizes and indices, in terms of its input.
#[derive(Default)]
pub(super) struct Fitting {
    unknowns: Vec<InputNumber>,
    /// Each with the unknowns in it.
    rules: Vec<(Rule, Vec<usize>)>,
    indices: FxHashMap<usize, Size>,
    shapes: FxHashMap<usize, Rc<[Option<Size>]>>,
}

impl Fitting {
    fn unknown(&mut self, number: InputNumber) -> Size {
        self.unknowns.push(number);
        Size::Unknown(self.unknowns.len() - 1)
    }

    fn resolve(&self, size: &Size, frame: &[Datum]) -> Option<Size> {
        match size {
            Size::Known(_) | Size::Unknown(_) => Some(size.clone()),
            Size::Index(slot) => match frame[slot.index()] {
                Datum::Number(Int::Small(number)) => Some(Size::Known(number)),
                _ => self.indices.get(&slot.index()).cloned(),
            },
            Size::Of(slot, dim) => self.shapes.get(&slot.index())?.get(*dim)?.clone(),
            Size::Derived(derived) => {
                let [left, right] = derived.operands.each_ref().map(|operand| self.resolve(operand, frame));
                Some(Size::derived(derived.operator.clone(), left?, right?)).filter(|it| it.weight() <= HEAVIEST)
            }
        }
    }

    fn add(&mut self, rule: &Rule, frame: &[Datum]) -> Option<()> {
        let rule = rule.between([self.resolve(&rule.sides[0], frame)?, self.resolve(&rule.sides[1], frame)?]);
        let mut unknowns = Vec::new();
        rule.sides.iter().for_each(|side| gather(side, &mut unknowns));
        let is_same = |other: &Rule| {
            other.is_equality == rule.is_equality && other.sides.iter().zip(&rule.sides).all(|(a, b)| are_same(a, b))
        };
        let is_news = !unknowns.is_empty() && !are_same(&rule.sides[0], &rule.sides[1]);
        let is_wanted = is_news && self.rules.len() < MOST_RULES && !self.rules.iter().any(|it| is_same(&it.0));
        is_wanted.then(|| self.rules.push((rule, unknowns)))
    }
}

fn gather(size: &Size, unknowns: &mut Vec<usize>) {
    match size {
        Size::Unknown(unknown) if !unknowns.contains(unknown) => unknowns.push(*unknown),
        Size::Derived(derived) => derived.operands.iter().for_each(|operand| gather(operand, unknowns)),
        _ => {}
    }
}

fn are_same(left: &Size, right: &Size) -> bool {
    match (left, right) {
        (Size::Known(left), Size::Known(right)) => left == right,
        (Size::Unknown(left), Size::Unknown(right)) => left == right,
        (Size::Derived(left), Size::Derived(right)) => Rc::ptr_eq(left, right),
        _ => false,
    }
}

impl Compiler<'_> {
    /// Starts to follow sizes, from the function's `arguments`.
    pub(super) fn start_fitting(&mut self, arguments: &[Value]) {
        let mut fitting = Fitting::default();
        for (position, &argument) in arguments.iter().enumerate() {
            match self.sort(argument) {
                Sort::Number(format) if format.float.is_none() && format.width > 1 => {
                    let unknown = fitting.unknown((position, None));
                    fitting.indices.insert(position, unknown);
                }
                Sort::Shaped(shape) => {
                    let size = |(dim, &size): (usize, &i64)| {
                        Some(if size == DYNAMIC { fitting.unknown((position, Some(dim))) } else { Size::Known(size) })
                    };
                    let sizes = shape.sizes.iter().flatten().enumerate().map(size).collect();
                    fitting.shapes.insert(position, sizes);
                }
                _ => {}
            }
        }
        self.code.fitting = Some(Box::new(fitting));
    }

    /// Asks for inputs that meet `rules`. The op has to test them itself.
    pub fn note_rules(&mut self, rules: &[Rule]) {
        if let Some(fitting) = &mut self.code.fitting {
            rules.iter().for_each(|rule| _ = fitting.add(rule, &self.code.frame));
        }
    }

    /// Notes what the index in `slot` is. A slot that is set more than once counts as what it holds first.
    pub fn note_index(&mut self, slot: Slot, size: &Size) {
        if let Some(fitting) = &mut self.code.fitting
            && let Some(size) = fitting.resolve(size, &self.code.frame)
        {
            fitting.indices.entry(slot.index()).or_insert(size);
        }
    }

    /// The same for the sizes of a tensor or a buffer.
    pub fn note_shape(&mut self, slot: Slot, sizes: &[Size]) {
        if let Some(fitting) = &mut self.code.fitting {
            let sizes = sizes.iter().map(|size| fitting.resolve(size, &self.code.frame)).collect();
            fitting.shapes.entry(slot.index()).or_insert(sizes);
        }
    }

    /// Notes that `target` is the same index as `source`, or has the same sizes.
    pub fn note_copy(&mut self, target: Slot, source: Slot) {
        self.note_index(target, &Size::Index(source));
        if let Some(fitting) = &mut self.code.fitting
            && let Some(sizes) = fitting.shapes.get(&source.index()).cloned()
        {
            fitting.shapes.entry(target.index()).or_insert(sizes);
        }
    }

    /// A loop's counter counts as its last value, at which accesses reach farthest.
    pub(super) fn note_counter(&mut self, counted: &Counted) {
        if self.code.fitting.is_some() {
            let [lower, upper, step] = [counted.lower, counted.upper, counted.step].map(Size::Index);
            self.note_rules(&[Size::Known(1).at_most(step.clone(), "a step")]);
            let rounds = (upper - lower.clone() - Size::Known(1)).with(AffineOp::FloorDiv, step.clone());
            self.note_index(counted.counter, &(lower + rounds * step));
        }
    }

    pub(super) fn note_affine(&mut self, result: Slot, operator: AffineOp, [left, right]: [Slot; 2]) {
        if self.code.fitting.is_some() {
            self.note_index(result, &Size::Index(left).with(operator, Size::Index(right)));
        }
    }

    pub(super) fn note_extreme(&mut self, result: Slot, better: fn(i64, i64) -> i64, candidates: &[Slot]) {
        if self.code.fitting.is_some() && candidates.len() <= HEAVIEST as usize {
            let operator = SizeOperator::Other(Rc::new(move |left, right| Some(better(left, right))));
            let sizes = candidates.iter().copied().map(Size::Index);
            let best = sizes.reduce(|left, right| Size::derived(operator.clone(), left, right));
            best.iter().for_each(|best| self.note_index(result, best));
        }
    }

    /// Notes arithmetic on one or two scalars that gives an index.
    pub(super) fn note_computation(&mut self, computation: &Computation, result: Slot, operands: &[Slot]) {
        if self.code.fitting.is_some()
            && computation.output == Format::INDEX
            && let [left] | [left, _] = *operands
        {
            let expression = computation.expression(operands.len());
            let operator = SizeOperator::Other(Rc::new(move |a, b| expression.apply_native(a, b, b)));
            let right = Size::Index(operands[operands.len() - 1]);
            self.note_index(result, &Size::derived(operator, Size::Index(left), right));
        }
    }

    /// Notes that the current op takes tensors of one shape, and gives another.
    pub(super) fn note_elementwise(&mut self, result: Slot) {
        let (ir, op) = (self.ir, self.op);
        let mut tensors = ir.operands(op).iter().copied().filter(|&it| ir.is_tensor(ir.type_of(it)));
        let Some(first) = tensors.next().map(|tensor| self.sizes(tensor)) else { return };
        for other in tensors {
            let pairs = self.sizes(other).into_iter().zip(first.iter().cloned());
            self.note_rules(&pairs.map(|(own, wanted)| own.equals(wanted, "its operands")).collect::<Vec<_>>());
        }
        self.note_shape(result, &first);
    }
}

impl Program {
    /// Changes the sizes and integer arguments of `trial` as little as it takes for them to fit the ops of `function`, and
    /// gives the work that this took. If no such change is found, there is none.
    pub fn fit(&self, function: usize, trial: &mut Trial, given: &Given) -> u64 {
        trial.fitted.clear();
        let fitting = self.code[function].as_ref().and_then(|code| code.fitting.as_deref());
        let Some(fitting) = fitting.filter(|fitting| !fitting.rules.is_empty()) else { return 0 };
        let inputs = &self.outline.functions[function].inputs;
        let start = |&(position, dim): &InputNumber| match (given.get(position).and_then(Option::as_ref), dim) {
            (Some(constant), Some(dim)) => (constant.sizes.as_ref().and_then(|sizes| sizes.get(dim).copied()), true),
            (Some(constant), None) => (constant.at(0).as_int().ok(), true),
            (None, Some(dim)) => (Some(trial.size(position as u64, dim)), false),
            (None, None) => {
                (inputs[position].1.format().and_then(|it| trial.scalar(it, position as u64).to_i64()), false)
            }
        };
        let (values, are_fixed): (Vec<_>, Vec<_>) = fitting.unknowns.iter().map(start).unzip();
        let first: Vec<i64> = values.into_iter().map(|value| value.unwrap_or(1)).collect();
        let mut search = Search { rules: &fitting.rules, values: first.clone(), are_fixed, tests: 0 };
        if search.run().is_some() {
            let changed = (0..first.len()).filter(|&unknown| search.values[unknown] != first[unknown]);
            trial.fitted = changed.map(|unknown| (fitting.unknowns[unknown], search.values[unknown])).collect();
        }
        search.tests
    }
}

struct Search<'f> {
    rules: &'f [(Rule, Vec<usize>)],
    values: Vec<i64>,
    are_fixed: Vec<bool>,
    tests: u64,
}

impl Search<'_> {
    /// Each round mends the first broken rule through the unknown in it that has been changed least often, so that it
    /// seldom undoes an earlier round.
    fn run(&mut self) -> Option<()> {
        let (rules, mut changes) = (self.rules, vec![0usize; self.values.len()]);
        for _ in 0..16 + 4 * self.values.len() {
            let Some((rule, unknowns)) = rules.iter().find(|(rule, _)| !self.holds(rule)) else { return Some(()) };
            let free: Vec<usize> = unknowns.iter().copied().filter(|&unknown| !self.are_fixed[unknown]).collect();
            let mut mends = Vec::new();
            for &unknown in &free {
                let old = self.values[unknown];
                if let Some(value) = self.solve(rule, unknown) {
                    let broken = rules.iter().filter(|it| it.1.contains(&unknown) && !self.holds(&it.0)).count();
                    let cost = (changes[unknown] + usize::from(value == 0), broken, value < 2, value.abs_diff(old));
                    mends.push((cost, unknown, value));
                }
                self.values[unknown] = old;
            }
            // Where no single change is enough, or the same few go round in a circle, a small number makes room.
            let fresh = free.iter().copied().min_by_key(|&it| (changes[it], !self.values[it].unsigned_abs()))?;
            let (unknown, value) = match mends.into_iter().min() {
                Some(((often, ..), unknown, value)) if often <= changes[fresh] + 2 => (unknown, value),
                _ => (fresh, [2, 1, 3, 0, 4][changes[fresh] % 5]),
            };
            (self.values[unknown], changes[unknown]) = (value, changes[unknown] + 1);
            if self.tests > MOST_TESTS {
                break;
            }
        }
        None
    }

    fn value(&self, size: &Size) -> Option<i64> {
        match size {
            Size::Known(number) => Some(*number),
            Size::Unknown(unknown) => Some(self.values[*unknown]),
            Size::Derived(it) => it.operator.apply(self.value(&it.operands[0])?, self.value(&it.operands[1])?),
            Size::Index(_) | Size::Of(..) => None,
        }
    }

    fn sides(&mut self, rule: &Rule) -> Option<(i64, i64)> {
        self.tests += 1;
        self.value(&rule.sides[0]).zip(self.value(&rule.sides[1]))
    }

    fn holds(&mut self, rule: &Rule) -> bool {
        self.sides(rule).is_some_and(|(left, right)| rule.allows(left, right))
    }

    /// Sets `unknown` to the nearest value at which `rule` holds, taking its sides to move one way as the unknown does.
    fn solve(&mut self, rule: &Rule, unknown: usize) -> Option<i64> {
        let start = Some(self.values[unknown]).filter(|start| (0..=LARGEST).contains(start)).unwrap_or(1);
        let mut at = |value: i64| {
            self.values[unknown] = value;
            self.sides(rule).map(|(left, right)| (rule.allows(left, right), left < right))
        };
        let first = at(start);
        if first.is_some_and(|(holds, _)| holds) {
            return Some(start);
        }
        for end in [LARGEST, 1, 0] {
            let mut has_crossed = |value| at(value).is_some_and(|state| Some(state) != first);
            let (mut near, mut far) = (start, end);
            if !has_crossed(far) {
                continue;
            }
            while near.abs_diff(far) > 1 {
                let middle = near.midpoint(far);
                *if has_crossed(middle) { &mut far } else { &mut near } = middle;
            }
            if at(far).is_some_and(|(holds, _)| holds) {
                return Some(far);
            }
        }
        None
    }
}
