//! Which tensors of a function the decisions put into one buffer, for the buffer map.

use rustc_hash::FxHashMap;

use super::analysis::Analysis;
use super::survey::TensorId;
use crate::interfaces::BufferRelation;
use crate::ir::{Ir, Value};
use crate::rewrite::{SharedBuffer, SharingTensor};

pub(super) fn buffers(ir: &Ir, analysis: &Analysis) -> Vec<SharedBuffer> {
    let survey = &analysis.survey;
    let mut order: Vec<TensorId> = (0..survey.tensors.len()).collect();
    // A result is defined once its op has ended, and an argument when its block begins.
    order.sort_by_key(|&id| {
        let tensor = &survey.tensors[id];
        let moment =
            if ir.defining_op(tensor.value).is_some() { survey.places[tensor.place].end } else { tensor.place };
        (moment, std::cmp::Reverse(tensor.place), ir.value_position(tensor.value))
    });
    let (mut buffers, mut homes) = (Vec::<SharedBuffer>::new(), FxHashMap::<TensorId, usize>::default());
    // The new buffer of a loop's operand is that of its argument and of its result.
    let mut new_homes = FxHashMap::default();
    for id in order {
        let tensor = &survey.tensors[id];
        let carried = tensor.carried_from.map(|operand| (operand, BufferRelation::Carried));
        let sources: Vec<_> = tensor.sources.iter().copied().chain(carried).collect();
        let mut places = Vec::new();
        for &(operand, relation) in &sources {
            let (source, writes) = (survey.operands[operand].tensor, survey.operands[operand].writes);
            let relation = match relation {
                _ if sources.len() > 1 => "may be",
                BufferRelation::Carried => "carries",
                _ if writes => "overwrites",
                _ => "views",
            };
            if analysis.conflicts[operand].is_none() {
                places.extend(homes.get(&source).map(|&home| (home, Some((survey.tensors[source].value, relation)))));
            } else {
                let copied = analysis.copies(operand).then_some(survey.tensors[source].value);
                let origin = if copied.is_some() { "copy" } else { "allocation" };
                places.push((
                    *new_homes.entry(operand).or_insert_with(|| open(&mut buffers, origin, copied, false)),
                    None,
                ));
            }
        }
        if places.is_empty() {
            places.push((open(&mut buffers, origin(ir, analysis, id), None, tensor.origin.read_only.is_some()), None));
        }
        homes.insert(id, places[0].0);
        places.sort_by_key(|&(home, _)| home);
        places.dedup_by_key(|&mut (home, _)| home);
        places
            .into_iter()
            .for_each(|(home, source)| buffers[home].tensors.push(SharingTensor { tensor: tensor.value, source }));
    }
    buffers
}

fn open(buffers: &mut Vec<SharedBuffer>, origin: &'static str, copy_of: Option<Value>, is_read_only: bool) -> usize {
    buffers.push(SharedBuffer { origin, copy_of, is_read_only, tensors: Vec::new() });
    buffers.len() - 1
}

fn origin(ir: &Ir, analysis: &Analysis, id: TensorId) -> &'static str {
    let tensor = &analysis.survey.tensors[id];
    match ir.defining_op(tensor.value) {
        None if ir.argument_position(analysis.root(), tensor.value).is_some() => "argument",
        None => "block argument",
        Some(_) if ir.constant(tensor.value).is_some() => "constant",
        Some(op) if ir.callee(op).is_some() => "call",
        Some(op)
            if tensor.origin.read_only.is_some() || ir.operands(op).iter().any(|&it| ir.is_memref(ir.type_of(it))) =>
        {
            "given"
        }
        Some(_) => "allocation",
    }
}
