use c64::containers::{self, FileType};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn with_drive() -> Storage {
    Storage::new(None, true)
}

fn send(storage: &mut Storage, secondary: u8, bytes: &[u8]) {
    let heading = [Signal::Listen(8), Signal::Secondary(secondary)];
    let data = bytes.iter().copied().map(Signal::Data);
    for signal in heading.into_iter().chain(data).chain([Signal::Dismiss]) {
        assert!(storage.signal(signal));
    }
}

fn receive(storage: &mut Storage, channel: u8) -> Vec<u8> {
    storage.signal(Signal::Talk(8));
    storage.signal(Signal::Secondary(0x60 | channel));
    let mut bytes = Vec::new();
    loop {
        match storage.receive() {
            Reply::Byte(byte) => bytes.push(byte),
            Reply::LastByte(byte) => return [bytes, vec![byte]].concat(),
            Reply::Silence => return bytes,
        }
    }
}

fn write(storage: &mut Storage, name: &str, data: &str) {
    send(storage, 0xF2, name.as_bytes());
    if status(storage).starts_with("00") {
        send(storage, 0x62, data.as_bytes());
    }
    send(storage, 0xE2, b"");
}

fn read(storage: &mut Storage, name: &str) -> String {
    send(storage, 0xF2, name.as_bytes());
    String::from_utf8(receive(storage, 2)).unwrap()
}

fn status(storage: &mut Storage) -> String {
    String::from_utf8(receive(storage, 15)).unwrap()
}

fn command(storage: &mut Storage, text: &str) -> String {
    send(storage, 0x6F, text.as_bytes());
    status(storage)
}

#[test]
fn a_file_is_replaced_only_when_asked() {
    let storage = &mut with_drive();
    write(storage, "0:SCORE,S,W", "1");
    write(storage, "SCORE,SEQ,WRITE", "2");
    assert_eq!(read(storage, "SCORE"), "1");
    assert!(storage.take_warnings()[0].contains("63,FILE EXISTS"));
    write(storage, "@0:SCORE,S,W", "3");
    write(storage, "SCORE,A", "4");
    assert_eq!(read(storage, "SC?R*,S,R"), "34");
}

#[test]
fn the_status_is_read_once() {
    let storage = &mut with_drive();
    assert_eq!(status(storage), "73,CBM DOS V2.6 1541,00,00\r");
    assert_eq!(read(storage, "NOTHING"), "");
    assert_eq!(status(storage), "62,FILE NOT FOUND,00,00\r");
    assert_eq!(status(storage), "00, OK,00,00\r");
}

#[test]
fn commands_copy_rename_and_scratch_but_never_format() {
    let storage = &mut with_drive();
    write(storage, "A,W", "a");
    assert!(command(storage, "C0:B=0:A,A").starts_with("00"));
    assert!(command(storage, "RENAME:C=B\r").starts_with("00"));
    assert_eq!([read(storage, "B"), read(storage, "C")], ["", "aa"]);
    assert!(command(storage, "N0:NEW,ID").starts_with("26"));
    assert_eq!(command(storage, "S0:*"), "01, FILES SCRATCHED,02,00\r");
}

#[test]
fn only_saves_are_kept_and_they_hide_the_medium_s_files() {
    let file = |name: &str, data: &str| File {
        name: name.into(),
        file_type: FileType::Seq,
        data: data.into(),
    };
    let medium = Medium { files: vec![file("A", "old"), file("B", "b")], ..Medium::default() };
    let storage = &mut Storage::new(Some(vec![file("A", "new")]), false);
    storage.insert(medium, 0);
    assert_eq!((read(storage, "A"), storage.take_saves()), ("new".into(), None));
    write(storage, "C,W", "c");
    let saves = containers::read(&storage.take_saves().unwrap()).unwrap();
    assert_eq!(saves.files, [file("A", "new"), file("C", "c")]);
}

#[test]
fn a_file_too_big_for_the_disk_is_refused_and_the_old_one_stays() {
    let storage = &mut with_drive();
    write(storage, "A,W", "a");
    write(storage, "@:A,W", &"x".repeat(170_000));
    assert!(status(storage).starts_with("72"));
    assert_eq!(read(storage, "A"), "a");
}

#[test]
fn the_directory_has_the_layout_that_programs_parse() {
    let storage = &mut with_drive();
    write(storage, "SCORE,W", "1");
    send(storage, 0xF0, b"$0");
    let lines: [&[u8]; 3] = [
        b"\x01\x04\x01\x01\0\0\x12\"TYPEIN SAVES    \" TI 2A\0",
        b"\x01\x01\x01\0   \"SCORE\"            SEQ  \0",
        b"\x01\x01\x97\x02BLOCKS FREE.             \0\0\0",
    ];
    assert_eq!(receive(storage, 0), lines.concat());
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 128, rng_seed: RngSeed::Fixed(8), ..ProptestConfig::default()
    })]

    #[test]
    fn whatever_the_drive_is_told_its_saves_stay_readable(
        messages in prop::collection::vec((any::<u8>(), "[@$#CRS0:=,*WAL]{0,12}"), 0..40),
    ) {
        let storage = &mut with_drive();
        write(storage, "A,W", "a");
        for (secondary, text) in messages {
            send(storage, secondary | 0x60, text.as_bytes());
            receive(storage, secondary & 15);
        }
        prop_assert!(containers::read(&storage.take_saves().unwrap())?.damaged.is_empty());
    }
}
