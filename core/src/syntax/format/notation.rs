//! Reads a format into a tree, without looking at what its names mean.

use crate::syntax::is_word;

/// How deeply groups and directives may nest in a format.
const MAX_DEPTH: usize = 32;

const PUNCTUATION: [&str; 18] =
    ["->", ":", ",", "=", "<", ">", "(", ")", "{", "}", "[", "]", "?", "+", "-", "*", "|", "..."];

/// A fault in a format, and how many bytes into the format it is.
#[derive(Debug)]
pub(in crate::syntax) struct FormatError {
    pub offset: usize,
    pub message: String,
}

pub(super) type Result<T = ()> = std::result::Result<T, FormatError>;

/// Returns a [`FormatError`] at an offset unless a condition holds.
macro_rules! require {
    ($holds:expr, $offset:expr, $($message:tt)+) => {
        if !$holds {
            return $crate::syntax::format::notation::fail($offset, format!($($message)+));
        }
    };
}
pub(super) use require;

pub(super) fn fail<T>(offset: usize, message: impl Into<String>) -> Result<T> {
    Err(FormatError { offset, message: message.into() })
}

pub(super) struct Node<'a> {
    pub offset: usize,
    /// A `^` follows it.
    pub is_anchor: bool,
    pub kind: NodeKind<'a>,
}

pub(super) enum NodeKind<'a> {
    /// A keyword or punctuation, without its backquotes.
    Literal(&'a str),
    Whitespace(Whitespace),
    /// A name, without its `$`.
    Variable(&'a str),
    /// A string, without its quotes.
    String(&'a str),
    /// A directive that has no arguments, such as `attr-dict`.
    Keyword(&'a str),
    /// A directive that has arguments, such as `type($x)`.
    Call(&'a str, Vec<Node<'a>>),
    Custom(&'a str, Vec<Node<'a>>),
    Optional(OptionalGroup<'a>),
    /// The clauses of an `oilist`.
    OiList(Vec<Vec<Node<'a>>>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Whitespace {
    None,
    Space,
    Newline,
}

pub(super) struct OptionalGroup<'a> {
    pub then: Vec<Node<'a>>,
    pub otherwise: Vec<Node<'a>>,
}

impl<'a> OptionalGroup<'a> {
    /// The anchor, and whether it is in the else branch. The reader has checked that there is exactly one.
    pub fn anchor(&self) -> (&Node<'a>, bool) {
        let in_else = self.otherwise.iter().find(|node| node.is_anchor).map(|node| (node, true));
        let in_then = self.then.iter().find(|node| node.is_anchor).map(|node| (node, false));
        in_then.or(in_else).expect("an optional group has an anchor")
    }

    /// The first element that is not white space. The parser decides by it whether the group is there.
    pub fn first(&self) -> &Node<'a> {
        let first = self.then.iter().find(|node| !matches!(node.kind, NodeKind::Whitespace(_)));
        first.expect("an optional group has an element")
    }
}

pub(super) fn read(format: &str) -> Result<Vec<Node<'_>>> {
    let mut reader = NotationReader { format, offset: 0, depth: 0 };
    let nodes = reader.sequence(false)?;
    require!(reader.rest().is_empty(), reader.offset, "expected a literal, a variable, a directive or a group");
    Ok(nodes)
}

struct NotationReader<'a> {
    format: &'a str,
    offset: usize,
    depth: usize,
}

impl<'a> NotationReader<'a> {
    /// The elements up to a `)`, a `|` or the end.
    fn sequence(&mut self, takes_anchor: bool) -> Result<Vec<Node<'a>>> {
        let mut nodes = Vec::new();
        while !self.rest().is_empty() && !self.rest().starts_with([')', '|']) {
            nodes.push(self.node(takes_anchor)?);
        }
        Ok(nodes)
    }

    fn node(&mut self, takes_anchor: bool) -> Result<Node<'a>> {
        let offset = self.format.len() - self.rest().len();
        require!(
            self.depth < MAX_DEPTH,
            offset,
            "this is nested more than {MAX_DEPTH} levels deep, which is the limit"
        );
        self.depth += 1;
        let kind = self.kind(offset)?;
        self.depth -= 1;
        let is_anchor = self.eat("^");
        require!(takes_anchor || !is_anchor, offset, "only an element of an optional group can be an anchor");
        Ok(Node { offset, is_anchor, kind })
    }

    fn kind(&mut self, offset: usize) -> Result<NodeKind<'a>> {
        if self.eat("`") {
            return literal(self.until('`')?, offset);
        } else if self.eat("\"") {
            return self.until('"').map(NodeKind::String);
        } else if self.eat("$") {
            let name = self.word(false);
            require!(!name.is_empty(), offset, "`$` must be followed by a name");
            return Ok(NodeKind::Variable(name));
        } else if self.eat("(") {
            return self.optional_group(offset).map(NodeKind::Optional);
        }
        Ok(match self.word(true) {
            "" => return fail(offset, "expected a literal, a variable, a directive or a group"),
            "custom" => {
                self.expect("<")?;
                self.rest();
                let name = self.word(false);
                self.expect(">")?;
                NodeKind::Custom(name, self.arguments()?)
            }
            "oilist" => NodeKind::OiList(self.clauses()?),
            name @ ("type" | "functional-type" | "qualified" | "ref" | "struct") => {
                let (args, wanted) = (self.arguments()?, if name == "functional-type" { 2 } else { 1 });
                require!(
                    name == "struct" || args.len() == wanted,
                    offset,
                    "`{name}` takes {wanted} argument{}, not {}",
                    if wanted == 1 { "" } else { "s" },
                    args.len()
                );
                NodeKind::Call(name, args)
            }
            name => NodeKind::Keyword(name),
        })
    }

    /// What follows the `(` of an optional group.
    fn optional_group(&mut self, offset: usize) -> Result<OptionalGroup<'a>> {
        let (then, mut otherwise) = (self.sequence(true)?, Vec::new());
        self.expect(")")?;
        if self.eat(":") {
            self.expect("(")?;
            otherwise = self.sequence(true)?;
            self.expect(")")?;
        }
        self.expect("?")?;
        let anchors = then.iter().chain(&otherwise).filter(|node| node.is_anchor).count();
        require!(anchors == 1, offset, "an optional group needs one anchor, marked `^`, but this has {anchors}");
        let is_blank = then.iter().all(|node| matches!(node.kind, NodeKind::Whitespace(_)));
        require!(!is_blank, offset, "an optional group needs an element that is not white space");
        Ok(OptionalGroup { then, otherwise })
    }

    fn clauses(&mut self) -> Result<Vec<Vec<Node<'a>>>> {
        self.expect("(")?;
        let mut clauses = vec![self.sequence(false)?];
        while self.eat("|") {
            clauses.push(self.sequence(false)?);
        }
        self.expect(")").map(|()| clauses)
    }

    fn arguments(&mut self) -> Result<Vec<Node<'a>>> {
        self.expect("(")?;
        let mut args = Vec::new();
        while !self.eat(")") {
            if !args.is_empty() {
                self.expect(",")?;
            }
            args.push(self.node(false)?);
        }
        Ok(args)
    }

    /// Skips white space, and gives what is left.
    fn rest(&mut self) -> &'a str {
        let rest = self.format[self.offset..].trim_ascii_start();
        self.offset = self.format.len() - rest.len();
        rest
    }

    fn eat(&mut self, text: &str) -> bool {
        let is_next = self.rest().starts_with(text);
        self.offset += if is_next { text.len() } else { 0 };
        is_next
    }

    fn expect(&mut self, text: &str) -> Result {
        require!(self.eat(text), self.offset, "expected `{text}`");
        Ok(())
    }

    fn word(&mut self, takes_hyphens: bool) -> &'a str {
        let rest = &self.format[self.offset..];
        let is_part = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_' || takes_hyphens && *byte == b'-';
        let word = &rest[..rest.bytes().take_while(is_part).count()];
        self.offset += word.len();
        word
    }

    /// The text up to the closing `quote`, which is consumed.
    fn until(&mut self, quote: char) -> Result<&'a str> {
        let Some((text, _)) = self.format[self.offset..].split_once(quote) else {
            return fail(self.offset - 1, "this quote is never closed");
        };
        self.offset += text.len() + 1;
        Ok(text)
    }
}

fn literal(text: &str, offset: usize) -> Result<NodeKind<'_>> {
    Ok(match text {
        "" => NodeKind::Whitespace(Whitespace::None),
        " " => NodeKind::Whitespace(Whitespace::Space),
        "\\n" | "\n" => NodeKind::Whitespace(Whitespace::Newline),
        _ if is_word(text) || PUNCTUATION.contains(&text) => NodeKind::Literal(text),
        _ => return fail(offset, format!("a literal must be one keyword or one piece of punctuation, not `{text}`")),
    })
}
