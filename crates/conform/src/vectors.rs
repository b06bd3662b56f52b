//! Files of single-instruction tests in JSON: an array, or a record to a line, gzipped or not.

use std::io::Read;
use std::sync::Arc;

use flate2::read::MultiGzDecoder;
use serde::de::DeserializeOwned;

use crate::input::contains;
use crate::{Error, Job, Suite, Test};

const GZIP_SIGNATURE: [u8; 2] = [0x1F, 0x8B];
const LARGEST_TEXT: u64 = 256 << 20;
/// Enough to hold the first record's initial registers.
const OPENING: u64 = 2048;
const RECORDS_PER_JOB: usize = 2000;
/// The emulated cycles that take the host as long as checking one record.
const CYCLES_PER_RECORD: u64 = 5000;

/// A suite of one test for each record, if the file's first record has a register of this name.
pub(crate) fn recognise<Record: DeserializeOwned + Send + Sync + 'static>(
    file: &[u8],
    title: &'static str,
    register: &str,
    check: fn(&Record) -> Test,
) -> Option<Result<Suite, Error>> {
    let opening = text(file, OPENING).ok()?;
    let fits = contains(&opening, "\"initial\"") && contains(&opening, &format!("\"{register}\""));
    fits.then(|| {
        let records = parse(file).map_err(|cause| Error::Unusable { suite: title, cause })?;
        let records: Arc<[Record]> = records.into();
        let jobs = (0..records.len()).step_by(RECORDS_PER_JOB).map(|first| {
            let (records, end) = (records.clone(), records.len().min(first + RECORDS_PER_JOB));
            let length = (end - first) as u64 * CYCLES_PER_RECORD;
            Job::new(length, move |_| records[first..end].iter().map(check).collect())
        });
        Ok(Suite::new(title, jobs))
    })
}

fn text(file: &[u8], limit: u64) -> std::io::Result<Vec<u8>> {
    let mut text = Vec::new();
    if file.starts_with(&GZIP_SIGNATURE) {
        MultiGzDecoder::new(file).take(limit).read_to_end(&mut text)?;
    } else {
        file.take(limit).read_to_end(&mut text)?;
    }
    Ok(text)
}

fn parse<Record: DeserializeOwned>(file: &[u8]) -> Result<Vec<Record>, String> {
    let text =
        text(file, LARGEST_TEXT + 1).map_err(|error| format!("it cannot be unpacked: {error}"))?;
    if text.len() as u64 > LARGEST_TEXT {
        return Err(format!("it unpacks to more than {} MiB", LARGEST_TEXT >> 20));
    }
    let records = if text.trim_ascii_start().starts_with(b"[") {
        serde_json::from_slice(&text)
    } else {
        serde_json::Deserializer::from_slice(&text).into_iter().collect()
    };
    records.map_err(|error| format!("it cannot be read: {error}"))
}

/// The first place at which two sequences differ, in words.
pub(crate) fn difference<T: PartialEq + std::fmt::Debug>(
    what: &str,
    found: &[T],
    expected: &[T],
) -> Option<String> {
    let index = (0..found.len().max(expected.len()))
        .find(|&index| found.get(index) != expected.get(index))?;
    let show = |items: &[T]| items.get(index).map_or("missing".into(), |item| format!("{item:X?}"));
    Some(format!("{what} {index} is {}, and should be {}", show(found), show(expected)))
}
