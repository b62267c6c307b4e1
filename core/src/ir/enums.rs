//! Closed sets of keywords, such as comparison predicates and fast-math flags.

use std::hash::{Hash, Hasher};

#[derive(Debug)]
pub struct EnumDef {
    /// As an attribute spells it: `arith.fastmath`.
    pub name: &'static str,
    /// For flags: the empty set first, and a case that covers several flags before those flags.
    pub cases: &'static [(&'static str, u32)],
    /// For flags that combine: what is printed between them.
    pub separator: Option<&'static str>,
}

impl EnumDef {
    pub fn value(&self, keyword: &str) -> Option<u32> {
        self.cases.iter().find(|case| case.0 == keyword).map(|case| case.1)
    }

    pub fn keyword(&self, value: u32) -> Option<&'static str> {
        self.cases.iter().find(|case| case.1 == value).map(|case| case.0)
    }

    /// The keyword, or the flags with their separator.
    pub fn spell(&self, value: u32) -> String {
        if let Some(keyword) = self.keyword(value) {
            return keyword.to_owned();
        }
        let mut left = value;
        let mut take = |bits: u32| {
            let is_set = bits != 0 && left & bits == bits;
            left &= if is_set { !bits } else { !0 };
            is_set
        };
        let flags: Vec<&str> = self.cases.iter().filter(|case| take(case.1)).map(|case| case.0).collect();
        flags.join(self.separator.unwrap_or_default())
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
