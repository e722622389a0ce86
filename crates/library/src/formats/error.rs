//! Why a file, a link or one entry of a file did not open.

use cardioid_core::formula::FormulaError;
use cardioid_core::location::LocationError;
use cardioid_core::number::NumberError;

#[derive(Debug, thiserror::Error)]
pub enum FormatError {
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error("it is larger than the {0} MB that Cardioid reads of such a file")]
    TooLarge(usize),
    #[error(
        "it is not a location: Cardioid opens coordinates, its own JSON, pictures and links, .kfr, .toml, .xpf, .par, .frm, .upr and .imt"
    )]
    Unknown,
    #[error("it holds no location")]
    NoLocation,
    #[error("it holds no colours")]
    NoColours,
    /// The file is sound, and describes a picture that Cardioid has no way to draw.
    #[error("it declares {0}, which Cardioid does not draw")]
    Unsupported(String),
    #[error("it needs the formula {0}, which is neither in this file nor in a .frm file beside it")]
    NoFormula(String),
    #[error("{0}")]
    Malformed(String),
    #[error("it is {0}, which Cardioid does not open")]
    OtherProgram(&'static str),
    #[error(transparent)]
    Number(#[from] NumberError),
    #[error(transparent)]
    Formula(#[from] FormulaError),
    #[error(transparent)]
    Invalid(#[from] LocationError),
}

pub type Result<T> = std::result::Result<T, FormatError>;

pub trait About {
    /// Names the field that an error is about.
    fn about(self, key: &str) -> Self;
}

impl<T> About for Result<T> {
    fn about(self, key: &str) -> Self {
        self.or_else(|cause| malformed(format!("{key}: {cause}")))
    }
}

/// Text from a file, made fit for one line of a message.
pub fn quoted(text: &str) -> String {
    format!("{:?}", text.chars().take(40).collect::<String>())
}

pub fn malformed<T>(message: impl Into<String>) -> Result<T> {
    Err(FormatError::Malformed(message.into()))
}

pub fn unsupported<T>(what: impl Into<String>) -> Result<T> {
    Err(FormatError::Unsupported(what.into()))
}
