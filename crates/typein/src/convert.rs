//! `typein convert`: between text and a tokenised program, without loss.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail, ensure};
use machine::Platform;

use crate::{console, files, list, open, platforms};

const TEXT_EXTENSIONS: [&str; 2] = ["bas", "txt"];

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct Args {
    #[command(flatten)]
    input: list::Args,
    /// The file to write: .bas or .txt for text, .tap for the Spectrum, .prg for the C64
    output: PathBuf,
}

pub(crate) fn run(Args { input, output }: &Args) -> Result<ExitCode> {
    let name = output.display();
    let extension = output.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let extension_of = |platform: &dyn Platform| platform.containers().program_extension();
    let target =
        platforms::ALL.iter().copied().find(|&platform| extension_of(platform) == extension);
    if target.is_none() && !TEXT_EXTENSIONS.contains(&&*extension) {
        let programs = platforms::ALL.iter().map(|&platform| extension_of(platform));
        let known: Vec<&str> = TEXT_EXTENSIONS.into_iter().chain(programs).collect();
        bail!("cannot write {name}: its name must end in .{}", known.join(", ."));
    }
    if let (Some(target), Some(asked)) = (target, input.machine) {
        let (title, wanted) = (asked.title(), extension_of(asked));
        ensure!(
            target.name() == asked.name(),
            "cannot write {name}: a {title} program is a .{wanted} file"
        );
    }
    ensure!(
        !files::is_same(&input.file, output),
        "cannot write {name}: it is the file being converted"
    );

    let opened = open::open(&input.file, input.machine.or(target), input.program.as_deref())?;
    let extracted = opened.extract()?;
    for entry in &extracted.left_out {
        let (label, kind, name, size) = (&opened.label, entry.kind, &entry.name, entry.size);
        console::warn(format_args!("{label}: left out: {kind} \"{name}\", {size} bytes"));
    }
    match target {
        Some(_) => files::write(output, &extracted.file)?,
        None => files::write(output, opened.text_of(&extracted.file)?.as_bytes())?,
    }
    Ok(ExitCode::SUCCESS)
}
