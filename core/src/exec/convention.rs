//! Calling a function across a change of its calling convention, as if it still had the signature from before.

use std::ops::Range;

use super::descriptors::index_format;
use super::{Datum, Dims, Machine, Ran, Shape, Signature, Sort, Stop, View, row_major};
use crate::exec::scalar::Format;
use crate::interfaces::Field;
use crate::ir::msg;
use crate::rewrite::SignatureChange;

/// How the arguments and the results of a function are passed since it was lowered.
pub struct Convention {
    /// The signature that it had until then.
    pub before: Signature,
    /// For each argument of that: the new ones that carry it and, for a memref, which field each is.
    arguments: Vec<(Range<usize>, Vec<Field>)>,
}

impl Convention {
    /// `None` if every value is still passed with the same bits in the same place.
    pub(super) fn between(old: &Signature, new: &Signature, change: &SignatureChange) -> Option<Convention> {
        let (old_inputs, old_results, inputs, results) = (&old.inputs, &old.results, &new.inputs, &new.results);
        let keeps_bits = |((_, old), (_, new)): (&(_, Sort), &(_, Sort))| match (old, new) {
            (Sort::Number(old), Sort::Number(new)) => old.width == new.width,
            _ => old == new,
        };
        let is_same = (old_inputs.len(), old_results.len(), old.has_body)
            == (inputs.len(), results.len(), new.has_body)
            && old_inputs.iter().zip(inputs).chain(old_results.iter().zip(results)).all(keeps_bits);
        let arguments = change.arguments.iter().cloned().zip(change.fields.clone()?).collect();
        (!is_same).then(|| Convention { before: old.clone(), arguments })
    }

    /// The arguments of `callee`, given those that it took before.
    pub(super) fn lower_arguments(&self, machine: &mut Machine, callee: &Signature, old: &[Datum]) -> Ran<Vec<Datum>> {
        let mut passed = Vec::new();
        for ((datum, (_, sort)), (range, fields)) in old.iter().zip(&self.before.inputs).zip(&self.arguments) {
            let carriers = &callee.inputs[range.clone()];
            let index = number_format(carriers.iter().map(|(_, sort)| sort));
            check_layout(sort, index)?;
            match (datum.as_view(), fields.is_empty()) {
                (_, true) => passed.push(machine.convert_whole(datum, sort, &carriers[0].1)?),
                (None, false) => passed.extend(fields.iter().map(|_| datum.clone())),
                (Some(view), false) => {
                    for (&field, (_, carrier)) in fields.iter().zip(carriers) {
                        passed.push(match carrier {
                            // A pointer of C is a view, as the memref was.
                            Sort::Shaped(_) => datum.clone(),
                            _ => machine.field_of(view, field, index)?,
                        });
                    }
                }
            }
        }
        Ok(passed)
    }

    /// The arguments that `callee` would have taken before.
    pub(super) fn lift_arguments(&self, machine: &mut Machine, callee: &Signature, new: &[Datum]) -> Ran<Vec<Datum>> {
        let lift = |((_, sort), (range, fields)): (&(_, Sort), &(Range<usize>, Vec<Field>))| {
            let (values, carriers) = (&new[range.clone()], &callee.inputs[range.clone()]);
            let index = number_format(carriers.iter().map(|(_, sort)| sort));
            check_layout(sort, index)?;
            match sort.shape().filter(|_| !fields.is_empty()) {
                Some(shape) if let Datum::View(first) = &values[0] => lift_pointer(first, shape, fields, values),
                Some(_) if values[0].as_view().is_some() => Ok(values[0].clone()),
                Some(shape) => {
                    machine.view_from(shape, index, &|it| values.get(fields.iter().position(|&own| own == it)?))
                }
                None => machine.convert(&values[0], &carriers[0].1, sort),
            }
        };
        self.before.inputs.iter().zip(&self.arguments).map(lift).collect()
    }

    /// Whether the results were packed into one.
    fn is_packed(&self, callee: &Signature) -> bool {
        callee.results.len() < self.before.results.len()
    }

    /// The results that `callee` would have given before.
    pub(super) fn lift_results(&self, machine: &mut Machine, callee: &Signature, new: &[Datum]) -> Ran<Vec<Datum>> {
        let lift = |(position, (_, sort)): (usize, &(_, Sort))| {
            let (datum, carrier) = match self.is_packed(callee) {
                true => (new[0].member(position as u64), callee.results[0].1.member(&[position as i64])),
                false => (&new[position], Some(&callee.results[position].1)),
            };
            let carrier = carrier.ok_or_else(Stop::unsupported_types)?;
            check_layout(sort, index_format(carrier).unwrap_or(Format::INDEX))?;
            let lifted = machine.convert(datum, carrier, sort)?;
            // The caller frees the descriptor that an unranked result points to.
            if lifted.as_view().is_some() && sort.shape().is_some_and(|it| it.sizes.is_none()) && carrier.has_pointer()
            {
                machine.free(datum.nested_member(&Field::Ranked.position()).as_int()?)?;
            }
            Ok(lifted)
        };
        self.before.results.iter().enumerate().map(lift).collect()
    }

    /// The results of `callee`, given those that it gave before.
    pub(super) fn lower_results(&self, machine: &mut Machine, callee: &Signature, old: &[Datum]) -> Ran<Vec<Datum>> {
        let lower = |machine: &mut Machine, position: usize, carrier: &Sort| {
            let sort = &self.before.results[position].1;
            check_layout(sort, index_format(carrier).unwrap_or(Format::INDEX))?;
            if sort.shape().is_some_and(|shape| shape.sizes.is_none()) {
                return Err(Stop::unsupported(msg!("calls an external function that gives an unranked memref")));
            }
            machine.convert_whole(&old[position], sort, carrier)
        };
        match &callee.results[..] {
            [(_, Sort::Aggregate(all))] if self.is_packed(callee) => {
                Ok(vec![machine.aggregate(all, &mut |machine, it| lower(machine, it as usize, all.member(it).1))?])
            }
            results => results.iter().enumerate().map(|(position, (_, sort))| lower(machine, position, sort)).collect(),
        }
    }
}

/// The buffer that a pointer of C stands for, with the open sizes and strides that `values` has for `fields`.
fn lift_pointer(first: &View, shape: &Shape, fields: &[Field], values: &[Datum]) -> Ran<Datum> {
    let fill = |typed: &[i64], field: fn(usize) -> Field| -> Ran<Dims> {
        let given = |dim| fields.iter().position(|&it| it == field(dim)).map(|at| values[at].as_int());
        typed.iter().enumerate().map(|(dim, &number)| given(dim).unwrap_or(Ok(number))).collect()
    };
    let sizes = fill(shape.sizes.as_deref().unwrap_or_default(), Field::Size)?;
    let strides =
        shape.layout.as_ref().map_or_else(|| Ok(row_major(&sizes)), |layout| fill(&layout.0, Field::Stride))?;
    first.relaid(first.offset, sizes, strides).map(Datum::from).ok_or_else(Stop::unsupported_types)
}

/// The format of the first number among `sorts`, which for the fields of a descriptor is that of all.
fn number_format<'s>(mut sorts: impl Iterator<Item = &'s Sort>) -> Format {
    sorts.find_map(|sort| if let Sort::Number(format) = sort { Some(*format) } else { None }).unwrap_or(Format::INDEX)
}

/// Refuses a buffer whose cells the interpreter does not keep as the bytes that lowered code expects.
fn check_layout(sort: &Sort, index: Format) -> Ran {
    let Some(element) = sort.shape().filter(|shape| shape.is_buffer).map(|shape| &shape.element) else { return Ok(()) };
    let scalar = element.shape().filter(|shape| !shape.is_buffer).map_or(element, |shape| &shape.element);
    let is_plain = element.as_element().lanes.is_some() || matches!(element, Sort::Number(_));
    match is_plain && (*scalar != Sort::Number(Format::INDEX) || index.width == 64) {
        true => Ok(()),
        false => {
            Err(Stop::unsupported(msg!("passes a memref whose elements the check cannot lay out for lowered code")))
        }
    }
}

impl Machine {
    /// Like [`convert`](Self::convert), but an `index` must fit the narrower integer that it has become.
    fn convert_whole(&mut self, datum: &Datum, from: &Sort, to: &Sort) -> Ran<Datum> {
        match (datum, self.convert(datum, from, to)?) {
            (Datum::Number(old), Datum::Number(new)) if *old != new => {
                Err(Stop::unsupported(msg!("passes the index {}, which does not fit its new width", old.to_string())))
            }
            (_, converted) => Ok(converted),
        }
    }
}
