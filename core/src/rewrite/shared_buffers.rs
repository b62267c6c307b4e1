//! What a pass that gives tensors their buffers tells the buffer map.

use crate::ir::Value;

/// One buffer, and the tensors that will lie in it.
pub struct SharedBuffer {
    /// Where it comes from: "argument", "block argument", "constant", "call", "given", "allocation" or "copy".
    pub origin: &'static str,
    /// The tensor whose elements a copy starts with.
    pub copy_of: Option<Value>,
    pub is_read_only: bool,
    /// In the order of their definitions.
    pub tensors: Vec<SharingTensor>,
}

pub struct SharingTensor {
    pub tensor: Value,
    /// The tensor from which it gets the buffer, and how: it "overwrites", "views", "carries" or "may be" that.
    pub source: Option<(Value, &'static str)>,
}
