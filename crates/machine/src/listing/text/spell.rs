//! Writing a line so that it reads back byte for byte.

/// Some bytes of a line, and how they would naturally be written.
#[derive(Clone, Debug)]
pub struct Piece {
    /// How many bytes.
    pub length: usize,
    /// Their text.
    pub text: String,
}

/// Past this many, a line is data rather than BASIC.
const MOST_REPAIRS: usize = 12;

/// Joins the pieces of a line, with `escape` in place of those that `read` would take wrongly,
/// such as letters that happen to spell a keyword. A line of escapes alone must read back.
pub fn spell(
    bytes: &[u8],
    mut pieces: Vec<Piece>,
    escape: impl Fn(u8) -> String,
    read: impl Fn(&str) -> Vec<u8>,
) -> String {
    let escaped = |bytes: &[u8]| bytes.iter().map(|&byte| escape(byte)).collect::<String>();
    for _ in 0..=MOST_REPAIRS {
        let text: String = pieces.iter().map(|piece| piece.text.as_str()).collect();
        let text = text.trim_matches(' ');
        let back = read(text);
        if back == bytes {
            return text.to_owned();
        }
        let same = bytes.iter().zip(&back).take_while(|(ours, theirs)| ours == theirs).count();
        let (mut start, mut culprit) = (0, None);
        for piece in &mut pieces {
            if start > same {
                break;
            }
            let escaped = escaped(&bytes[start..start + piece.length]);
            start += piece.length;
            if piece.text != escaped {
                culprit = Some((piece, escaped));
            }
        }
        let Some((piece, escaped)) = culprit else { break };
        piece.text = escaped;
    }
    escaped(bytes)
}
