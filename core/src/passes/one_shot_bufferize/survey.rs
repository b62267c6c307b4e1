//! One walk over a function, which lists its tensors and their uses, and numbers the places where those stand.
//!
//! Ops, regions and blocks are numbered in the order of the text, so all that lies inside one is a range of numbers,
//! and so is the stretch of the program in which a read needs its tensor to stay as it is.

use std::ops::Range;

use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::Settings;
use super::units::{blocks_in_order, lies_apart};
use crate::interfaces::{
    BufferRelation, Bufferizable, BufferizationState, Lane, TensorAccess, TensorContents, TensorOrigin,
};
use crate::ir::{Block, Diagnostic, Ir, Op, Region, Result, Trait, Use, Value, dialect_of, error, msg};

/// Of more definitions than this, a tensor keeps the earliest. A write that spares those spares the later ones too.
const MOST_DEFINITIONS: usize = 8;

pub(super) type PlaceId = usize;
pub(super) type TensorId = usize;
pub(super) type OperandId = usize;

#[derive(Default)]
pub(super) struct Survey {
    pub places: Vec<Place>,
    pub tensors: Vec<Tensor>,
    pub operands: Vec<Operand>,
    /// The ops that take or give tensors, each after those inside it.
    pub ops: Vec<TensorOp>,
    /// For a region of several blocks, the edges that go backwards: where the target starts and the source ends.
    pub back_edges: FxHashMap<PlaceId, Vec<(PlaceId, PlaceId)>>,
    ids: FxHashMap<Value, TensorId>,
    /// The operands of terminators.
    yields: FxHashMap<Use, OperandId>,
}

#[derive(Clone, Copy)]
pub(super) struct Place {
    /// The op that stands here, or that owns the region or the block.
    pub op: Op,
    pub kind: PlaceKind,
    pub parent: PlaceId,
    /// The last place inside it.
    pub end: PlaceId,
    /// The innermost region around it whose rounds may run at the same time.
    pub parallel_region: Option<PlaceId>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum PlaceKind {
    Op,
    Block,
    /// A region that may run many times each time that its op does.
    Repeated,
    /// A region that runs at most once, and then no other of its op does.
    Alternative,
}

pub(super) struct Tensor {
    pub value: Value,
    /// That of its op or its block.
    pub place: PlaceId,
    pub origin: TensorOrigin,
    pub uses: SmallVec<[OperandId; 2]>,
    /// The operands whose buffers it may get, if the pass knows its op.
    pub sources: SmallVec<[(OperandId, BufferRelation); 1]>,
    /// For the argument of a loop, the initial value.
    pub carried_from: Option<OperandId>,
    /// Whether some op needs its elements, directly or through views.
    pub is_read: bool,
    /// The tensors whose ops may have written the elements that it has, earliest first. None if they are undefined.
    pub definitions: SmallVec<[TensorId; 1]>,
    /// The place of the latest of them, even if the list leaves that out.
    latest_definition: PlaceId,
    /// The earliest tensor, defined or not, from which it may come without a write in between.
    pub root: TensorId,
}

pub(super) struct Operand {
    pub slot: Use,
    pub op: Op,
    pub place: PlaceId,
    pub tensor: TensorId,
    pub reads: bool,
    pub writes: bool,
    pub aliases: SmallVec<[TensorId; 1]>,
    pub is_exclusive: bool,
    pub must_be_in_place: bool,
    /// Whether the pass bufferizes its op.
    pub is_known: bool,
}

pub(super) struct TensorOp {
    pub op: Op,
    pub place: PlaceId,
    pub operands: Range<OperandId>,
    pub results: SmallVec<[TensorId; 1]>,
    pub lanes: Vec<Lane>,
    pub is_known: bool,
}

impl Survey {
    pub fn of(ir: &Ir, state: &BufferizationState, settings: &Settings, root: Op) -> Result<Survey> {
        let mut surveyor = Surveyor { ir, state, settings, survey: Survey::default() };
        surveyor.visit_op(root, 0)?;
        surveyor.survey.find_reads();
        Ok(surveyor.survey)
    }

    pub fn id(&self, tensor: Value) -> TensorId {
        self.ids[&tensor]
    }

    pub fn value(&self, operand: OperandId) -> Value {
        self.tensors[self.operands[operand].tensor].value
    }

    /// The operand in which a region of a loop yields a lane.
    pub fn yielded(&self, lane: &Lane) -> OperandId {
        self.yields[&lane.yielded]
    }

    /// `place`, and those around it but for the root, from the inside out.
    pub fn ancestors(&self, place: PlaceId) -> impl Iterator<Item = PlaceId> {
        std::iter::successors(Some(place), |&place| Some(self.places[place].parent)).take_while(|&place| place > 0)
    }

    /// Whether the old elements of an operand matter, to its op or to whatever reads a view that the op makes.
    pub fn needs_elements(&self, operand: OperandId) -> bool {
        let Operand { reads, writes, aliases, .. } = &self.operands[operand];
        *reads || !writes && aliases.iter().any(|&alias| self.tensors[alias].is_read)
    }

    /// Fails on the first op that should be bufferized and cannot be. One that has no effect and no use may stay.
    pub fn refuse_unknown_ops(&self, ir: &Ir, settings: &Settings) -> Result {
        let is_dead = |op| !ir.has_used_result(op) && ir.is_effect_free(op);
        let is_left = |it: &&TensorOp| !it.is_known && settings.wants(ir, it.op) && !is_dead(it.op);
        self.ops.iter().filter(is_left).min_by_key(|it| it.place).map_or(Ok(()), |it| Err(unknown_op(ir, it.op)))
    }

    fn find_reads(&mut self) {
        let mut pending: Vec<TensorId> = self.operands.iter().filter(|it| it.reads).map(|it| it.tensor).collect();
        while let Some(id) = pending.pop() {
            let tensor = &mut self.tensors[id];
            if std::mem::replace(&mut tensor.is_read, true) {
                continue;
            }
            let sources = tensor.sources.iter().map(|&(operand, _)| &self.operands[operand]);
            pending.extend(sources.filter(|operand| !operand.writes).map(|operand| operand.tensor));
            if let Some(initial) = tensor.carried_from.map(|operand| &mut self.operands[operand]) {
                initial.reads = true;
                pending.push(initial.tensor);
            }
        }
    }
}

fn unknown_op(ir: &Ir, op: Op) -> Diagnostic {
    let remedy = match dialect_of(ir.op_name(op)) {
        "arith" | "math" => msg!("run `convert-elementwise-to-linalg` first, or set"),
        "affine" => msg!("run `lower-affine` first, or set"),
        _ => msg!("set"),
    };
    error!("{} cannot be bufferized: it does not say what it would do to the buffers of its tensors", op)
        .at(ir.loc(op))
        .help(msg!("{} `allow-unknown-ops`, which leaves it on tensors", remedy))
}

struct Surveyor<'a> {
    ir: &'a Ir,
    state: &'a BufferizationState,
    settings: &'a Settings<'a>,
    survey: Survey,
}

impl Surveyor<'_> {
    fn visit_op(&mut self, op: Op, parent: PlaceId) -> Result {
        let ir = self.ir;
        let has_tensors = ir.has_tensor_semantics(op);
        if !has_tensors && !ir.has_regions(op) {
            return Ok(());
        }
        let (interface, place) = (self.settings.interface(ir, op), self.enter(op, PlaceKind::Op, parent));
        if let Some(interface) = interface.filter(|_| has_tensors || ir.is_callable(op) || ir.is_region_branch(op)) {
            (interface.check)(ir, op).map_err(|error| error.at(ir.loc(op)))?;
        }
        let first = self.survey.operands.len();
        for position in (0..ir.operands(op).len()).filter(|&at| ir.is_tensor_value(ir.operand(op, at))) {
            self.add_operand(op, position, place, interface);
        }
        let operands = first..self.survey.operands.len();
        for &region in ir.regions(op) {
            self.visit_region(op, region, place, interface)?;
        }
        self.leave(place);
        if has_tensors {
            let tensors = ir.results(op).iter().filter(|&&result| ir.is_tensor_value(result));
            let results = tensors.map(|&result| self.define(result, place, interface)).collect();
            let lanes = interface.map_or(Vec::new(), |interface| (interface.lanes)(ir, op));
            self.survey.ops.push(TensorOp { op, place, operands, results, lanes, is_known: interface.is_some() });
        }
        Ok(())
    }

    fn visit_region(&mut self, op: Op, region: Region, parent: PlaceId, interface: Option<&Bufferizable>) -> Result {
        let ir = self.ir;
        let runs_once = parent == 0 || ir.has_trait(op, Trait::Terminator);
        let repeats = !runs_once && interface.map_or(!ir.runs_one_region_once(op), |it| (it.repeats)(ir, op));
        let place = self.enter(op, if repeats { PlaceKind::Repeated } else { PlaceKind::Alternative }, parent);
        if repeats && ir.is_loop_like(op) && !ir.is_region_branch(op) {
            self.survey.places[place].parallel_region = Some(place);
        }
        if let Some(block) = ir.only_block(region) {
            self.visit_block(op, block, place, interface)?;
        } else {
            let (mut starts, mut edges) = (FxHashMap::default(), Vec::new());
            for block in blocks_in_order(ir, region) {
                starts.insert(block, self.survey.places.len());
                self.visit_block(op, block, place, interface)?;
                let targets = ir.block_successors(block).iter().filter_map(|target| starts.get(target));
                edges.extend(targets.map(|&start| (start, self.survey.places.len() - 1)));
            }
            edges.sort_unstable();
            self.survey.back_edges.extend((!starts.is_empty()).then_some((place, edges)));
        }
        self.leave(place);
        Ok(())
    }

    fn visit_block(&mut self, op: Op, block: Block, parent: PlaceId, interface: Option<&Bufferizable>) -> Result {
        let (ir, place) = (self.ir, self.enter(op, PlaceKind::Block, parent));
        for &argument in ir.args(block).iter().filter(|&&argument| ir.is_tensor_value(argument)) {
            self.define(argument, place, interface);
        }
        for inner in ir.ops(block).filter(|&inner| !lies_apart(ir, inner, self.settings)) {
            self.visit_op(inner, place)?;
        }
        self.leave(place);
        Ok(())
    }

    fn enter(&mut self, op: Op, kind: PlaceKind, parent: PlaceId) -> PlaceId {
        let places = &mut self.survey.places;
        let parallel_region = places.get(parent).and_then(|parent| parent.parallel_region);
        places.push(Place { op, kind, parent, end: 0, parallel_region });
        places.len() - 1
    }

    fn leave(&mut self, place: PlaceId) {
        self.survey.places[place].end = self.survey.places.len() - 1;
    }

    /// A branch may name the argument of a later block, so a tensor gets its row when it is first met.
    fn tensor(&mut self, value: Value) -> TensorId {
        let Survey { ids, tensors, .. } = &mut self.survey;
        *ids.entry(value).or_insert_with(|| {
            let id = tensors.len();
            tensors.push(Tensor {
                value,
                place: 0,
                origin: TensorOrigin::default(),
                uses: SmallVec::new(),
                sources: SmallVec::new(),
                carried_from: None,
                is_read: false,
                definitions: smallvec![id],
                latest_definition: 0,
                root: id,
            });
            id
        })
    }

    fn add_operand(&mut self, op: Op, position: usize, place: PlaceId, interface: Option<&Bufferizable>) {
        let (ir, id, is_known) = (self.ir, self.survey.operands.len(), interface.is_some());
        let (value, slot) = (ir.operand(op, position), ir.operand_use(op, position));
        let access = interface.map_or_else(|| unknown_access(ir, op), |it| (it.access)(ir, self.state, op, position));
        let (tensor, mut aliases) = (self.tensor(value), SmallVec::new());
        self.survey.tensors[tensor].uses.push(id);
        for (alias, relation) in access.aliases {
            let alias = self.tensor(alias);
            self.survey.tensors[alias].sources.extend(is_known.then_some((id, relation)));
            aliases.push(alias);
        }
        if let Some(argument) = access.carried.map(|argument| self.tensor(argument)) {
            self.survey.tensors[argument].carried_from = Some(id);
        }
        // No op can make a copy of a tensor whose rank is unknown.
        let must_be_in_place = access.must_be_in_place || is_known && ir.rank(ir.type_of(value)).is_none();
        let TensorAccess { reads, writes, is_exclusive, .. } = access;
        let operand =
            Operand { slot, op, place, tensor, reads, writes, aliases, is_exclusive, must_be_in_place, is_known };
        self.survey.operands.push(operand);
        self.survey.yields.extend(ir.has_trait(op, Trait::Terminator).then_some((slot, id)));
    }

    fn define(&mut self, value: Value, place: PlaceId, interface: Option<&Bufferizable>) -> TensorId {
        let (ir, id) = (self.ir, self.tensor(value));
        let origin = match interface {
            Some(interface) => (interface.origin)(ir, self.state, value),
            None => TensorOrigin { read_only: Some(why_foreign(ir, value, self.settings)), ..Default::default() },
        };
        let (contents, Survey { tensors, operands, .. }) = (origin.contents, &mut self.survey);
        let tensor = &mut tensors[id];
        (tensor.place, tensor.latest_definition, tensor.origin) = (place, place, origin);
        let is_written =
            tensor.sources.is_empty() || tensor.sources.iter().any(|&(operand, _)| operands[operand].writes);
        if contents == TensorContents::Undefined {
            (tensor.latest_definition, tensor.definitions) = (0, SmallVec::new());
        } else if ir.defining_op(value).is_some() && !is_written {
            self.inherit_definitions(id, contents == TensorContents::MaybeNew);
        }
        id
    }

    /// Gives a result that is only passed on the definitions of its sources. If one of those lies inside its op, as in a
    /// branch of a conditional, the result stands for them all.
    fn inherit_definitions(&mut self, id: TensorId, may_be_new: bool) {
        let Survey { tensors, operands, .. } = &mut self.survey;
        let sources = || tensors[id].sources.iter().map(|&(operand, _)| &tensors[operands[operand].tensor]);
        let root = sources().map(|source| source.root).min_by_key(|&root| tensors[root].place).unwrap_or(id);
        let latest = sources().map(|source| source.latest_definition).max().unwrap_or(0);
        if latest <= tensors[id].place {
            let mut definitions: SmallVec<[TensorId; 1]> =
                sources().flat_map(|it| it.definitions.iter().copied()).collect();
            definitions.extend(may_be_new.then_some(id));
            definitions.sort_unstable_by_key(|&definition| (tensors[definition].place, definition));
            definitions.dedup();
            definitions.truncate(MOST_DEFINITIONS);
            let tensor = &mut tensors[id];
            (tensor.definitions, tensor.latest_definition) =
                (definitions, if may_be_new { tensor.place } else { latest });
        }
        tensors[id].root = root;
    }
}

/// An unknown op may read and write its operands, and hand their buffers to any tensor that it defines.
fn unknown_access(ir: &Ir, op: Op) -> TensorAccess {
    let entries = ir.regions(op).iter().filter_map(|&region| ir.entry_block(region));
    let defined = ir.results(op).iter().chain(entries.flat_map(|block| ir.args(block)));
    let aliases = defined.filter(|&&it| ir.is_tensor_value(it)).map(|&it| (it, BufferRelation::Unknown)).collect();
    TensorAccess { reads: true, writes: true, aliases, ..Default::default() }
}

fn why_foreign(ir: &Ir, tensor: Value, settings: &Settings) -> &'static str {
    let owner = ir.owner_of(tensor);
    match (settings.crosses_functions, ir.has_trait(owner, Trait::IsolatedFromAbove), ir.callee(owner)) {
        (false, true, _) => {
            "without `bufferize-function-boundaries` the pass cannot tell whether a caller still needs it"
        }
        (false, _, Some(_)) => "without `bufferize-function-boundaries` the pass cannot tell where the callee got it",
        _ => "it comes from an op that the pass does not bufferize",
    }
}
