//! A disk drive as the serial bus sees it: sixteen channels that it listens to or talks on.

use std::sync::Arc;

use c64::containers::{DISK_BLOCKS, DiskLabel, File, FileType};
use serde::{Deserialize, Serialize};

use super::directory;
use super::dos::{self, DosStatus, Mode, Request};
use super::shelf::Shelf;

pub(crate) const DEVICE: u8 = 8;

const LOAD_CHANNEL: usize = 0;
const SAVE_CHANNEL: usize = 1;
const COMMAND_CHANNEL: usize = 15;

/// The drive's buffer for a name or command.
const LONGEST_COMMAND: usize = 58;
/// A file that has grown past a whole disk can only be refused.
const LONGEST_FILE: usize = DISK_BLOCKS * 256;

/// What the computer sends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Signal {
    Listen(u8),
    Talk(u8),
    /// A channel in the low four bits, and what to do with it in the high.
    Secondary(u8),
    Data(u8),
    /// `UNLISTEN` or `UNTALK`.
    Dismiss,
}

/// What the computer hears.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reply {
    Byte(u8),
    LastByte(u8),
    Silence,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
enum Attention {
    #[default]
    Idle,
    Listening,
    ListeningForName,
    Talking,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
enum Channel {
    #[default]
    Closed,
    Reading {
        file: Arc<File>,
        position: usize,
    },
    Writing(File),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Drive {
    label: DiskLabel,
    attention: Attention,
    secondary: u8,
    command: Vec<u8>,
    channels: [Channel; COMMAND_CHANNEL],
    /// What is still to be read of the status message.
    status: Vec<u8>,
}

impl Drive {
    pub(super) fn new(label: DiskLabel) -> Self {
        Self {
            label,
            attention: Attention::Idle,
            secondary: 0,
            command: Vec::new(),
            channels: Default::default(),
            status: DosStatus::SwitchedOn.message(),
        }
    }

    fn channel(&self) -> usize {
        usize::from(self.secondary & 0x0F)
    }

    /// Says whether the signal was for this drive.
    pub(super) fn signal(&mut self, signal: Signal, shelf: &mut Shelf) -> bool {
        match signal {
            Signal::Dismiss => self.end_conversation(shelf),
            Signal::Listen(device) | Signal::Talk(device) => {
                self.end_conversation(shelf);
                if device != DEVICE {
                    return false;
                }
                let listening = signal == Signal::Listen(DEVICE);
                self.attention = if listening { Attention::Listening } else { Attention::Talking };
            }
            _ if self.attention == Attention::Idle => return false,
            Signal::Secondary(secondary) => {
                self.secondary = secondary;
                match secondary & 0xF0 {
                    0xF0 => self.attention = Attention::ListeningForName,
                    0xE0 => self.close(self.channel(), shelf),
                    _ => {}
                }
            }
            Signal::Data(byte) => self.take(byte),
        }
        true
    }

    fn take(&mut self, byte: u8) {
        let channel = self.channel();
        if self.attention == Attention::ListeningForName || channel == COMMAND_CHANNEL {
            if self.command.len() <= LONGEST_COMMAND {
                self.command.push(byte);
            }
        } else if let Channel::Writing(file) = &mut self.channels[channel] {
            if file.data.len() < LONGEST_FILE {
                file.data.push(byte);
            }
        } else {
            self.status = DosStatus::FileNotOpen.message();
        }
    }

    /// A name or command is acted on once it is complete.
    fn end_conversation(&mut self, shelf: &mut Shelf) {
        self.attention = Attention::Idle;
        let text = std::mem::take(&mut self.command);
        let outcome = match text.strip_suffix(b"\r").unwrap_or(&text) {
            [] => return,
            text if text.len() > LONGEST_COMMAND => Err(DosStatus::LongLine),
            text if self.channel() == COMMAND_CHANNEL => dos::execute(text, shelf),
            text => self.open(text, shelf),
        };
        self.status = outcome.unwrap_or_else(|error| error).message();
    }

    fn open(&mut self, text: &[u8], shelf: &mut Shelf) -> Result<DosStatus, DosStatus> {
        let channel = self.channel();
        self.close(channel, shelf);
        let reading = |file| Channel::Reading { file, position: 0 };
        self.channels[channel] = match text {
            [b'$', pattern @ ..] if channel == LOAD_CHANNEL => {
                reading(directory::listing(&self.label, shelf, pattern).into())
            }
            [b'$' | b'#', ..] => return Err(dos::unsupported("a disk's raw blocks", shelf)),
            _ => {
                let mut request = Request::parse(text)?;
                match channel {
                    LOAD_CHANNEL => request.mode = Mode::Read,
                    SAVE_CHANNEL if request.mode == Mode::Read => request.mode = Mode::Write,
                    _ => {}
                }
                if channel <= SAVE_CHANNEL {
                    request.file_type.get_or_insert(FileType::Prg);
                }
                match request.mode {
                    Mode::Read => reading(request.find(shelf)?),
                    Mode::Append => Channel::Writing(File::clone(&*request.find(shelf)?)),
                    Mode::Write => Channel::Writing(request.create(shelf)?),
                }
            }
        };
        Ok(DosStatus::Ok)
    }

    /// Closing the command channel closes every file.
    fn close(&mut self, channel: usize, shelf: &mut Shelf) {
        let Some(closing) = self.channels.get_mut(channel) else {
            return (0..COMMAND_CHANNEL).for_each(|channel| self.close(channel, shelf));
        };
        if let Channel::Writing(mut file) = std::mem::take(closing) {
            // A 1541 cannot write an empty file.
            if file.data.is_empty() {
                file.data.push(b'\r');
            }
            if shelf.save(file).is_err() {
                self.status = DosStatus::DiskFull.message();
            }
        }
    }

    pub(super) fn reply(&mut self) -> Reply {
        if self.attention != Attention::Talking {
            return Reply::Silence;
        }
        let channel = self.channel();
        let (reply, unread) = match self.channels.get_mut(channel) {
            Some(Channel::Reading { file, position }) => {
                let unread = file.data.get(*position..).unwrap_or_default();
                *position = position.saturating_add(1);
                (unread.first().copied(), unread.len())
            }
            Some(_) => (None, 0),
            None => {
                let read = (self.status.first().copied(), self.status.len());
                self.status = match self.status.get(1..) {
                    Some(rest @ [_, ..]) => rest.to_vec(),
                    _ => DosStatus::Ok.message(),
                };
                read
            }
        };
        reply.map_or(Reply::Silence, if unread == 1 { Reply::LastByte } else { Reply::Byte })
    }
}
