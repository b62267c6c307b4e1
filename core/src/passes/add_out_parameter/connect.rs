//! The edits that get a returned value into its out-parameter: in place, by mirrored stores, or by a copy.

use rustc_hash::FxHashMap;

use super::back_view::{self, ALLOC, Chain, Inverse, Mode, RESHAPE, source, stores_into};
use crate::dialects::index_list::OpFoldResult;
use crate::dialects::memref;
use crate::ir::{Diagnostic, Message, Op, Severity, Value, counted, msg};
use crate::rewrite::{Cursor, Rewriter};

pub(super) enum Placement {
    /// This root of the value's chain of views moves into the out-parameter.
    InPlace(Value),
    /// These stores are repeated on the out-parameter.
    Mirror(Vec<Op>),
    /// The reason follows "because".
    Copy(Message),
}

/// One converted result at one `return`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Site {
    pub(super) return_op: Op,
    pub(super) position: usize,
}

/// For each root that has moved into an out-parameter, the view of that which stands for it.
pub(super) type StandIns = FxHashMap<Value, Value>;

/// Carries out the placements of one function, and remembers what they leave to do.
pub(super) struct Connector {
    function: Op,
    mode: Mode,
    pub(super) stand_ins: StandIns,
    /// Values for which stores were mirrored, so that only a `return` still uses them.
    pub(super) mirrored: Vec<Value>,
}

impl Connector {
    pub(super) fn new(function: Op, mode: Mode) -> Connector {
        Connector { function, mode, stand_ins: StandIns::default(), mirrored: Vec::new() }
    }

    pub(super) fn connect(&mut self, rw: &mut Rewriter, site: Site, out: Value, placement: Placement) {
        rw.focus(site.return_op);
        let returned = rw.operand(site.return_op, site.position);
        match placement {
            Placement::Copy(why) => copy(rw, returned, site.position, out, why),
            Placement::InPlace(root) if let Some(&stand_in) = self.stand_ins.get(&root) => {
                already_in_place(rw, returned, out, stand_in)
            }
            Placement::InPlace(root) => {
                let returned = simplify_unit_reshape(rw, returned);
                let stand_in = self.move_root(rw, &Chain::down_to(rw, returned, root), out);
                self.stand_ins.insert(root, stand_in);
            }
            Placement::Mirror(stores) => {
                let returned = simplify_unit_reshape(rw, returned);
                let view = rw.defining_op(returned).expect("only a view is mirrored");
                mirror(rw, self.function, view, out, &stores, self.mode);
                self.mirrored.push(returned);
            }
        }
    }

    fn move_root(&self, rw: &mut Rewriter, chain: &Chain, out: Value) -> Value {
        let after_root = Cursor::after_definition(rw, chain.root);
        if self.mode == Mode::Compat {
            return in_place(rw, chain, out, after_root, (Inverse::ViewByView, self.mode));
        }
        let inverse = chain.inverse(rw).expect("only a chain that has an inverse is placed");
        // A call needs its buffer before it runs.
        let call = rw.defining_op(chain.root).filter(|&op| !rw.is(op, ALLOC));
        in_place(rw, chain, out, call.map_or(after_root, Cursor::Before), (inverse, self.mode))
    }
}

/// Makes the root of `chain` a view of `out`, made at `place`, and erases the chain. Gives what stands for the root.
fn in_place(rw: &mut Rewriter, chain: &Chain, out: Value, place: Cursor, how: (Inverse, Mode)) -> Value {
    let returned = chain.views.first().map_or(chain.root, |&view| rw.result(view));
    let mut stand_ins = vec![(returned, out)];
    rw.move_cursor(place);
    match how {
        (Inverse::AtOnce, _) => {
            let (root, stand_in) = (chain.root, back_view::reinterpret(rw, chain.root, out));
            stand_ins.push((root, stand_in));
            rw.step("Insert a back-view", |_| {
                let why = msg!("the sizes of {} alone do not give those of {}", out, root);
                msg!(
                    "{} is {} seen with the shape of {}: a `memref.reinterpret_cast`, because {}.",
                    stand_in,
                    out,
                    root,
                    why
                )
            });
        }
        (Inverse::ViewByView, mode) => {
            for &view in &chain.views {
                let stand_in = insert_back_view(rw, view, stand_ins[stand_ins.len() - 1].1, mode);
                stand_ins.push((source(rw, view), stand_in));
            }
        }
    }

    // A view that is about to go keeps its source, so that its line does not change first.
    let doomed = if how.0 == Inverse::AtOnce { &[][..] } else { &chain.views };
    for &(old, new) in &stand_ins {
        rw.replace_uses_if(old, new, |ir, slot| !doomed.contains(&ir.user(slot)));
    }
    rw.step("Redirect uses", |_| {
        let moves: Vec<Message> =
            stand_ins.iter().rev().map(|&(old, new)| msg!("{} takes the uses of {}", new, old)).collect();
        msg!("{}, so every write lands in the caller's memory.", moves)
    });
    erase_replaced(rw, chain);
    stand_ins[stand_ins.len() - 1].1
}

/// Gives `out` the uses of a view of memory that is in `out` already, where `stand_in` stands for its root.
fn already_in_place(rw: &mut Rewriter, returned: Value, out: Value, stand_in: Value) {
    if returned != out {
        let chain = Chain::down_to(rw, returned, stand_in);
        rw.replace_all_uses(returned, out);
        rw.step("Redirect uses", |_| msg!("{} shows the memory of {} already, so that takes its uses.", returned, out));
        erase_replaced(rw, &chain);
    }
}

fn insert_back_view(rw: &mut Rewriter, view: Op, stand_in: Value, mode: Mode) -> Value {
    let back_view = back_view::invert(rw, view, stand_in, mode);
    rw.step("Insert a back-view", |ir| {
        let (result, source) = (ir.result(view), source(ir, view));
        let found = msg!("{} is a {} of {}", result, view, source);
        msg!(
            "{}, and {} stands for it. {} undoes that: it is {} seen with the type of {}.",
            found,
            stand_in,
            back_view,
            stand_in,
            source
        )
    });
    back_view
}

/// Erases the views of `chain` that are unused, and then its root if that is an unused allocation.
pub(super) fn erase_replaced(rw: &mut Rewriter, chain: &Chain) {
    let mut erased = Vec::new();
    for op in chain.views.iter().copied().chain(rw.defined_by(chain.root, ALLOC)) {
        if rw.has_used_result(op) {
            continue;
        }
        let shape = rw.is(op, RESHAPE).then(|| rw.get(op, "shape"));
        erased.push(rw.result(op));
        rw.erase_op(op);
        erased.extend(shape.filter(|&shape| erase_if_only_filled(rw, shape)));
    }
    if !erased.is_empty() {
        rw.step("Erase what was replaced", |_| msg!("Nothing needs {} any more.", erased));
    }
}

/// Erases an allocation, with the stores into it, if nothing else uses it.
fn erase_if_only_filled(rw: &mut Rewriter, buffer: Value) -> bool {
    let stores = stores_into(rw, buffer);
    let alloc = rw.defined_by(buffer, ALLOC).filter(|_| stores.len() == rw.uses(buffer).count());
    if let Some(alloc) = alloc {
        stores.into_iter().chain([alloc]).for_each(|op| rw.erase_op(op));
    }
    alloc.is_some()
}

/// Repeats each of `stores`, which write the source of `view`, on a back-view of `out`.
fn mirror(rw: &mut Rewriter, function: Op, view: Op, out: Value, stores: &[Op], mode: Mode) {
    let Some(entry) = rw.body(function) else { return };
    rw.move_cursor(Cursor::start_of(rw, entry));
    let back_view = insert_back_view(rw, view, out, mode);
    for &store in stores {
        (rw.cursor, rw.loc) = (Cursor::after(rw, store), rw.loc(store));
        let twin = rw.insert(memref::store(rw.get(store, "value"), back_view, rw.group(store, "indices")));
        rw.label(twin, "mirrored store");
    }
    rw.step("Mirror stores", |ir| {
        let (source, stores) = (source(ir, view), counted(stores.len(), "store"));
        let why = msg!("{} is returned too, and cannot be in two out-parameters", source);
        msg!("{}. So each `memref.store` into it is repeated on {}: {}.", why, back_view, stores)
    });
}

/// Copies `returned`, the result at `position`, into `out` at the cursor. `why` follows "because".
fn copy(rw: &mut Rewriter, returned: Value, position: usize, out: Value, why: Message) {
    let copy = rw.insert(memref::copy(returned, out));
    rw.label(copy, "copy");
    rw.step("Insert a copy", |_| msg!("{} is copied into {}, because {}.", returned, out, why.clone()));
    let remark = msg!("result {} is copied into its out-parameter, because {}", position, why);
    rw.report(Diagnostic::new(Severity::Remark, remark));
}

/// Turns a `reshape` of one element between ranks 0 and 1 into an `expand_shape` or a `collapse_shape`.
pub(super) fn simplify_unit_reshape(rw: &mut Rewriter, returned: Value) -> Value {
    let Some(reshape) = rw.defined_by(returned, RESHAPE) else { return returned };
    let (source, ty) = (source(rw, reshape), rw.type_of(returned));
    let spec = match (rw.shape(rw.type_of(source)), rw.shape(ty)) {
        (Some([]), Some([1])) => memref::expand_shape(rw, source, &[], &[OpFoldResult::Static(1)], ty),
        (Some([1]), Some([])) => memref::collapse_shape(rw, source, &[], ty),
        _ => return returned,
    };
    (rw.cursor, rw.loc) = (Cursor::Before(reshape), rw.loc(reshape));
    let simpler = rw.replace_with(reshape, spec);
    rw.step("Simplify a reshape", |_| {
        msg!("{} has one element, so a {} can say it without a buffer for its shape.", returned, simpler)
    });
    rw.result(simpler)
}
