//! How a pass tells the behaviour check what it has done to a function's signature.

use std::ops::Range;

use crate::interfaces::Field;
use crate::ir::FunctionType;

/// Where each argument and result of a function has gone, in the manner of MLIR's `SignatureConversion`.
///
/// It speaks of positions alone, since the two signatures have the types. So a tensor that becomes a buffer in the same
/// place needs no change declared.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SignatureChange {
    /// For each old argument, the new ones that carry it: none if it is dropped, and several if it is taken apart, as
    /// a memref is into the fields of its descriptor.
    pub arguments: Vec<Range<usize>>,
    /// One for each old result.
    pub results: Vec<Whereabouts>,
    /// How many arguments the function has now. Those that carry no old one are out-parameters.
    pub argument_count: usize,
    /// For a change of the calling convention: which fields of its descriptor carry each old argument, in order. A value
    /// that is passed whole has none, and a bare pointer is the aligned one alone.
    pub fields: Option<Vec<Vec<Field>>>,
    /// How many results it has gained after all others, which carry no old one.
    pub added_results: usize,
}

/// Where to look for what was a result. A result that is nowhere has been dropped.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Whereabouts {
    /// The result that it now is. Old results that name the same one are packed into it, in order.
    pub result: Option<usize>,
    /// The arguments that must hold it after a call: its out-parameters, or the input that it handed back.
    pub arguments: Vec<usize>,
}

impl SignatureChange {
    /// The change that leaves everything of `old` in its place, to which the other methods add.
    pub fn of(old: &FunctionType) -> SignatureChange {
        SignatureChange::none(old.inputs.len(), old.results.len())
    }

    pub fn none(arguments: usize, results: usize) -> SignatureChange {
        SignatureChange {
            arguments: (0..arguments).map(|position| position..position + 1).collect(),
            results: (0..results).map(|result| Whereabouts { result: Some(result), arguments: Vec::new() }).collect(),
            argument_count: arguments,
            fields: None,
            added_results: 0,
        }
    }

    /// Gives each of `results` an out-parameter, after all other arguments.
    pub fn with_out_parameters(mut self, results: impl IntoIterator<Item = usize>) -> SignatureChange {
        for result in results {
            self.results[result].arguments.push(self.argument_count);
            self.argument_count += 1;
        }
        self
    }

    /// Gives the function `count` new results after all others.
    pub fn with_added_results(self, count: usize) -> SignatureChange {
        SignatureChange { added_results: self.added_results + count, ..self }
    }

    /// Drops `results`. Each comes with the argument that it handed back, if it did.
    pub fn without_results(mut self, results: impl IntoIterator<Item = (usize, Option<usize>)>) -> SignatureChange {
        for (result, argument) in results {
            self.results[result].result = None;
            self.results[result].arguments.extend(argument);
        }
        let kept = self.results.iter_mut().filter_map(|place| place.result.as_mut());
        kept.enumerate().for_each(|(position, result)| *result = position);
        self
    }

    /// The change of calling convention that passes each argument as these `fields`, and packs the results into one.
    pub fn lowering(fields: Vec<Vec<Field>>, results: usize) -> SignatureChange {
        let mut change = SignatureChange::none(0, results);
        for carriers in &fields {
            let first = change.argument_count;
            change.argument_count += carriers.len().max(1);
            change.arguments.push(first..change.argument_count);
        }
        change.results.iter_mut().for_each(|place| place.result = Some(0));
        SignatureChange { fields: Some(fields), ..change }
    }

    /// How many results the function has now.
    pub fn result_count(&self) -> usize {
        self.results.iter().filter_map(|place| place.result).max().map_or(0, |last| last + 1) + self.added_results
    }
}
