//! Steps that are taken in turn. Most formulas have only one.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{FormulaError, Named, Opcode, Step};

pub const MOST_STEPS: usize = 16;

/// It is written as its steps with commas between them, such as `mandelbrot:3,burning-ship`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Hybrid(Arc<[Step]>);

impl Hybrid {
    pub fn new(steps: Vec<Step>) -> Result<Self, FormulaError> {
        match steps.len() {
            1..=MOST_STEPS => Ok(Self(steps.into())),
            count => Err(FormulaError::Steps(count)),
        }
    }

    /// As they were given.
    pub fn steps(&self) -> &[Step] {
        &self.0
    }

    /// The fewest first steps of which the others are repeats. A *phase* is a place among them.
    pub fn cycle(&self) -> &[Step] {
        Self::cycle_of(self.steps())
    }

    /// The same of a list of any length, which is whole if no cycle that a hybrid can hold repeats in it.
    pub fn cycle_of(steps: &[Step]) -> &[Step] {
        let repeats = |length: &usize| steps.chunks(*length).all(|part| *part == steps[..*length]);
        &steps[..(1..steps.len().min(MOST_STEPS + 1)).find(repeats).unwrap_or(steps.len())]
    }

    pub fn highest_power(&self) -> u32 {
        self.0.iter().map(Step::power).fold(0, u32::max)
    }

    pub fn is_quadratic(&self) -> bool {
        self.0.iter().all(|step| step.opcodes() == [Opcode::Square])
    }

    /// Whether every step is a polynomial in z, so that shapes are never stretched.
    pub fn is_holomorphic(&self) -> bool {
        let mut opcodes = self.0.iter().flat_map(Step::opcodes);
        !opcodes.any(|opcode| matches!(opcode, Opcode::Fold(_) | Opcode::Negate(_)))
    }
}

impl Default for Hybrid {
    fn default() -> Self {
        Named::ALL[0].step(2).expect("2 is a power").into()
    }
}

impl From<Step> for Hybrid {
    fn from(step: Step) -> Self {
        Self([step].into())
    }
}

impl FromStr for Hybrid {
    type Err = FormulaError;

    fn from_str(text: &str) -> Result<Self, FormulaError> {
        Self::new(text.split(',').map(str::parse).collect::<Result<_, _>>()?)
    }
}

impl TryFrom<String> for Hybrid {
    type Error = FormulaError;

    fn try_from(text: String) -> Result<Self, FormulaError> {
        text.parse()
    }
}

impl fmt::Display for Hybrid {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0.iter().map(Step::to_string).collect::<Vec<_>>().join(","))
    }
}

impl From<Hybrid> for String {
    fn from(hybrid: Hybrid) -> Self {
        hybrid.to_string()
    }
}
