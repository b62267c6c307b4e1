//! Expressions about ops, and the conversions between kinds.

use super::{Expander, Term};
use crate::ir::{Arity, Group, Message, OpDef, Result, Span, bail, counted, dialect_of, ensure, error, msg, suggest};
use crate::pdll::program::{Action, NodeId, OpShape, Part, Shape};
use crate::pdll::tree::{Expr, Kind, OpExpr};

impl<'t> Expander<'t, '_> {
    /// An op that its dialect does not have can never match, and is a slip.
    pub(super) fn check_op_name(&self, name: &str) -> Result {
        match self.ir.registry().complete_dialect(dialect_of(name)).filter(|_| self.ir.registry().op(name).is_none()) {
            Some(dialect) => {
                let help = suggest(name, dialect.ops().map(|def| &def.name[..]));
                Err(error!("the `{}` dialect has no op `{}`", &dialect.name, name).help(help))
            }
            None => Ok(()),
        }
    }

    pub(super) fn op(&mut self, op: &'t OpExpr) -> Result<NodeId> {
        ensure!(op.name.is_some() || !self.is_rewriting, "a new op needs a name");
        op.name.iter().try_for_each(|name| self.check_op_name(name)).map_err(|error| error.at(op.head))?;
        let registry = self.ir.registry().clone();
        let def = op.name.as_ref().and_then(|name| registry.op(name));
        let operands = op.operands.as_ref().map(|all| self.list(all, def, true)).transpose()?;
        let mut attributes: Vec<(String, NodeId)> = Vec::new();
        for (name, value) in &op.attributes {
            self.spend(attributes.len())?;
            ensure!(!name.is_empty(), "an attribute needs a name");
            ensure!(attributes.iter().all(|earlier| earlier.0 != *name), "`{}` is given twice", name);
            attributes.push((name.clone(), self.node(value, Kind::Attr)?));
        }
        let types = op.types.as_ref().map(|all| self.list(all, def, false)).transpose()?;
        let shape = Shape::Op(OpShape { name: op.name.clone(), operands, attributes, types, replaces: None });
        let node = self.add(Kind::Op, shape, op.head)?;
        self.program.actions.extend(self.is_rewriting.then_some((Action::Create(node), op.head)));
        Ok(node)
    }

    /// The operands or the result types of an op. Where there is one for each group of its definition, each is that group.
    fn list(&mut self, exprs: &'t [Expr], def: Option<&OpDef>, is_operands: bool) -> Result<Vec<NodeId>> {
        let groups: &[Group] = def.map_or(&[], |def| if is_operands { &def.operands } else { &def.results });
        let (one, many) = if is_operands { (Kind::Value, Kind::ValueRange) } else { (Kind::Type, Kind::TypeRange) };
        let mut nodes = Vec::new();
        for (position, expr) in exprs.iter().enumerate() {
            let is_single = groups.len() == exprs.len() && groups[position].arity == Arity::One && groups.len() > 1;
            let term = self.term(expr)?;
            let kind = if is_single { one } else { many };
            nodes.push(self.convert(&term, kind, expr.span).map_err(|error| error.at(expr.span))?);
        }
        let singles = nodes.iter().filter(|&&node| self.program.nodes[node].kind == one).count();
        let least = groups.iter().filter(|group| group.arity == Arity::One).count();
        let is_wrong = singles == nodes.len() && singles < least || least == groups.len() && singles > least;
        if let Some(def) = def.filter(|_| is_wrong) {
            let (noun, names) =
                (if is_operands { "operand" } else { "result" }, groups.iter().map(|it| msg!("`{}`", &it.name)));
            let error = error!("`{}` has {}, but {} are given", &def.name, counted(least, noun), singles);
            return Err(error.help((!groups.is_empty()).then(|| msg!("they are {}", names.collect::<Vec<_>>()))));
        }
        Ok(nodes)
    }

    pub(super) fn replacement(&mut self, op: NodeId, values: &'t [Expr]) -> Result<Action> {
        ensure!(!values.is_empty(), "an op is replaced by at least one value; `erase` removes one that has no results");
        let mut nodes = Vec::new();
        for value in values {
            let term = self.term(value)?;
            if let (&Term::Node(new), 1) = (&term, values.len())
                && let Shape::Op(shape) = &mut self.program.nodes[new].shape
            {
                shape.replaces = Some(op);
            }
            nodes.push(self.convert(&term, Kind::ValueRange, value.span).map_err(|error| error.at(value.span))?);
        }
        Ok(Action::Replace(op, nodes))
    }

    fn def(&self, op: NodeId) -> Option<&OpDef> {
        self.ir.registry().op(self.program.op_name(op)?)
    }

    pub(super) fn member(&mut self, owner: &Term<'t>, name: &str, span: Span) -> Result<Term<'t>> {
        let index = name.parse::<usize>().ok();
        let op = match *owner {
            Term::Node(op) if self.program.nodes[op].kind == Kind::Op => op,
            Term::Tuple(ref elements) => {
                let element = index.and_then(|index| elements.get(index)).or(elements.iter().find(|it| it.0 == name));
                return element.map(|it| it.1.clone()).ok_or_else(|| error!("the tuple has no element `{}`", name));
            }
            _ => bail!("{} has no member `{}`", self.describe(owner), name),
        };
        let named = |groups: &[Group]| groups.iter().position(|group| group.name == name);
        let (part, arity) = match (self.def(op), index) {
            (None, Some(index)) => (Part::Result(index), Arity::One),
            (None, None) => bail!("the op's definition is not known, so its results have only numbers, as in `.0`"),
            (Some(def), _) if let Some(group) = index.filter(|&it| it < def.results.len()).or(named(&def.results)) => {
                (Part::ResultGroup(group), def.results[group].arity)
            }
            (Some(def), _) if let Some(group) = named(&def.operands) => {
                (Part::OperandGroup(group), def.operands[group].arity)
            }
            (Some(def), Some(index)) if def.results.iter().any(|it| it.arity == Arity::Many) => {
                (Part::Result(index), Arity::One)
            }
            (Some(def), _) => {
                let names: Vec<Message> =
                    def.results.iter().chain(&def.operands).map(|it| msg!("`{}`", &it.name)).collect();
                return Err(
                    error!("`{}` has no result or operand `{}`", &def.name, name).help(msg!("it has {}", names))
                );
            }
        };
        self.add(if arity == Arity::Many { Kind::ValueRange } else { Kind::Value }, Shape::Part(op, part), span)
            .map(Term::Node)
    }

    /// The node that `term` is where a `wanted` is needed. A single value or type is a range as it is.
    pub(super) fn convert(&mut self, term: &Term<'t>, wanted: Kind, span: Span) -> Result<NodeId> {
        match (term, wanted) {
            (&Term::Node(node), _) => match (self.program.nodes[node].kind, wanted) {
                (kind, _) if kind == wanted => return Ok(node),
                (Kind::Value, Kind::ValueRange) | (Kind::ValueRange, Kind::Value) => return Ok(node),
                (Kind::Type, Kind::TypeRange) | (Kind::TypeRange, Kind::Type) => return Ok(node),
                (Kind::Op, Kind::Value | Kind::ValueRange) => {
                    let singles = self.def(node).and_then(|def| {
                        def.results.iter().all(|group| group.arity == Arity::One).then_some(def.results.len())
                    });
                    if let Some(count) = singles.filter(|&count| count != 1 && wanted == Kind::Value) {
                        bail!("expected one value, but this op has {}", counted(count, "result"));
                    }
                    let (kind, part) = match wanted == Kind::Value || singles == Some(1) {
                        true => (Kind::Value, Part::Result(0)),
                        false => (Kind::ValueRange, Part::AllResults),
                    };
                    return self.add(kind, Shape::Part(node, part), span);
                }
                _ => {}
            },
            (Term::Tuple(elements), _) if elements.len() == 1 => return self.convert(&elements[0].1, wanted, span),
            (Term::Tuple(elements), Kind::ValueRange | Kind::TypeRange) if self.is_rewriting => {
                self.spend(elements.len())?;
                let parts =
                    elements.iter().map(|element| self.convert(&element.1, wanted, span)).collect::<Result<_>>()?;
                return self.add(wanted, Shape::Range(parts), span);
            }
            _ => {}
        }
        bail!("expected something of the kind `{}`, found {}", wanted.keyword(), self.describe(term))
    }

    fn describe(&self, term: &Term) -> Message {
        match term {
            Term::Node(node) => msg!("one of the kind `{}`", self.program.nodes[*node].kind.keyword()),
            Term::Tuple(elements) if elements.is_empty() => msg!("nothing"),
            Term::Tuple(_) => msg!("a tuple"),
            _ => msg!("a function that is not called"),
        }
    }
}
