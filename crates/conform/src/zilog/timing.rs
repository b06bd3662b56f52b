//! The 48K timing tests of zxspectrum4.net.

use crate::input::Input;
use crate::{Error, Suite};

pub(crate) fn recognise(_input: &Input) -> Option<Result<Suite, Error>> {
    None
}
