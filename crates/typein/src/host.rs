//! Scripts, and the files that their commands name.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use debugger::Script;
use machine::{Frame, Machine};

use crate::{capture, files};

/// A whole script, checked.
pub(crate) fn read_script(path: &Path, machine: &dyn Machine) -> anyhow::Result<Script> {
    Script::parse(&files::decode(&files::read(path)?), machine).map_err(|fault| {
        anyhow::Error::new(fault.error).context(format!("{}:{}", path.display(), fault.line))
    })
}

pub(crate) struct FileHost;

impl debugger::Host for FileHost {
    fn write_screenshot(&mut self, path: &str, frame: Frame) -> io::Result<()> {
        files::replace(Path::new(path), &capture::png(frame)?)
    }

    fn create(&mut self, path: &str) -> io::Result<Box<dyn Write>> {
        Ok(Box::new(BufWriter::new(File::create(path)?)))
    }

    fn read_text(&mut self, path: &str) -> io::Result<String> {
        Ok(files::decode(&files::read_all(File::open(path)?)?))
    }
}
