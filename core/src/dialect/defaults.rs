//! Default values, as data that means the same in every program.

use crate::ir::{Attr, AttrConstraint, Int, Ir, Presence, Type};

/// What a property or a parameter is when it is left out. Its constraint gives it its type.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum DefaultValue {
    /// `true` or `false`.
    Bool(bool),
    /// An integer, of type `i64` unless the constraint names another.
    Int(i64),
    /// A float, of type `f64` unless the constraint names another.
    Float(f64),
    /// A string.
    String(String),
    /// The keyword of a case of an enum.
    Case(String),
    /// The numbers of an [`AttrConstraint::Ints`].
    Ints(Vec<i64>),
    /// `[]`.
    EmptyArray,
}

impl DefaultValue {
    pub(super) fn into_presence(self, constraint: &AttrConstraint) -> Presence {
        let constraint = constraint.clone();
        Presence::with_default(move |ir| self.attr(ir, &constraint))
    }

    /// A value that does not suit `constraint` becomes an attribute that fails it, and the registry reports that.
    fn attr(&self, ir: &Ir, constraint: &AttrConstraint) -> Attr {
        let named = match constraint.base() {
            AttrConstraint::Int(ty) | AttrConstraint::Ints(ty) => Some(*ty),
            _ => constraint.value_type().and_then(|ty| ty.buildable_type(ir)),
        };
        let type_for = |numbers: &[i64]| {
            let holds_all = |width| numbers.iter().all(|&number| fits(number, width));
            named.filter(|&ty| ir.int_width(ty).is_some_and(holds_all)).unwrap_or(Type::I64)
        };
        match self {
            DefaultValue::Bool(value) => Attr::bool(*value),
            DefaultValue::Int(value) => ir.int_attr(type_for(&[*value]), *value),
            DefaultValue::Float(value) => {
                ir.float_attr(named.filter(|&ty| ir.is_float(ty)).unwrap_or(Type::F64), *value)
            }
            DefaultValue::String(text) => ir.string_attr(text),
            DefaultValue::Case(keyword) => match constraint.base() {
                AttrConstraint::Enum(def) if let Some(value) = def.value(keyword) => ir.enum_attr(def.clone(), value),
                AttrConstraint::Keyword(def, ty) if let Some(value) = def.value(keyword) => {
                    ir.int_attr(*ty, i64::from(value))
                }
                _ => ir.string_attr(keyword),
            },
            DefaultValue::Ints(values) => ir.ints_attr(type_for(values), values.clone()),
            DefaultValue::EmptyArray => ir.array_attr(Vec::new()),
        }
    }
}

/// Whether `width` bits hold `number`, read as signed or as unsigned.
fn fits(number: i64, width: u32) -> bool {
    let number = Int::Small(number);
    number.clone().wrap(width) == number || number.unsigned(width) == number
}
