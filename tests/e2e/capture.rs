//! Screenshots and recordings, made headless.

use std::io::Cursor;

use crate::harness::Sandbox;

#[test]
fn a_screenshot_has_the_border_and_the_paper() {
    let sandbox = Sandbox::new();
    sandbox
        .write("a.bas", "10 BORDER 2: PAPER 1: CLS")
        .script(&["a.bas"], "wait 20\nscreenshot a.png")
        .exits(0);
    let mut reader = png::Decoder::new(Cursor::new(sandbox.read("a.png"))).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut pixels).unwrap();
    let lit = |pixel: usize| [0, 1, 2].map(|channel| pixels[pixel * 3 + channel] > 0);
    assert_eq!(lit(0), [true, false, false]);
    assert_eq!(lit((info.height / 2 * info.width + info.width / 2) as usize), [false, false, true]);
}

/// The pitch of each stretch of sound that is loud throughout, in hertz.
fn pitches(wav: &[u8], stretch_seconds: f64) -> Vec<f64> {
    let reader = hound::WavReader::new(wav).unwrap();
    let rate = f64::from(reader.spec().sample_rate);
    let samples: Vec<i16> = reader.into_samples().map(Result::unwrap).collect();
    let pitch = |stretch: &[i16]| {
        let rises: Vec<usize> =
            (1..stretch.len()).filter(|&at| stretch[at - 1] < 0 && stretch[at] >= 0).collect();
        let periods: Vec<usize> = rises.windows(2).map(|pair| pair[1] - pair[0]).collect();
        let is_steady =
            periods.len() > 10 && periods.iter().all(|period| period.abs_diff(periods[0]) <= 2);
        is_steady.then(|| rate * periods.len() as f64 / periods.iter().sum::<usize>() as f64)
    };
    samples.chunks((rate * stretch_seconds) as usize).filter_map(pitch).collect()
}

#[test]
fn a_recorded_tune_is_in_tune() {
    let tunes = [
        "10 BEEP .5,0: BEEP .5,9: BEEP .5,12",
        "10 s=54272:poke s+24,15:poke s+6,240:poke s+4,17\n20 for n=1 to 3:read f:poke s,f and 255:poke s+1,f/256\n\
         30 for t=1 to 400:next:next:poke s+4,16:data 4455,7493,8910",
    ];
    for tune in tunes {
        let sandbox = Sandbox::new();
        sandbox
            .write("a.bas", tune)
            .typein(&["run", "a.bas", "--headless", "--record", "a.wav"])
            .exits(0);
        let mut heard = pitches(&sandbox.read("a.wav"), 0.2);
        heard.dedup_by(|a, b| (*a / *b - 1.0).abs() < 0.01);
        assert_eq!(heard.len(), 3, "{heard:?}");
        for (heard, note) in heard.iter().zip([261.63, 440.0, 523.25]) {
            assert!((heard / note - 1.0).abs() < 0.005, "{heard} Hz for {note}");
        }
    }
}

#[test]
fn a_gif_lasts_as_long_as_the_run_and_holds_only_changes() {
    let sandbox = Sandbox::new();
    sandbox.write("a.bas", "10 FOR i=1 TO 3: PAUSE 50: PRINT i: NEXT i: PAUSE 0");
    sandbox.script(&["a.bas", "--record", "a.gif"], "wait 250").exits(0);
    let film = sandbox.read("a.gif");
    let delays: Vec<u16> = gif::Decoder::new(&film[..])
        .unwrap()
        .into_iter()
        .map(|frame| frame.unwrap().delay)
        .collect();
    assert!((4..12).contains(&delays.len()), "{delays:?}");
    assert!(delays.iter().sum::<u16>().abs_diff(499) <= 1, "{delays:?}");
}
