//! Packs a link into a URL's fragment, and reads it back.

use base64::Engine;
use base64::alphabet::URL_SAFE;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD};
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

use super::state::{ENGINE_VERSION, State};
use crate::ir::limits;

/// The most that a link may inflate to, in bytes.
pub const MAX_STATE_BYTES: usize = limits::LINK;

/// A cut can leave stray bits in the last digit; inflating then tells that the link is truncated.
const BASE64: GeneralPurpose = GeneralPurpose::new(&URL_SAFE, NO_PAD.with_decode_allow_trailing_bits(true));

/// What a fragment asks the page to show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    /// The program and the step.
    pub target: Target,
    /// Hide all but the panes and the step controls.
    pub embed: bool,
}

/// Where a link's program comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(clippy::large_enum_variant, reason = "there is one link at a time")]
pub enum Target {
    /// The link carries it.
    State(State),
    /// It is one of the page's examples or lessons.
    Example {
        /// Its file's name, without the extension.
        name: String,
        /// As [`State::step`].
        step: Option<u32>,
        /// As [`State::tab`].
        tab: String,
    },
}

/// Why a link does not open.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LinkError {
    /// The data ends too soon.
    #[error("This link is truncated: its end is missing. Chat and mail programs often cut long links.")]
    Truncated,
    /// The data is not what was written.
    #[error("This link is damaged: {0}.")]
    Damaged(String),
    /// The data inflates past [`MAX_STATE_BYTES`].
    #[error("This link holds more than the limit of {} MiB.", MAX_STATE_BYTES >> 20)]
    TooLarge,
    /// The link has a format that came after this release.
    #[error("This link has the format {0}, which needs a newer release of Backview than {ENGINE_VERSION}.")]
    Newer(String),
}

impl Link {
    /// Reads a URL's fragment, with or without its `#`. An empty one is no link.
    pub fn parse(fragment: &str) -> Result<Option<Link>, LinkError> {
        let fragment = fragment.strip_prefix('#').unwrap_or(fragment);
        if fragment.is_empty() {
            return Ok(None);
        }
        let pairs: Vec<_> = fragment.split('&').map(key_and_value).collect();
        let value_of = |wanted: &str| pairs.iter().find(|(key, _)| *key == wanted).map(|&(_, value)| value);
        let step = value_of("step").map(str::parse).transpose().map_err(|_| damaged("its step is not a number"))?;
        let tab = value_of("tab").map(str::to_owned);

        let target = if let Some(packed) = value_of("v1") {
            let state = unpack(packed)?;
            Target::State(State { step: step.or(state.step), tab: tab.unwrap_or(state.tab), ..state })
        } else if let Some(name) = value_of("example") {
            Target::Example { name: name.to_owned(), step, tab: tab.unwrap_or_default() }
        } else if let Some((key, _)) = pairs.iter().find(|(key, _)| is_version(key)) {
            return Err(LinkError::Newer((*key).to_owned()));
        } else {
            return Err(damaged("it has neither `v1=` nor `example=` after the `#`"));
        };
        Ok(Some(Link { target, embed: value_of("embed").is_some() }))
    }

    /// The fragment, with its `#`.
    pub fn fragment(&self) -> String {
        let target = match &self.target {
            Target::State(state) => format!("#v1={}", pack(&state.to_json())),
            Target::Example { name, step, tab } => {
                let step = step.map_or(String::new(), |step| format!("&step={step}"));
                format!("#example={name}{step}{}{tab}", if tab.is_empty() { "" } else { "&tab=" })
            }
        };
        if self.embed { target + "&embed" } else { target }
    }

    /// The whole URL, for a page served at `base`. Any fragment of `base` is replaced.
    pub fn url(&self, base: &str) -> String {
        let page = base.split_once('#').map_or(base, |(page, _)| page);
        format!("{page}{}", self.fragment())
    }
}

/// Leaves out the punctuation that a sentence put after the link. Packed data marks its own end, and keeps it.
fn key_and_value(mut pair: &str) -> (&str, &str) {
    while !pair.starts_with("v1=") {
        // A browser writes quotes, `>` and all punctuation beyond ASCII as `%` and two digits.
        let length = match pair.as_bytes() {
            [rest @ .., b'%', high, low] if high.is_ascii_hexdigit() && low.is_ascii_hexdigit() => rest.len(),
            [rest @ .., last] if !last.is_ascii_alphanumeric() && *last != b'=' => rest.len(),
            _ => break,
        };
        pair = &pair[..pair.floor_char_boundary(length)];
    }
    pair.split_once('=').unwrap_or((pair, ""))
}

fn pack(json: &str) -> String {
    BASE64.encode(miniz_oxide::deflate::compress_to_vec_zlib(json.as_bytes(), 6))
}

fn unpack(packed: &str) -> Result<State, LinkError> {
    // The stream marks its own end, so punctuation that a sentence put after the link does no harm.
    let is_digit = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_".contains(byte);
    let digits = packed.bytes().take_while(is_digit).count();
    let whole_bytes = if digits % 4 == 1 { digits - 1 } else { digits };
    let deflated = BASE64.decode(&packed[..whole_bytes]).map_err(|_| damaged("it is not base64url"))?;

    let json = decompress_to_vec_zlib_with_limit(&deflated, MAX_STATE_BYTES).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => LinkError::TooLarge,
        TINFLStatus::FailedCannotMakeProgress if packed.bytes().skip(digits).any(|byte| is_digit(&byte)) => {
            damaged(&format!("character {} of its data does not belong in a link", digits + 1))
        }
        TINFLStatus::FailedCannotMakeProgress => LinkError::Truncated,
        _ => damaged("some of its characters were changed or lost on the way"),
    })?;
    serde_json::from_slice(&json).map_err(|error| damaged(&format!("its content cannot be read ({error})")))
}

fn damaged(cause: &str) -> LinkError {
    LinkError::Damaged(cause.to_owned())
}

fn is_version(key: &str) -> bool {
    key.strip_prefix('v').is_some_and(|number| number.parse::<u32>().is_ok())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::link::Note;
    use crate::pipeline::{Request, Selection};

    fn sample() -> Link {
        let request = Request { source: "// größe 数\nfunc.func private @f()".into(), pipeline: "cse".into() };
        let mut state = State::new(request, "0123abcd".into());
        state.select(Selection::Pass(2));
        state.view.generic = true;
        state.lesson.notes.push(Note {
            title: "Sweep".into(),
            occurrence: 1,
            text: "<b>&embed</b>".into(),
            ..Note::default()
        });
        Link { target: Target::State(state), embed: false }
    }

    fn state_of(fragment: &str) -> State {
        match Link::parse(fragment) {
            Ok(Some(Link { target: Target::State(state), .. })) => state,
            other => panic!("expected a state, got {other:?}"),
        }
    }

    #[test]
    fn both_forms_round_trip() {
        let example =
            Link { target: Target::Example { name: "alloc".into(), step: Some(3), tab: "c".into() }, embed: true };
        assert_eq!(example.url("http://host/page/#old"), "http://host/page/#example=alloc&step=3&tab=c&embed");
        for link in [example, sample(), Link { embed: true, ..sample() }] {
            assert_eq!(Link::parse(&link.fragment()), Ok(Some(link)));
        }
    }

    #[test]
    fn every_cut_is_reported_as_truncated() {
        let fragment = sample().fragment();
        for length in "#v1=".len()..fragment.len() {
            assert_eq!(Link::parse(&fragment[..length]), Err(LinkError::Truncated), "cut at {length}");
        }
    }

    #[test]
    fn no_changed_character_opens_as_something_else() {
        let fragment = sample().fragment();
        for at in "#v1=".len()..fragment.len() {
            for wrong in ["A", "_", "%", "é", ""] {
                let changed = format!("{}{wrong}{}", &fragment[..at], &fragment[at + 1..]);
                assert!(Link::parse(&changed).ok().is_none_or(|link| link == Some(sample())), "{changed}");
            }
        }
    }

    #[test]
    fn punctuation_after_a_link_is_ignored() {
        let packed = sample().fragment();
        let forms = [packed.as_str(), "#example=a-b"]
            .map(|start| ["", "&step=4", "&tab=c", "&embed"].map(|end| [start, end].concat()));
        for fragment in forms.as_flattened() {
            for punctuation in [".", ")", ").", ",", "!?", "]", "*", "_", "%22", "%3E.", "%E3%80%82", "”"] {
                let link = Link::parse(&format!("{fragment}{punctuation}"));
                assert_eq!(link, Ok(Link::parse(fragment).unwrap()), "{fragment}{punctuation}");
            }
        }
    }

    #[test]
    fn unknown_fields_and_keys_are_ignored() {
        let state =
            state_of(&format!("#x=1&v1={}&y", pack(r#"{"source":"s","new":[1],"view":{"generic":true,"z":0}}"#)));
        assert_eq!((state.source.as_str(), state.view.generic, state.selection()), ("s", true, None));
    }

    #[test]
    fn other_fragments_are_named_for_what_they_are() {
        assert_eq!(Link::parse("#"), Ok(None));
        assert_eq!(Link::parse("#v2=abc"), Err(LinkError::Newer("v2".into())));
        for fragment in ["#top", "#example=a&step=x", &format!("#v1={}", pack(r#"{"source":3}"#))] {
            assert!(matches!(Link::parse(fragment), Err(LinkError::Damaged(_))), "{fragment}");
        }
    }

    #[test]
    fn inflating_stops_at_the_limit() {
        let padded = |length: usize| format!("#v1={}", pack(&format!("{{}}{}", " ".repeat(length - 2))));
        assert_eq!(state_of(&padded(MAX_STATE_BYTES)), State::default());
        assert_eq!(Link::parse(&padded(MAX_STATE_BYTES + 1)), Err(LinkError::TooLarge));
    }
}
