//! The memref dialect: buffers, views of them, and access to their elements.

mod accesses;
mod addresses;
mod allocs;
mod atomics;
mod build;
mod casts;
mod dma;
mod globals;
mod metadata;
mod prefetch;
mod reshapes;
mod rules;
mod semantics;
mod semantics_views;
mod simplify;
mod subview;

pub use build::*;
pub use casts::*;
pub use globals::*;
pub use prefetch::{parse_prefetch_flag, prefetch_flag};
pub use reshapes::*;
pub use rules::{ALIGNMENT, check_index_count, shape_of};
pub use semantics::transfer;
pub use simplify::{SKIP_CASTS, known_parts, skip_casts};
pub use subview::*;

pub use super::views::reshapes::{collapse as collapse_shape, expand as expand_shape, output_shape};

use crate::ir::Dialect;

pub(super) fn define(d: &mut Dialect) {
    accesses::define(d);
    prefetch::define(d);
    allocs::define(d);
    atomics::define(d);
    casts::define(d);
    dma::define(d);
    globals::define(d);
    metadata::define(d);
    reshapes::define(d);
    subview::define(d);
    simplify::define(d);
    semantics::define(d);
    semantics_views::define(d);
    d.inlinable();
}
