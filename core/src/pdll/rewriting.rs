//! Runs the actions of a program where it matches, and holds what they leave to the verifier.

use super::matching::{Match, concatenate};
use super::new_ops::{infer_results, regroup};
use super::program::{Action, Bound, NodeId, OpShape, Program, Shape};
use crate::ir::{Attr, Diagnostic, Op, OpSpec, Result, Trait, Value, bail, counted, ensure, error, limits, msg};
use crate::rewrite::{Attempt, Cursor, Declined, Rewriter};
use crate::verify::{verify_alone, verify_edited};

pub fn apply(program: &Program, rewriter: &mut Rewriter, root: Op) -> Attempt {
    let state = Match::of(program, rewriter, root).map_err(|(span, reason)| {
        rewriter.blame_mismatch(span);
        Declined { template: reason.template, args: reason.args.into() }
    })?;
    let mut run = Run { state, rewriter, touched: Vec::new(), retyped: Vec::new() };
    let outcome = run.all_actions();
    rewriter.credit(&program.title, program.span, outcome.err().map(|error| run_failed(program, error)));
    Ok(())
}

fn run_failed(program: &Program, mut error: Diagnostic) -> Diagnostic {
    error.message = msg!("the pattern `{}` makes invalid IR: {}", &program.title, error.message.clone());
    if error.notes.is_empty() { error.note(program.head, msg!("the pattern is defined here")) } else { error }
}

struct Run<'p, 'r, 'a> {
    state: Match<'p>,
    rewriter: &'r mut Rewriter<'a>,
    /// The ops that may have become invalid.
    touched: Vec<Op>,
    /// Those of them that are new or have an operand of another type, and so must be held against what they refer to.
    retyped: Vec<Op>,
}

impl Run<'_, '_, '_> {
    fn all_actions(&mut self) -> Result {
        let (program, loc) = (self.state.program, self.rewriter.loc);
        for (action, span) in &program.actions {
            let outcome = match action {
                Action::Create(node) => self.create(*node),
                Action::Replace(op, values) => self.replace(*op, values),
                Action::Erase(op) => self.live_op(*op).and_then(|op| self.erase(op)),
            };
            outcome.map_err(|error| error.at(loc).note(*span, msg!("in this part of the pattern")))?;
        }
        self.retyped.retain(|&op| self.rewriter.is_live(op));
        self.touched.retain(|&op| self.rewriter.is_live(op));
        self.touched.sort_unstable();
        self.touched.dedup();
        verify_edited(self.rewriter, &self.touched, &self.retyped)
            .map_err(|error| error.note(program.head, msg!("the pattern is defined here")))
    }

    fn live_op(&self, node: NodeId) -> Result<Op> {
        let op = self.state.op(node).ok_or_else(|| error!("it needs an op that it has not matched"))?;
        ensure!(self.rewriter.is_live(op), "it has erased this {} already", op);
        Ok(op)
    }

    fn values(&mut self, node: NodeId) -> Result<Vec<Value>> {
        let Some(values) = self.state.values(self.rewriter, node) else {
            bail!("it uses a result that the op lacks, or more than {} values at once", limits::PATTERN_RANGE)
        };
        let is_gone = |&&value: &&Value| {
            let owner = self
                .rewriter
                .defining_op(value)
                .or_else(|| self.rewriter.block_owner(self.rewriter.defining_block(value)?));
            owner.is_some_and(|op| !self.rewriter.is_live(op))
        };
        values.iter().find(is_gone).map_or(Ok(()), |&gone| Err(error!("it uses {}, which it has erased", gone)))?;
        Ok(values)
    }

    fn create(&mut self, node: NodeId) -> Result {
        let Shape::Op(shape @ OpShape { name: Some(name), .. }) = &self.state.program.nodes[node].shape else {
            return Ok(());
        };
        let registry = self.rewriter.registry().clone();
        let (def, mut spec, mut discardable) = (registry.op_or_unknown(name), OpSpec::new(name), Attr::EMPTY_DICT);
        for &operand in shape.operands.iter().flatten() {
            spec.push_group(&self.values(operand)?);
        }
        regroup(def, &mut spec);
        for (key, value) in &shape.attributes {
            let Some(Bound::Attr(value)) = self.state.bound[*value] else { bail!("its `{}` has no value", key) };
            if def.prop_def(key).is_some() || key == crate::ir::SEGMENT_SIZES && def.has_segment_sizes() {
                spec.props.push((key, value));
            } else {
                discardable = self.rewriter.with_entry(discardable, key, Some(value));
            }
        }
        let given = shape.types.as_ref().map(|all| concatenate(&mut all.iter().map(|&ty| self.state.types(ty))));
        let replaced = shape
            .replaces
            .and_then(|op| self.state.op(op))
            .map(|op| self.rewriter.types_of(self.rewriter.results(op)).to_vec());
        spec.results = match given {
            Some(types) => types.ok_or_else(|| error!("it gives more than {} types at once", limits::PATTERN_RANGE))?,
            None => infer_results(self.rewriter, def, &spec).or(replaced).unwrap_or_default(),
        }
        .into();
        let lacks_types = spec.results.is_empty() && !def.results.is_empty();
        let op = self.rewriter.insert(spec.attrs(discardable));
        self.state.bound[node] = Some(Bound::Op(op));
        self.touched.push(op);
        self.retyped.push(op);
        // The next action may ask for the op's groups, which only a valid op has.
        let help = lacks_types.then(|| msg!("its result types cannot be inferred, so give them after `->`"));
        verify_alone(self.rewriter, op).map_err(|error| error.help(help))
    }

    fn replace(&mut self, op: NodeId, nodes: &[NodeId]) -> Result {
        let (old, mut values) = (self.live_op(op)?, Vec::new());
        for &node in nodes {
            values.extend(self.values(node)?);
        }
        let ir = &**self.rewriter;
        let count = ir.results(old).len();
        ensure!(
            count == values.len(),
            "it replaces the {} of {} by {}",
            counted(count, "result"),
            old,
            counted(values.len(), "value")
        );
        let is_own = |value: &&Value| ir.defining_op(**value).is_some_and(|it| ir.contains(old, it));
        values.iter().find(is_own).map_or(Ok(()), |&own| Err(error!("it replaces {} by its own {}", old, own)))?;
        self.note_neighbours(old, &values);
        if let &[only] = nodes
            && let Shape::Part(new, _) = self.state.program.nodes[only].shape
            && let Some(new) = self.state.op(new).filter(|_| self.state.program.nodes[new].is_new)
        {
            self.rewriter.note_successor(old, new);
        }
        self.leave(old)?;
        self.rewriter.replace_op(old, &values);
        Ok(())
    }

    fn erase(&mut self, op: Op) -> Result {
        let ir = &**self.rewriter;
        if let Some((result, user)) = ir.results(op).iter().find_map(|&result| Some((result, ir.users(result).next()?)))
        {
            bail!("it erases {}, but {} still uses {}", op, user, result);
        }
        self.note_neighbours(op, &[]);
        self.leave(op)?;
        self.rewriter.erase_op(op);
        Ok(())
    }

    /// Moves the cursor out of an op that is about to go.
    fn leave(&mut self, op: Op) -> Result {
        let (block, _) = self.rewriter.cursor.position(self.rewriter);
        ensure!(self.rewriter.parent_op(op).is_some(), "it erases the outermost {}", op);
        if self.rewriter.block_owner(block).is_some_and(|owner| self.rewriter.contains(op, owner)) {
            self.rewriter.cursor = Cursor::Before(op);
        }
        Ok(())
    }

    /// Notes the ops whose rules speak of `op` or of its results, which `values` are about to replace.
    fn note_neighbours(&mut self, op: Op, values: &[Value]) {
        let ir = &**self.rewriter;
        let holder = |op| ir.parent_op(op).filter(|_| ir.has_trait(op, Trait::Terminator) || ir.next_op(op).is_none());
        self.touched.extend(holder(op));
        for (&old, &new) in ir.results(op).iter().zip(values) {
            self.touched.extend(ir.users(old));
            if ir.type_of(old) != ir.type_of(new) {
                self.retyped.extend(ir.users(old));
                self.touched.extend(ir.users(old).filter_map(holder));
            }
        }
    }
}
