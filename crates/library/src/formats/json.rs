//! Cardioid's own location document.

use cardioid_core::location::{Location, LocationError, VERSION};
use serde_json::{Map, Value};

use super::error::{FormatError, Result, malformed};

pub fn write(location: &Location) -> String {
    serde_json::to_string(location).expect("a location is plain data")
}

pub fn read(text: &str) -> Result<Location> {
    from_value(serde_json::from_str(text).or_else(|error| malformed(format!("damaged JSON: {error}")))?)
}

/// Only `re`, `im` and `span` are required, so that a script can write a location in one line.
pub fn from_value(value: Value) -> Result<Location> {
    let Value::Object(mut given) = value else { return Err(FormatError::NoLocation) };
    // A bookmark's own file.
    if let Some(location) = given.remove("location") {
        return from_value(location);
    }
    if given.contains_key("entries") {
        return malformed("it is a whole gallery; import it instead");
    }
    // A later version may have changed any field, so its number is the only thing worth reporting.
    if let Some(version) = given.get("version").and_then(Value::as_u64).filter(|version| *version != u64::from(VERSION))
    {
        return Err(LocationError::Version(version.try_into().unwrap_or(u32::MAX)).into());
    }
    if let Some(key) = ["re", "im", "span"].into_iter().find(|key| !given.get(*key).is_some_and(Value::is_string)) {
        return malformed(format!("a location needs \"{key}\", as a string"));
    }
    let mut fields: Map<String, Value> = serde_json::from_str(&write(&Location::default())).expect("it is an object");
    if given.get("julia").is_some_and(|constant| !constant.is_null()) {
        fields.insert("set".into(), "julia".into());
    }
    fields.extend(given.into_iter().filter(|(_, value)| !value.is_null()));
    let location: Location = serde_json::from_value(fields.into()).or_else(|error| malformed(error.to_string()))?;
    location.validate()?;
    Ok(location)
}
