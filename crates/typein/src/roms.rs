//! Finding the user's original ROM images, which are known by their content.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use machine::{KnownRom, Platform};

use crate::{console, files, platforms};

/// Where Fuse and VICE keep their ROMs, below a folder of shared data.
const EMULATOR_FOLDERS: [&str; 3] = ["spectrum-roms", "fuse", "vice/C64"];
const SHARED_DATA: [&str; 5] =
    ["/usr/share", "/usr/lib", "/usr/local/share", "/usr/local/lib", "/opt/homebrew/share"];

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Look in this folder, not in the usual places
    folder: Option<PathBuf>,
}

/// A file of the size of one of a platform's ROMs.
struct Candidate {
    path: PathBuf,
    image: Vec<u8>,
    known: Option<KnownRom>,
}

impl Candidate {
    fn slot(&self) -> Option<usize> {
        self.known?.slot
    }

    /// Why it is of no use, if it is not.
    fn objection(&self, platform: &dyn Platform) -> Option<String> {
        let path = self.path.display();
        match self.known {
            Some(KnownRom { slot: Some(_), .. }) => None,
            Some(KnownRom { title, .. }) => {
                Some(format!("{path} is {title}, which is not for the {}", platform.title()))
            }
            None => {
                let is_another_machines =
                    platforms::ALL.iter().any(|other| other.identify_rom(&self.image).is_some());
                (!is_another_machines).then(|| format!("{path} is not a known ROM image"))
            }
        }
    }
}

fn usual_folders() -> Vec<PathBuf> {
    let mut folders = vec![PathBuf::from("roms")];
    folders.extend(dirs::data_dir().map(|data| data.join("typein").join("roms")));
    folders.extend(dirs::home_dir().map(|home| home.join(".vice").join("C64")));
    for shared in dirs::data_dir().into_iter().chain(SHARED_DATA.map(PathBuf::from)) {
        folders.extend(EMULATOR_FOLDERS.map(|folder| shared.join(folder)));
    }
    folders
}

fn candidates(platform: &dyn Platform, folder: Option<&Path>) -> Result<Vec<Candidate>> {
    let listings = match folder {
        Some(folder) => vec![
            fs::read_dir(folder)
                .with_context(|| format!("cannot read the ROM folder {}", folder.display()))?,
        ],
        None => usual_folders().iter().filter_map(|folder| fs::read_dir(folder).ok()).collect(),
    };
    let fits = |size| platform.rom_slots().iter().any(|slot| slot.size as u64 == size);
    let mut candidates = Vec::new();
    for listing in listings {
        let mut paths: Vec<PathBuf> = listing.flatten().map(|entry| entry.path()).collect();
        paths.retain(|path| path.metadata().is_ok_and(|file| file.is_file() && fits(file.len())));
        paths.sort();
        for path in paths {
            match files::read(&path) {
                Ok(image) => {
                    candidates.push(Candidate { known: platform.identify_rom(&image), path, image })
                }
                Err(error) => console::warn(format_args!("{error:#}")),
            }
        }
    }
    Ok(candidates)
}

fn for_slot(candidates: &[Candidate], slot: usize) -> Option<&Candidate> {
    candidates.iter().find(|candidate| candidate.slot() == Some(slot))
}

/// An image for each of a platform's slots, from a folder or else the usual places.
pub(crate) fn load(platform: &dyn Platform, folder: Option<&Path>) -> Result<Vec<Vec<u8>>> {
    let candidates = candidates(platform, folder)?;
    let (mut images, mut missing) = (Vec::new(), Vec::new());
    for (index, slot) in platform.rom_slots().iter().enumerate() {
        match for_slot(&candidates, index) {
            Some(candidate) => images.push(candidate.image.clone()),
            None => missing.push(format!("{} ({} bytes)", slot.name, slot.size)),
        }
    }
    if !missing.is_empty() {
        let place =
            folder.map_or("the places that `typein roms` lists".into(), Path::to_string_lossy);
        let objections = candidates.iter().filter_map(|candidate| candidate.objection(platform));
        bail!(
            "no {} ROM for {} in {place}{}",
            platform.title(),
            missing.join(" or "),
            objections.map(|objection| format!("\n  {objection}")).collect::<String>()
        );
    }
    Ok(images)
}

/// `typein roms`.
pub(crate) fn run(args: &Args) -> Result<ExitCode> {
    for &platform in platforms::ALL {
        let candidates = candidates(platform, args.folder.as_deref())?;
        console::print_line(platform.title())?;
        for (index, slot) in platform.rom_slots().iter().enumerate() {
            let found = match for_slot(&candidates, index) {
                Some(Candidate { path, known: Some(known), .. }) => {
                    format!("{}: {}", known.title, path.display())
                }
                _ => format!("missing ({} bytes)", slot.size),
            };
            console::print_line(format_args!("  {:<12} {found}", slot.name))?;
        }
        for objection in candidates.iter().filter_map(|candidate| candidate.objection(platform)) {
            console::print_line(format_args!("  {:<12} {objection}", "ignored"))?;
        }
    }
    if args.folder.is_none() {
        console::print_line("Looked in")?;
        for folder in usual_folders() {
            console::print_line(format_args!("  {}", folder.display()))?;
        }
    }
    Ok(ExitCode::SUCCESS)
}
