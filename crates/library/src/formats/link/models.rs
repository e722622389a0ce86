//! What the writer and the reader of a fragment agree on. Every link that was ever shared depends on all of it.
//!
//! A location's JSON is packed as its differences from models. These are a copy of home and of the built-in looks, and
//! not today's, so a release may change its own and still open every link as it was. What the models lack is spelt out.
//!
//! A value starts with a flag, which is set if it equals its model. Otherwise its [`Form`] follows, in three bits.

use std::sync::LazyLock;

use serde_json::{Map, Value};

/// The model of the whole location comes first. Then come all distinct values in the file, each before its parts.
pub static MODELS: LazyLock<Vec<Value>> = LazyLock::new(|| {
    fn gather(value: &Value, all: &mut Vec<Value>) {
        if !all.contains(value) {
            all.push(value.clone());
            parts(value).into_iter().for_each(|part| gather(part, all));
        }
    }
    let file: Vec<Value> = serde_json::from_slice(include_bytes!("models-v1.json")).expect("the models are sound JSON");
    let mut all = Vec::new();
    file.iter().for_each(|value| gather(value, &mut all));
    all
});

/// Enough for a place in [`MODELS`].
pub const MODEL_BITS: u32 = 9;
pub const FORM_BITS: u32 = 3;
/// What may stand between the digits of a [`Form::Numeral`]. The next number, 3, ends it.
pub const SIGNS: [char; 3] = ['-', '.', 'e'];
/// Bits for a group of no, one, two and three decimal digits.
pub const DIGIT_BITS: [u32; 4] = [0, 4, 7, 10];
/// A longer [`Form::Text`] is not deflated.
pub const MOST_INFLATED: usize = 1 << 16;

#[derive(Clone, Copy)]
pub enum Form {
    /// A place in [`MODELS`].
    Known,
    /// A flag for quotes, then runs of digits, each as a count, the digits, and two bits for the sign that follows.
    Numeral,
    /// A sign, the exponent's sign and count, a flag for a float32, and 23 or 52 bits of mantissa.
    Float,
    /// Two counts, such as a screen's width and height.
    Fraction,
    /// The 24 bits of `"#rrggbb"`.
    Colour,
    /// A flag and a place if it takes another model, a count, and the items. Those past the model's end follow its last.
    List,
    /// A flag and a place if it takes another model, and the values of that model's keys.
    Object,
    /// A flag for deflate, a count, and that many bytes of JSON.
    Text,
}

impl Form {
    pub const ALL: [Self; 1 << FORM_BITS] =
        [Self::Known, Self::Numeral, Self::Float, Self::Fraction, Self::Colour, Self::List, Self::Object, Self::Text];
}

/// In the order of their keys, which another crate's choice of features must not change.
pub fn fields(object: &Map<String, Value>) -> Vec<(&String, &Value)> {
    let mut fields = Vec::from_iter(object);
    fields.sort_by_key(|(key, _)| *key);
    fields
}

fn parts(value: &Value) -> Vec<&Value> {
    match value {
        Value::Array(items) => items.iter().collect(),
        Value::Object(object) => fields(object).into_iter().map(|(_, value)| value).collect(),
        _ => Vec::new(),
    }
}

pub fn item_of(list: &Value, index: usize) -> &Value {
    list.as_array().and_then(|items| items.get(index).or(items.last())).unwrap_or(&Value::Null)
}
