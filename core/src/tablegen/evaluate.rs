//! Working out expressions, and the fields of records.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::shape::Shape;
use super::tree::{Arguments, Assertion, Bindings, Expr, ExprKind, Variable};
use super::value::{ClassId, Name, RecordId, Value, ValueType};
use crate::ir::{Diagnostic, Result, Span, bail, ensure, error, limits, msg, suggest};

/// How many of the records that were being worked out an error names.
const NAMED_RECORDS: usize = 6;

pub struct Class {
    pub name: Name,
    pub shape: Rc<Shape>,
    /// How many of the first frame's locals are parameters.
    pub parameters: usize,
}

pub struct Record {
    pub name: Name,
    pub is_anonymous: bool,
    pub span: Span,
    pub shape: Rc<Shape>,
    /// How many defs there were once it was defined. `!exists` and `!instances` see no later ones.
    pub horizon: usize,
    fields: Vec<Slot>,
    /// The locals that are known, by frame and position.
    locals: FxHashMap<(usize, usize), Value>,
}

#[derive(Clone)]
enum Slot {
    Unknown,
    UnderWay,
    Known(Value),
}

/// All classes and records so far.
#[derive(Default)]
pub struct Evaluator {
    pub classes: Vec<Class>,
    pub records: Vec<Record>,
    /// The records that `def` has made, in order.
    pub defs: Vec<RecordId>,
    /// The position in `defs` of each name.
    pub def_positions: FxHashMap<Name, usize>,
    /// What `dump` has printed.
    pub remarks: Vec<Diagnostic>,
    instances: FxHashMap<(ClassId, Vec<Option<Value>>), RecordId>,
    anonymous_count: usize,
    steps: usize,
    depth: usize,
}

/// Where an expression stands.
#[derive(Clone, Default)]
pub struct Context {
    /// The record, and the frame of its shape.
    pub frame: Option<(RecordId, usize)>,
    pub bindings: Bindings,
}

impl Context {
    pub fn with(&self, variable: Variable, value: Value) -> Context {
        Context { frame: self.frame, bindings: self.bindings.with(variable, value) }
    }

    fn frame(&self) -> Result<(RecordId, usize)> {
        self.frame.ok_or_else(|| error!("this value belongs to a record, and none is being defined"))
    }
}

impl Evaluator {
    pub fn spend(&mut self, steps: usize) -> Result {
        self.steps = self.steps.saturating_add(steps);
        ensure!(
            self.steps <= limits::TABLEGEN_STEPS,
            "expanding the file takes more than {} steps, which is the limit",
            limits::TABLEGEN_STEPS
        );
        Ok(())
    }

    /// Starts a level of recursion, which [`leave`](Self::leave) ends.
    pub fn enter(&mut self) -> Result {
        self.spend(1)?;
        ensure!(
            self.depth < limits::TABLEGEN_DEPTH,
            "values depend on each other more than {} levels deep, which is the limit",
            limits::TABLEGEN_DEPTH
        );
        self.depth += 1;
        Ok(())
    }

    pub fn leave(&mut self) {
        self.depth -= 1;
    }

    pub fn def(&self, name: &str) -> Option<RecordId> {
        self.def_positions.get(name).map(|&position| self.defs[position])
    }

    pub fn anonymous_name(&mut self) -> Name {
        self.anonymous_count += 1;
        format!("anonymous_{}", self.anonymous_count - 1).into()
    }

    pub fn add_record(&mut self, name: Option<Name>, span: Span, shape: Rc<Shape>, horizon: usize) -> Result<RecordId> {
        self.spend(16 + shape.fields.len())?;
        let (is_anonymous, name) = (name.is_none(), name.unwrap_or_else(|| self.anonymous_name()));
        let (fields, locals) = (vec![Slot::Unknown; shape.fields.len()], FxHashMap::default());
        self.records.push(Record { name, is_anonymous, span, shape, horizon, fields, locals });
        Ok(RecordId(self.records.len() - 1))
    }

    pub fn check_assertions(&mut self, record: RecordId) -> Result {
        for (assertion, frame) in &self.records[record.0].shape.clone().assertions {
            self.check(assertion, &self.context(record, *frame)).map_err(|error| self.within(record, error))?;
        }
        Ok(())
    }

    pub fn check(&mut self, Assertion { condition, message }: &Assertion, context: &Context) -> Result {
        if self.int(condition, context)? != 0 {
            return Ok(());
        }
        let message = self.value(message, context)?;
        Err(error!("the assertion fails: {}", self.text(&message)?).at(condition.span))
    }

    /// Works out each field and argument of a record, for the sake of the errors.
    pub fn complete(&mut self, record: RecordId) -> Result {
        let shape = self.records[record.0].shape.clone();
        for (number, frame) in shape.frames.iter().enumerate() {
            let given = frame.arguments.iter().flat_map(|(arguments, _)| arguments.iter().enumerate());
            for (position, _) in given.filter(|(_, argument)| argument.is_some()) {
                self.local(record, number, position).map_err(|error| self.within(record, error))?;
            }
        }
        (0..shape.fields.len()).try_for_each(|position| self.field_at(record, position).map(drop))
    }

    pub fn field_at(&mut self, record: RecordId, position: usize) -> Result<Value> {
        let slot = &mut self.records[record.0].fields[position];
        match slot {
            Slot::Known(value) => return Ok(value.clone()),
            Slot::Unknown => *slot = Slot::UnderWay,
            Slot::UnderWay => {
                bail!("the field `{}` depends on itself", &*self.records[record.0].shape.fields[position].name)
            }
        }
        let value = self.work_out_field(record, position);
        self.records[record.0].fields[position] = value.as_ref().map_or(Slot::Unknown, |it| Slot::Known(it.clone()));
        value.map_err(|error| self.within(record, error))
    }

    fn work_out_field(&mut self, record: RecordId, position: usize) -> Result<Value> {
        let shape = self.records[record.0].shape.clone();
        let field = &shape.fields[position];
        let mut value = self.convert(Value::Unset, &field.ty)?;
        for (assignment, frame) in &field.assignments {
            let context = self.context(record, *frame);
            value = match &assignment.bits {
                None => self.typed(&assignment.value, &field.ty, &context)?,
                Some(bits) => self.with_bits(value, bits, &assignment.value, &context)?,
            };
        }
        Ok(value)
    }

    fn with_bits(&mut self, old: Value, positions: &Expr, new: &Expr, context: &Context) -> Result<Value> {
        self.spend(old.weight())?;
        let Value::Bits(old) = old else { return Err(error!("this field has no bits to set").at(positions.span)) };
        let (mut bits, indices) = (old.to_vec(), self.indices(positions, old.len(), context)?);
        if let Value::Bits(new) = self.typed(new, &ValueType::Bits(indices.len()), context)? {
            indices.into_iter().rev().zip(new.iter()).for_each(|(index, &bit)| bits[index] = bit);
        }
        Ok(Value::Bits(bits.into()))
    }

    fn field(&mut self, record: RecordId, name: &str) -> Result<Value> {
        match self.records[record.0].shape.position(name) {
            Some(position) => self.field_at(record, position),
            None => Err(self.no_field(record, name)),
        }
    }

    fn no_field(&self, record: RecordId, name: &str) -> Diagnostic {
        let help = suggest(name, self.records[record.0].shape.fields.iter().map(|field| &*field.name));
        error!("{} has no field `{}`", self.describe(&Value::Def(record)), name).help(help)
    }

    fn local(&mut self, record: RecordId, frame: usize, position: usize) -> Result<Value> {
        if let Some(known) = self.records[record.0].locals.get(&(frame, position)) {
            return Ok(known.clone());
        }
        let shape = self.records[record.0].shape.clone();
        let (own, local) = (&shape.frames[frame], &shape.frames[frame].locals[position]);
        let given = own.arguments.as_ref().and_then(|(all, caller)| Some((all.get(position)?.as_ref()?, *caller)));
        let Some((expr, home)) = given.or(local.value.as_deref().map(|default| (default, frame))) else {
            bail!("the parameter `{}` has no argument", &*local.name)
        };
        let context = self.context(record, home);
        let value = match &local.ty {
            Some(ty) => self.typed(expr, ty, &context)?,
            None => self.value(expr, &context)?,
        };
        self.records[record.0].locals.insert((frame, position), value.clone());
        Ok(value)
    }

    fn context(&self, record: RecordId, frame: usize) -> Context {
        Context { frame: Some((record, frame)), bindings: self.records[record.0].shape.frames[frame].bindings.clone() }
    }

    /// Notes the record that an error arose in. The outermost one is always kept, since the user wrote it.
    fn within(&self, record: RecordId, mut error: Diagnostic) -> Diagnostic {
        let span = self.records[record.0].span;
        if error.notes.iter().any(|note| note.0 == span) {
            return error;
        }
        error.notes.truncate(NAMED_RECORDS - 1);
        error.note(span, msg!("in {}, which is defined here", self.describe(&Value::Def(record))))
    }

    pub fn horizon(&self, context: &Context) -> usize {
        context.frame.map_or(self.defs.len(), |(record, _)| self.records[record.0].horizon)
    }
}

/// Expressions. Each kind has a function of its own, which keeps the frames of the recursion small.
impl Evaluator {
    pub fn value(&mut self, expr: &Expr, context: &Context) -> Result<Value> {
        let value = self.enter().and_then(|()| {
            let value = self.work_out(expr, context);
            self.leave();
            value
        });
        value.map_err(|error| error.at(expr.span))
    }

    pub fn typed(&mut self, expr: &Expr, ty: &ValueType, context: &Context) -> Result<Value> {
        let value = self.value(expr, context)?;
        self.convert(value, ty).map_err(|error| error.at(expr.span))
    }

    pub fn int(&mut self, expr: &Expr, context: &Context) -> Result<i64> {
        let value = self.value(expr, context)?;
        self.as_int(&value).map_err(|error| error.at(expr.span))
    }

    pub fn list(&mut self, expr: &Expr, context: &Context) -> Result<Value> {
        let value = self.value(expr, context)?;
        self.as_list(&value).map_err(|error| error.at(expr.span))?;
        Ok(value)
    }

    fn work_out(&mut self, expr: &Expr, context: &Context) -> Result<Value> {
        match &expr.kind {
            ExprKind::Constant(value) => Ok(value.clone()),
            ExprKind::Word(word, _) => Ok(Value::String(word.clone())),
            ExprKind::Variable(variable) => Ok(context.bindings.get(*variable).cloned().unwrap_or(Value::Unset)),
            ExprKind::Local(position) => context.frame().and_then(|(this, frame)| self.local(this, frame, *position)),
            ExprKind::Field(name) => context.frame().and_then(|(this, _)| self.field(this, name)),
            ExprKind::This => context.frame().map(|(this, _)| Value::Def(this)),
            ExprKind::ThisName => context.frame().map(|(this, _)| Value::String(self.records[this.0].name.clone())),
            ExprKind::List(items) => self.values(items, context).and_then(Value::list),
            ExprKind::Bits(items) => self.bits(items, context),
            ExprKind::Dag(items, labels) => self.values(items, context).and_then(|it| Value::dag(it, labels.clone())),
            ExprKind::Member(owner, name) => self.member(owner, name, context),
            ExprKind::Element(list, index) => self.element(list, index, context),
            ExprKind::Slice(list, indices) => self.slice(list, indices, context),
            ExprKind::BitSlice(bits, indices) => self.bit_slice(bits, indices, context),
            ExprKind::Ranges(ranges) => self.ranges(ranges, context),
            ExprKind::Paste(parts) => self.paste(parts, context),
            ExprKind::Instance(class, arguments) => self.instance(*class, arguments, expr.span, context),
            ExprKind::Operator(name, ty, operands) => self.operator(name, ty.as_ref(), operands, context),
            ExprKind::Choice(parts) => self.choice(parts, context),
            ExprKind::Map(variable, parts) => self.map(*variable, parts, context),
            ExprKind::Filter(variable, parts) => self.filter(*variable, parts, context),
            ExprKind::Fold(variables, parts) => self.fold(*variables, parts, context),
        }
    }

    fn values(&mut self, exprs: &[Expr], context: &Context) -> Result<Vec<Value>> {
        let mut values = Vec::with_capacity(exprs.len());
        for expr in exprs {
            values.push(self.value(expr, context)?);
        }
        Ok(values)
    }

    fn bits(&mut self, items: &[Expr], context: &Context) -> Result<Value> {
        let mut bits = Vec::new();
        for item in items.iter().rev() {
            match self.value(item, context)? {
                Value::Bits(more) => self.spend(more.len()).map(|()| bits.extend_from_slice(&more))?,
                other => {
                    let bit = self.convert(other, &ValueType::Bit).map_err(|error| error.at(item.span))?;
                    bits.push(bit.as_int().map(|bit| bit == 1));
                }
            }
        }
        Ok(Value::Bits(bits.into()))
    }

    fn member(&mut self, owner: &Expr, name: &str, context: &Context) -> Result<Value> {
        match self.value(owner, context)? {
            Value::Def(record) => self.field(record, name),
            other => Err(self.mismatch("a record", &other)),
        }
    }

    fn element(&mut self, list: &Expr, index: &Expr, context: &Context) -> Result<Value> {
        let (list, index) = (self.list(list, context)?, self.int(index, context)?);
        checked_index(index, list.items().len()).map(|index| list.items()[index].clone())
    }

    fn slice(&mut self, list: &Expr, indices: &Expr, context: &Context) -> Result<Value> {
        let list = self.list(list, context)?;
        let indices = self.indices(indices, list.items().len(), context)?;
        Value::list(indices.into_iter().map(|index| list.items()[index].clone()).collect())
    }

    fn bit_slice(&mut self, bits: &Expr, indices: &Expr, context: &Context) -> Result<Value> {
        let value = self.value(bits, context)?;
        let value = if let Value::Int(number) = value { Value::bits(number, 64) } else { value };
        let Value::Bits(bits) = value else { return Err(self.mismatch("bits", &value)) };
        Ok(Value::Bits(self.indices(indices, bits.len(), context)?.into_iter().rev().map(|it| bits[it]).collect()))
    }

    fn indices(&mut self, ranges: &Expr, count: usize, context: &Context) -> Result<Vec<usize>> {
        let numbers = self.value(ranges, context)?;
        let indices = numbers.items().iter().map(|number| checked_index(self.as_int(number)?, count));
        indices.collect::<Result<_>>().map_err(|error| error.at(ranges.span))
    }

    fn ranges(&mut self, ranges: &[(Expr, Option<Expr>)], context: &Context) -> Result<Value> {
        let mut numbers = Vec::new();
        for (first, last) in ranges {
            let value = self.value(first, context)?;
            if let (Value::List(list), None) = (&value, last) {
                self.spend(list.values.len())?;
                numbers.extend_from_slice(&list.values);
                continue;
            }
            let first = self.as_int(&value)?;
            let last = last.as_ref().map_or(Ok(first), |last| self.int(last, context))?;
            self.spend(usize::try_from(first.abs_diff(last)).unwrap_or(usize::MAX))?;
            match first <= last {
                true => numbers.extend((first..=last).map(Value::Int)),
                false => numbers.extend((last..=first).rev().map(Value::Int)),
            }
        }
        Value::list(numbers)
    }

    fn paste(&mut self, parts: &[Expr], context: &Context) -> Result<Value> {
        let mut values = vec![self.value(&parts[0], context)?];
        let is_list = matches!(values[0], Value::List(_));
        for part in &parts[1..] {
            values.push(match &part.kind {
                ExprKind::Word(_, Some(global)) if is_list => global.clone(),
                _ => self.value(part, context)?,
            });
        }
        self.apply(if is_list { "listconcat" } else { "#" }, None, &values, 0)
    }

    fn instance(&mut self, class: ClassId, arguments: &Arguments, span: Span, context: &Context) -> Result<Value> {
        let shape = self.classes[class.0].shape.clone();
        let mut values = Vec::with_capacity(arguments.len());
        for (argument, local) in arguments.iter().zip(shape.frames[0].locals.iter()) {
            let given = argument.as_ref().zip(local.ty.as_ref());
            values.push(given.map(|(argument, ty)| self.typed(argument, ty, context)).transpose()?);
        }
        self.spend(values.iter().flatten().fold(0, |sum: usize, value| sum.saturating_add(value.weight())))?;
        let key = (class, values);
        if let Some(&known) = self.instances.get(&key) {
            return Ok(Value::Def(known));
        }
        let record = self.add_record(None, span, shape, self.horizon(context))?;
        let given = key.1.iter().enumerate().filter_map(|(position, value)| Some(((0, position), value.clone()?)));
        self.records[record.0].locals.extend(given);
        self.instances.insert(key, record);
        self.check_assertions(record).map(|()| Value::Def(record))
    }

    fn operator(&mut self, name: &str, ty: Option<&ValueType>, operands: &[Expr], context: &Context) -> Result<Value> {
        let mut values = Vec::with_capacity(operands.len());
        for operand in operands {
            values.push(self.value(operand, context)?);
            if let ("and", [.., Value::Int(0)]) | ("or", [.., Value::Int(-1)]) = (name, &values[..]) {
                break;
            }
        }
        self.apply(name, ty, &values, self.horizon(context))
    }

    fn choice(&mut self, parts: &[Expr], context: &Context) -> Result<Value> {
        for case in parts.chunks(2) {
            if case.len() == 1 || self.int(&case[0], context)? != 0 {
                return self.value(&case[case.len() - 1], context);
            }
        }
        bail!("none of the conditions of this `!cond` holds")
    }

    fn map(&mut self, variable: Variable, [items, body]: &[Expr; 2], context: &Context) -> Result<Value> {
        let items = self.value(items, context)?;
        self.map_items(variable, &items, body, context)
    }

    /// In a dag, the operator is mapped too, and so is what lies in the dags among its arguments.
    fn map_items(&mut self, variable: Variable, whole: &Value, body: &Expr, context: &Context) -> Result<Value> {
        let (Value::List(items) | Value::Dag(items)) = whole else {
            return Err(self.mismatch("a list or a dag", whole));
        };
        let (mut mapped, is_dag) = (Vec::with_capacity(items.values.len()), matches!(whole, Value::Dag(_)));
        for item in &items.values {
            mapped.push(if is_dag && matches!(item, Value::Dag(_)) {
                self.enter()?;
                let inner = self.map_items(variable, item, body, context);
                self.leave();
                inner?
            } else {
                self.value(body, &context.with(variable, item.clone()))?
            });
        }
        if is_dag { Value::dag(mapped, items.labels.clone()) } else { Value::list(mapped) }
    }

    fn filter(&mut self, variable: Variable, [items, condition]: &[Expr; 2], context: &Context) -> Result<Value> {
        let mut kept = Vec::new();
        for item in self.list(items, context)?.items() {
            if self.int(condition, &context.with(variable, item.clone()))? != 0 {
                kept.push(item.clone());
            }
        }
        Value::list(kept)
    }

    fn fold(&mut self, variables: [Variable; 2], [start, items, body]: &[Expr; 3], context: &Context) -> Result<Value> {
        let mut so_far = self.value(start, context)?;
        for item in self.list(items, context)?.items() {
            so_far = self.value(body, &context.with(variables[0], so_far).with(variables[1], item.clone()))?;
        }
        Ok(so_far)
    }
}

pub fn checked_index(index: i64, count: usize) -> Result<usize> {
    let position = usize::try_from(index).ok().filter(|&position| position < count);
    position.ok_or_else(|| error!("the index {} is out of range, since there are {} items", index, count))
}
