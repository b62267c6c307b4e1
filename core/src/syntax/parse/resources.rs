//! The resources between `{-#` and `#-}`.

use super::Parser;
use super::elements::hex_bytes;
use crate::ir::{Name, Resource, ResourceGroup, ResourceSection, Result, ensure, error};
use crate::syntax::TokenKind;

impl Parser<'_> {
    pub(super) fn resources(&mut self) -> Result {
        self.delimited("{-#", "#-}", |parser| {
            let section = ResourceSection::ALL.into_iter().find(|section| parser.eat(section.keyword()));
            let section = section.ok_or_else(|| parser.expected("`dialect_resources` or `external_resources`"))?;
            parser.expect(":")?;
            parser.delimited("{", "}", |parser| parser.resource_group(section))
        })?;
        Ok(())
    }

    fn resource_group(&mut self, section: ResourceSection) -> Result {
        let owner = self.expect_kind(TokenKind::Word, "the name of a dialect or a tool")?;
        let dialect = self.registry.complete_dialect(owner.text).filter(|_| section == ResourceSection::Dialects);
        if dialect.is_some_and(|dialect| dialect.name != "builtin") {
            return Err(error!("the `{}` dialect has no resources", owner.text).at(owner.span()));
        }
        self.expect(":")?;
        let entries = self.delimited("{", "}", |parser| parser.resource(dialect.is_some()))?;
        let owner = self.ir.name(owner.text);
        self.ir.add_resources(ResourceGroup { section, owner, entries });
        Ok(())
    }

    fn resource(&mut self, must_be_blob: bool) -> Result<(Name, Resource)> {
        let key = self.word_or_string("the name of a resource")?;
        self.expect(":")?;
        let token = self.token;
        let resource = if token.kind == TokenKind::String && token.text.starts_with("\"0x") {
            blob(self.advance().text).map_err(|error| error.at(token.span()))?
        } else if must_be_blob {
            return Err(self.expected("a string of hex digits that starts with `0x`"));
        } else if self.eat("true") || self.eat("false") {
            Resource::Bool(token.text == "true")
        } else {
            Resource::String(self.string_bytes()?)
        };
        Ok((key, resource))
    }
}

fn blob(quoted: &str) -> Result<Resource> {
    let bytes = hex_bytes(quoted)?;
    let alignment = bytes.first_chunk().copied().map(u32::from_le_bytes);
    ensure!(
        alignment.is_some_and(|alignment| alignment == 0 || alignment.is_power_of_two()),
        "the first four bytes of a resource must give its alignment, a power of two"
    );
    Ok(Resource::Blob(bytes))
}
