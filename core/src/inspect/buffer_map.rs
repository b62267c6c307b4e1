//! The buffer map: which memrefs of a function share memory, and what is returned.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::cells::{Cell, Contents, grid};
use super::descriptors::{Descriptor, descriptors_in, draw_descriptors};
use super::lifetimes::{Lifetime, Lifetimes};
use crate::check::{Arguments, Trail};
use crate::document::ViewSettings;
use crate::exec::{Dims, Outline, Signature, SignatureMap, Trial, View, sketch};
use crate::ir::{Entity, Ir, Op, Trait, Value};
use crate::pipeline::{Recording, Selection};
use crate::syntax::Printer;

const MOST_BUFFERS: usize = 12;
const MOST_VIEWS_OF_ONE: usize = 8;

/// The buffers of the function that a selection works in, as the selection left it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct BufferMap {
    /// The function's name, without the `@`.
    pub function: String,
    /// Arguments first, then the others in the order of the IR.
    pub buffers: Vec<Buffer>,
    /// The descriptors that stand for memrefs, once those are lowered to llvm.
    pub descriptors: Vec<Descriptor>,
    /// The buffers that bufferization has planned for the tensors, while that pass is selected.
    pub tensors: Vec<TensorBuffer>,
    /// How many further buffers and views are left out.
    pub omitted: u32,
    /// What a reader should know, such as which sizes were assumed, or why there are no contents.
    pub remark: Option<String>,
}

/// One piece of memory.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Buffer {
    /// Where it comes from: "argument", "out-parameter", "allocation", "global", or the name of another op.
    pub origin: String,
    /// The buffer itself, and then each view after the one that it is taken from.
    pub views: Vec<BufferView>,
    /// `None` unless the function makes it, or a call hands it over.
    pub lifetime: Option<Lifetime>,
}

/// A memref value.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BufferView {
    /// As the panes spell it: `%tmp`.
    pub name: String,
    /// As in [`Token::value`](crate::diff::Token::value).
    pub value: u32,
    /// The op that defines it, as in [`Line::op`](crate::diff::Line::op).
    pub op: Option<u32>,
    /// Its type.
    pub shape: String,
    /// The index in [`Buffer::views`] of the value that it is a view of, and the name of the op that makes it one.
    pub source: Option<(u32, String)>,
    /// Which of the function's results it is.
    pub returned_as: Vec<u32>,
    /// A few rows of a few cells, the last dimension running along a row. `None` stands for cells that are left out.
    pub cells: Vec<Vec<Option<Cell>>>,
}

/// Tensors that lie in one buffer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TensorBuffer {
    /// Whether the buffer is new, because an op could not write in place.
    pub is_copy: bool,
    /// In the order of the IR.
    pub tensors: Vec<SharedTensor>,
}

/// A tensor value.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SharedTensor {
    /// As the panes spell it: `%t`.
    pub name: String,
    /// As in [`Token::value`](crate::diff::Token::value).
    pub value: u32,
    /// The op that defines it, as in [`Line::op`](crate::diff::Line::op).
    pub op: Option<u32>,
    /// Its type.
    pub shape: String,
    /// How it comes to be in the buffer: "argument", "overwrites %t" or "copy of %t".
    pub relation: String,
}

/// A buffer and its views, each with the position here of its source.
type Family = Vec<(Value, Option<usize>)>;

/// The buffers of the function that a selection works in, as it left them at `point`; `None` if there are none.
///
/// Given `contents`, the function is run to fill the cells, on an input that shows a difference if there is one.
pub fn buffer_map(
    recording: &mut Recording,
    selection: Selection,
    point: usize,
    view: ViewSettings,
    contents: Option<&Arguments>,
) -> Option<BufferMap> {
    let succeeded = recording.succeeded();
    let (trail, ir, document) = Trail::of(recording);
    trail.seek(ir, point);
    let step = trail.steps[..point].last().filter(|_| matches!(selection, Selection::Step(_)));
    let pinned = step.and_then(|step| defined_function(ir, step.scope));
    let is_pinned = pinned.is_some();
    let mut function = pinned.or_else(|| most_telling(ir))?;

    let run = contents
        .filter(|_| succeeded)
        .map(|arguments| Contents::find(&trail, (ir, document), point, arguments, &function.path, is_pinned));
    trail.seek(ir, point);
    let (contents, failure) = match run.transpose() {
        Ok(contents) => (contents, None),
        Err(reason) => (None, Some(format!("No contents are shown: {reason}."))),
    };
    if let Some(Contents { path, .. }) = contents.as_ref().filter(|contents| contents.path != function.path) {
        function = Outline::of(ir).functions.into_iter().find(|function| function.path == *path)?;
    }
    // Every step asks for its map, so this looks at one function however large the module is.
    let name = ir.symbol_name(function.op).unwrap_or_default().to_owned();
    let outline = |ir: &Ir| Outline::of_namesakes(ir, &name);
    let follow = || trail.follow_some(ir, point, &outline).of(&function);
    let signature_map = trail.may_change_signatures(point).then(follow).flatten();
    let shapes = shapes(&trail, ir, point, (&outline, &function), signature_map.as_ref());

    let (ir, options) = (&recording.ir, recording.print_options(view));
    let mut artist = Artist {
        printer: Printer::for_op(ir, function.op, options),
        function: function.op,
        inputs: signature_map.map_or(usize::MAX, |signature_map| signature_map.inputs),
        returned: returned(ir, function.op),
        lifetimes: Lifetimes::new(ir, function.op),
        shapes,
        contents,
    };
    let map = artist.draw(function.path);
    let is_assumed = || map.buffers.iter().flat_map(|buffer| &buffer.views).any(|view| view.shape.contains('?'));
    let assumed = "Where a size or an offset is dynamic, the picture shows one possible value.";
    let remark = failure.or_else(|| is_assumed().then(|| assumed.to_owned()));
    (!map.buffers.is_empty() || !map.descriptors.is_empty()).then_some(BufferMap { remark, ..map })
}

/// The signature of `op`, if it is a function with a body.
fn defined_function(ir: &Ir, op: Op) -> Option<Signature> {
    let find = |outline: Outline| outline.functions.into_iter().find(|function| function.op == op && function.has_body);
    find(Outline::of_namesakes(ir, ir.symbol_name(op)?)).or_else(|| find(Outline::of(ir)))
}

/// The first function that has buffers, a public one if possible.
fn most_telling(ir: &Ir) -> Option<Signature> {
    let mut functions = Outline::of(ir).functions;
    functions.sort_by_key(|function| function.is_private);
    functions.into_iter().find(|it| !families(ir, it.op).is_empty() || !descriptors_in(ir, it.op).is_empty())
}

/// Leaves `ir` at `point`. An out-parameter is as large as the result that it stands for was in the source.
fn shapes(
    trail: &Trail,
    ir: &mut Ir,
    point: usize,
    (outline, function): (&dyn Fn(&Ir) -> Outline, &Signature),
    signature_map: Option<&SignatureMap>,
) -> FxHashMap<Value, View> {
    let trial = Trial::new(0, function);
    let mut result_sizes: FxHashMap<usize, Dims> = FxHashMap::default();
    if signature_map.is_some_and(|it| it.convention.is_none() && it.inputs < function.inputs.len()) {
        trail.seek(ir, 0);
        let source = outline(ir);
        if let Some(original) = source.find(&function.path).map(|number| source.functions[number].op) {
            let views = sketch(ir, original, trial.clone(), &|_| None);
            let sized = returned(ir, original)
                .into_iter()
                .rev()
                .filter_map(|(value, result)| Some((result, views.get(&value)?)));
            result_sizes.extend(sized.map(|(result, view)| (result, view.sizes.clone())));
        }
        trail.seek(ir, point);
    }
    let sizes = |argument| {
        result_sizes
            .get(&signature_map.filter(|signature_map| argument >= signature_map.inputs)?.result_behind(argument)?)
            .cloned()
    };
    sketch(ir, function.op, trial, &sizes)
}

/// Each value that a return gives, with its position there.
fn returned(ir: &Ir, function: Op) -> Vec<(Value, usize)> {
    let returns = ir.children(function).filter(|&op| ir.has_trait(op, Trait::ReturnLike));
    returns.flat_map(|op| ir.operands(op).iter().copied().zip(0..)).collect()
}

fn families(ir: &Ir, function: Op) -> Vec<Family> {
    let mut families: Vec<Family> = Vec::new();
    let mut places: FxHashMap<Value, (usize, usize)> = FxHashMap::default();
    let values = ir.walk(function).into_iter().flat_map(|op| ir.values_of(op));
    for value in values.filter(|&value| ir.is_memref(ir.type_of(value))) {
        let source = ir.view_source(value).and_then(|source| places.get(&source).copied());
        let family = source.map_or(families.len(), |(family, _)| family);
        families.resize_with(families.len().max(family + 1), Vec::new);
        places.insert(value, (family, families[family].len()));
        families[family].push((value, source.map(|(_, position)| position)));
    }
    families
}

struct Artist<'a> {
    printer: Printer<'a>,
    function: Op,
    /// How many arguments the function had in the source.
    inputs: usize,
    returned: Vec<(Value, usize)>,
    lifetimes: Lifetimes<'a>,
    shapes: FxHashMap<Value, View>,
    contents: Option<Contents>,
}

impl Artist<'_> {
    fn draw(&mut self, function: String) -> BufferMap {
        let mut families: Vec<(usize, Family)> =
            families(self.printer.ir, self.function).into_iter().enumerate().collect();
        let total: usize = families.iter().map(|(_, family)| family.len()).sum();
        // What is returned is the last to be left out.
        families.sort_by_cached_key(|(_, family)| family.iter().all(|&(value, _)| self.returned_as(value).is_empty()));
        families.truncate(MOST_BUFFERS);
        families.sort_by_key(|&(position, _)| position);
        let buffers: Vec<Buffer> = families.iter().map(|(_, family)| self.buffer(family)).collect();
        let omitted = total - buffers.iter().map(|buffer| buffer.views.len()).sum::<usize>();
        let descriptors = draw_descriptors(&mut self.printer, self.function);
        BufferMap { function, buffers, descriptors, tensors: Vec::new(), omitted: omitted as u32, remark: None }
    }

    fn buffer(&mut self, family: &Family) -> Buffer {
        let root = family[0].0;
        // What a run never reached has only the sketch's sizes, which must not be mixed with the run's.
        let is_run = self.contents.as_ref().is_some_and(|contents| contents.views.contains_key(&root));
        let views =
            family.iter().take(MOST_VIEWS_OF_ONE).map(|&(value, source)| self.view(value, source, root, is_run));
        Buffer { views: views.collect(), origin: self.origin(root), lifetime: self.lifetimes.of(root) }
    }

    fn view(&mut self, value: Value, source: Option<usize>, root: Value, is_run: bool) -> BufferView {
        let (ir, contents) = (self.printer.ir, self.contents.as_ref().filter(|_| is_run));
        let views = contents.map_or(&self.shapes, |contents| &contents.views);
        let op = ir.defining_op(value);
        BufferView {
            cells: views
                .get(&value)
                .zip(views.get(&root))
                .map(|(view, root)| grid(view, root, contents))
                .unwrap_or_default(),
            name: self.printer.value(value).take_text(),
            value: value.index() as u32,
            op: op.map(|op| op.index() as u32),
            shape: self.printer.type_of(value).take_text(),
            source: source.zip(op).map(|(position, op)| (position as u32, ir.op_name(op).to_owned())),
            returned_as: self.returned_as(value),
        }
    }

    fn returned_as(&self, value: Value) -> Vec<u32> {
        let mut results: Vec<u32> = self.returned.iter().filter(|it| it.0 == value).map(|it| it.1 as u32).collect();
        results.sort_unstable();
        results.dedup();
        results
    }

    fn origin(&self, root: Value) -> String {
        let ir = self.printer.ir;
        let origin = match ir.defining_op(root).map(|op| ir.op_name(op)) {
            Some(_) if ir.is_allocation(root) => "allocation",
            Some("memref.get_global") => "global",
            Some(name) => name,
            None if ir.defining_block(root) != ir.body(self.function) => "block argument",
            None if ir.value_position(root) < self.inputs => "argument",
            None => "out-parameter",
        };
        origin.to_owned()
    }
}
