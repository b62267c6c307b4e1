//! Records as JSON, in the form of `llvm-tblgen --dump-json`.

use serde_json::{Map, Value as Json, json};

use super::Records;
use super::evaluate::Evaluator;
use super::value::{RecordId, Value};
use crate::ir::Result;

/// Each record by its name, with its fields and classes. Anonymous records are numbered as they are first needed, and
/// one that only an unused expression mentions is not made.
pub fn records_as_json(records: &Records) -> Result<String> {
    let (evaluator, mut all) = (&mut *records.evaluator.borrow_mut(), Map::new());
    let mut next = 0;
    // Working out a field may add records.
    while let Some(record) = evaluator.records.get(next) {
        let (name, shape, is_anonymous) = (record.name.to_string(), record.shape.clone(), record.is_anonymous);
        let classes: Vec<&str> = shape.classes.iter().map(|class| &*evaluator.classes[class.0].name).collect();
        let mut fields = json!({ "!name": name, "!anonymous": is_anonymous, "!superclasses": classes });
        for (position, field) in shape.fields.iter().enumerate() {
            fields[&*field.name] = match evaluator.field_at(RecordId(next), position) {
                Ok(value) => evaluator.spend(value.weight()).map(|()| as_json(evaluator, &value))?,
                // TableGen lets an anonymous record keep a field that cannot be worked out.
                Err(_) if is_anonymous => evaluator.spend(0).map(|()| json!({ "kind": "complex" }))?,
                Err(error) => return Err(error),
            };
        }
        all.insert(name, fields);
        next += 1;
    }
    Ok(Json::Object(all).to_string())
}

fn as_json(evaluator: &Evaluator, value: &Value) -> Json {
    match value {
        Value::Unset => Json::Null,
        Value::Int(number) => json!(number),
        Value::Bits(bits) => bits.iter().map(|bit| bit.map(i64::from)).collect(),
        Value::String(text) => json!(**text),
        Value::List(list) => list.values.iter().map(|item| as_json(evaluator, item)).collect(),
        Value::Def(record) => json!({ "kind": "def", "def": *evaluator.records[record.0].name }),
        Value::Dag(dag) => {
            let arguments = value.items().iter().zip(value.labels());
            let arguments: Json =
                arguments.map(|(it, label)| json!([as_json(evaluator, it), label.as_deref()])).collect();
            let mut json = json!({ "kind": "dag", "operator": as_json(evaluator, &dag.values[0]), "args": arguments });
            if let Some(label) = &dag.labels[0] {
                json["name"] = json!(**label);
            }
            json
        }
    }
}
