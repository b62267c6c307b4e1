//! The type converter: what each type becomes.

use std::sync::Arc;

use smallvec::SmallVec;

use crate::ir::{Ir, Type, Value};
use crate::rewrite::{Attempt, Rewriter};

/// What one type becomes: usually one, but a value may be split into several, or vanish.
pub type Types = SmallVec<[Type; 1]>;
/// The values that stand for one value after a conversion.
pub type Values = SmallVec<[Value; 1]>;

type Convert = dyn Fn(&Ir, Type) -> Attempt<Types> + Send + Sync;
type Materialize = dyn Fn(&mut Rewriter, &[Value], &[Type]) -> Option<Values> + Send + Sync;

#[derive(Clone)]
pub struct TypeConverter {
    pub(super) convert: Arc<Convert>,
    pub(super) materialize: Option<Arc<Materialize>>,
}

impl TypeConverter {
    /// `convert` gives a legal type back as it is. It declines a type that has no counterpart, and the driver then
    /// leaves every op that takes or gives that type.
    pub fn new(convert: impl Fn(&Ir, Type) -> Attempt<Types> + Send + Sync + 'static) -> TypeConverter {
        TypeConverter { convert: Arc::new(convert), materialize: None }
    }

    /// Adds a target materialization. Where a pattern has replaced a value with others that have not the types that
    /// the converter asks for, `materialize` builds the real ops that turn the one into the other, at the cursor. If
    /// it gives `None`, an `unrealized_conversion_cast` does.
    pub fn with_materialization(
        self,
        materialize: impl Fn(&mut Rewriter, &[Value], &[Type]) -> Option<Values> + Send + Sync + 'static,
    ) -> TypeConverter {
        TypeConverter { materialize: Some(Arc::new(materialize)), ..self }
    }
}
