//! The fields of a memref's descriptor, which is the struct that stands for a memref in the llvm dialect.

use smallvec::{SmallVec, smallvec};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    /// The pointer that `malloc` gave, and that `free` takes.
    Allocated,
    /// The pointer from which elements are counted.
    Aligned,
    Offset,
    Size(usize),
    Stride(usize),
    /// The first field of an unranked memref.
    Rank,
    /// The second, which points to the descriptor of the ranked one.
    Ranked,
}

impl Field {
    /// The fields of a memref with this rank, or of an unranked one, in the order in which a call passes them.
    pub fn all(rank: Option<usize>) -> Vec<Field> {
        let Some(rank) = rank else { return vec![Field::Rank, Field::Ranked] };
        let numbers = (0..rank).map(Field::Size).chain((0..rank).map(Field::Stride));
        [Field::Allocated, Field::Aligned, Field::Offset].into_iter().chain(numbers).collect()
    }

    /// Where `llvm.extractvalue` finds it.
    pub fn position(self) -> SmallVec<[i64; 2]> {
        match self {
            Field::Allocated | Field::Rank => smallvec![0],
            Field::Aligned | Field::Ranked => smallvec![1],
            Field::Offset => smallvec![2],
            Field::Size(dim) => smallvec![3, dim as i64],
            Field::Stride(dim) => smallvec![4, dim as i64],
        }
    }

    /// A word that can name a value.
    pub fn name(self) -> String {
        match self {
            Field::Allocated => "allocated".into(),
            Field::Aligned => "aligned".into(),
            Field::Offset => "offset".into(),
            Field::Size(dim) => format!("size{dim}"),
            Field::Stride(dim) => format!("stride{dim}"),
            Field::Rank => "rank".into(),
            Field::Ranked => "descriptor".into(),
        }
    }
}
