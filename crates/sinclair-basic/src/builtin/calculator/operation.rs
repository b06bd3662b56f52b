//! The operators and functions of expressions, by their codes in the calculator.

use crate::number::Relation;

/// An operator or a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operation {
    Subtract,
    Multiply,
    Divide,
    Power,
    Or,
    And,
    Compare(Relation),
    Add,
    StringAnd,
    CompareStrings(Relation),
    Concatenate,
    ValString,
    UsrString,
    ReadIn,
    Negate,
    Code,
    Val,
    Len,
    Sin,
    Cos,
    Tan,
    Asn,
    Acs,
    Atn,
    Ln,
    Exp,
    Int,
    Sqr,
    Sgn,
    Abs,
    Peek,
    In,
    Usr,
    Str,
    Chr,
    Not,
}

const FIRST_CODE: u8 = 0x03;

#[rustfmt::skip]
const BY_CODE: &[Operation] = {
    use Operation::*;
    use Relation::*;
    &[
        Subtract, Multiply, Divide, Power, Or, And,
        Compare(LessOrEqual), Compare(GreaterOrEqual), Compare(NotEqual),
        Compare(Greater), Compare(Less), Compare(Equal),
        Add, StringAnd,
        CompareStrings(LessOrEqual), CompareStrings(GreaterOrEqual), CompareStrings(NotEqual),
        CompareStrings(Greater), CompareStrings(Less), CompareStrings(Equal),
        Concatenate, ValString, UsrString, ReadIn, Negate, Code, Val, Len,
        Sin, Cos, Tan, Asn, Acs, Atn, Ln, Exp, Int, Sqr, Sgn, Abs, Peek, In, Usr, Str, Chr, Not,
    ]
};

impl Operation {
    #[inline]
    pub(crate) fn from_code(code: u8) -> Option<Self> {
        BY_CODE.get(usize::from(code.wrapping_sub(FIRST_CODE))).copied()
    }

    /// Whether it takes two operands.
    #[inline]
    pub(super) fn is_binary(self) -> bool {
        use Operation::*;
        matches!(
            self,
            Add | Subtract
                | Multiply
                | Divide
                | Power
                | Or
                | And
                | StringAnd
                | Concatenate
                | Compare(_)
                | CompareStrings(_)
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_are_the_originals() {
        let codes = [0x02, 0x0F, 0x16, 0x1F, 0x30, 0x31].map(Operation::from_code);
        let equal_strings = Operation::CompareStrings(Relation::Equal);
        let known = [Operation::Add, equal_strings, Operation::Sin, Operation::Not].map(Some);
        assert_eq!((codes[0], &codes[1..5], codes[5]), (None, &known[..], None));
    }
}
