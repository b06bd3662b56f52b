//! The line that is being typed, and those typed before.

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

#[derive(Default)]
pub(super) struct Prompt {
    pub(super) before_cursor: String,
    pub(super) after_cursor: String,
    history: Vec<String>,
    /// How many lines back the user has gone.
    recalled: usize,
    /// What was being typed before that.
    draft: String,
}

impl Prompt {
    pub(super) fn is_empty(&self) -> bool {
        self.before_cursor.is_empty() && self.after_cursor.is_empty()
    }

    pub(super) fn clear(&mut self) -> String {
        std::mem::take(&mut self.before_cursor) + &std::mem::take(&mut self.after_cursor)
    }

    /// Takes the line, and remembers it.
    pub(super) fn enter(&mut self) -> String {
        let line = self.clear();
        self.recalled = 0;
        if !line.trim().is_empty() && self.history.last() != Some(&line) {
            self.history.push(line.clone());
        }
        line
    }

    /// Applies an editing key, by the habits of readline.
    pub(super) fn edit(&mut self, key: KeyEvent) {
        let (before, after) = (&mut self.before_cursor, &mut self.after_cursor);
        // Some systems report AltGr as Ctrl with Alt.
        let with_control = key.modifiers == KeyModifiers::CONTROL;
        match (key.code, with_control) {
            (KeyCode::Char(character), false) => before.push(character),
            (KeyCode::Backspace, _) | (KeyCode::Char('h'), true) => drop(before.pop()),
            (KeyCode::Delete, _) | (KeyCode::Char('d'), true) => {
                *after = after.chars().skip(1).collect()
            }
            (KeyCode::Left, _) => before.pop().into_iter().for_each(|moved| after.insert(0, moved)),
            (KeyCode::Right, _) if !after.is_empty() => before.push(after.remove(0)),
            (KeyCode::Home, _) | (KeyCode::Char('a'), true) => {
                after.insert_str(0, &std::mem::take(before))
            }
            (KeyCode::End, _) | (KeyCode::Char('e'), true) => {
                before.push_str(&std::mem::take(after))
            }
            (KeyCode::Char('u'), true) => before.clear(),
            (KeyCode::Char('k'), true) => after.clear(),
            (KeyCode::Char('w'), true) => before.truncate(last_word_start(before.trim_end())),
            (KeyCode::Up, _) => self.recall(self.history.len().min(self.recalled + 1)),
            (KeyCode::Down, _) => self.recall(self.recalled.saturating_sub(1)),
            _ => {}
        }
    }

    fn recall(&mut self, lines_back: usize) {
        let shown = self.clear();
        if self.recalled == 0 {
            self.draft = shown;
        }
        self.recalled = lines_back;
        let line = self.history.get(self.history.len() - lines_back).unwrap_or(&self.draft);
        self.before_cursor.clone_from(line);
    }

    /// Writes in as much of the word before the cursor as all the candidates agree on.
    pub(super) fn complete(&mut self, candidates: &[String]) {
        let Some((first, others)) = candidates.split_first() else { return };
        let agreed = first.chars().enumerate().take_while(|&(index, character)| {
            let same = |other: char| other.eq_ignore_ascii_case(&character);
            others.iter().all(|other| other.chars().nth(index).is_some_and(same))
        });
        self.before_cursor.truncate(last_word_start(&self.before_cursor));
        self.before_cursor.extend(agreed.map(|(_, character)| character));
        self.before_cursor.extend(others.is_empty().then_some(' '));
    }
}

fn last_word_start(text: &str) -> usize {
    text.rfind(' ').map_or(0, |space| space + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn press(prompt: &mut Prompt, text: &str, keys: &[KeyCode]) {
        let keys = text.chars().map(KeyCode::Char).chain(keys.iter().copied());
        keys.for_each(|key| prompt.edit(key.into()));
    }

    #[test]
    fn edits_happen_at_the_cursor() {
        let mut prompt = Prompt::default();
        press(
            &mut prompt,
            "pék£",
            &[KeyCode::Left, KeyCode::Delete, KeyCode::Left, KeyCode::Backspace],
        );
        press(&mut prompt, "ee", &[KeyCode::End]);
        press(&mut prompt, " 1", &[]);
        assert_eq!(prompt.enter(), "peek 1");
    }

    #[test]
    fn history_keeps_the_unfinished_line() {
        let mut prompt = Prompt::default();
        for line in ["step", "back", "back"] {
            press(&mut prompt, line, &[]);
            prompt.enter();
        }
        press(&mut prompt, "pri", &[KeyCode::Up; 3]);
        assert_eq!(prompt.before_cursor, "step");
        press(&mut prompt, "", &[KeyCode::Down; 2]);
        assert_eq!(prompt.before_cursor, "pri");
    }

    #[test]
    fn completion_stops_where_the_candidates_differ() {
        let mut prompt = Prompt::default();
        press(&mut prompt, "break ch", &[]);
        prompt.complete(&["CHRIN".into(), "CHROUT".into()]);
        assert_eq!(prompt.before_cursor, "break CHR");
        prompt.complete(&["CHROUT".into()]);
        assert_eq!(prompt.before_cursor, "break CHROUT ");
    }
}
