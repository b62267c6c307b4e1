//! Holds a program against an op. Where they do not match, it says which part of the pattern fails, and why.

use super::program::{Bound, Condition, NodeId, OpShape, Part, Program, Shape, Test};
use super::tree::Kind;
use crate::ir::{Arg, Ir, Message, Op, SEGMENT_SIZES, Span, Type, Value, counted, limits, msg};
use crate::rewrite::Rewriter;

/// A part of a pattern that does not match, and the reason.
pub type Mismatch = (Span, Message);

type Outcome<T = ()> = Result<T, Mismatch>;

#[derive(Clone)]
pub struct Match<'p> {
    pub program: &'p Program,
    pub bound: Vec<Option<Bound>>,
}

impl<'p> Match<'p> {
    /// Changes nothing. Only reading a literal needs the rewriter.
    pub fn of(program: &'p Program, rewriter: &mut Rewriter, root: Op) -> Outcome<Match<'p>> {
        let mut state = Match { program, bound: vec![None; program.nodes.len()] };
        state.bind(rewriter, program.root, Bound::Op(root), program.head)?;
        state.search(rewriter, &program.searches, &mut 0)
    }

    /// Tries each user for the first of `searches`, and goes on with the rest.
    fn search(mut self, rewriter: &mut Rewriter, searches: &[(NodeId, NodeId)], tries: &mut usize) -> Outcome<Self> {
        let Some((&(user, operand), rest)) = searches.split_first() else {
            return self.settle(rewriter).map(|()| self);
        };
        let (span, values) = (self.program.nodes[user].span, self.values(rewriter, operand).unwrap_or_default());
        let mut mismatch = (span, msg!("no such op uses {}", &values[..]));
        for candidate in values.first().map(|&value| rewriter.users(value).collect::<Vec<_>>()).unwrap_or_default() {
            *tries += 1;
            if *tries > limits::PATTERN_TRIES {
                return Err((span, msg!("more than {} users would have to be tried", limits::PATTERN_TRIES)));
            } else if self.program.op_name(user).is_none_or(|name| rewriter.is(candidate, name)) {
                let mut state = self.clone();
                match state
                    .bind(rewriter, user, Bound::Op(candidate), span)
                    .and_then(|()| state.search(rewriter, rest, tries))
                {
                    Ok(state) => return Ok(state),
                    Err(deeper) => mismatch = deeper,
                }
            }
        }
        Err(mismatch)
    }

    /// Lets `node` stand for `found`, and the nodes in it for the parts of that. `place` mentions the node.
    fn bind(&mut self, ir: &Ir, id: NodeId, found: Bound, place: Span) -> Outcome {
        let node = &self.program.nodes[id];
        let count = match &found {
            Bound::Values(values) if node.kind == Kind::Value => values.len(),
            Bound::Types(types) if node.kind == Kind::Type => types.len(),
            _ => 1,
        };
        if count != 1 {
            return Err((node.span, msg!("one is needed here, and there are {}", count)));
        } else if let Some(earlier) = self.bound[id].replace(found.clone()) {
            let subject = node.name.as_ref().map_or_else(|| msg!("this"), |name| msg!("`{}`", name));
            let differs = || (place, msg!("{} stands for {}, but here is {}", subject, earlier.spelt(), found.spelt()));
            return if earlier == found { Ok(()) } else { Err(differs()) };
        }
        match (&node.shape, &found) {
            (&Shape::Any(Some(ty)), Bound::Values(values)) => {
                self.bind(ir, ty, Bound::Types(ir.types_of(values).to_vec()), node.span)
            }
            (&Shape::Any(Some(ty)), &Bound::Attr(attr)) => {
                let own = ir.attr_type(attr).ok_or_else(|| (node.span, msg!("{} has no type", attr)))?;
                self.bind(ir, ty, Bound::Types(vec![own]), node.span)
            }
            (Shape::Op(shape), &Bound::Op(op)) => self.bind_op(ir, shape, op, node.span),
            (&Shape::Part(op, part), Bound::Values(values)) if !matches!(part, Part::OperandGroup(_)) => {
                let (span, wanted) = (self.program.nodes[op].span, self.program.op_name(op));
                let wanted = wanted.map_or_else(|| msg!("an op"), |name| msg!("`{}`", name));
                let Some(&first) = values.first() else {
                    return Err((span, msg!("there is no value here to come from {}", wanted)));
                };
                let source = ir.defining_op(first).ok_or_else(|| {
                    (span, msg!("{} is an argument, and does not come from {}", first, wanted.clone()))
                })?;
                if self.program.op_name(op).is_some_and(|name| !ir.is(source, name)) {
                    return Err((span, msg!("{} comes from {}, and not from {}", first, source, wanted)));
                }
                self.bind(ir, op, Bound::Op(source), node.span)
            }
            _ => Ok(()),
        }
    }

    fn bind_op(&mut self, ir: &Ir, shape: &OpShape, op: Op, span: Span) -> Outcome {
        if let Some(name) = shape.name.as_ref().filter(|name| !ir.is(op, name)) {
            return Err((span, msg!("it is {}, and not `{}`", op, name)));
        } else if ir.is_as_written(op) {
            return Err((
                span,
                msg!("this {} is kept as written, so its parts are not known; its generic form has them", op),
            ));
        }
        if let Some(nodes) = &shape.operands {
            let (all, mut start) = (ir.operands(op), 0);
            let sizes = self.sizes(ir, op, nodes, true);
            let sizes = sizes.ok_or_else(|| (span, msg!("this {} has {}", op, counted(all.len(), "operand"))))?;
            for (&node, size) in nodes.iter().zip(sizes) {
                self.bind(ir, node, Bound::Values(all[start..start + size].to_vec()), span)?;
                start += size;
            }
        }
        for (name, node) in &shape.attributes {
            let implied = || ir.def(op).prop_def(name)?.default_value(ir);
            let value = ir.prop(op, name).or_else(|| ir.attr(op, name)).or_else(implied);
            let value = value.ok_or_else(|| (self.program.nodes[*node].span, msg!("this {} has no `{}`", op, name)))?;
            self.bind(ir, *node, Bound::Attr(value), span)?;
        }
        if let Some(nodes) = &shape.types {
            let (all, mut start) = (ir.types_of(ir.results(op)), 0);
            let sizes = self.sizes(ir, op, nodes, false);
            let sizes = sizes.ok_or_else(|| (span, msg!("this {} has {}", op, counted(all.len(), "result"))))?;
            for (&node, size) in nodes.iter().zip(sizes) {
                self.bind(ir, node, Bound::Types(all[start..start + size].to_vec()), span)?;
                start += size;
            }
        }
        Ok(())
    }

    /// How many of the op's operands or results go to each of `nodes`, if they can be dealt out.
    fn sizes(&self, ir: &Ir, op: Op, nodes: &[NodeId], is_operands: bool) -> Option<Vec<usize>> {
        let (def, all) = (ir.def(op), if is_operands { ir.operands(op) } else { ir.results(op) });
        let is_range = |node: &NodeId| matches!(self.program.nodes[*node].kind, Kind::ValueRange | Kind::TypeRange);
        let groups = if is_operands { &def.operands } else { &def.results };
        let segments = if is_operands { SEGMENT_SIZES } else { "resultSegmentSizes" };
        let segments = ir.prop(op, segments).or_else(|| ir.attr(op, segments)).and_then(|sizes| ir.as_ints(sizes));
        let sizes: Vec<usize> = match segments.filter(|sizes| sizes.len() == nodes.len()) {
            _ if !nodes.iter().any(is_range) => vec![1; nodes.len()],
            _ if groups.len() == nodes.len() => {
                let range = |group| if is_operands { ir.operand_range(op, group) } else { ir.result_range(op, group) };
                (0..groups.len()).map(|group| range(group).len()).collect()
            }
            Some(sizes) => sizes.iter().map(|&size| usize::try_from(size).ok()).collect::<Option<_>>()?,
            // Without groups, the results of an op take as many places as there are, and another range all that it can.
            None => {
                let mut start = 0;
                let sizes = nodes.iter().enumerate().map(|(position, node)| {
                    let size = match self.program.nodes[*node].shape {
                        _ if !is_range(node) => 1,
                        Shape::Part(_, Part::AllResults) => {
                            ir.defining_op(*all.get(start)?).map_or(1, |it| ir.results(it).len())
                        }
                        _ => {
                            let is_filled = |node: &&NodeId| {
                                !is_range(node) || matches!(self.program.nodes[**node].shape, Shape::Part(..))
                            };
                            all.len().checked_sub(start + nodes[position + 1..].iter().filter(is_filled).count())?
                        }
                    };
                    start += size;
                    Some(size)
                });
                sizes.collect::<Option<_>>()?
            }
        };
        (sizes.iter().try_fold(0, |sum: usize, &size| sum.checked_add(size)) == Some(all.len())).then_some(sizes)
    }

    /// Works out the nodes that follow from others, holds them against what was found for them, and tests the conditions.
    fn settle(&mut self, rewriter: &mut Rewriter) -> Outcome {
        let mut undefined = None;
        for (id, node) in self.program.nodes.iter().enumerate().filter(|(_, node)| !node.is_new) {
            let wanted = match &node.shape {
                Shape::Literal(text) => rewriter.parse_attr(text).ok().map(|attr| match rewriter.as_type(attr) {
                    Some(ty) if node.kind == Kind::Type => Bound::Types(vec![ty]),
                    _ => Bound::Attr(attr),
                }),
                &Shape::Part(op, part) => {
                    let values = self.part(rewriter, op, part).filter(|it| node.kind != Kind::Value || it.len() == 1);
                    Some(Bound::Values(values.ok_or_else(|| (node.span, msg!("the op has no such value")))?))
                }
                Shape::Call(builtin, arguments) => self.all(arguments).and_then(|arguments| {
                    let reason = || (node.span, msg!("`{}` is not defined for {}", builtin.name, spelt(&arguments)));
                    let result = builtin.compute(rewriter, &arguments);
                    undefined = undefined.take().or_else(|| result.is_none().then(reason));
                    result.map(Bound::Attr)
                }),
                _ => continue,
            };
            match (self.bound[id].take(), wanted) {
                (Some(found), Some(wanted)) if found != wanted => {
                    return Err((node.span, msg!("here is {}, and not {}", found.spelt(), wanted.spelt())));
                }
                (_, wanted) => self.bound[id] = wanted,
            }
        }
        // A condition that fails says more than the rewrite that it guards.
        self.program.conditions.iter().try_for_each(|condition| self.test(rewriter, condition))?;
        undefined.map_or(Ok(()), Err)
    }

    fn test(&self, ir: &Ir, Condition { test, arguments, is_negated, span }: &Condition) -> Outcome {
        let Some(arguments) = self.all(arguments) else { return Ok(()) };
        let (holds, words) = match (test, &arguments[..]) {
            (Test::Builtin(builtin), _) => (builtin.holds(ir, &arguments), builtin.words()),
            (Test::Ods(ods), [Bound::Attr(attr)]) => (ods.holds_of_attr(ir, *attr), &ods.summary[..]),
            (Test::Ods(ods), [Bound::Types(types)]) => {
                (types.iter().try_fold(true, |all, &ty| Some(ods.holds_of_type(ir, ty)? && all)), &ods.summary[..])
            }
            _ => (None, ""),
        };
        let (subject, verb) = (spelt(&arguments), if arguments.len() > 1 { "are" } else { "is" });
        match holds {
            Some(holds) if holds != *is_negated => Ok(()),
            Some(holds) => Err((*span, msg!("{} {} {}{}", subject, verb, if holds { "" } else { "not " }, words))),
            None => Err((*span, msg!("it cannot be asked whether {} {} {}", subject, verb, words))),
        }
    }

    fn all(&self, nodes: &[NodeId]) -> Option<Vec<Bound>> {
        nodes.iter().map(|&node| self.bound[node].clone()).collect()
    }

    pub fn op(&self, node: NodeId) -> Option<Op> {
        if let Some(Bound::Op(op)) = self.bound[node] { Some(op) } else { None }
    }

    fn part(&self, ir: &Ir, op: NodeId, part: Part) -> Option<Vec<Value>> {
        let op = self.op(op)?;
        let values = match part {
            Part::AllResults => ir.results(op),
            Part::Result(index) => ir.results(op).get(index..=index)?,
            Part::ResultGroup(group) => ir.results(op).get(ir.result_range(op, group))?,
            Part::OperandGroup(group) => ir.operands(op).get(ir.operand_range(op, group))?,
        };
        Some(values.to_vec())
    }

    /// The values that a node stands for, if the op has them and they are not too many.
    pub fn values(&mut self, ir: &Ir, node: NodeId) -> Option<Vec<Value>> {
        if let Some(Bound::Values(values)) = &self.bound[node] {
            return Some(values.clone());
        }
        match &self.program.nodes[node].shape {
            &Shape::Part(op, part) => self.part(ir, op, part),
            Shape::Range(parts) => {
                let values = concatenate(&mut parts.iter().map(|&part| self.values(ir, part)))?;
                self.bound[node] = Some(Bound::Values(values.clone()));
                Some(values)
            }
            _ => None,
        }
    }

    pub fn types(&mut self, node: NodeId) -> Option<Vec<Type>> {
        match (&self.bound[node], &self.program.nodes[node].shape) {
            (Some(Bound::Types(types)), _) => Some(types.clone()),
            (_, Shape::Range(parts)) => {
                let types = concatenate(&mut parts.iter().map(|&part| self.types(part)))?;
                self.bound[node] = Some(Bound::Types(types.clone()));
                Some(types)
            }
            _ => None,
        }
    }
}

/// `None` if a part is missing, or the whole is too long. A range made of ranges can double with each.
pub fn concatenate<T>(parts: &mut dyn Iterator<Item = Option<Vec<T>>>) -> Option<Vec<T>> {
    let mut all = Vec::new();
    for part in parts {
        all.extend(part?);
        (all.len() <= limits::PATTERN_RANGE).then_some(())?;
    }
    Some(all)
}

fn spelt(all: &[Bound]) -> Vec<Arg> {
    all.iter().map(Bound::spelt).collect()
}
