//! The types that the text of an op tells plainly, whatever its syntax is. Any other type is left to the uses.

use super::Draft;
use crate::ir::{Result, Type};
use crate::syntax::{Parser, TokenKind};

#[derive(Default)]
pub(super) struct PlainTypes {
    /// The types outside dictionaries and other types, in order.
    spelt: Vec<Type>,
    /// Where the last type that was read ends.
    end: u32,
    /// `: (inputs) -> results`.
    signature: Option<(Vec<Type>, Vec<Type>)>,
    /// The types after the last `->`, `to` or `into`, and how many types were spelt before them.
    conclusion: Option<(Vec<Type>, usize)>,
    /// The length of the list of values that the last tokens are, if a `(` or another typed list stands before it.
    listed_values: Option<usize>,
}

impl<'a> Parser<'a> {
    /// Looks for types at the next token, and consumes nothing.
    pub(super) fn note_types(&mut self, draft: &mut Draft<'a>) {
        let (token, bracket) = (self.token, draft.brackets.last().map(|bracket| bracket.text));
        if token.start < draft.types.end || matches!(bracket, Some("<" | "{")) {
            return;
        }
        let listed = draft.types.listed_values.take();
        match (token.kind, token.text, bracket) {
            (_, "(", _) => draft.types.listed_values = Some(0),
            (_, ",", Some("(")) => draft.types.listed_values = listed.or(self.follows_typed_value(draft).then_some(0)),
            (TokenKind::Value, ..) => draft.types.listed_values = listed.map(|count| count + 1),
            (_, ":", Some("(")) if let Some(count @ 1..) = listed => self.note_listed_types(draft, count),
            (_, ":", None) => {
                draft.types.conclusion = None;
                if self.peek_second().text == "("
                    && let Some((signature, end)) = self.look_past_token(Self::signature)
                {
                    (draft.types.signature, draft.types.end) = (Some(signature), end);
                }
            }
            (_, "->" | "to" | "into", None) => {
                let list = |it: &mut Self| if it.at("(") { it.delimited("(", ")", Self::ty) } else { it.types() };
                if let Some((types, end)) = self.look_past_token(list) {
                    (draft.types.conclusion, draft.types.end) = (Some((types.clone(), draft.types.spelt.len())), end);
                    draft.types.spelt.extend(types);
                }
            }
            _ if self.at_type()
                && let Some((ty, end)) = self.look_ahead(Self::ty) =>
            {
                draft.types.spelt.push(ty);
                draft.types.end = end;
            }
            _ => {}
        }
    }

    fn follows_typed_value(&self, draft: &Draft<'a>) -> bool {
        draft.mentions.last().is_some_and(|last| last.ty.is_some())
    }

    /// At the colon of `(%a, %b : i32, f32`, gives the last `count` values their types.
    fn note_listed_types(&mut self, draft: &mut Draft<'a>, count: usize) {
        let read = |parser: &mut Self| {
            let next_type = |at| (if at > 0 { parser.expect(",") } else { Ok(()) }).and_then(|()| parser.ty());
            let types = (0..count).map(next_type).collect::<Result<Vec<Type>>>()?;
            let has_more = parser.eat(",") && parser.at_type();
            Ok(Some(types).filter(|_| !has_more))
        };
        if let Some((Some(types), _)) = self.look_past_token(read) {
            let first = draft.mentions.len().saturating_sub(count);
            draft.mentions[first..].iter_mut().zip(types).for_each(|(mention, ty)| mention.ty = Some(ty));
        }
    }

    /// What `read` finds from the next token on, and where that ends. Nothing is consumed.
    fn look_ahead<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Option<(T, u32)> {
        let start = (self.consumed, self.token);
        let found = read(self).ok().map(|found| (found, self.consumed));
        (self.consumed, self.token) = start;
        found
    }

    /// The same, from the token after the next on.
    fn look_past_token<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Option<(T, u32)> {
        self.look_ahead(|parser| {
            parser.advance();
            read(parser)
        })
    }

    /// The types of the op's `count` results, or none. If they are not sure, a use may still say otherwise.
    pub(super) fn plain_result_types(&mut self, draft: &Draft<'a>, count: usize) -> (Vec<Type>, bool) {
        let PlainTypes { spelt, signature, conclusion, .. } = &draft.types;
        let operands = &draft.spec.operands;
        if let Some((inputs, results)) = signature {
            let fits = inputs.len() == operands.len();
            if fits {
                operands.iter().zip(inputs).for_each(|(&operand, &ty)| self.suggest_type(operand, ty));
            }
            // Without operands, this may be the type of a function that the op gives as a value.
            let is_plain = results.len() == count && (fits || !operands.is_empty());
            return if is_plain { (results.clone(), fits && !operands.is_empty()) } else { (Vec::new(), false) };
        }
        let Some((types, before)) = conclusion.as_ref().filter(|(types, _)| types.len() == count) else {
            return (Vec::new(), false);
        };
        // In `copy %a, %b : A -> B`, the last type is that of an operand, and says nothing of the result.
        let (before, has_enough) = (&spelt[..*before], *before >= operands.len());
        let is_spelt_before = |value| {
            let ty = self.kept.suggested_types.get(&value).copied().unwrap_or(self.ir.type_of(value));
            !self.ir.is_unknown_type(ty) && (before.contains(&ty) || !types.contains(&ty))
        };
        (if has_enough || operands.iter().copied().all(is_spelt_before) { types.clone() } else { Vec::new() }, false)
    }
}
