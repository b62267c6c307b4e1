//! The bang operators that work on the values of their operands.

use std::cmp::Ordering;

use regex_lite::RegexBuilder;

use super::evaluate::{Evaluator, checked_index};
use super::value::{Name, Value, ValueType};
use crate::ir::{Result, bail, ensure, error};

const MANY: usize = usize::MAX;

/// How many bytes a compiled regular expression may take.
const REGEX_BYTES: usize = 1 << 16;

/// The names of the operators that take between so many operands.
pub const OPERATORS: &[(usize, usize, &[&str])] = &[
    (0, 1, &["instances"]),
    (1, 1, &["cast", "empty", "exists", "getdagop", "getdagopname", "head", "initialized", "isa", "listflatten"]),
    (1, 1, &["logtwo", "not", "repr", "size", "tail", "tolower", "toupper"]),
    (1, 3, &["range"]),
    (2, 2, &["div", "eq", "ge", "getdagarg", "getdagname", "gt", "interleave", "le", "listremove", "listsplat", "lt"]),
    (2, 2, &["match", "ne", "setdagop", "setdagopname", "shl", "sra", "srl", "sub"]),
    (2, 3, &["find", "substr"]),
    (2, MANY, &["add", "and", "con", "listconcat", "mul", "or", "strconcat", "xor"]),
    (3, 3, &["dag", "setdagarg", "setdagname", "subst"]),
];

/// The operators that need a type in angle brackets.
pub const TYPED_OPERATORS: &[&str] = &["cast", "exists", "getdagarg", "instances", "isa"];

impl Evaluator {
    /// `name` is one of [`OPERATORS`] with as many operands as that allows, or `#`. Only the first `horizon` defs exist.
    pub fn apply(&mut self, name: &str, ty: Option<&ValueType>, operands: &[Value], horizon: usize) -> Result<Value> {
        if !matches!(name, "size" | "empty" | "head" | "initialized") {
            self.spend(operands.iter().fold(0, |sum: usize, operand| sum.saturating_add(operand.weight())))?;
        }
        match (name, ty) {
            ("cast" | "exists" | "instances" | "isa", Some(ty)) => self.on_types(name, ty, operands, horizon),
            ("initialized", _) => Ok((operands[0] != Value::Unset).into()),
            ("repr", _) => Ok(self.repr(&operands[0])[..].into()),
            ("eq" | "ne" | "lt" | "le" | "gt" | "ge", _) => self.compare(name, &operands[0], &operands[1]),
            ("size" | "empty", _) => {
                let size = match &operands[0] {
                    Value::String(text) => text.len(),
                    items @ (Value::List(_) | Value::Dag(_)) => items.items().len(),
                    other => return Err(self.mismatch("a string, a list or a dag", other)),
                };
                Ok(if name == "size" { Value::Int(size as i64) } else { (size == 0).into() })
            }
            ("#" | "strconcat" | "interleave" | "subst" | "substr" | "find" | "tolower" | "toupper" | "match", _) => {
                self.on_strings(name, operands)
            }
            _ if name.starts_with("list") || matches!(name, "head" | "tail" | "range") => self.on_lists(name, operands),
            _ if name.contains("dag") || name == "con" => self.on_dags(name, ty, operands),
            _ => self.on_numbers(name, operands).map(Value::Int),
        }
    }

    fn on_types(&mut self, name: &str, ty: &ValueType, operands: &[Value], horizon: usize) -> Result<Value> {
        match (name, ty, operands) {
            ("isa", _, [value]) => Ok((*value != Value::Unset && self.convert(value.clone(), ty).is_ok()).into()),
            ("cast", ValueType::String, [value]) if *value != Value::Unset => Ok(self.text(value)?[..].into()),
            ("cast", ValueType::Class(_), [Value::String(name)]) => {
                let record = self.def(name).ok_or_else(|| error!("there is no record called `{}`", &**name))?;
                self.convert(Value::Def(record), ty)
            }
            ("cast", _, [value]) => self.convert(value.clone(), ty),
            ("exists", _, [name]) => {
                let position = self.def_positions.get(self.as_str(name)?).filter(|&&position| position < horizon);
                let record = position.map(|&position| Value::Def(self.defs[position]));
                Ok(record.is_some_and(|record| self.convert(record, ty).is_ok()).into())
            }
            _ => {
                let mut found = Vec::new();
                for position in 0..horizon.min(self.defs.len()) {
                    let (record, name) = (self.defs[position], self.records[self.defs[position].0].name.clone());
                    self.spend(1)?;
                    if self.convert(Value::Def(record), ty).is_ok()
                        && operands.first().map_or(Ok(true), |pattern| self.matches(&name, pattern))?
                    {
                        found.push((name, record));
                    }
                }
                found.sort_unstable();
                Value::list(found.into_iter().map(|(_, record)| Value::Def(record)).collect())
            }
        }
    }

    fn compare(&self, name: &str, left: &Value, right: &Value) -> Result<Value> {
        let order = match (left, right) {
            (Value::String(left), right) => (**left).cmp(self.as_str(right)?),
            (Value::Def(left), Value::Def(right)) if matches!(name, "eq" | "ne") => left.cmp(right),
            _ => self.as_int(left)?.cmp(&self.as_int(right)?),
        };
        let accepted: fn(Ordering) -> bool = match name {
            "eq" => Ordering::is_eq,
            "ne" => Ordering::is_ne,
            "lt" => Ordering::is_lt,
            "le" => Ordering::is_le,
            "gt" => Ordering::is_gt,
            _ => Ordering::is_ge,
        };
        Ok(accepted(order).into())
    }

    fn on_numbers(&self, name: &str, operands: &[Value]) -> Result<i64> {
        let first = self.as_int(&operands[0])?;
        match name {
            "not" => return Ok((first == 0).into()),
            "logtwo" if first <= 0 => bail!("`!logtwo` needs a positive number, but has {}", first),
            "logtwo" => return Ok(first.ilog2().into()),
            _ => {}
        }
        operands[1..].iter().try_fold(first, |left, right| {
            let right = self.as_int(right)?;
            Ok(match name {
                "add" => left.wrapping_add(right),
                "sub" => left.wrapping_sub(right),
                "mul" => left.wrapping_mul(right),
                "div" => left.checked_div(right).ok_or_else(|| error!("{} cannot be divided by {}", left, right))?,
                "and" => left & right,
                "or" => left | right,
                "xor" => left ^ right,
                _ if !(0..64).contains(&right) => bail!("a shift must be by 0 to 63 bits, but is by {}", right),
                "shl" => left << right,
                "sra" => left >> right,
                _ => (left as u64 >> right) as i64,
            })
        })
    }

    fn on_strings(&mut self, name: &str, operands: &[Value]) -> Result<Value> {
        let text = match (name, operands) {
            ("#", _) => operands.iter().map(|part| self.text(part)).collect::<Result<String>>()?,
            ("strconcat", _) => operands.iter().map(|part| self.as_str(part)).collect::<Result<String>>()?,
            ("interleave", [list, separator]) => {
                self.spend(list.items().len().saturating_mul(separator.weight()))?;
                let parts = self.as_list(list)?.iter().map(|part| self.text(part));
                parts.collect::<Result<Vec<_>>>()?.join(self.as_str(separator)?)
            }
            ("subst", [Value::String(old), new @ Value::String(replacement), Value::String(text)]) => {
                ensure!(!old.is_empty(), "`!subst` cannot replace an empty string");
                self.spend(text.matches(&**old).count().saturating_mul(new.weight()))?;
                text.replace(&**old, replacement)
            }
            ("subst", [old, new, value]) => return Ok(if value == old { new } else { value }.clone()),
            ("tolower", [text]) => self.as_str(text)?.to_ascii_lowercase(),
            ("toupper", [text]) => self.as_str(text)?.to_ascii_uppercase(),
            ("match", [text, pattern]) => return self.matches(self.as_str(text)?, pattern).map(Value::from),
            ("find", [text, wanted, start @ ..]) => {
                let (text, wanted) = (self.as_str(text)?.as_bytes(), self.as_str(wanted)?.as_bytes());
                let start = checked_index(start.first().map_or(Ok(0), |it| self.as_int(it))?, text.len() + 1)?;
                return Ok(Value::Int(
                    memchr::memmem::find(&text[start..], wanted).map_or(-1, |at| (start + at) as i64),
                ));
            }
            _ => {
                let text = self.as_str(&operands[0])?.as_bytes();
                let rest = &text[checked_index(self.as_int(&operands[1])?, text.len() + 1)?..];
                let length = operands.get(2).map_or(Ok(i64::MAX), |length| self.as_int(length))?;
                ensure!(length >= 0, "`!substr` needs a length that is not negative, but has {}", length);
                String::from_utf8_lossy(&rest[..length.min(rest.len() as i64) as usize]).into_owned()
            }
        };
        let text = Value::from(&text[..]);
        self.spend(text.weight()).map(|()| text)
    }

    fn matches(&mut self, text: &str, pattern: &Value) -> Result<bool> {
        self.spend((text.len() + 16).saturating_mul(64 * pattern.weight()))?;
        let regex = RegexBuilder::new(self.as_str(pattern)?).size_limit(REGEX_BYTES).build();
        Ok(regex.map_err(|cause| error!("this is no regular expression: {}", cause.to_string()))?.is_match(text))
    }

    fn on_lists(&mut self, name: &str, operands: &[Value]) -> Result<Value> {
        let first = &operands[0];
        Value::list(match name {
            "head" | "tail" => match self.as_list(first)? {
                [] => bail!("`!{}` needs a list that is not empty", name),
                [head, ..] if name == "head" => return Ok(head.clone()),
                [_, tail @ ..] => tail.to_vec(),
            },
            "listconcat" => operands.iter().map(|list| self.as_list(list)).collect::<Result<Vec<_>>>()?.concat(),
            "listflatten" => {
                let flatten = |item: &Value| self.as_list(item).map_or_else(|_| vec![item.clone()], <[_]>::to_vec);
                self.as_list(first)?.iter().flat_map(flatten).collect()
            }
            "listremove" => {
                self.spend(first.weight().saturating_mul(operands[1].items().len()))?;
                let unwanted = self.as_list(&operands[1])?;
                self.as_list(first)?.iter().filter(|item| !unwanted.contains(item)).cloned().collect()
            }
            "listsplat" => {
                let count = self.as_int(&operands[1])?;
                ensure!(count >= 0, "`!listsplat` needs a count that is not negative, but has {}", count);
                self.spend(usize::try_from(count).unwrap_or(usize::MAX))?;
                vec![first.clone(); count as usize]
            }
            _ => self.range(operands)?,
        })
    }

    fn range(&mut self, operands: &[Value]) -> Result<Vec<Value>> {
        let (start, end, step) = match operands {
            [Value::List(list)] => (0, list.values.len() as i64, 1),
            [end] => (0, self.as_int(end)?, 1),
            _ => {
                let step = operands.get(2).map_or(Ok(1), |step| self.as_int(step))?;
                (self.as_int(&operands[0])?, self.as_int(&operands[1])?, step)
            }
        };
        ensure!(step != 0, "the step of `!range` must not be 0");
        let count = if (start < end) == (step > 0) { start.abs_diff(end).div_ceil(step.unsigned_abs()) } else { 0 };
        self.spend(usize::try_from(count).unwrap_or(usize::MAX))?;
        Ok((0..count as i64).map(|index| Value::Int(start.wrapping_add(index.wrapping_mul(step)))).collect())
    }

    fn on_dags(&mut self, name: &str, ty: Option<&ValueType>, operands: &[Value]) -> Result<Value> {
        if let ("dag", [operator, arguments, names]) = (name, operands) {
            return self.new_dag(operator, arguments, names);
        }
        let Value::Dag(dag) = &operands[0] else { return Err(self.mismatch("a dag", &operands[0])) };
        let (mut values, mut labels) = (dag.values.clone(), dag.labels.clone());
        let position = match name {
            "con" | "getdagop" | "getdagopname" | "setdagop" | "setdagopname" => 0,
            _ if let Value::String(label) = &operands[1] => {
                let position = labels[1..].iter().position(|other| other.as_ref() == Some(label));
                1 + position.ok_or_else(|| error!("the dag has no argument called `{}`", &**label))?
            }
            _ => 1 + checked_index(self.as_int(&operands[1])?, values.len() - 1)?,
        };
        let last = &operands[operands.len() - 1];
        match name {
            "getdagop" => return ty.map_or(Ok(values[0].clone()), |ty| self.convert(values[0].clone(), ty)),
            "getdagarg" => {
                let value = ty.and_then(|ty| self.convert(values.swap_remove(position), ty).ok());
                return Ok(value.unwrap_or(Value::Unset));
            }
            "getdagname" | "getdagopname" => {
                return Ok(labels.swap_remove(position).map_or(Value::Unset, Value::String));
            }
            "setdagop" => (values[0], labels[0]) = (last.clone(), None),
            "setdagarg" => values[position] = last.clone(),
            "setdagname" | "setdagopname" => labels[position] = self.label(last)?,
            _ => {
                for other in &operands[1..] {
                    let Value::Dag(other) = other else { return Err(self.mismatch("a dag", other)) };
                    if values[0] == Value::Unset {
                        values[0] = other.values[0].clone();
                    }
                    ensure!(
                        other.values[0] == Value::Unset || other.values[0] == values[0],
                        "`!con` joins dags of one operator, but has {} and {}",
                        self.describe(&values[0]),
                        self.describe(&other.values[0])
                    );
                    labels[0] = labels[0].take().or_else(|| other.labels[0].clone());
                    values.extend_from_slice(&other.values[1..]);
                    labels.extend_from_slice(&other.labels[1..]);
                }
            }
        }
        Value::dag(values, labels)
    }

    fn new_dag(&self, operator: &Value, arguments: &Value, names: &Value) -> Result<Value> {
        let count = arguments.items().len().max(names.items().len());
        let or_unset = |list: &Value| match list {
            Value::Unset => Ok(vec![Value::Unset; count]),
            _ if self.as_list(list)?.len() == count => Ok(list.items().to_vec()),
            _ => Err(error!("`!dag` needs as many names as arguments")),
        };
        let labels = [Value::Unset].into_iter().chain(or_unset(names)?).map(|name| self.label(&name));
        Value::dag([vec![operator.clone()], or_unset(arguments)?].concat(), labels.collect::<Result<_>>()?)
    }

    fn label(&self, name: &Value) -> Result<Option<Name>> {
        if *name == Value::Unset { Ok(None) } else { self.as_str(name).map(|name| Some(name.into())) }
    }
}
