//! The operations on real numbers that every formula comes down to, and what they give in plain floats.

pub type Id = usize;

pub const MOST_OPERANDS: usize = 6;

/// A truth is 1 or 0, and any number but 0 counts as true. Complex operands are two real ones each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operation {
    /// The bits of a float.
    Constant(u64),
    /// A constant of the view, with a serial number. It is never folded, so that one shader serves every view.
    Uniform(u64, usize),
    /// The sample's position: 0 is right and 1 is down, in pixels from the picture's middle.
    Position(usize),
    /// What a step starts from, with a serial number.
    State(usize),
    /// The other result of the node before it.
    Second,
    Copy,
    Add,
    Subtract,
    Multiply,
    MultiplyAdd,
    Divide,
    Negate,
    Abs,
    CopySign,
    Min,
    Max,
    Sqrt,
    Floor,
    Norm,
    Less,
    LessOrEqual,
    NotEqual,
    /// Of two truths.
    And,
    /// The second operand if the first is true, and else the third.
    Select,
    Exp,
    Ln,
    /// Of y and x.
    Atan2,
    SinCos,
    SinhCosh,
    /// Complex: a b + c, 2 a b + c, a² + b and 1 / a.
    Product,
    TwiceProduct,
    Square,
    Inverse,
}

impl Operation {
    pub fn arity(self) -> usize {
        use Operation::*;
        match self {
            Constant(_) | Uniform(..) | Position(_) | State(_) => 0,
            Second | Copy | Negate | Abs | Sqrt | Floor | Exp | Ln | SinCos | SinhCosh => 1,
            Add | Subtract | Multiply | Divide | CopySign | Min | Max | Norm | Atan2 | Inverse => 2,
            Less | LessOrEqual | NotEqual | And => 2,
            MultiplyAdd | Select => 3,
            Square => 4,
            Product | TwiceProduct => 6,
        }
    }

    pub fn has_second(self) -> bool {
        use Operation::*;
        matches!(self, SinCos | SinhCosh | Product | TwiceProduct | Square | Inverse)
    }

    /// The number, if it is the same for every sample.
    pub fn number(self) -> Option<f64> {
        match self {
            Self::Constant(bits) | Self::Uniform(bits, _) => Some(f64::from_bits(bits)),
            _ => None,
        }
    }

    /// Roughly, in additions.
    pub(in crate::formula::language) fn cost(self) -> u32 {
        use Operation::*;
        match self {
            Exp | Ln | Atan2 | SinCos | SinhCosh => 16,
            Divide | Sqrt | Inverse => 6,
            Product | TwiceProduct | Square => 3,
            _ => 1,
        }
    }

    /// The second result is 0 where there is none. Only nodes with operands are evaluated.
    pub fn evaluate(self, [a, b, c, d, e, f]: [f64; MOST_OPERANDS]) -> [f64; 2] {
        use Operation::*;
        let only = match self {
            Constant(_) | Uniform(..) | Position(_) | State(_) | Second | Copy => a,
            Add => a + b,
            Subtract => a - b,
            Multiply | And => a * b,
            MultiplyAdd => a * b + c,
            Divide => a / b,
            Negate => -a,
            Abs => a.abs(),
            CopySign => a.copysign(b),
            Min => a.min(b),
            Max => a.max(b),
            Sqrt => a.sqrt(),
            Floor => a.floor(),
            Norm => a * a + b * b,
            Less => f64::from(a < b),
            LessOrEqual => f64::from(a <= b),
            NotEqual => f64::from(a != b),
            Select => *(if a != 0.0 { &b } else { &c }),
            Exp => a.exp(),
            Ln => a.ln(),
            Atan2 => a.atan2(b),
            SinCos => return [a.sin(), a.cos()],
            SinhCosh => return [a.sinh(), a.cosh()],
            Product => return [a * c - b * d + e, a * d + b * c + f],
            TwiceProduct => return [2.0 * (a * c - b * d) + e, 2.0 * (a * d + b * c) + f],
            Square => return [a * a - b * b + c, 2.0 * a * b + d],
            Inverse => return [a / (a * a + b * b), -b / (a * a + b * b)],
        };
        [only, 0.0]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Node {
    pub operation: Operation,
    /// Those that the operation does not take are 0.
    pub slots: [Id; MOST_OPERANDS],
}

impl Node {
    pub fn operands(&self) -> &[Id] {
        &self.slots[..self.operation.arity()]
    }
}
