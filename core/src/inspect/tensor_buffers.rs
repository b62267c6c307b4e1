//! Which tensors share a buffer, as bufferization has planned it.

use super::buffer_map::{BufferMap, SharedTensor, TensorBuffer};
use crate::document::ViewSettings;
use crate::ir::Entity;
use crate::pipeline::{Recording, Selection};
use crate::rewrite::{SharedBuffer, SharingTensor};
use crate::syntax::Printer;

const MOST_BUFFERS: usize = 12;
const MOST_TENSORS_OF_ONE: usize = 8;
const PLANNED: &str = "The tensors in one box get one buffer.";

/// `map`, with the plan of the selected step or pass if that gives tensors their buffers.
pub fn with_tensors(
    map: Option<BufferMap>,
    recording: &mut Recording,
    selection: Selection,
    view: ViewSettings,
) -> Option<BufferMap> {
    let Some(plan) = plan(recording, selection, view, map.as_ref().map(|map| &*map.function)) else { return map };
    let Some(map) = map.filter(|map| map.function.rsplit("::").next() == Some(&plan.function)) else {
        return Some(plan);
    };
    let remark = Some(map.remark.map_or(PLANNED.to_owned(), |remark| format!("{PLANNED} {remark}")));
    Some(BufferMap { tensors: plan.tensors, omitted: map.omitted + plan.omitted, remark, ..map })
}

/// A map of the tensors alone. A whole pass has a plan for each function, of which that of `preferred` is taken.
fn plan(
    recording: &mut Recording,
    selection: Selection,
    view: ViewSettings,
    preferred: Option<&str>,
) -> Option<BufferMap> {
    let (pass, steps) = match selection {
        Selection::Pipeline => return None,
        Selection::Pass(index) => recording.passes.get(index as usize).map(|pass| (pass.steps(), pass.steps()))?,
        Selection::Step(number) => {
            let index = (number as usize).checked_sub(1)?;
            (recording.passes.iter().map(|pass| pass.steps()).find(|steps| steps.contains(&index))?, index..index + 1)
        }
    };
    let planned = recording.steps[steps].iter().filter_map(|step| Some((step.scope, step.buffers.as_ref()?)));
    let planned = planned.filter(|(_, buffers)| !buffers.is_empty());
    let (function, buffers) = planned.min_by_key(|&(function, _)| recording.ir.symbol_name(function) != preferred)?;
    let buffers = buffers.clone();
    // The later steps of the pass turn the tensors into memrefs.
    recording.seek(pass.start);
    let mut printer = Printer::for_op(&recording.ir, function, recording.print_options(view));
    let tensors: Vec<_> = buffers.iter().take(MOST_BUFFERS).map(|buffer| describe(&mut printer, buffer)).collect();
    let shown: usize = tensors.iter().map(|buffer| buffer.tensors.len()).sum();
    Some(BufferMap {
        function: recording.ir.symbol_name(function).unwrap_or_default().to_owned(),
        omitted: (buffers.iter().map(|buffer| buffer.tensors.len()).sum::<usize>() - shown) as u32,
        remark: Some(PLANNED.to_owned()),
        tensors,
        ..BufferMap::default()
    })
}

fn describe(printer: &mut Printer, buffer: &SharedBuffer) -> TensorBuffer {
    let mut tensors = Vec::new();
    for (position, &SharingTensor { tensor, source }) in buffer.tensors.iter().take(MOST_TENSORS_OF_ONE).enumerate() {
        let copied = buffer.copy_of.filter(|_| position == 0).map(|original| (original, "copy of"));
        let relation = match copied.or(source) {
            Some((other, how)) => format!("{how} {}", printer.value(other).take_text()),
            None if buffer.is_read_only => format!("{}, read-only", buffer.origin),
            None => buffer.origin.to_owned(),
        };
        tensors.push(SharedTensor {
            name: printer.value(tensor).take_text(),
            value: tensor.index() as u32,
            op: printer.ir.defining_op(tensor).map(|op| op.index() as u32),
            shape: printer.type_of(tensor).take_text(),
            relation,
        });
    }
    TensorBuffer { is_copy: buffer.copy_of.is_some(), tensors }
}
