//! What an unknown function without a body does: it reads its arguments, may write its buffers, and gives generated results.

use std::rc::Rc;

use super::{
    Charge, Datum, Dims, Machine, Ran, Shape, Signature, SignatureMap, SignatureMaps, Sort, Stop, Storage, Trial, View,
};
use crate::ir::msg;

/// A call of a function that has no body.
pub struct ExternalCall {
    pub callee: String,
    /// Each argument as it was then.
    pub arguments: Vec<(Datum, Sort)>,
    pub writes: Writes,
    _charge: Charge,
}

/// The buffers that an external call wrote: the position, the sizes and the strides of each.
pub type Writes = Rc<[(usize, Dims, Dims)]>;

impl Machine {
    pub(super) fn call_external(
        &mut self,
        callee: &Signature,
        signature_maps: &SignatureMaps,
        arguments: &[Datum],
    ) -> Ran<Vec<Datum>> {
        if let Some(routine) = &callee.routine {
            return routine(self, arguments);
        }
        if self.is_standalone {
            return Err(Stop::unsupported(msg!(
                "calls `@{}`, which has no body, and the runner has no function of that name and type",
                &callee.path
            )));
        }
        // The function may guard what it touches, so it takes no part in a race.
        self.unwatched(|machine| machine.act_as(callee, signature_maps, arguments))
    }

    /// The results come through out-parameters, if the function has gained any.
    fn act_as(&mut self, callee: &Signature, signature_maps: &SignatureMaps, arguments: &[Datum]) -> Ran<Vec<Datum>> {
        let signature_map: SignatureMap = signature_maps
            .of(callee)
            .ok_or_else(|| Stop::unsupported(msg!("calls a function whose signature changed")))?;
        let Some(convention) = &signature_map.convention else {
            return self.make_up(callee, &signature_map, arguments);
        };
        let arguments = convention.lift_arguments(self, callee, arguments)?;
        let results = self.make_up(&convention.before, &signature_map, &arguments)?;
        convention.lower_results(self, callee, &results)
    }

    fn make_up(&mut self, callee: &Signature, signature_map: &SignatureMap, arguments: &[Datum]) -> Ran<Vec<Datum>> {
        if callee.inputs.iter().any(|(_, sort)| sort.has_pointer()) {
            let name = &callee.path;
            return Err(Stop::unsupported(msg!(
                "hands `@{}` a pointer, and nothing says how much lies behind it",
                name
            )));
        }
        let stream = Trial::stream(&(&callee.path, self.calls.len() as u64));
        let seen = arguments.iter().zip(&callee.inputs).take(signature_map.inputs);
        let seen =
            seen.map(|(argument, (_, sort))| Ok((self.snapshot(argument)?, sort.clone()))).collect::<Ran<_>>()?;
        let charge = self.meter.charge(64 * (1 + arguments.len() as u64))?;
        let writes = self.write_buffers(callee, &arguments[..signature_map.inputs.min(arguments.len())], stream)?;
        self.calls.push(ExternalCall { callee: callee.path.clone(), arguments: seen, writes, _charge: charge });

        let mut results = vec![Datum::UNWRITTEN; callee.results.len()];
        for (original, place) in signature_map.results.iter().enumerate() {
            let (stream, mut written) = (stream.wrapping_add(original as u64), None);
            for &argument in &place.arguments {
                if let (Some(view), Some(shape)) = (arguments[argument].as_view(), callee.inputs[argument].1.shape()) {
                    self.draw_into(view, &shape.element, stream)?;
                    written = Some(arguments[argument].clone());
                }
            }
            if let Some(result) = place.result {
                results[result] = written.map_or_else(|| self.draw(&callee.results[result].1, stream), Ok)?;
            }
        }
        Ok(results)
    }

    /// In a second program, the call writes what it wrote in the first: a tensor may have become a buffer since, and a
    /// buffer a bare pointer.
    fn write_buffers(&mut self, callee: &Signature, arguments: &[Datum], stream: u64) -> Ran<Writes> {
        let writable = |(position, argument): (usize, &Datum)| {
            let view = argument.as_view().filter(|view| view.allocation.storage.get() != Storage::ReadOnly)?;
            let may_write = callee.inputs[position].1.is_buffer() && !callee.promises[position].is_read_only;
            let has_cells = view.element.format.is_some() && !view.overhangs();
            (may_write && has_cells).then(|| (position, view.sizes.clone(), view.strides.clone()))
        };
        let writes = match &self.earlier_writes {
            Some(earlier) => earlier.get(self.calls.len()).cloned().unwrap_or_default(),
            None if self.trial.externals_write => arguments.iter().enumerate().filter_map(writable).collect(),
            None => Writes::default(),
        };
        for (position, sizes, strides) in writes.iter() {
            let Some(view) = arguments.get(*position).and_then(Datum::as_view) else { continue };
            let pointed_at = view.relaid(view.offset, sizes.clone(), strides.clone()).filter(|_| view.sizes.is_empty());
            let view: &View = pointed_at.as_ref().unwrap_or(view);
            if let Some(format) = view.element.format {
                self.draw_into(view, &Sort::Number(format), !stream.wrapping_add(*position as u64))?;
            }
        }
        // What it writes differs from one trial to the next, even where this one writes nothing.
        self.has_drawn |= arguments.iter().enumerate().any(|argument| writable(argument).is_some());
        Ok(writes)
    }

    fn snapshot(&mut self, datum: &Datum) -> Ran<Datum> {
        // A view without dimensions may be a pointer, through which all of its allocation can be reached.
        let Some(view) = datum.as_view().filter(|view| !view.sizes.is_empty()) else {
            return datum.duplicate(&self.meter);
        };
        let shape = Shape::dense(None, view.element.format.map_or(Sort::Opaque, Sort::Number), false);
        let copy = self.allocate(&shape, view.sizes.clone(), Storage::Heap)?;
        self.burn(view.count())?;
        view.copy_to(&copy).map(|()| copy.into())
    }
}
