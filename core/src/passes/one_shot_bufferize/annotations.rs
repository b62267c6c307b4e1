//! `test-analysis-only`: the decisions as the attributes that MLIR writes for them.

use super::analysis::Analysis;
use super::conflicts::Conflict;
use super::survey::{OperandId, TensorId};
use crate::dialects::func::ACCESS;
use crate::dialects::function_like::ARG_ATTRS;
use crate::interfaces::FunctionSummary;
use crate::ir::{Attr, Ir, Op, Type};
use crate::rewrite::Rewriter;

pub(super) enum Annotation {
    Attribute(Op, String, Attr),
    /// The new dictionaries of a function's arguments.
    Arguments(Op, Option<Attr>),
}

impl Annotation {
    pub fn apply(self, rw: &mut Rewriter) {
        match self {
            Annotation::Attribute(op, name, value) => rw.set_attr(op, &name, value),
            Annotation::Arguments(function, dictionaries) => rw.set_prop(function, ARG_ATTRS, dictionaries),
        }
    }
}

pub(super) struct Annotator {
    marks_conflicts: bool,
    /// How many conflicts of each kind have been numbered.
    read_after_write: usize,
    read_only: usize,
}

impl Annotator {
    pub fn new(marks_conflicts: bool) -> Annotator {
        Annotator { marks_conflicts, read_after_write: 0, read_only: 0 }
    }

    pub fn annotations(&mut self, ir: &Ir, analysis: &Analysis, summary: Option<&FunctionSummary>) -> Vec<Annotation> {
        let (survey, mut annotations) = (&analysis.survey, Vec::new());
        for op in survey.ops.iter().filter(|op| !op.operands.is_empty()) {
            let mut words = vec![ir.string_attr("none"); ir.operands(op.op).len()];
            for id in op.operands.clone() {
                let is_in_place = matches!(analysis.conflicts[id], None | Some(Conflict::Yield { .. }));
                words[ir.use_position(survey.operands[id].slot)] = ir.string_attr(&is_in_place.to_string());
            }
            annotations.push(Annotation::Attribute(op.op, "__inplace_operands_attr__".into(), ir.array_attr(words)));
        }
        if self.marks_conflicts {
            let conflicts = analysis.refused.iter().filter_map(|&operand| analysis.conflicts[operand]);
            let marks = conflicts.flat_map(|conflict| self.marks(ir, analysis, conflict));
            annotations.extend(marks.map(|(op, name)| Annotation::Attribute(op, name, Attr::UNIT)));
        }
        summary.into_iter().for_each(|summary| annotate_function(ir, analysis, summary, &mut annotations));
        annotations
    }

    fn marks(&mut self, ir: &Ir, analysis: &Analysis, conflict: Conflict) -> Vec<(Op, String)> {
        let on_operand = |name: &str, role: &str, id: OperandId| {
            let operand = &analysis.survey.operands[id];
            (operand.op, format!("{name}[{role}: {}]", ir.use_position(operand.slot)))
        };
        let on_tensor = |name: &str, role: &str, id: TensorId| {
            let value = analysis.survey.tensors[id].value;
            let kind = if ir.defining_op(value).is_some() { "result" } else { "bbArg" };
            (ir.owner_of(value), format!("{name}[{role}: {kind} {}]", ir.value_position(value)))
        };
        let next = |prefix: char, count: &mut usize| format!("{prefix}_{}", std::mem::replace(count, *count + 1));
        match conflict {
            Conflict::ReadAfterWrite { definition, write, read, .. } => {
                let name = next('C', &mut self.read_after_write);
                vec![
                    on_tensor(&name, "DEF", definition),
                    on_operand(&name, "CONFL-WRITE", write),
                    on_operand(&name, "READ", read),
                ]
            }
            Conflict::ReadOnly { tensor, .. } => {
                vec![on_tensor(&next('W', &mut self.read_only), "NOT-WRITABLE", tensor)]
            }
            _ => Vec::new(),
        }
    }
}

fn annotate_function(ir: &Ir, analysis: &Analysis, summary: &FunctionSummary, annotations: &mut Vec<Annotation>) {
    let function = analysis.root();
    let inputs = &ir.signature(function).inputs;
    let dictionary = |position: usize| {
        let (old, argument) = (ir.signature_attrs(function, ARG_ATTRS, position), &summary.arguments[position]);
        let access =
            [["none", "write"], ["read", "read-write"]][usize::from(argument.reads)][usize::from(argument.writes)];
        let is_open = ir.is_tensor(inputs[position]) && ir.lookup(old, ACCESS).is_none();
        if is_open { ir.with_entry(old, ACCESS, Some(ir.string_attr(access))) } else { old }
    };
    if inputs.iter().any(|&ty| ir.is_tensor(ty)) {
        annotations.push(Annotation::Arguments(
            function,
            ir.signature_attrs_prop((0..inputs.len()).map(dictionary).collect()),
        ));
    }
    for op in ir.returns(function) {
        let positions: Vec<Option<usize>> =
            ir.operands(op).iter().map(|&it| analysis.equivalent_argument(ir, it)).collect();
        if positions.iter().any(Option::is_some) {
            let numbers =
                positions.into_iter().map(|it| ir.int_attr(Type::I64, it.map_or(-1, |position| position as i64)));
            annotations.push(Annotation::Attribute(
                op,
                "__equivalent_func_args__".into(),
                ir.array_attr(numbers.collect()),
            ));
        }
    }
}
