//! Closed sets of keywords, such as comparison predicates and fast-math flags.

use std::borrow::Cow;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::Shared;

#[derive(Debug)]
pub struct EnumDef {
    name: Cow<'static, str>,
    cases: Cases,
    /// What is printed between the flags of a bit enum. Other enums have none.
    separator: Option<Cow<'static, str>>,
}

#[derive(Debug)]
enum Cases {
    Static(&'static [(&'static str, u32)]),
    Owned(Vec<(String, u32)>),
}

impl EnumDef {
    /// An enum whose value is one of its cases.
    pub const fn new(name: &'static str, cases: &'static [(&'static str, u32)]) -> EnumDef {
        EnumDef { name: Cow::Borrowed(name), cases: Cases::Static(cases), separator: None }
    }

    /// A bit enum. The empty set comes first, and a case that covers several flags comes before those flags.
    pub const fn flags(name: &'static str, separator: &'static str, cases: &'static [(&'static str, u32)]) -> EnumDef {
        EnumDef { name: Cow::Borrowed(name), cases: Cases::Static(cases), separator: Some(Cow::Borrowed(separator)) }
    }

    /// An enum that is made at run time. With a separator, it is a bit enum.
    pub fn owned(name: String, separator: Option<String>, cases: Vec<(String, u32)>) -> Shared<EnumDef> {
        let (name, separator) = (name.into(), separator.map(Into::into));
        Shared::Owned(Arc::new(EnumDef { name, cases: Cases::Owned(cases), separator }))
    }

    /// The name that an attribute of this enum has: `arith.fastmath`.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn separator(&self) -> Option<&str> {
        self.separator.as_deref()
    }

    /// Each keyword, with its value.
    pub fn cases(&self) -> impl Iterator<Item = (&str, u32)> + Clone {
        (0..).map_while(|position| match &self.cases {
            Cases::Static(cases) => cases.get(position).copied(),
            Cases::Owned(cases) => cases.get(position).map(|(keyword, value)| (&keyword[..], *value)),
        })
    }

    pub fn value(&self, keyword: &str) -> Option<u32> {
        self.cases().find(|case| case.0 == keyword).map(|case| case.1)
    }

    pub fn keyword(&self, value: u32) -> Option<&str> {
        self.cases().find(|case| case.1 == value).map(|case| case.0)
    }

    /// The keywords that spell `value`: one case, or several flags. There are none if it is no value of this enum.
    pub fn keywords(&self, value: u32) -> Vec<&str> {
        if let Some(keyword) = self.keyword(value) {
            return vec![keyword];
        }
        let (mut flags, mut left) = (Vec::new(), value);
        for (keyword, bits) in self.cases().filter(|_| self.separator.is_some()) {
            if bits != 0 && left & bits == bits {
                flags.push(keyword);
                left &= !bits;
            }
        }
        if left == 0 { flags } else { Vec::new() }
    }

    /// The keyword, or the flags with their separator.
    pub fn spell(&self, value: u32) -> String {
        self.keywords(value).join(self.separator().unwrap_or_default())
    }
}

impl PartialEq for EnumDef {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for EnumDef {}

impl Hash for EnumDef {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}
