//! The keyword table that each BASIC has.

/// Declares a BASIC's `enum Token` from a table of `Name = byte "spelling",` rows.
#[macro_export]
macro_rules! tokens {
    ($($name:ident = $byte:literal $spelling:literal,)*) => {
        /// A keyword or operator that is stored as one byte.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(u8)]
        pub(crate) enum Token {
            $($name = $byte,)*
        }

        impl Token {
            /// Every token, in the order of their bytes.
            pub(crate) const ALL: &[Token] = &[$(Token::$name,)*];

            /// The byte that stands for it.
            pub(crate) const fn byte(self) -> u8 {
                self as u8
            }

            /// How `LIST` spells it, without the spaces around it.
            pub(crate) const fn spelling(self) -> &'static str {
                match self {
                    $(Token::$name => $spelling,)*
                }
            }

            /// The token that a byte of a program stands for.
            pub(crate) const fn from_byte(byte: u8) -> Option<Token> {
                match byte {
                    $($byte => Some(Token::$name),)*
                    _ => None,
                }
            }
        }
    };
}
