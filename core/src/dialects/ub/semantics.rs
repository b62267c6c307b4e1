//! What the ops of `ub` do.

use crate::exec::scalar::Cause;
use crate::exec::{Datum, Stop};
use crate::ir::{Dialect, msg};

pub(super) fn define(d: &mut Dialect) {
    d.extend("ub.poison").semantics(|c, op| {
        let result = c.result();
        c.preset(result, Datum::poison(op, Cause::Stated));
    });
    d.extend("ub.unreachable").semantics(|c, _| c.stop(Stop::undefined(msg!("is reached"))));
}
