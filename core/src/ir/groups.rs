//! An op's operands and results by the names that its definition gives them.
//!
//! These assume that the op has the operands and results that its definition asks for; the verifier checks that first.

use std::ops::Range;

use super::{Arity, Edge, Group, Ir, Op, Type, Value};

/// The property that holds the size of each operand group.
pub const SEGMENT_SIZES: &str = "operandSegmentSizes";

impl Ir {
    /// The operands or results of the group `name`.
    pub fn group(&self, op: Op, name: &str) -> &[Value] {
        let def = self.def(op);
        if let Some(group) = position_of(&def.operands, name) {
            return &self.operands(op)[self.operand_range(op, group)];
        }
        let group = position_of(&def.results, name).unwrap_or_else(|| panic!("`{}` has no group `{name}`", def.name));
        &self.results(op)[self.result_range(op, group)]
    }

    /// The one value of the group `name`.
    pub fn get(&self, op: Op, name: &str) -> Value {
        self.group(op, name)[0]
    }

    /// The type of the one value of the group `name`.
    pub fn get_type(&self, op: Op, name: &str) -> Type {
        self.type_of(self.get(op, name))
    }

    /// The positions of the operand group `name`.
    pub fn group_range(&self, op: Op, name: &str) -> Range<usize> {
        self.operand_range(op, self.operand_group(op, name))
    }

    #[inline]
    pub fn operand_range(&self, op: Op, group: usize) -> Range<usize> {
        let def = self.def(op);
        match def.open_groups[..] {
            [] => group..group + 1,
            [open] => {
                let after = |group| self.operands(op).len() + group + 1 - def.operands.len();
                let start = if group > open { after(group) - 1 } else { group };
                start..if group < open { group + 1 } else { after(group) }
            }
            _ => self.range_among_several(op, group),
        }
    }

    #[inline]
    pub fn result_range(&self, op: Op, group: usize) -> Range<usize> {
        match &self.def(op).results[..] {
            [_] => 0..self.results(op).len(),
            groups => even_share(groups, self.results(op).len(), group),
        }
    }

    /// Replaces the operands of the group `name`, keeping segment sizes right.
    pub fn set_group(&mut self, op: Op, name: &str, values: &[Value]) {
        self.splice_group(op, name, self.group_range(op, name), values);
    }

    /// The positions of the operands that go to a successor. An unknown terminator does not say.
    pub fn successor_operand_range(&self, op: Op, successor: usize) -> Option<Range<usize>> {
        let defs = &self.def(op).successors;
        let def = defs.get(successor).or(defs.last()).filter(|def| !def.operands.is_empty())?;
        let group = self.group_range(op, &def.operands);
        let Some(sizes) = &def.sizes else { return Some(group) };
        let within = segment(self.ints_prop(op, sizes), successor + 1 - defs.len());
        Some(group.start + within.start..group.start + within.end)
    }

    pub fn successor_operands(&self, op: Op, successor: usize) -> Option<&[Value]> {
        Some(&self.operands(op)[self.successor_operand_range(op, successor)?])
    }

    /// What is passed along `edge`, if its terminator says.
    pub fn edge_operands(&self, edge: Edge) -> Option<&[Value]> {
        self.successor_operands(self.edge_source(edge), self.edge_position(edge))
    }

    pub fn set_successor_operands(&mut self, op: Op, successor: usize, values: &[Value]) {
        let range = self.successor_operand_range(op, successor).expect("the terminator says what it passes on");
        let shared = self.shared_def(op);
        let defs = &shared.successors;
        let def = &defs[successor.min(defs.len() - 1)];
        if let Some(sizes) = &def.sizes {
            self.resize_segment(op, sizes, successor + 1 - defs.len(), values.len());
        }
        self.splice_group(op, &def.operands, range, values);
    }

    fn range_among_several(&self, op: Op, group: usize) -> Range<usize> {
        match self.def(op) {
            def if def.has_segment_sizes() => segment(self.ints_prop(op, SEGMENT_SIZES), group),
            def => even_share(&def.operands, self.operands(op).len(), group),
        }
    }

    fn operand_group(&self, op: Op, name: &str) -> usize {
        let def = self.def(op);
        position_of(&def.operands, name).unwrap_or_else(|| panic!("`{}` has no operands `{name}`", def.name))
    }

    fn splice_group(&mut self, op: Op, name: &str, range: Range<usize>, values: &[Value]) {
        if self.def(op).has_segment_sizes() {
            let size = self.group_range(op, name).len() - range.len() + values.len();
            self.resize_segment(op, SEGMENT_SIZES, self.operand_group(op, name), size);
        }
        let old = self.operands(op);
        self.set_operands(op, &[&old[..range.start], values, &old[range.end..]].concat());
    }

    fn resize_segment(&mut self, op: Op, prop: &str, segment: usize, size: usize) {
        let mut sizes = self.ints_prop(op, prop).to_vec();
        sizes[segment] = size as i64;
        self.set_prop(op, prop, self.ints_attr(Type::I32, sizes));
    }
}

fn position_of(groups: &[Group], name: &str) -> Option<usize> {
    groups.iter().position(|group| group.name == name)
}

fn segment(sizes: &[i64], position: usize) -> Range<usize> {
    let start = sizes[..position].iter().sum::<i64>() as usize;
    start..start + sizes[position] as usize
}

/// Single groups take one value each, and the others share what is left.
fn even_share(groups: &[Group], total: usize, position: usize) -> Range<usize> {
    let singles = groups.iter().filter(|group| group.arity == Arity::One).count();
    let share = (total - singles).checked_div(groups.len() - singles).unwrap_or(0);
    let size = |group: &Group| if group.arity == Arity::One { 1 } else { share };
    let start = groups[..position].iter().map(size).sum();
    start..start + size(&groups[position])
}
