//! The options that a pass declares, and the values that a pipeline gives them.

pub struct PassOption {
    pub name: &'static str,
    /// One line of help.
    pub summary: &'static str,
    pub kind: OptionKind,
}

/// What an option takes, with its default.
#[derive(Clone, Copy)]
pub enum OptionKind {
    Flag(bool),
    Int(i64),
    /// One of these words, of which the first is the default.
    Choice(&'static [&'static str]),
    Text(&'static str),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OptionValue {
    Flag(bool),
    Int(i64),
    Text(String),
}

impl OptionKind {
    pub fn default_value(self) -> OptionValue {
        match self {
            OptionKind::Flag(default) => OptionValue::Flag(default),
            OptionKind::Int(default) => OptionValue::Int(default),
            OptionKind::Choice(choices) => OptionValue::Text(choices[0].to_owned()),
            OptionKind::Text(default) => OptionValue::Text(default.to_owned()),
        }
    }
}

/// A value for each option of one pass. Asking for an option that the pass does not declare is a bug, and panics.
#[derive(Clone, Debug)]
pub struct Options(Vec<(&'static str, OptionValue)>);

impl Options {
    pub fn defaults(declared: &[PassOption]) -> Options {
        Options(declared.iter().map(|option| (option.name, option.kind.default_value())).collect())
    }

    pub fn set(&mut self, name: &str, value: OptionValue) {
        let position = self.position(name);
        self.0[position].1 = value;
    }

    pub fn get(&self, name: &str) -> &OptionValue {
        &self.0[self.position(name)].1
    }

    /// The value of an option, for patterns that also serve passes which do not declare it.
    pub fn find(&self, name: &str) -> Option<&OptionValue> {
        self.0.iter().find(|entry| entry.0 == name).map(|entry| &entry.1)
    }

    pub fn flag(&self, name: &str) -> bool {
        if let OptionValue::Flag(value) = self.get(name) { *value } else { panic!("`{name}` is no flag") }
    }

    pub fn int(&self, name: &str) -> i64 {
        if let OptionValue::Int(value) = self.get(name) { *value } else { panic!("`{name}` is no number") }
    }

    pub fn text(&self, name: &str) -> &str {
        if let OptionValue::Text(value) = self.get(name) { value } else { panic!("`{name}` is no text") }
    }

    fn position(&self, name: &str) -> usize {
        self.0.iter().position(|entry| entry.0 == name).unwrap_or_else(|| panic!("no option `{name}` is declared"))
    }
}
