//! The tabs of the dock.

/// The views that share the dock under the panes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tab {
    Buffers,
    ControlFlow,
    Op,
    C,
    Llvm,
    Output,
}

/// What links call each.
const NAMES: [(Tab, &str); 6] = [
    (Tab::Buffers, "buffers"),
    (Tab::ControlFlow, "flow"),
    (Tab::Op, "op"),
    (Tab::C, "c"),
    (Tab::Llvm, "llvm"),
    (Tab::Output, "output"),
];

impl Tab {
    pub(super) fn named(name: &str) -> Option<Tab> {
        NAMES.into_iter().find_map(|(tab, other)| (other == name).then_some(tab))
    }

    /// No tab has the empty name.
    pub(super) fn name_of(tab: Option<Tab>) -> &'static str {
        NAMES.into_iter().find_map(|(other, name)| (Some(other) == tab).then_some(name)).unwrap_or_default()
    }
}
