//! Types and attributes of dialects, known or not.

use super::Printer;
use crate::ir::{Attr, Name, Opaque, Part, Type, TypeKind};
use crate::syntax::{ParametricDef, Sigil};

impl<'a> Printer<'a> {
    pub(super) fn parametric(&mut self, sigil: Sigil, name: Name, params: &[Attr]) -> &mut Self {
        let (def, name) = (self.parametric_def(sigil, name), self.ir.text(name));
        let is_pretty = def.compiled().is_ok_and(|format| format.is_pretty);
        match name.split_once('.').filter(|_| !is_pretty) {
            Some((dialect, short)) => def.print(self.text(sigil.text()).text(dialect).text("<").text(short), params),
            None => def.print(self.text(sigil.text()).text(name), params),
        }
        self.text(if is_pretty { "" } else { ">" })
    }

    /// Prints the parameters alone, and says whether that printed anything.
    pub(in crate::syntax) fn stripped_params(&mut self, sigil: Sigil, name: Name, params: &[Attr]) -> bool {
        let start = self.length();
        self.parametric_def(sigil, name).print(self, params);
        self.length() > start
    }

    /// A dialect's type without its name, unless nothing else would be left.
    pub(in crate::syntax) fn stripped_type(&mut self, ty: Type) -> &mut Self {
        match self.ir.type_kind(ty) {
            TypeKind::Dialect { name, params } if self.stripped_params(Sigil::Type, *name, params) => self,
            _ => self.ty(ty),
        }
    }

    /// Any type, where one of `dialect` leaves out its `!dialect.`.
    pub fn type_in_dialect(&mut self, dialect: &str, ty: Type) -> &mut Self {
        let ir = self.ir;
        match ir.type_kind(ty) {
            _ if self.is_full() => self,
            TypeKind::Dialect { name, params }
                if let Some((own, short)) = ir.text(*name).split_once('.')
                    && own == dialect =>
            {
                self.text(short).stripped_params(Sigil::Type, *name, params);
                self
            }
            TypeKind::Opaque(it) if ir.text(it.dialect) == dialect && has_pretty_form(it) && it.embedded.is_empty() => {
                self.text(&it.text)
            }
            _ => self.ty(ty),
        }
    }

    fn parametric_def(&self, sigil: Sigil, name: Name) -> &'a ParametricDef {
        ParametricDef::find(self.ir.registry(), sigil, self.ir.text(name)).expect("a dialect defines what it makes")
    }

    pub(super) fn opaque(&mut self, sigil: Sigil, opaque: &Opaque) -> &mut Self {
        let (ir, is_pretty) = (self.ir, has_pretty_form(opaque));
        self.text(sigil.text()).text(ir.text(opaque.dialect)).text(if is_pretty { "." } else { "<" });
        let mut printed = 0;
        for &(offset, part) in &opaque.embedded {
            self.text(&opaque.text[std::mem::replace(&mut printed, offset)..offset]);
            match part {
                Part::Type(ty) => self.ty(ty),
                Part::Attr(attr) => self.attr(attr),
            };
        }
        self.text(&opaque.text[printed..]).text(if is_pretty { "" } else { ">" })
    }
}

/// Whether it is a name, alone or with one `<...>`, and so can follow the dialect's name after a dot.
fn has_pretty_form(opaque: &Opaque) -> bool {
    let text = &opaque.text;
    let rest = text.trim_start_matches(|letter: char| letter.is_ascii_alphanumeric() || matches!(letter, '.' | '_'));
    let brackets = text.len() - rest.len() + 1..text.len();
    text.starts_with(|letter: char| letter.is_ascii_alphabetic())
        && (rest.is_empty() || rest.starts_with('<') && rest.ends_with('>') && closes_last(rest))
        && opaque.embedded.iter().all(|(offset, _)| brackets.contains(offset))
}

/// Whether the `<` that `text` starts with is closed by its last character, which in `<a> -> b<c>` it is not.
fn closes_last(text: &str) -> bool {
    let (mut depth, mut in_string, mut previous) = (0usize, false, 0);
    text.bytes().take(text.len() - 1).all(|byte| {
        let after = std::mem::replace(&mut previous, byte);
        match byte {
            _ if in_string && after == b'\\' => previous = 0,
            b'"' => in_string = !in_string,
            b'<' if !in_string => depth += 1,
            b'>' if !in_string && after != b'-' => depth -= 1,
            _ => {}
        }
        depth > 0
    })
}
