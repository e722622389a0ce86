//! The error that every command returns.

use std::any::Any;

use cardioid_core::location::LocationError;
use cardioid_core::number::NumberError;
use cardioid_core::task::Cancelled;
use serde::{Deserialize, Serialize};
use specta::Type;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Type)]
#[serde(rename_all = "lowercase")]
pub enum ErrorCode {
    /// What the user gave cannot be used; show the message beside it.
    Invalid,
    /// The work was stopped on purpose; show nothing.
    Cancelled,
    Failed,
}

/// Any error becomes one through `?`. The message is in plain words, for the user.
#[derive(Clone, Debug, Serialize, Deserialize, Type)]
#[serde(rename = "CommandError")]
pub struct Error {
    pub code: ErrorCode,
    pub message: String,
}

impl Error {
    pub fn invalid(message: impl ToString) -> Self {
        Self { code: ErrorCode::Invalid, message: message.to_string() }
    }

    pub fn failed(message: impl ToString) -> Self {
        Self { code: ErrorCode::Failed, message: message.to_string() }
    }
}

impl<E: std::error::Error + 'static> From<E> for Error {
    fn from(error: E) -> Self {
        let code = match &error as &dyn Any {
            cause if cause.is::<Cancelled>() => ErrorCode::Cancelled,
            cause if cause.is::<LocationError>() || cause.is::<NumberError>() => ErrorCode::Invalid,
            _ => ErrorCode::Failed,
        };
        Self { code, message: error.to_string() }
    }
}
