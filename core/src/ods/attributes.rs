//! From ODS's attributes and properties to constraints and defaults.

use std::sync::Arc;

use super::catalogue::{Enum, Loader};
use super::cpp::{Datum, Expression, simple_name};
use super::left_out::Omission;
use super::predicates::{Spelt, words_for};
use crate::ir::{
    Attr, AttrConstraint, DefaultFn, Ir, Presence, Result, Test, Type, TypeConstraint, dialect_of, limits,
};
use crate::tablegen::Def;

/// How the attributes of MLIR's C++ classes are spelt.
const STORAGE: &[(&str, AttrConstraint)] = &[
    ("UnitAttr", AttrConstraint::Unit),
    ("BoolAttr", AttrConstraint::Bool),
    ("IntegerAttr", AttrConstraint::AnyInteger),
    ("FloatAttr", AttrConstraint::AnyFloat),
    ("StringAttr", AttrConstraint::String),
    ("TypeAttr", AttrConstraint::TypeAttr),
    ("ArrayAttr", AttrConstraint::Array),
    ("DictionaryAttr", AttrConstraint::Dictionary),
    ("FlatSymbolRefAttr", AttrConstraint::SymbolRef),
    ("AffineMapAttr", AttrConstraint::AffineMap),
    ("IntegerSetAttr", AttrConstraint::IntegerSet),
    ("DenseI8ArrayAttr", AttrConstraint::Ints(Type::I8)),
    ("DenseI32ArrayAttr", AttrConstraint::Ints(Type::I32)),
    ("DenseI64ArrayAttr", AttrConstraint::Ints(Type::I64)),
];

/// The integer types of C++, each with its least and its greatest value.
const INTEGERS: &[(&[&str], i64, i64)] = &[
    (&["int8_t"], -128, 127),
    (&["uint8_t"], 0, 255),
    (&["int16_t", "short"], -32768, 32767),
    (&["uint16_t"], 0, 65535),
    (&["int32_t", "int"], i32::MIN as i64, i32::MAX as i64),
    (&["uint32_t", "unsigned", "unsigned int"], 0, u32::MAX as i64),
    (&["int64_t", "long", "APInt"], i64::MIN, i64::MAX),
    (&["uint64_t", "size_t"], 0, i64::MAX),
];

/// A constraint, with what it takes to work out a default for it.
pub struct AttrPlan {
    pub constraint: AttrConstraint,
    pub has_short_form: bool,
    /// For an enum: its cases, and what they are a parameter of unless they stand alone.
    cases: Option<(Enum, Option<(String, AttrConstraint)>)>,
    /// For an array: its elements.
    element: Option<Box<AttrPlan>>,
}

impl From<AttrConstraint> for AttrPlan {
    fn from(constraint: AttrConstraint) -> AttrPlan {
        AttrPlan { constraint, has_short_form: true, cases: None, element: None }
    }
}

impl Loader<'_> {
    /// The constraint and the presence of an op's attribute or property.
    pub fn property(&mut self, def: Def, owner: &str, scratch: &Ir) -> Result<(Spelt<AttrConstraint>, Presence)> {
        let (plan, is_optional) = match def.is("Property") {
            true => self.native_property(def),
            false => (self.attribute(def, 0)?, def.flag("isOptional")),
        };
        let text = def.text("defaultValue");
        let has_default = !text.is_empty() && !matches!(plan.constraint.base(), AttrConstraint::Unit);
        let is_bare_optional = is_optional && def.is("Property");
        let presence = match self.default(&plan, &text, scratch).filter(|_| has_default) {
            Some(default) if is_optional => Presence::Implied(default),
            Some(default) => Presence::Default(default),
            None if has_default && !is_bare_optional => {
                self.left_out.add(Omission::Default, owner, def.span());
                Presence::Optional
            }
            None if is_optional => Presence::Optional,
            None => Presence::Required,
        };
        Ok((Spelt { constraint: plan.constraint, has_short_form: plan.has_short_form }, presence))
    }

    pub fn attribute(&mut self, def: Def, depth: usize) -> Result<AttrPlan> {
        let root =
            std::iter::successors(Some(def), |it| it.def("baseAttr")).take(limits::FILE_NESTING).last().unwrap_or(def);
        if root.is("EnumInfo") {
            return Ok(integer_enum(Enum::of(root), root.get("bitwidth").as_int()));
        }
        let mut plan = self.stored_as(&root.text("storageType"));
        let mut parts =
            vec![if &*root.name() == "SymbolNameAttr" { AttrConstraint::SymbolName } else { plan.constraint }];
        if let AttrConstraint::AnyInteger | AttrConstraint::AnyFloat | AttrConstraint::Any = parts[0]
            && let Some(maker) = root.def("valueType").and_then(|ty| self.type_maker(ty))
        {
            parts.push(AttrConstraint::Typed([TypeConstraint::Made(maker)].into()));
        }
        let predicate = self.predicate(def)?;
        let test = move |ir: &Ir, attr| predicate.on(ir, Datum::Attr(attr)).truth() != Some(false);
        parts.push(AttrConstraint::Tested(Test(Arc::new(test))));
        let words = if def.text("summary").is_empty() || root.is("AttrDef") { words_for(root) } else { words_for(def) };
        plan.constraint = AttrConstraint::Described(words.into(), parts.into());
        if let Some(element) = root.def("elementAttr").filter(|_| depth == 0) {
            plan.element = Some(Box::new(self.attribute(element, 1)?));
        }
        Ok(plan)
    }

    /// How an attribute of a C++ class is spelt. Whether it is one of that class is left to a predicate.
    fn stored_as(&self, path: &str) -> AttrPlan {
        let Some((name, is_known)) = self.dialect_class(path) else {
            let class = simple_name(path);
            let listed = STORAGE.iter().find(|row| row.0 == class).map(|row| row.1.clone());
            // These have a short form that only their C++ knows.
            let has_short_form = listed.is_some() || !(class.starts_with("Dense") && class.ends_with("ArrayAttr"));
            return AttrPlan { has_short_form, ..listed.unwrap_or(AttrConstraint::Any).into() };
        };
        let cases = self.enums.get(path.trim().trim_end_matches("Attr")).cloned();
        let built_in =
            self.registry.dialect(dialect_of(&name)).and_then(|it| it.enums.iter().find(|it| it.name() == name));
        if let Some(def) = built_in {
            let symbols = def.cases().map(|(word, _)| (word.to_owned(), word.to_owned())).collect();
            let cases = Some((cases.unwrap_or(Enum { def: None, symbols }), None));
            return AttrPlan { cases, ..AttrConstraint::Enum(def.clone()).into() };
        } else if !is_known {
            return AttrPlan { has_short_form: false, ..AttrConstraint::Any.into() };
        }
        let only =
            self.parametrics.iter().find(|plan| plan.name == name && !plan.is_type).and_then(|it| it.only_enum());
        let cases = only.map(|(cases, keyword)| (cases, Some((name.clone(), keyword))));
        AttrPlan { cases, ..AttrConstraint::Dialect(name.into()).into() }
    }

    /// A property that is stored as a value of C++, and whether it is optional.
    fn native_property(&mut self, def: Def) -> (AttrPlan, bool) {
        let storage = def.text("storageType");
        let optional = template_argument(&storage, &["optional"]);
        let storage = optional.unwrap_or(&storage);
        let integer = |name: &str| [("int32_t", Type::I32), ("int64_t", Type::I64)].into_iter().find(|it| it.0 == name);
        let layers = || std::iter::successors(Some(def), |it| it.def("baseProperty")).take(limits::FILE_NESTING);
        if layers().any(|layer| layer.is("ConfinedProp")) {
            self.left_out.add(Omission::Predicate, &def.title(), def.span());
        }
        let plan = match storage {
            "bool" if def.text("summary") == "unit property" => return (AttrConstraint::Unit.into(), true),
            "bool" => AttrConstraint::Bool.into(),
            "std::string" => AttrConstraint::String.into(),
            _ if let Some((_, ty)) = integer(storage) => AttrConstraint::Int(ty).into(),
            _ if let Some(cases) = layers().find_map(|layer| layer.def("enum")) => {
                let plan = integer_enum(Enum::of(cases), cases.get("bitwidth").as_int());
                AttrPlan { has_short_form: plan.has_short_form && def.text("mnemonic").is_empty(), ..plan }
            }
            _ => AttrPlan { has_short_form: false, ..AttrConstraint::Any.into() },
        };
        // An optional property is stored as an array of at most one element.
        match optional {
            Some(_) => (AttrPlan { has_short_form: false, ..AttrConstraint::Any.into() }, true),
            None => (plan, false),
        }
    }

    /// A parameter of a type or an attribute that has this C++ type. `None` if only C++ can read it.
    pub fn parameter_of_type(&self, path: &str) -> Option<AttrPlan> {
        let name = simple_name(path.trim().trim_start_matches("const "));
        if let Some(&(_, least, greatest)) = INTEGERS.iter().find(|row| row.0.contains(&name)) {
            let parts = [AttrConstraint::Int(Type::I64), AttrConstraint::Range(least, greatest)];
            return Some(
                AttrConstraint::Described(format!("a whole number that fits `{name}`").into(), parts.into()).into(),
            );
        } else if let Some(cases) = self.enums.get(path) {
            return Some(integer_enum(cases.clone(), Some(64))).filter(|plan| plan.has_short_form);
        }
        let double = AttrConstraint::Typed([TypeConstraint::Exactly(Type::F64)].into());
        let (class, words) = match name {
            "bool" => return Some(AttrConstraint::Bool.into()),
            "StringRef" | "string" => return Some(AttrConstraint::String.into()),
            "float" | "double" | "APFloat" => {
                return Some(AttrConstraint::AllOf([AttrConstraint::AnyFloat, double].into()).into());
            }
            _ => (self.classes.class(path)?, format!("a `{name}`")),
        };
        if !class.is_of_types() && !name.ends_with("Type") {
            let mut plan = Some(self.stored_as(path)).filter(|plan| plan.has_short_form)?;
            let test = Test(Arc::new(move |ir: &Ir, attr| class.contains(ir, &Datum::Attr(attr)) != Some(false)));
            plan.constraint =
                AttrConstraint::Described(words.into(), [plan.constraint, AttrConstraint::Tested(test)].into());
            return Some(plan);
        }
        let ty = match self.dialect_class(path) {
            Some((name, is_known)) => is_known.then(|| TypeConstraint::Dialect(name.into()))?,
            None => {
                let test = Test(Arc::new(move |ir: &Ir, ty| class.contains(ir, &Datum::Type(ty)) != Some(false)));
                TypeConstraint::Described(words.into(), [TypeConstraint::Tested(test)].into())
            }
        };
        Some(AttrConstraint::TypeAttrOf([ty].into()).into())
    }

    /// What makes the value that C++ spells as `text`, if that is understood and meets the constraint.
    pub fn default(&self, plan: &AttrPlan, text: &str, scratch: &Ir) -> Option<DefaultFn> {
        type Make = Box<dyn Fn(&Ir) -> Option<Attr> + Send + Sync>;
        let make: Make = match &plan.cases {
            Some((cases, owner)) => {
                let (owner, inner) =
                    owner.clone().map_or((None, plan.constraint.clone()), |(name, it)| (Some(name), it));
                let (AttrConstraint::Enum(def) | AttrConstraint::Keyword(def, _)) = inner.base() else { return None };
                let (value, def) = (cases.value(def, text)?, def.clone());
                Box::new(move |ir| {
                    let AttrConstraint::Keyword(_, ty) = inner.base() else {
                        return Some(ir.enum_attr(def.clone(), value));
                    };
                    let number = ir.int_attr(*ty, i64::from(value));
                    Some(owner.as_ref().map_or(number, |name| ir.dialect_attr(name, vec![number])))
                })
            }
            None => {
                let (value, constraint) = (Expression::read(text, &self.classes), plan.constraint.clone());
                let element = plan.element.as_ref().map(|element| element.constraint.clone());
                Box::new(move |ir| as_attr(ir, &value.on(ir, Datum::Unknown), &constraint, element.as_ref()))
            }
        };
        make(scratch).filter(|&value| plan.constraint.holds(scratch, value))?;
        Some(Arc::new(move |ir| make(ir).unwrap_or(Attr::UNIT)))
    }
}

impl AttrPlan {
    /// The cases and the constraint, if it is an enum that stands alone.
    pub fn as_enum(&self) -> Option<(Enum, AttrConstraint)> {
        self.cases.as_ref().filter(|it| it.1.is_none()).map(|it| (it.0.clone(), self.constraint.clone()))
    }
}

/// An integer of `width` bits that a format spells as a keyword.
fn integer_enum(cases: Enum, width: Option<i64>) -> AttrPlan {
    let ty = [(8, Type::I8), (32, Type::I32), (64, Type::I64)].into_iter().find(|row| Some(row.0) == width);
    match cases.def.clone().zip(ty) {
        Some((def, (_, ty))) => AttrPlan { cases: Some((cases, None)), ..AttrConstraint::Keyword(def, ty).into() },
        None => AttrPlan { has_short_form: false, ..AttrConstraint::AnyInteger.into() },
    }
}

/// The `T` of `name<T>`, for one of `names` in any namespace.
pub fn template_argument<'t>(text: &'t str, names: &[&str]) -> Option<&'t str> {
    let (name, rest) = text.trim().split_once('<')?;
    rest.strip_suffix('>').filter(|_| names.contains(&simple_name(name))).map(str::trim)
}

fn as_attr(ir: &Ir, value: &Datum, constraint: &AttrConstraint, element: Option<&AttrConstraint>) -> Option<Attr> {
    let ty = constraint.value_type().and_then(|ty| ty.buildable_type(ir));
    Some(match (value, constraint.base()) {
        (Datum::Int(number), AttrConstraint::Bool) => Attr::bool(*number != 0),
        (Datum::Int(number), AttrConstraint::AnyFloat) => {
            ir.float_attr(ty.filter(|&it| ir.is_float(it))?, *number as f64)
        }
        (Datum::Float(number), _) => ir.float_attr(ty.filter(|&it| ir.is_float(it))?, *number),
        (Datum::Int(number), AttrConstraint::Int(ty)) => ir.int_attr(*ty, *number),
        (Datum::Int(number), _) => ir.int_attr(ty.filter(|&it| ir.int_width(it).is_some())?, *number),
        (Datum::Text(text), _) => ir.string_attr(text),
        (Datum::Type(ty), _) => ir.type_attr(*ty),
        (Datum::List(items), AttrConstraint::Dictionary) if items.is_empty() => Attr::EMPTY_DICT,
        (Datum::List(items), AttrConstraint::Ints(ty)) => {
            let number = |item: &Datum| ir.as_int(as_attr(ir, item, &AttrConstraint::Int(*ty), None)?);
            ir.ints_attr(*ty, items.iter().map(number).collect::<Option<_>>()?)
        }
        (Datum::List(items), _) => {
            ir.array_attr(items.iter().map(|it| as_attr(ir, it, element?, None)).collect::<Option<_>>()?)
        }
        _ => return None,
    })
}
