//! The cells of the buffer map: which are shown, what they hold after a run, and which differ.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::check::{Arguments, Baseline, Comparer, Conclusion, Trail, check_function, compare, explain};
use crate::document::Document;
use crate::exec::scalar::Cause;
use crate::exec::{Allocation, Datum, Input, Poison, Program, StopKind, TRIALS, View, spell_cell};
use crate::ir::{Ir, Value, limits};
use crate::verify::verify;

/// A picture is not worth as long a wait as a verdict.
const FUEL_FOR_PICTURES: u64 = limits::FUEL / 4;
const ROWS: u64 = 6;
const COLUMNS: u64 = 8;

/// One element of a view.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cell {
    /// Its indices in this view: `[1, 2]`.
    pub indices: String,
    /// Its position in the buffer. Cells of one buffer with the same position are the same memory.
    pub position: String,
    /// What it holds when the function returns, if the function was run and the cell was written.
    pub content: Option<String>,
    /// Whether the original program leaves something else there.
    pub differs: bool,
}

/// What one call left in a function's memrefs.
pub(super) struct Contents {
    pub path: String,
    /// Of the values that the call reached.
    pub views: FxHashMap<Value, View>,
    /// For each allocation, the sorted addresses at which the source leaves something else.
    differing: FxHashMap<*const Allocation, Vec<i64>>,
}

impl Contents {
    /// Runs the function at `path` as it is at `point`; unless it `is_pinned`, one that differs takes its place.
    pub fn find(
        trail: &Trail,
        (ir, document): (&mut Ir, &Document),
        point: usize,
        arguments: &Arguments,
        path: &str,
        is_pinned: bool,
    ) -> Result<Contents, String> {
        trail.seek(ir, 0);
        let source = Program::compile(ir);
        let baseline = choose_input(trail, ir, &source, arguments, path, is_pinned)?;
        baseline.exclusion().map_or(Ok(()), |stop| Err(explain(stop, ir, document)))?;
        let signature_maps = trail.follow(ir, point);
        if !verify(ir).is_empty() {
            return Err("in the middle of this pass, the program is not valid".to_owned());
        }
        let (program, path) = (Program::compile(ir), baseline.signature().path.clone());
        let function = program.outline.find(&path).ok_or("the function is gone")?;
        let signature = &program.outline.functions[function];
        let signature_map = signature_maps
            .of(signature)
            .ok_or("the function's signature has changed in a way that cannot be followed")?;
        let mut run = baseline.rerun(&program, &signature_maps, function, &signature_map);
        run.ending.as_ref().map_err(|stop| explain(stop, ir, document))?;

        let mut differing: FxHashMap<_, Vec<i64>> = FxHashMap::default();
        for pair in baseline.counterparts(&program, &mut run, &signature_map, trail.stage(point)) {
            if let Some((old, new)) = pair.before.as_view().zip(pair.after.as_view()) {
                let addresses = differing.entry(Rc::as_ptr(&new.allocation)).or_default();
                addresses
                    .extend(Comparer::at(&baseline, &pair.place).differing_cells(old, new).map(|cell| cell.address));
                addresses.sort_unstable();
            }
        }
        let values = ir.walk(signature.op).into_iter().flat_map(|op| ir.values_of(op));
        let view = |value| Some((value, program.last_held(&run.machine, function, value)?.as_view()?.clone()));
        Ok(Contents { views: values.filter_map(view).collect(), path, differing })
    }

    fn differs(&self, view: &View, address: i64) -> bool {
        self.differing.get(&Rc::as_ptr(&view.allocation)).is_some_and(|all| all.binary_search(&address).is_ok())
    }

    /// The number, in row-major order, of the first cell of `view` that differs.
    fn first_difference(&self, view: &View) -> Option<u64> {
        self.differing.get(&Rc::as_ptr(&view.allocation)).filter(|all| !all.is_empty())?;
        (0..limits::MEMORY).zip(view.addresses()).find(|&(_, address)| self.differs(view, address)).map(|found| found.0)
    }
}

/// The input on which the whole pipeline differs, so that every step shows the same one; or else the first good one.
fn choose_input<'p>(
    trail: &Trail,
    ir: &mut Ir,
    source: &'p Program,
    arguments: &Arguments,
    path: &str,
    is_pinned: bool,
) -> Result<Baseline<'p>, String> {
    let call = arguments.read(ir, &source.outline)?;
    let named = call.as_ref().filter(|_| !is_pinned).map(|call| call.function);
    let function = named.or(source.outline.find(path)).ok_or("the source has no such function")?;
    let given = call.as_ref().filter(|call| call.function == function).map(|call| &call.given[..]);
    let (signature_maps, last) = (trail.follow(ir, trail.steps.len()), Program::compile(ir));
    let conclusion = match is_pinned {
        true => check_function(source, &last, &signature_maps, function, given),
        false => compare(source, &last, &signature_maps, call.as_ref()),
    };
    if let Conclusion::Different(baseline, _) = conclusion {
        return Ok(*baseline);
    }
    let inputs = given.map(|given| (0, given)).into_iter().chain((0..TRIALS).map(|number| (number, &[][..])));
    let inputs = inputs.filter_map(|(number, given)| Input::new(source, function, number, given).ok());
    let mut baselines = inputs.map(|input| Baseline::new(source, function, input, FUEL_FOR_PICTURES));
    let first = baselines.next().ok_or("no input can be made for the function")?;
    let is_undefined = |baseline: &Baseline| baseline.exclusion().is_some_and(|stop| stop.kind == StopKind::Undefined);
    Ok(if is_undefined(&first) && given.is_none() {
        baselines.find(|it| !is_undefined(it)).unwrap_or(first)
    } else {
        first
    })
}

/// A few rows of a few cells of `view`, among them the first that differs. `root` is the buffer that it looks at.
pub(super) fn grid(view: &View, root: &View, contents: Option<&Contents>) -> Vec<Vec<Option<Cell>>> {
    let width = view.sizes.last().map_or(1, |&size| size as u64);
    let Some(height) = view.count().checked_div(width) else { return Vec::new() };
    let focus = contents.and_then(|contents| contents.first_difference(view));
    let cell = |ordinal| {
        let indices = view.indices(ordinal);
        let address = view.address_of(view.position(&indices));
        let datum = contents.and_then(|_| view.load(address).ok());
        let written = datum.filter(|datum| !matches!(datum, Datum::Poison(Poison { cause: Cause::Unwritten, .. })));
        Cell {
            indices: format!("{indices:?}"),
            position: (address / root.element.size as i64).to_string(),
            content: written.map(|datum| spell_cell(&datum, view.element.format)),
            differs: contents.is_some_and(|contents| contents.differs(view, address)),
        }
    };
    let columns = abridge(width, COLUMNS, focus.map(|ordinal| ordinal % width));
    let row = |row: Option<u64>| columns.iter().map(|column| Some(cell(row? * width + (*column)?))).collect();
    abridge(height, ROWS, focus.map(|ordinal| ordinal / width)).into_iter().map(row).collect()
}

/// At most `room` of the numbers below `count`: the first few, `focus` and the last, with `None` for each gap.
fn abridge(count: u64, room: u64, focus: Option<u64>) -> Vec<Option<u64>> {
    match focus.filter(|focus| (room - 2..count - count.min(1)).contains(focus)) {
        _ if count <= room => (0..count).map(Some).collect(),
        Some(focus) if focus + 2 == count => {
            (0..room - 3).map(Some).chain([None, Some(focus), Some(count - 1)]).collect()
        }
        Some(focus) => (0..room - 4).map(Some).chain([None, Some(focus), None, Some(count - 1)]).collect(),
        None => (0..room - 2).map(Some).chain([None, Some(count - 1)]).collect(),
    }
}
