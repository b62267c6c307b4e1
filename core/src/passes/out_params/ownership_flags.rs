//! Where only the run shows whether a buffer is an allocation, a flag goes along with it through selects, branches and
//! regions, as in MLIR's ownership-based deallocation.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};

use super::calls::{CallGraph, Fate};
use crate::analysis::{Buffers, Origin};
use crate::dialects::arith;
use crate::interfaces::Junction;
use crate::ir::{Attr, Block, Ir, Op, OpSpec, Type, Value, msg};
use crate::rewrite::{Cursor, Rewriter};

#[derive(Default)]
pub(super) struct OwnershipFlags {
    /// The allocations to track, numbered from 1.
    numbers: FxHashMap<Value, i64>,
    /// The values that may be one of them.
    carriers: FxHashMap<Value, ()>,
    /// A flag is an allocation's number or 0, where an `i1` would not tell whether two buffers are one.
    are_numbers: bool,
}

/// A place where one of several buffers becomes another value, and so needs a flag of its own.
enum Merge {
    Select(Op),
    /// An argument that branches pass to their successor.
    Argument(Block),
    /// A lane of a junction.
    Lane(Junction),
}

/// A [`Merge`] with its buffers. The flags are looked up by these, even once their ops are rebuilt.
struct Site {
    merge: Merge,
    /// For each choice, edge or sender.
    incoming: Vec<Value>,
    /// For the result, the argument or each receiver.
    outgoing: Vec<Value>,
}

impl OwnershipFlags {
    pub(super) fn new(buffers: &Buffers, tracked: BTreeSet<Value>, are_numbers: bool) -> OwnershipFlags {
        let carriers = buffers.first_reaching(tracked.iter().map(|&buffer| (Origin::Made(buffer), ())));
        OwnershipFlags { numbers: tracked.into_iter().zip(1..).collect(), carriers, are_numbers }
    }

    /// Gives the flag of each of `operands`, which are given by their op and position.
    pub(super) fn insert(&self, rw: &mut Rewriter, graph: &CallGraph, operands: &[(Op, usize)]) -> Vec<Value> {
        let Some(&(first, _)) = operands.first() else { return Vec::new() };
        rw.focus(first);
        let buffers: Vec<Value> = operands.iter().map(|&(op, at)| underlying(rw, graph, rw.operand(op, at))).collect();
        let sites = self.find_sites(rw, graph, buffers.clone());
        let (flags, rebuilt) = self.define_flags(rw, &sites);
        let flag = |rw: &mut Rewriter, buffer: Value, user: Op| {
            flags.get(&buffer).copied().unwrap_or_else(|| self.constant(rw, self.numbers.get(&buffer).copied(), user))
        };
        for Site { merge, incoming, outgoing } in &sites {
            match merge {
                Merge::Select(_) => {
                    let select = rw.defining_op(flags[&outgoing[0]]).expect("the flag of a select is a select");
                    for (position, &buffer) in (1..).zip(incoming) {
                        let choice = flag(rw, buffer, select);
                        rw.set_operand(select, position, choice);
                    }
                }
                &Merge::Argument(block) => {
                    for (edge, &buffer) in rw.edges_into(block).collect::<Vec<_>>().into_iter().zip(incoming) {
                        let (branch, successor) = (rw.edge_source(edge), rw.edge_position(edge));
                        let added = [flag(rw, buffer, branch)];
                        let passed = [rw.edge_operands(edge).unwrap_or_default(), &added].concat();
                        rw.set_successor_operands(branch, successor, &passed);
                    }
                }
                Merge::Lane(junction) => {
                    for (sender, &buffer) in junction.senders.iter().zip(incoming) {
                        let sender = *rebuilt.get(sender).unwrap_or(sender);
                        let added = [flag(rw, buffer, sender)];
                        let passed = [rw.region_successor_operands(sender), &added].concat();
                        rw.set_region_successor_operands(sender, &passed);
                    }
                }
            }
        }
        let found: Vec<Value> = buffers.iter().zip(operands).map(|(&buffer, &(op, _))| flag(rw, buffer, op)).collect();
        rw.step("Track ownership", |_| {
            msg!("Only the run shows whether what is returned has to be freed, so {} goes along with it.", &found[..])
        });
        found
    }

    /// The merges on the way from the tracked allocations to `pending`.
    fn find_sites(&self, ir: &Ir, graph: &CallGraph, mut pending: Vec<Value>) -> Vec<Site> {
        let (mut sites, mut seen) = (Vec::new(), FxHashSet::default());
        while let Some(buffer) = pending.pop() {
            if self.carriers.contains_key(&buffer)
                && seen.insert(buffer)
                && let Some(mut site) = site_of(ir, buffer)
            {
                site.incoming.iter_mut().for_each(|value| *value = underlying(ir, graph, *value));
                pending.extend(&site.incoming);
                seen.extend(&site.outgoing);
                sites.push(site);
            }
        }
        sites
    }

    /// Makes a flag for each buffer that comes out of a merge, and gives the ops that were rebuilt with more results.
    fn define_flags(&self, rw: &mut Rewriter, sites: &[Site]) -> (FxHashMap<Value, Value>, FxHashMap<Op, Op>) {
        let (mut flags, mut results) = (FxHashMap::default(), BTreeMap::<Op, Vec<Value>>::new());
        let (ty, loc) = (self.flag_type(), rw.loc);
        for Site { merge, outgoing, .. } in sites {
            match merge {
                // The choices are set later, and until then are the condition.
                &Merge::Select(select) => {
                    let spec = OpSpec::new("arith.select").result(ty);
                    let spec = (0..3).fold(spec, |spec, _| spec.operand(rw.operand(select, 0)));
                    flags.insert(outgoing[0], rw.at(Cursor::after(rw, select), |rw| rw.insert_value(spec)));
                }
                &Merge::Argument(block) => _ = flags.insert(outgoing[0], rw.add_arg(block, ty, loc)),
                Merge::Lane(junction) => {
                    for (receiver, &buffer) in junction.receivers.iter().zip(outgoing) {
                        match *receiver {
                            Some(block) => _ = flags.insert(buffer, rw.add_arg(block, ty, loc)),
                            None => results.entry(junction.op).or_default().push(buffer),
                        }
                    }
                }
            }
        }
        let mut rebuilt = FxHashMap::default();
        for (op, buffers) in results {
            let new = rw.add_results(op, &vec![ty; buffers.len()]);
            let added = &rw.results(new)[rw.results(new).len() - buffers.len()..];
            flags.extend(buffers.into_iter().zip(added.iter().copied()));
            rebuilt.insert(op, new);
        }
        (flags, rebuilt)
    }

    fn flag_type(&self) -> Type {
        if self.are_numbers { Type::INDEX } else { Type::I1 }
    }

    /// The flag of the allocation with this number, or of any other memory, made just before `user`.
    fn constant(&self, rw: &mut Rewriter, number: Option<i64>, user: Op) -> Value {
        let value = if self.are_numbers { rw.index_attr(number.unwrap_or(0)) } else { Attr::bool(number.is_some()) };
        rw.at(Cursor::Before(user), |rw| rw.insert_value(arith::constant(rw, value)))
    }
}

/// What `buffer` is sure to be the memory of, behind views and calls that hand back an argument.
fn underlying(ir: &Ir, graph: &CallGraph, buffer: Value) -> Value {
    let handed_back = |value| {
        let call = ir.defining_op(value)?;
        match *graph.target(call)?.1.fates.get(ir.value_position(value))? {
            Fate::HandedBack(input) | Fate::InputView(input) => ir.call_arguments(call).get(input).copied(),
            Fate::Converted | Fate::Kept => None,
        }
    };
    let chain = std::iter::successors(Some(buffer), |&value| ir.view_source(value).or_else(|| handed_back(value)));
    chain.take(ir.value_count()).last().unwrap_or(buffer)
}

/// The merge that defines `buffer`, if its op says what goes into it.
fn site_of(ir: &Ir, buffer: Value) -> Option<Site> {
    let op = match (ir.defining_op(buffer), ir.defining_block(buffer)?) {
        (Some(op), _) if ir.is_select_like(op) => {
            return Some(Site {
                merge: Merge::Select(op),
                incoming: ir.operands(op)[1..].to_vec(),
                outgoing: vec![buffer],
            });
        }
        (Some(op), _) => op,
        (None, block) if ir.is_entry_block(block) => ir.block_owner(block)?,
        (None, block) => {
            let passed = ir.edges_into(block).map(|edge| Some(ir.edge_operands(edge)?[ir.value_position(buffer)]));
            return Some(Site {
                merge: Merge::Argument(block),
                incoming: passed.collect::<Option<_>>()?,
                outgoing: vec![buffer],
            });
        }
    };
    ir.junctions(op).into_iter().find_map(|junction| {
        let lane = junction.lane_of(ir, buffer)?;
        let (incoming, outgoing) = (junction.sent(ir, lane).collect(), junction.received(ir, lane).collect());
        Some(Site { merge: Merge::Lane(junction), incoming, outgoing })
    })
}
