//! Typed 32-bit ids, and ranges of them.

use std::fmt;
use std::hash::Hash;
use std::num::NonZeroU32;
use std::ops::Range;

pub trait Entity: Copy + Eq + Hash {
    fn from_index(index: usize) -> Self;
    fn index(self) -> usize;
}

macro_rules! entities {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name(NonZeroU32);

        impl $name {
            pub(super) const fn at(index: u32) -> Self {
                Self(NonZeroU32::MIN.saturating_add(index))
            }
        }

        impl Entity for $name {
            fn from_index(index: usize) -> Self {
                Self::at(index as u32)
            }

            fn index(self) -> usize {
                self.0.get() as usize - 1
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                write!(f, "{}({})", stringify!($name), self.index())
            }
        }
    )*};
}

entities! {
    /// An operation.
    Op,
    /// A list of ops, with arguments.
    Block,
    /// A list of blocks, owned by an op.
    Region,
    /// An op's result or a block's argument.
    Value,
    /// One operand slot of one op.
    Use,
    /// One successor slot of one terminator.
    Edge,
    /// An interned type: equal types have equal ids.
    Type,
    /// An interned attribute: equal attributes have equal ids.
    Attr,
    /// An interned affine expression.
    AffineExpr,
    /// An op's name, together with the definition that the registry has for it.
    OperationName,
    /// An interned identifier.
    Name,
}

/// A range of consecutive rows. Rows hold these in place of vectors, so that a row is `Copy`.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct RowRange {
    start: u32,
    len: u32,
}

impl RowRange {
    pub(super) fn new(range: Range<usize>) -> RowRange {
        RowRange { start: range.start as u32, len: (range.end - range.start) as u32 }
    }

    pub(super) fn range(self) -> Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
    }

    pub(super) fn ids<K: Entity>(self) -> impl ExactSizeIterator<Item = K> + Clone {
        self.range().map(K::from_index)
    }

    pub(super) fn id<K: Entity>(self, position: usize) -> K {
        assert!(position < self.len as usize, "no slot {position} among {}", self.len);
        K::from_index(self.start as usize + position)
    }
}

/// Lists that never change once stored: an edit stores a new list, and the old one stays for undo.
pub(super) struct Pool<T>(Vec<T>);

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Pool(Vec::new())
    }
}

impl<T: Copy> Pool<T> {
    pub(super) fn reserve(&mut self, items: usize) {
        self.0.reserve(items);
    }

    #[inline]
    pub(super) fn store(&mut self, items: &[T]) -> RowRange {
        self.store_each(items.iter().copied())
    }

    #[inline]
    pub(super) fn store_each(&mut self, items: impl Iterator<Item = T>) -> RowRange {
        let start = self.0.len();
        for item in items {
            self.0.push(item);
        }
        RowRange::new(start..self.0.len())
    }

    /// `run` followed by `item`. The newest list grows where it is.
    pub(super) fn push(&mut self, run: RowRange, item: T) -> RowRange {
        if run.len > 0 && run.range().end != self.0.len() {
            self.0.extend_from_within(run.range());
        }
        self.0.push(item);
        RowRange::new(self.0.len() - 1 - run.len as usize..self.0.len())
    }

    pub(super) fn get(&self, run: RowRange) -> &[T] {
        &self.0[run.range()]
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.0[..])
    }
}
