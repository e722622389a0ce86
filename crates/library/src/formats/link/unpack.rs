//! Undoes [`pack`](super::pack), to the text of the JSON.

use std::fmt::{Display, Write};

use cardioid_core::look::Rgb;
use serde_json::Value;

use super::DAMAGED;
use super::bits::{Bits, Reader};
use super::models::{DIGIT_BITS, FORM_BITS, Form, MODEL_BITS, MODELS, MOST_INFLATED, SIGNS, fields, item_of};
use crate::formats::error::{Result, malformed};

/// One bit can stand for a whole model. So the text may be this long, which is twice the largest look, and one byte
/// more for every three bits, which is more than digits need.
const SPARE_BYTES: usize = 1 << 20;
/// A location's JSON is 7 deep.
const MOST_LEVELS: u32 = 16;

pub fn document(packed: &Bits) -> Result<String> {
    let room = SPARE_BYTES + packed.len() / 3;
    let mut unpacker = Unpacker { bits: Reader::new(packed), text: String::new(), room };
    match unpacker.value(&MODELS[0], MOST_LEVELS) {
        Some(()) if unpacker.bits.left() == 0 => Ok(unpacker.text),
        None if unpacker.text.len() > room => malformed("the link expands to more than any location holds"),
        _ => malformed(DAMAGED),
    }
}

struct Unpacker<'a> {
    bits: Reader<'a>,
    text: String,
    room: usize,
}

impl Unpacker<'_> {
    fn say(&mut self, words: impl Display) -> Option<()> {
        write!(self.text, "{words}").ok().filter(|()| self.text.len() <= self.room)
    }

    fn value(&mut self, model: &Value, levels: u32) -> Option<()> {
        let levels = levels.checked_sub(1)?;
        if self.bits.flag()? {
            return self.say(model);
        }
        match Form::ALL[self.bits.take(FORM_BITS)? as usize] {
            Form::Known => self.known().and_then(|known| self.say(known)),
            Form::Numeral => self.numeral(),
            Form::Float => self.float().and_then(|number| self.say(Value::from(number))),
            Form::Fraction => {
                let number = self.bits.count()? as f64 / self.bits.count()? as f64;
                self.say(Value::from(number))
            }
            Form::Colour => {
                let [.., red, green, blue] = self.bits.take(24)?.to_be_bytes();
                self.say(format_args!("\"{}\"", Rgb([red, green, blue])))
            }
            Form::List => {
                let model = if self.bits.flag()? { self.known()? } else { model };
                self.say('[')?;
                for index in 0..self.bits.count()? {
                    self.say(if index > 0 { "," } else { "" })?;
                    self.value(item_of(model, index as usize), levels)?;
                }
                self.say(']')
            }
            Form::Object => {
                let model = if self.bits.flag()? { self.known()? } else { model };
                self.say('{')?;
                for (index, (key, field)) in fields(model.as_object()?).into_iter().enumerate() {
                    self.say(format_args!("{}\"{key}\":", if index > 0 { "," } else { "" }))?;
                    self.value(field, levels)?;
                }
                self.say('}')
            }
            Form::Text => self.spelt_out().and_then(|text| self.say(text)),
        }
    }

    fn known(&mut self) -> Option<&'static Value> {
        MODELS.get(self.bits.take(MODEL_BITS)? as usize)
    }

    fn numeral(&mut self) -> Option<()> {
        let quote = if self.bits.flag()? { "\"" } else { "" };
        self.say(quote)?;
        loop {
            let digits = self.bits.count()?;
            for width in (0..digits).step_by(3).map(|done| (digits - done).min(3) as usize) {
                let group = self.bits.take(DIGIT_BITS[width])?;
                self.say(format_args!("{group:0width$}"))?;
            }
            match SIGNS.get(self.bits.take(2)? as usize) {
                Some(sign) => self.say(sign)?,
                None => return self.say(quote),
            }
        }
    }

    fn float(&mut self) -> Option<f64> {
        let (sign, is_small, steps) = (self.bits.take(1)?, self.bits.flag()?, self.bits.count()?);
        let exponent = Some(steps).filter(|steps| *steps <= 1023).map(|steps| match is_small {
            true => 1023 - steps,
            false => 1023 + steps,
        })?;
        let width = if self.bits.flag()? { 23 } else { 52 };
        Some(f64::from_bits(sign << 63 | exponent << 52 | self.bits.take(width)? << (52 - width)))
    }

    fn spelt_out(&mut self) -> Option<String> {
        let (is_deflated, length) = (self.bits.flag()?, self.bits.count()?);
        let mut bytes: Vec<u8> =
            (0..length).map(|_| self.bits.take(8).map(|byte| byte as u8)).collect::<Option<_>>()?;
        if is_deflated {
            bytes = miniz_oxide::inflate::decompress_to_vec_with_limit(&bytes, MOST_INFLATED).ok()?;
        }
        String::from_utf8(bytes).ok()
    }
}
