use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

/// `10 END`
const PROGRAM: &[u8] = b"\x01\x08\x07\x08\x0A\x00\x80\x00\x00\x00";
const CODE: &[u8] = b"\x00\xC0\xEE\x20\xD0\x60";

fn t64(slots: u16, entries: &[(&str, u16, u16, u32)], data: &[u8]) -> Vec<u8> {
    let mut file = b"C64S tape image file".to_vec();
    file.resize(34, 0);
    file.extend(slots.to_le_bytes());
    file.resize(64, 0);
    for (name, start, end, offset) in entries {
        file.extend([[1, 0x82], start.to_le_bytes(), end.to_le_bytes(), [0, 0]].concat());
        file.extend([offset.to_le_bytes(), [0; 4]].concat());
        file.extend(format!("{name:16}").bytes());
    }
    [&file, data].concat()
}

fn message(file: &[u8], program: Option<&str>) -> String {
    C64Containers.extract(file, program).unwrap_err().to_string()
}

#[test]
fn basic_is_known_at_any_address_and_text_is_not_taken_for_it() {
    let certainty = |file: &[u8]| C64Containers.identify(file).map(|found| found.certainty);
    assert_eq!(certainty(PROGRAM), Some(Certainty::Certain));
    assert_eq!(certainty(b"\x01\x40\x07\x40\x0A\x00\x80\0\0\0"), Some(Certainty::Certain));
    assert_eq!(certainty(CODE), Some(Certainty::Plausible));
    assert_eq!(certainty(b"10 print \"hello\"\n"), None);
    assert_eq!(certainty(b"\xFF\xFE1\x000\x00"), None);
}

#[test]
fn a_p00_gives_its_name_and_program() {
    let file = [b"C64File\0GAME\0\0\0\0\0\0\0\0\0\0\0\0\0\0", PROGRAM].concat();
    assert_eq!(read(&file).unwrap().files, [File::program(b"GAME", PROGRAM)]);
    assert!(message(&file[..27], None).contains("ends before its program"));
}

#[test]
fn a_t64_is_read_despite_false_counts_and_end_addresses() {
    let entries = [("CODE", 0xC000, 0xC3C6, 136), ("GAME", 0x0801, 0xC3C6, 128)];
    let file = t64(30, &entries, &[&PROGRAM[2..], &CODE[2..]].concat());
    let expected = [File::program(b"CODE", CODE), File::program(b"GAME", PROGRAM)];
    assert_eq!(read(&file).unwrap().files, expected);

    let file = t64(0, &[("GAME", 0x0801, 0x0809, 96)], &[&PROGRAM[2..], b"padding"].concat());
    assert_eq!(C64Containers.extract(&file, None).unwrap().file, PROGRAM);
}

#[test]
fn a_program_is_chosen_by_name_and_machine_code_is_passed_over() {
    let other = b"\x01\x08\0\0";
    let files = [(&b"CODE"[..], CODE), (b"ONE", PROGRAM), (b"TWO", other)];
    let disk = write_disk(&files.map(|(name, data)| File::program(name, data)));
    let first = C64Containers.extract(&disk, None).unwrap();
    assert_eq!((first.file.as_slice(), first.left_out.len()), (PROGRAM, 2));
    assert_eq!(C64Containers.extract(&disk, Some("two")).unwrap().file, other);
    assert!(message(&disk, Some("code")).contains("address 49152"));
    assert!(message(&disk, Some("six")).contains(r#"only ["ONE", "TWO"]"#));
}

#[test]
fn a_looping_chain_spoils_only_its_own_file() {
    let mut disk = write_disk(&[File::program(b"BAD", PROGRAM), File::program(b"GOOD", PROGRAM)]);
    disk[..2].copy_from_slice(&[1, 0]);
    assert!(message(&disk, Some("bad")).contains("loops back to track 1, sector 0"));
    assert_eq!(C64Containers.extract(&disk, Some("good")).unwrap().file, PROGRAM);
    assert!(message(&disk[..100_000], None).contains("100000 bytes"));
}

#[test]
fn a_written_disk_accounts_for_its_blocks() {
    let disk = write_disk(&[File::program(b"A", &[0; 254 * 22 + 1])]);
    let free_on = |track: usize| usize::from(disk[0x16500 + 4 * track]);
    assert_eq!([free_on(1), free_on(2), free_on(18)], [0, 19, 17]);
    assert_eq!((1..=35).map(free_on).sum::<usize>() - 17, DISK_BLOCKS - 23);
}

#[test]
fn formats_that_cannot_be_played_say_what_they_are() {
    assert!(message(b"C64-TAPE-RAW\x01\0\0\0", None).contains("pulses"));
    assert!(message(b"C64 CARTRIDGE   ", None).contains("cartridge"));
}

fn any_file() -> impl Strategy<Value = File> {
    let name = prop::collection::vec(0..0xA0u8, 0..=NAME_LENGTH);
    let file_type = prop::sample::select(vec![FileType::Seq, FileType::Prg, FileType::Usr]);
    (name, file_type, prop::collection::vec(any::<u8>(), 0..800))
        .prop_map(|(name, file_type, data)| File { name, file_type, data })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64, rng_seed: RngSeed::Fixed(64), ..ProptestConfig::default()
    })]

    #[test]
    fn files_come_back_from_a_disk(files in prop::collection::vec(any_file(), 0..20)) {
        prop_assert_eq!(read(&write_disk(&files))?.files, files);
    }

    #[test]
    fn damage_gives_an_error_or_printable_names(
        files in prop::collection::vec(any_file(), 1..4),
        damage in prop::collection::vec((0..512usize, any::<u8>()), 1..60),
    ) {
        let tape = t64(2, &[("A", 0x0801, 0x0900, 128), ("B", 0, 9, 300)], &[7; 400]);
        let disk = write_disk(&files);
        for (mut file, area) in [(tape, 20), (disk.clone(), 0), (disk, 0x16500)] {
            damage.iter().for_each(|&(offset, byte)| file[area + offset % 500] = byte);
            for entry in C64Containers.contents(&file).unwrap_or_default() {
                prop_assert!(!entry.name.contains(char::is_control));
                prop_assert!(entry.size <= file.len().max(0x1_0002));
            }
        }
    }
}
