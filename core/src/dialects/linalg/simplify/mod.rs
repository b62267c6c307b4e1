//! linalg's folds and canonicalization patterns.

mod copies;
mod relayout;
mod shapes;

pub use copies::DROP_IDENTITY;
pub use relayout::TILE_UNCAST;
pub use shapes::{ERASE_EMPTY, SHARE_SIZES};

use super::Indexing;
use crate::dialects::memref;
use crate::dialects::tensor::SharpensResult;
use crate::ir::Dialect;

pub(super) fn define(d: &mut Dialect) {
    for def in d.ops_mut().filter(|def| def.record::<Indexing>().is_some()) {
        def.with(SharpensResult(shapes::sharpen_result)).patterns(&[ERASE_EMPTY, SHARE_SIZES, shapes::TAKE_UNCAST]);
    }
    d.extend("linalg.softmax").folds(&[memref::SKIP_CASTS]).patterns(&[shapes::TAKE_UNCAST]);
    for step in ["filter", "input", "output"] {
        d.extend(&format!("linalg.winograd_{step}_transform")).patterns(&[shapes::TAKE_UNCAST]);
    }
    copies::define(d);
    relayout::define(d);
}
