//! Why a text is no formula, and where.

use std::ops::Range;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}line {line}, column {column}: {problem}", if *.in_plane { "the plane, " } else { "" })]
pub struct TypedError {
    pub problem: String,
    /// In bytes. It is empty where something is missing at the end.
    pub span: Range<usize>,
    /// Of the span's start, from 1. Columns count characters.
    pub line: usize,
    pub column: usize,
    /// Whether the place is in the recipe's plane, and not in its source.
    pub in_plane: bool,
}

impl TypedError {
    pub(super) fn new(source: &str, span: Range<usize>, problem: impl Into<String>) -> Self {
        let before = source[..span.start].replace("\r\n", "\n");
        let lines = before.split(['\n', '\r']);
        let column = lines.clone().next_back().map_or(0, |line| line.chars().count()) + 1;
        Self { problem: problem.into(), span, line: lines.count(), column, in_plane: false }
    }
}
