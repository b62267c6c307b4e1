//! How an op's properties lie in bytecode. ODS derives that from the op's definition, and so does this file.

use crate::ir::{OpDef, Presence, PropDef, SEGMENT_SIZES};

/// An op's record: the properties that MLIR stores as plain numbers and not as attributes, in the order of their definition.
#[derive(Default)]
struct NativeProperties(Vec<String>);

/// An op's record: the property that ODS requires, and so stores without a flag, though the definition gives it a default.
struct AlwaysStored(&'static str);

impl OpDef {
    /// Says that ODS requires the property `name`, whose default only the op's custom form knows.
    pub fn always_stored(&mut self, name: &'static str) -> &mut Self {
        self.with(AlwaysStored(name))
    }

    /// Says that ODS defines the property `name` as a `Prop` and not as an `Attr`: a flag, an integer or an enum.
    pub fn native_property(&mut self, name: &str) -> &mut Self {
        self.update(|native: &mut NativeProperties| native.0.push(name.into()))
    }
}

#[derive(Clone, Copy)]
pub(super) enum Field<'a> {
    Required(&'a str),
    Optional(&'a str),
    Native(&'a PropDef),
    /// The segment sizes, as a list of numbers that may leave out its zeros.
    SegmentSizes,
}

/// The attributes by name, then the native properties, then the segment sizes. Version 5 has those among the attributes.
pub(super) fn fields(def: &OpDef, has_sparse_sizes: bool) -> Vec<Field<'_>> {
    let native = def.record::<NativeProperties>().map_or(&[][..], |native| &native.0);
    let attributes = def.props.iter().filter(|prop| !native.contains(&prop.name));
    let always = def.record::<AlwaysStored>().map(|always| always.0);
    let is_required = |prop: &PropDef| matches!(prop.presence, Presence::Required) || always == Some(&prop.name[..]);
    let attributes = attributes.map(|prop| (&prop.name[..], is_required(prop)));
    let native = native.iter().filter_map(|name| def.prop_def(name)).map(Field::Native);
    in_order(def, attributes.collect(), native.collect(), has_sparse_sizes)
}

/// The same for an earlier release, in which the op had the attributes that `names` lists. A `?` marks an optional one.
pub(super) fn former_fields<'a>(def: &OpDef, names: &'a str, has_sparse_sizes: bool) -> Vec<Field<'a>> {
    let attributes = names.split_whitespace().map(|name| (name.trim_start_matches('?'), !name.starts_with('?')));
    in_order(def, attributes.collect(), Vec::new(), has_sparse_sizes)
}

fn in_order<'a>(
    def: &OpDef,
    mut attributes: Vec<(&'a str, bool)>,
    native: Vec<Field<'a>>,
    has_sparse_sizes: bool,
) -> Vec<Field<'a>> {
    attributes.extend((def.has_segment_sizes() && !has_sparse_sizes).then_some((SEGMENT_SIZES, true)));
    attributes.sort_unstable();
    let field = |(name, is_required)| if is_required { Field::Required(name) } else { Field::Optional(name) };
    let sizes = (def.has_segment_sizes() && has_sparse_sizes).then_some(Field::SegmentSizes);
    attributes.into_iter().map(field).chain(native).chain(sizes).collect()
}
