//! Packs JSON as its differences from the [models](super::models), each value in the shortest form that is exact.

use std::ptr;

use cardioid_core::look::Rgb;
use serde_json::Value;

use super::bits::Bits;
use super::models::{DIGIT_BITS, FORM_BITS, Form, MODEL_BITS, MODELS, MOST_INFLATED, SIGNS, fields, item_of};

/// With larger terms a fraction is no shorter than a float.
const LARGEST_TERM: f64 = 16_384.0;

pub fn document(document: &Value) -> Bits {
    pack(document, &MODELS[0])
}

fn pack(value: &Value, model: &Value) -> Bits {
    if value == model {
        let mut bits = Bits::default();
        bits.push_flag(true);
        return bits;
    }
    let forms = [known, numeral, float, fraction, colour].into_iter().filter_map(|form| form(value));
    forms.min_by_key(Bits::len).or_else(|| in_parts(value, model)).unwrap_or_else(|| text(value))
}

fn begin(form: Form) -> Bits {
    let mut bits = Bits::default();
    bits.push_flag(false);
    bits.push(form as u64, FORM_BITS);
    bits
}

fn known(value: &Value) -> Option<Bits> {
    let mut bits = begin(Form::Known);
    bits.push(MODELS.iter().position(|model| model == value)? as u64, MODEL_BITS);
    Some(bits)
}

fn numeral(value: &Value) -> Option<Bits> {
    let text = value.as_str().map(String::from).or_else(|| value.as_number().map(ToString::to_string))?;
    let mut bits = begin(Form::Numeral);
    bits.push_flag(value.is_string());
    let mut signs = text.chars().filter(|letter| !letter.is_ascii_digit());
    for run in text.split(|letter: char| !letter.is_ascii_digit()) {
        bits.push_count(run.len() as u64);
        for group in run.as_bytes().chunks(3) {
            bits.push(group.iter().fold(0, |sum, digit| 10 * sum + u64::from(digit - b'0')), DIGIT_BITS[group.len()]);
        }
        let sign = signs.next().map_or(Some(SIGNS.len()), |sign| SIGNS.iter().position(|known| *known == sign))?;
        bits.push(sign as u64, 2);
    }
    Some(bits)
}

fn float(value: &Value) -> Option<Bits> {
    let raw = value.as_f64().filter(|_| value.is_f64())?.to_bits();
    let (exponent, is_single) = (raw >> 52 & 0x7ff, raw.trailing_zeros() >= 52 - 23);
    let mut bits = begin(Form::Float);
    bits.push(raw >> 63, 1);
    bits.push_flag(exponent < 1023);
    bits.push_count(exponent.abs_diff(1023));
    bits.push_flag(is_single);
    let width = if is_single { 23 } else { 52 };
    bits.push(raw >> (52 - width), width);
    Some(bits)
}

/// The first convergent of its continued fraction that divides to the very same float.
fn fraction(value: &Value) -> Option<Bits> {
    let number = value.as_f64().filter(|number| value.is_f64() && *number > 0.0)?;
    let (mut rest, mut before, mut terms) = (number, [0.0, 1.0], [1.0, 0.0]);
    while terms[0] / terms[1] != number {
        (before, terms) = (terms, [0, 1].map(|side| rest.floor() * terms[side] + before[side]));
        if !terms.iter().all(|term| *term <= LARGEST_TERM) {
            return None;
        }
        rest = rest.fract().recip();
    }
    let mut bits = begin(Form::Fraction);
    terms.into_iter().for_each(|term| bits.push_count(term as u64));
    Some(bits)
}

fn colour(value: &Value) -> Option<Bits> {
    let text = value.as_str().filter(|text| text.starts_with('#'))?;
    let Rgb(parts) = text.parse().ok().filter(|colour: &Rgb| colour.to_string() == text)?;
    let mut bits = begin(Form::Colour);
    parts.into_iter().for_each(|part| bits.push(part.into(), 8));
    Some(bits)
}

/// How many plain values are the same in both.
fn likeness(one: &Value, other: &Value) -> usize {
    match (one, other) {
        (Value::Array(one), Value::Array(other)) => {
            one.iter().zip(other).map(|(one, other)| likeness(one, other)).sum()
        }
        (Value::Object(one), Value::Object(_)) => one.iter().map(|(key, one)| likeness(one, &other[key])).sum(),
        _ => (one == other).into(),
    }
}

/// A list or an object, after the model that is most like it.
fn in_parts(value: &Value, own: &Value) -> Option<Bits> {
    let fits = |model: &&Value| match (value, model) {
        (Value::Object(one), Value::Object(other)) => {
            one.len() == other.len() && one.keys().all(|key| other.contains_key(key))
        }
        _ => value.is_array() && model.is_array(),
    };
    // Of equals this takes the last, which needs no naming.
    let model = MODELS.iter().chain([own]).filter(fits).max_by_key(|model| likeness(value, model))?;
    let mut bits = begin(if value.is_array() { Form::List } else { Form::Object });
    bits.push_flag(!ptr::eq(model, own));
    if !ptr::eq(model, own) {
        bits.push(MODELS.iter().position(|known| ptr::eq(known, model))? as u64, MODEL_BITS);
    }
    if let Some(items) = value.as_array() {
        bits.push_count(items.len() as u64);
        items.iter().enumerate().for_each(|(index, item)| bits.append(&pack(item, item_of(model, index))));
    } else {
        fields(value.as_object()?).into_iter().for_each(|(key, field)| bits.append(&pack(field, &model[key])));
    }
    Some(bits)
}

fn text(value: &Value) -> Bits {
    let plain = value.to_string().into_bytes();
    let deflated = (plain.len() <= MOST_INFLATED).then(|| miniz_oxide::deflate::compress_to_vec(&plain, 9));
    let deflated = deflated.filter(|deflated| deflated.len() < plain.len());
    let mut bits = begin(Form::Text);
    bits.push_flag(deflated.is_some());
    let bytes = deflated.unwrap_or(plain);
    bits.push_count(bytes.len() as u64);
    bytes.into_iter().for_each(|byte| bits.push(byte.into(), 8));
    bits
}
