//! The fields of a memref's descriptor, which is the struct that stands for a memref in the llvm dialect.

use smallvec::{SmallVec, smallvec};

use crate::ir::{Ir, Op, OpDef, Value};

/// What an op reads from a descriptor, or puts into one.
pub struct DescriptorAccess {
    pub descriptor: Value,
    /// `None` for the descriptor of an unranked memref.
    pub rank: Option<usize>,
    /// `None` for all sizes or all strides at once.
    pub field: Option<Field>,
    pub inserted: Option<Value>,
}

struct AccessesDescriptor(fn(&Ir, Op) -> Option<DescriptorAccess>);

impl OpDef {
    /// The op reads or replaces a member of an aggregate. `access` says which field that is, if it is a descriptor's.
    pub fn accesses_descriptor(&mut self, access: fn(&Ir, Op) -> Option<DescriptorAccess>) -> &mut Self {
        self.with(AccessesDescriptor(access))
    }
}

impl Ir {
    pub fn descriptor_access(&self, op: Op) -> Option<DescriptorAccess> {
        self.record::<AccessesDescriptor>(op)?.0(self, op)
    }
}

impl DescriptorAccess {
    /// One sentence for a hover.
    pub fn sentence(&self) -> String {
        let verb = if self.inserted.is_some() { "Sets" } else { "Reads" };
        let Some(field) = self.field else {
            return format!("{verb} all sizes or all strides of a memref's descriptor.");
        };
        let meaning = match field {
            Field::Allocated => "what `malloc` gave, and `free` takes".into(),
            Field::Aligned => "where elements are counted from".into(),
            Field::Offset => "how many elements past the aligned pointer the first one lies".into(),
            Field::Size(dim) => format!("how many elements dimension {dim} has"),
            Field::Stride(dim) => format!("how many elements apart two neighbours in dimension {dim} lie"),
            Field::Rank => "how many dimensions the unranked memref has".into(),
            Field::Ranked => "where the sizes and strides of the unranked memref are".into(),
        };
        let article = if matches!(field, Field::Size(_) | Field::Stride(_)) { "" } else { "the " };
        format!("{verb} {article}{} of a memref's descriptor: {meaning}.", field.title())
    }
}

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

    pub fn is_pointer(self) -> bool {
        matches!(self, Field::Allocated | Field::Aligned | Field::Ranked)
    }

    /// What a reader calls it.
    pub fn title(self) -> String {
        match self {
            Field::Allocated | Field::Aligned | Field::Ranked => self.name() + " pointer",
            Field::Size(dim) => format!("size {dim}"),
            Field::Stride(dim) => format!("stride {dim}"),
            Field::Offset | Field::Rank => self.name(),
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
